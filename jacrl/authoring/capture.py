"""Capture the output of programs, and check that it is non-empty and deterministic."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from jacrl.grading.grader import Grader
from jacrl.languages.base import Language, Run
from jacrl.sandbox.service import LimitExceeded

_OTHER_HASH_SEEDS = (1, 2)


@dataclass(frozen=True)
class Capture:
    stdout: str = ""
    reason: str = ""
    """Empty if ``stdout`` is valid; else ``does not run``, ``prints nothing`` or ``not deterministic``."""
    detail: str = ""


def capture_outputs(grader: Grader, runs: Sequence[tuple[str, Callable[[Any], Run]]]) -> list[Capture]:
    """Execute each (track, function) of ``runs`` under three hash seeds, with separate processes for each seed."""
    captures = grader.call_all_and_wait([(track, partial(_capture_once, run)) for track, run in runs], "Running")
    for seed in _OTHER_HASH_SEEDS:
        valid_indices = [index for index, capture in enumerate(captures) if not capture.reason]
        with grader.variant(hash_seed=seed) as seeded_grader:
            jobs = [(runs[index][0], partial(_capture_once, runs[index][1])) for index in valid_indices]
            repeated_captures = seeded_grader.call_all_and_wait(jobs, "Running again")
        for index, repeated_capture in zip(valid_indices, repeated_captures, strict=True):
            if repeated_capture != captures[index]:
                detail = (
                    "its output varies between runs or hash seeds; sort sets, and print no ids, times or random values"
                )
                captures[index] = Capture(reason="not deterministic", detail=detail)
    return captures


def _capture_once(run: Callable[[Language], Run], language: Language) -> Capture:
    try:
        result = run(language)
    except LimitExceeded as limit:
        return Capture(reason="does not run", detail=f"compiling it exceeded the limit {limit}")
    outcome = result.outcome
    if not outcome.ok or result.mismatch:
        lines = [line.strip() for line in outcome.stderr.splitlines() if line.strip()]
        locations = [line for line in lines if line.startswith(("--> ", "at "))]
        cause = outcome.exceeded and f"it exceeded the limit {outcome.exceeded}"
        stderr_summary = " ".join([*lines[:1], *locations[:1]])
        return Capture(
            reason="does not run", detail=cause or stderr_summary or result.mismatch or f"status {outcome.exit_code}"
        )
    if not outcome.stdout.strip():
        return Capture(reason="prints nothing", detail="every answer that runs would pass")
    return Capture(outcome.stdout)
