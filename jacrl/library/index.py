"""The searchable library of one language."""

import re
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from jacrl.errors import JacrlError
from jacrl.library.gate import GATES
from jacrl.library.leaf import Hit, Leaf, split_sentences
from jacrl.library.lexical import LexicalScorer, split_words
from jacrl.library.semantic import SemanticScorer
from jacrl.library.variants import choose_variant, get_api_name

DEFAULT_TOP_K = 3
# A paraphrase shares few words with its API, so a larger weight puts relevant leaves below the floor.
LEXICAL_WEIGHT = 0.15
# APIs without aliases are rarely relevant, and match many queries by chance: "reverse a string" and dns.reverse.
UNALIASED_PRIOR = 0.75
MAX_QUERY_CHARACTERS = 10_000


class Library:
    """A search index over leaves. The score is a weighted mean of lexical and embedding similarity."""

    def __init__(self, language: str, leaves: Iterable[Leaf], aliases: Mapping[str, Sequence[str]]) -> None:
        self.language = language
        self.gate = GATES[language]
        self.leaves = {leaf.name: leaf for leaf in leaves}
        variants_by_api: dict[str, list[Leaf]] = {}
        for leaf in self.leaves.values():
            variants_by_api.setdefault(get_api_name(leaf.name), []).append(leaf)
        self._variant_groups = list(variants_by_api.values())
        self.unused_aliases = [name for name in aliases if get_api_name(name) not in variants_by_api]
        """Names in the alias file that match no leaf: misspelled, or from another version of the language."""

        phrases = {
            name: [_build_summary_phrase(name, choose_variant(group))] for name, group in variants_by_api.items()
        }
        for name, alias_phrases in aliases.items():
            phrases.get(get_api_name(name), []).extend(alias_phrases)
        self._semantic = SemanticScorer(list(phrases.values()), language)
        self._lexical = LexicalScorer(list(phrases.values()))
        self._priors = np.array([1.0 if len(group) > 1 else UNALIASED_PRIOR for group in phrases.values()])

    def __len__(self) -> int:
        return len(self.leaves)

    def search(self, query: str, top: int = DEFAULT_TOP_K) -> list[Hit]:
        """Return up to ``top`` hits that pass the gate, by descending score. The list may be empty."""
        return self.gate.admit(self.rank(query, top))

    def rank(self, query: str, top: int = DEFAULT_TOP_K, lexical_weight: float = LEXICAL_WEIGHT) -> list[Hit]:
        """Return the ``top`` highest-scoring leaves without gating. A leaf named exactly in ``query`` scores 1."""
        if top < 1:
            raise JacrlError(f"a search cannot return {top} hits; set top to 1 or more")
        if len(query) > MAX_QUERY_CHARACTERS:
            raise JacrlError(f"the query has {len(query):,} characters; shorten it to {MAX_QUERY_CHARACTERS:,}")
        query = " ".join(query.encode(errors="replace").decode().split())
        if not self._lexical.extract_terms(query):
            return []
        lexical_scores = self._lexical.compute_similarities(query)
        semantic_scores = self._semantic.compute_similarities(query)
        scores = self._priors * (lexical_weight * lexical_scores + (1 - lexical_weight) * semantic_scores)
        dotted_names = re.findall(r"[\w/-]+(?:\.[\w-]+)+", query)
        named_leaves = [self.leaves[name] for name in dotted_names if name in self.leaves]
        hits = {get_api_name(leaf.name): Hit(leaf, 1.0) for leaf in named_leaves}
        for row in np.argsort(-scores, kind="stable")[:top]:
            leaf = choose_variant(self._variant_groups[row], query)
            hits.setdefault(get_api_name(leaf.name), Hit(leaf, round(float(scores[row]), 4)))
        return list(hits.values())[:top]


def _build_summary_phrase(name: str, leaf: Leaf) -> str:
    return f"{' '.join(split_words(name.removeprefix('idiom.')))}: {split_sentences(leaf.doc)[0]}"
