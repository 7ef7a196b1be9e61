"""Measure a gate on labelled queries, and choose its thresholds."""

from collections.abc import Iterable, Sized
from dataclasses import dataclass

from jacrl.library.datafiles import Queries
from jacrl.library.gate import Gate
from jacrl.library.index import LEXICAL_WEIGHT, Library
from jacrl.library.leaf import Hit
from jacrl.library.lexical import split_words
from jacrl.library.variants import get_api_name

Rankings = dict[str, list[Hit]]
# The target is 90% on new queries; the rest is a margin for sampling error.
TARGET_SILENCE_RATE = 0.93
# The last floor is above every score.
_CANDIDATE_FLOORS = [step / 200 for step in range(202)]
_CANDIDATE_CLIFFS = [step / 100 for step in range(0, 100, 5)]
# The highest cliff that preserves recall on one query set overfits that set.
_CLIFF_MARGIN = 0.1


@dataclass(frozen=True)
class GateMetrics:
    """A gate's errors and success rates on a set of queries.

    ``missed`` lists the related queries with no relevant leaf among the gated hits; ``recall`` is the fraction of the
    others. ``noisy`` lists the unrelated queries with a hit; ``silence`` is the fraction without one.
    """

    missed: list[str]
    noisy: list[str]
    recall: float
    silence: float


def exclude_queries(queries: Queries, texts: Iterable[str]) -> Queries:
    """Return the ``queries`` whose word sequence matches none of ``texts``."""
    excluded = {tuple(split_words(text)) for text in texts}
    related = {
        query: relevant_names
        for query, relevant_names in queries.related.items()
        if tuple(split_words(query)) not in excluded
    }
    unrelated = [query for query in queries.unrelated if tuple(split_words(query)) not in excluded]
    return Queries(format_version=1, related=related, unrelated=unrelated)


def rank_queries(library: Library, queries: Queries, lexical_weight: float = LEXICAL_WEIGHT) -> Rankings:
    """Return the ungated top hits of every query."""
    return {
        query: library.rank(query, lexical_weight=lexical_weight) for query in (*queries.related, *queries.unrelated)
    }


def measure_gate(gate: Gate, rankings: Rankings, queries: Queries) -> GateMetrics:
    missed = [
        query
        for query, relevant_names in queries.related.items()
        if {get_api_name(hit.name) for hit in gate.admit(rankings[query])}.isdisjoint(map(get_api_name, relevant_names))
    ]
    noisy = [query for query in queries.unrelated if gate.admit(rankings[query])]
    recall, silence = _compute_success_rate(missed, queries.related), _compute_success_rate(noisy, queries.unrelated)
    return GateMetrics(missed, noisy, recall, silence)


def _compute_success_rate(failed: Sized, queries: Sized) -> float:
    return (len(queries) - len(failed)) / len(queries)


def calibrate_gate(rankings: Rankings, queries: Queries) -> Gate:
    """Return the lowest floor that reaches ``TARGET_SILENCE_RATE``, with a high cliff that does not reduce recall.

    The floor ignores the related queries: the author of the aliases has seen them, so they score higher than new ones.
    """
    floor = next(
        floor
        for floor in _CANDIDATE_FLOORS
        if measure_gate(Gate(floor, 0), rankings, queries).silence >= TARGET_SILENCE_RATE
    )
    missed = measure_gate(Gate(floor, 0), rankings, queries).missed
    max_cliff = max(
        cliff for cliff in _CANDIDATE_CLIFFS if measure_gate(Gate(floor, cliff), rankings, queries).missed == missed
    )
    return Gate(floor, round(max(max_cliff - _CLIFF_MARGIN, 0.0), 2))
