"""Measure the API library's recall and silence rate, per scorer with and without aliases, and its search time."""

import argparse
import time
from dataclasses import asdict
from statistics import median, quantiles
from typing import Any

from jacrl.library import LANGUAGES, load_library
from jacrl.library.calibration import calibrate_gate, measure_gate, rank_queries
from jacrl.library.datafiles import Queries, read_queries
from jacrl.library.gate import Gate
from jacrl.library.index import LEXICAL_WEIGHT, Library

_LEXICAL_WEIGHTS = {"lexical": 1.0, "embedding": 0.0, "fused": LEXICAL_WEIGHT}
_BUDGET_MS = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--split", choices=("dev", "test"), default="dev", help="test is for reporting, not for tuning")


def run(args: argparse.Namespace) -> dict[str, Any]:
    results = {language: _benchmark_library(load_library(language), args.split) for language in LANGUAGES}
    max_median_ms = max(result["search_ms"]["median"] for result in results.values())
    baseline = f"the budget of {_BUDGET_MS} ms for a warm search"
    return {"split": args.split, **results, "baseline": baseline, "ratio": round(_BUDGET_MS / max_median_ms, 2)}


def _benchmark_library(library: Library, split: str) -> dict[str, Any]:
    dev_queries, queries = read_queries(library.language, "dev"), read_queries(library.language, split)
    unaliased_library = Library(library.language, library.leaves.values(), aliases={})
    arms = {}
    for label, index in (("", library), (", no aliases", unaliased_library)):
        for arm, weight in _LEXICAL_WEIGHTS.items():
            # Score scales differ between variants, so each gets its own gate, always calibrated on dev.
            gate = calibrate_gate(rank_queries(index, dev_queries, weight), dev_queries)
            rankings = rank_queries(index, queries, weight)
            metrics, ungated = measure_gate(gate, rankings, queries), measure_gate(Gate(0, 0), rankings, queries)
            rates = {"recall": metrics.recall, "silence": metrics.silence, "ungated_recall": ungated.recall}
            arms[arm + label] = asdict(gate) | {name: round(rate, 3) for name, rate in rates.items()}
    latencies_ms = [_time_search_ms(library, query) for query in (*queries.related, *queries.unrelated)]
    return {
        "leaves": len(library),
        "shipped": asdict(library.gate) | _measure_shipped_gate(library, queries, split),
        "arms": arms,
        "search_ms": {"median": round(median(latencies_ms), 1), "p95": round(quantiles(latencies_ms, n=20)[-1], 1)},
    }


def _measure_shipped_gate(library: Library, queries: Queries, split: str) -> dict[str, Any]:
    metrics = measure_gate(library.gate, rank_queries(library, queries), queries)
    results = {"related": len(queries.related), "unrelated": len(queries.unrelated), **asdict(metrics)}
    # Report only counts for the test split, so that its queries cannot leak into the aliases.
    return results if split == "dev" else results | {"missed": len(metrics.missed), "noisy": len(metrics.noisy)}


def _time_search_ms(library: Library, query: str) -> float:
    start_time = time.perf_counter()
    library.search(query)
    return 1000 * (time.perf_counter() - start_time)
