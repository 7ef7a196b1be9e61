"""Select and render the API reference for a task's instruction."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from jacrl.library.leaf import Hit, split_sentences

if TYPE_CHECKING:
    from jacrl.library.index import Library

MAX_LEAVES_PER_PROMPT = 3
# Every Node instruction contains this phrase, so it carries no information about the required APIs.
_EXPORT_PHRASE = re.compile(r"(?i)\b(?:write |export )[\w `]{0,30}?async function\b(?: `?\w+\([^)]*\)`?)?(?: that)?")


def select_prompt_hits(library: "Library", instruction: str, gated: bool = True) -> list[Hit]:
    """Return the hits for a prompt. Each step of ``instruction`` is a query, since multi-step queries match poorly."""
    search = library.search if gated else library.rank
    ranked_hits = [(rank, hit) for step in split_steps(instruction) for rank, hit in enumerate(search(step))]
    # Sort by rank within the step first, so that every step's top hit precedes any second hit.
    hits: dict[str, Hit] = {}
    for _, hit in sorted(ranked_hits, key=lambda pair: (pair[0], -pair[1].score)):
        hits.setdefault(hit.name, hit)
    return list(hits.values())[:MAX_LEAVES_PER_PROMPT]


def split_steps(instruction: str) -> list[str]:
    """Split ``instruction`` into sentences, and those at semicolons and at "then"."""
    instruction = _EXPORT_PHRASE.sub("", instruction)
    parts = (part for sentence in split_sentences(instruction) for part in re.split(r";|,? (?:and )?then ", sentence))
    return [part.strip() for part in parts if any(map(str.isalpha, part))]


def render_notes(hits: Sequence[Hit]) -> str:
    """Return the text of ``Task.notes``. It is empty without ``hits``, which leaves the prompt unchanged."""
    return "\n".join(hit.leaf.render() for hit in hits)
