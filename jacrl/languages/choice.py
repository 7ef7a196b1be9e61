"""Choose, among several blocks, the one that a reader would take as the final answer.

Only the completion and the prompt decide. Exactly one block is graded, so offering more candidates gains nothing.
"""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

_USAGE = re.compile(
    r"\b(?:usage|use it|used? (?:the|this|your) .{0,60} like|call it|to (?:test|run|try|use)\b|outputs?:|prints)"
)
_CORRECTION = re.compile(
    r"\b(?:correct(?:ed|ion| (?:version|code|answer|one|form))|fix(?:ed)?|revised|should (?:be|read))\b(?!-)"
)
_RETRACTION = re.compile(
    r"(?:^|[.!?]\s)\W*(?:(?:but|no|oh|hmm),? )?(?:wait|oops|actually|sorry|my (?:mistake|bad)|scratch that)\b"
    r"|\b(?:that|this)(?:'s| is| was) (?:wrong|incorrect|not (?:right|correct))",
    re.MULTILINE,
)
_FAILED_ATTEMPT = re.compile(
    r"\b(?:draft|first (?:attempt|try)|naive|wrong|incorrect|buggy|mistake|instead of|replace this)\b"
)
_ALTERNATIVE = re.compile(r"\b(?:alternative(?:ly)?|another|example|optional(?:ly)?|if you)\b|^\W*or\b")
_COMPLETE = re.compile(r"\b(?:final|complete|full|whole|entire|together|updated)\b")
_SENTENCE_END = re.compile(r"[.!?]\s+|\n")
_INTRODUCTION_CHARS = 600


class Cue(IntEnum):
    """The role that the preceding prose gives to a block."""

    SECONDARY = 0
    """A draft, an alternative or a usage example."""
    NONE = 1
    COMPLETE = 2
    CORRECTION = 3


class Candidate(NamedTuple):
    code: str
    cue: Cue
    fitness: tuple[int, ...]
    """The language's score for whether the block is a valid answer. It takes precedence over ``cue``."""
    preference: tuple[int, ...] = ()
    """The language's tie-breaks."""


def read_cue(introduction: str, is_first_block: bool) -> Cue:
    """Return the cue in the prose between a block and the one before it."""
    prose = introduction[-_INTRODUCTION_CHARS:].lower()
    sentence = next((part for part in reversed(_SENTENCE_END.split(prose)) if re.search(r"\w", part)), "")
    if is_first_block:
        return (
            Cue.COMPLETE
            if _COMPLETE.search(sentence)
            else Cue.SECONDARY
            if _FAILED_ATTEMPT.search(sentence)
            else Cue.NONE
        )
    if _USAGE.search(sentence):
        return Cue.SECONDARY
    if _CORRECTION.search(sentence) or _RETRACTION.search(prose):
        return Cue.CORRECTION
    if _FAILED_ATTEMPT.search(sentence) or _ALTERNATIVE.search(sentence):
        return Cue.SECONDARY
    return Cue.COMPLETE if _COMPLETE.search(sentence) else Cue.NONE


def choose_candidate(candidates: Sequence[Candidate], prompt_code: str = "") -> int:
    """Return the index of the final answer.

    Among the candidates with the highest ``fitness``, prefer in order: the last correction; one that is not secondary,
    not an excerpt of another candidate and not quoted from ``prompt_code``; the last one with ``Cue.COMPLETE``; the
    highest ``preference``; the first.
    """
    best_fitness = max(candidate.fitness for candidate in candidates)
    lines_by_index = {
        index: _normalize_lines(candidate.code)
        for index, candidate in enumerate(candidates)
        if candidate.fitness == best_fitness
    }
    prompt_text = "".join(_normalize_lines(prompt_code))

    def is_excerpt(index: int) -> bool:
        lines = lines_by_index[index]
        others = (
            other
            for other_index, other in lines_by_index.items()
            if candidates[other_index].cue != Cue.SECONDARY and other != lines
        )
        return any(set(lines) < set(other) or "".join(lines) in "".join(other) for other in others)

    def compute_rank(index: int) -> tuple[object, ...]:
        cue = candidates[index].cue
        return (
            index if cue == Cue.CORRECTION else -1,
            cue != Cue.SECONDARY,
            not is_excerpt(index),
            "".join(lines_by_index[index]) not in prompt_text,
            index if cue == Cue.COMPLETE else -1,
            candidates[index].preference,
        )

    return max(lines_by_index, key=compute_rank)


def _normalize_lines(code: str) -> list[str]:
    """Return the lines without whitespace, leaving out blank lines, comment lines and elisions."""
    lines = ("".join(line.split()) for line in code.split("\n"))
    return [line for line in lines if line and not line.startswith(("#", "//", "...", "…"))]
