"""Pair the answers of cells by task, and test their difference. The report and ``jacrl compare`` share this."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

import numpy as np

from jacrl.evaluation.answers import UNANSWERED
from jacrl.evaluation.power import estimate_detectable_lift
from jacrl.evaluation.statistics import ALPHA, Floats, Lift, adjust_holm, compute_paired_lift
from jacrl.ladder.report.results import CellResult

NO_LIFT, INCONCLUSIVE = "no detectable lift", "inconclusive"
type CellPairs = Sequence[tuple[CellResult, CellResult]]


class Contrast(NamedTuple):
    """The names of what is compared."""

    model: str
    rung: str
    before: str
    after: str


@dataclass(frozen=True)
class RungLift:
    """The greedy pass rate of ``after`` minus that of ``before``, on the held-out tasks."""

    model: str
    rung: str
    before: str
    after: str
    paired: Lift
    adjusted_p: float
    """Corrected by Holm's method for testing every rung."""
    verdict: str
    """``lift``, ``loss``, ``no detectable lift``, or ``inconclusive`` if truncation or withholding may explain it."""
    detectable: float | None
    """The smallest true lift that gets the verdict ``lift`` with 80% power; ``None`` if none does."""
    by_seed: list[float]
    won: list[str]
    lost: list[str]
    sampled: "RungLift | None" = None
    """The same for the sampled pass@1, without ``detectable``; ``None`` unless both sides were sampled alike."""


class PairedResults:
    """The greedy or ``sampled`` results of ``pairs``, one per seed, on the tasks that all of them have a grade for."""

    def __init__(self, read: str, pairs: CellPairs, sampled: bool = False) -> None:
        self._sides = [[cell.group_outcomes(read, sampled) for cell in side] for side in zip(*pairs, strict=True)]
        outcomes = [cell_outcomes for side in self._sides for cell_outcomes in side]
        self.task_ids = [task_id for task_id in outcomes[0] if all(task_id in others for others in outcomes)]
        evaluation = pairs[0][0].evaluation
        self.clusters = [evaluation.tasks[task_id].cluster for task_id in self.task_ids] if evaluation else []
        self.before, self.after = (self._build_matrix(side, ("passed",)) for side in self._sides)

    def compare(self) -> Lift:
        return compute_paired_lift(self.before, self.after, self.clusters)

    def compare_without_unanswered(self, sign: float) -> Lift:
        """Count no change in the direction of ``sign`` where the worse side's answer was truncated or withheld."""
        unanswered, direction = self._build_matrix(self._sides[sign < 0], UNANSWERED), np.sign(sign)
        explained = direction * np.clip(direction * (self.after - self.before), 0, unanswered)
        return compute_paired_lift(self.before, self.after - explained, self.clusters)

    def _build_matrix(self, side: Iterable[Mapping[str, list[str]]], counted: Sequence[str]) -> Floats:
        """Return the share of each cell's answers to each task whose outcome is one of ``counted``."""
        return np.array(
            [[fmean(outcome in counted for outcome in row[task_id]) for task_id in self.task_ids] for row in side]
        )


def compute_lifts(read: str, pairs_by_contrast: Mapping[Contrast, CellPairs]) -> list[RungLift]:
    """Return the lift of each contrast that has tasks in common, corrected for testing all of them."""
    sampled_pairs = {contrast: pairs for contrast, pairs in pairs_by_contrast.items() if _is_sampled_alike(pairs)}
    sampled = _test_contrasts(read, sampled_pairs, sampled=True)
    greedy = _test_contrasts(read, pairs_by_contrast, sampled=False)
    return [replace(lift, sampled=sampled.get(contrast)) for contrast, lift in greedy.items()]


def _test_contrasts(
    read: str, pairs_by_contrast: Mapping[Contrast, CellPairs], sampled: bool
) -> dict[Contrast, RungLift]:
    results = {
        contrast: paired
        for contrast, pairs in pairs_by_contrast.items()
        if pairs and (paired := PairedResults(read, pairs, sampled)).task_ids
    }
    lifts = [paired.compare() for paired in results.values()]
    p_values = [lift.p_value for lift in lifts]

    def build_lift(index: int, contrast: Contrast, paired: PairedResults) -> RungLift:
        lift, adjusted_p, changes = lifts[index], adjust_holm(p_values)[index], paired.after - paired.before
        verdict = lift.verdict if adjusted_p < ALPHA else NO_LIFT
        if verdict != NO_LIFT:
            remaining = paired.compare_without_unanswered(lift.lift)
            remaining_p = adjust_holm([*p_values[:index], remaining.p_value, *p_values[index + 1 :]])[index]
            verdict = verdict if remaining.verdict == verdict and remaining_p < ALPHA else INCONCLUSIVE
        by_task = dict(zip(paired.task_ids, changes.mean(axis=0), strict=True))
        return RungLift(
            *contrast,
            *(lift, adjusted_p, verdict),
            detectable=None
            if sampled
            else estimate_detectable_lift(paired.before, paired.after, paired.clusters, len(results)),
            by_seed=changes.mean(axis=1).tolist(),
            won=[task_id for task_id, change in by_task.items() if change > 0],
            lost=[task_id for task_id, change in by_task.items() if change < 0],
        )

    return {contrast: build_lift(index, contrast, paired) for index, (contrast, paired) in enumerate(results.items())}


def _is_sampled_alike(pairs: CellPairs) -> bool:
    options = [cell.evaluation.options for pair in pairs for cell in pair if cell.evaluation]
    return (
        all(option.samples for option in options)
        and len({(option.temperature, option.top_p) for option in options}) == 1
    )
