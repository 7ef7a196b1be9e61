"""Lexical similarity: BM25, normalized so that one floor applies to every query."""

import math
import re
from collections import Counter
from collections.abc import Sequence

import bm25s
import numpy as np
import Stemmer
from bm25s.stopwords import STOPWORDS_EN_PLUS
from numpy.typing import NDArray
from scipy.sparse import lil_array

# Keywords and function names that an English stop word list would drop.
_STOPWORDS = frozenset(STOPWORDS_EN_PLUS) - {"has", "here", "once", "not", "both", "while", "until", "if"}
# A low k1 rewards covering the query's words more than repeating one of them.
K1, B = 0.4, 0.3
# Added to every phrase's weight, so that a phrase of one common word is not a perfect match.
PHRASE_PRIOR = 2.0


def split_words(text: str) -> list[str]:
    """Return the lower-case words of ``text``, splitting identifiers: ``randomUUID`` gives ``random`` and ``uuid``."""
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", text)]


class LexicalScorer:
    """Scores each API by the mean of query coverage and phrase coverage, both weighted by IDF.

    Query coverage is BM25 over all of the API's phrases. Phrase coverage is the matched fraction of its best phrase,
    which keeps the nouns of a long query from outweighing its verb.
    """

    def __init__(self, phrases: Sequence[Sequence[str]]) -> None:
        self._stemmer = Stemmer.Stemmer("english")
        terms_by_api = [[self.extract_terms(phrase) for phrase in group] for group in phrases]
        corpus = [[term for terms in api for term in terms] for api in terms_by_api]
        self._api_count = len(corpus)
        self._document_frequency = Counter(term for terms in corpus for term in set(terms))
        self._bm25 = bm25s.BM25(k1=K1, b=B, method="lucene")
        self._bm25.index(corpus, show_progress=False)

        self._phrase_offsets = np.cumsum([0, *map(len, terms_by_api)])[:-1]
        self._term_rows = {term: row for row, term in enumerate(sorted(self._document_frequency))}
        weights_TP = lil_array((len(self._term_rows), sum(map(len, terms_by_api))), dtype=np.float32)
        for column, terms in enumerate(sorted(set(terms)) for api in terms_by_api for terms in api):
            phrase_weight = PHRASE_PRIOR + sum(map(self._compute_idf, terms))
            for term in terms:
                weights_TP[self._term_rows[term], column] = self._compute_idf(term) / phrase_weight
        self._weights_TP = weights_TP.tocsr()

    def compute_similarities(self, query: str) -> NDArray[np.float32]:
        """Return the similarity of ``query`` to each API, from 0 to 1."""
        terms = sorted(set(self.extract_terms(query)))
        known_terms = [term for term in terms if term in self._term_rows]
        if not known_terms:
            return np.zeros(self._api_count, np.float32)
        # No term can score more than its IDF. Out-of-vocabulary terms count too: they indicate an unrelated query.
        query_coverage = self._bm25.get_scores(known_terms) / sum(map(self._compute_idf, terms))
        phrase_coverage = self._weights_TP[[self._term_rows[term] for term in known_terms]].sum(axis=0)
        return np.asarray((query_coverage + np.maximum.reduceat(phrase_coverage, self._phrase_offsets)) / 2, np.float32)

    def _compute_idf(self, term: str) -> float:
        count = self._document_frequency[term]
        return math.log(1 + (self._api_count - count + 0.5) / (count + 0.5))

    def extract_terms(self, text: str) -> list[str]:
        """Return the stems of the words of ``text``, without stop words."""
        return list(self._stemmer.stemWords([word for word in split_words(text) if word not in _STOPWORDS]))
