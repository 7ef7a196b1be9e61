"""Compute pass rates and paired lifts by rung. With several seeds, a task's value is its mean over them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean

from jacrl.evaluation.metrics import Rate, compute_rate
from jacrl.ladder.report.lifts import CellPairs, Contrast, PairedResults, RungLift, compute_lifts
from jacrl.ladder.report.results import CellResult, Results

HEADLINE, UNSEEN = ("sft", "sft_grpo"), ("sft", "sft_grpo_unseen")
COMPARISONS = (HEADLINE, UNSEEN, ("base", "sft"), ("base", "grpo"))


@dataclass(frozen=True)
class Shape:
    """The peak and the start of the plateau of a held-out curve."""

    peak: str
    """The smallest rung with the highest pass rate."""
    flat_from: str | None
    """The smallest rung that no larger one detectably exceeds; ``None`` if that is the largest rung."""


def compute_curve(results: Results, model: str, condition: str, read: str) -> dict[str, Rate]:
    """Return the pass rate at each rung that has one."""
    points = {}
    for rung, size in results.get_rung_sizes(model).items():
        cells = results.find_cells(model, condition, rung)
        passes = _compute_task_means(cell.get_passes(read) for cell in cells)
        if read == "memorize" and cells and cells[0].evaluation:  # the base covers the largest rung
            rung_tasks = cells[0].evaluation.tasks.split("train")[:size]
            passes = {task_id: value for task_id, value in passes.items() if task_id in rung_tasks}
            if len(cells[0].record.train_tasks) < size:
                continue  # this rung was added after the base was evaluated
        if passes:
            points[rung] = compute_rate(results.tasks, passes)
    return points


def compute_truncated_share(results: Results, model: str, condition: str, rung: str, read: str) -> float:
    """Return the fraction of truncated failures among the greedy answers of one point of a curve."""
    outcomes = (cell.get_outcomes(read).values() for cell in results.find_cells(model, condition, rung))
    return fmean(outcome == "truncated" for cell_outcomes in outcomes for outcome in cell_outcomes)


def compute_rung_lifts(results: Results, model: str, before: str, after: str) -> list[RungLift]:
    """Return the lift of condition ``after`` over ``before`` at each rung where both are done."""
    pairs_by_contrast = {
        Contrast(model, rung, before, after): _pair_cells(
            results.find_cells(model, before, rung), results.find_cells(model, after, rung)
        )
        for rung in results.get_rung_sizes(model)
    }
    return compute_lifts(results.held_out, pairs_by_contrast)


def compute_shape(results: Results, model: str, condition: str) -> Shape | None:
    """Return the held-out curve's shape, or ``None`` if it has fewer than two rungs or no passing task."""
    points = compute_curve(results, model, condition, results.held_out)
    rungs = list(points)
    if len(rungs) < 2 or not any(point.value for point in points.values()):
        return None
    cells = [results.find_cells(model, condition, rung) for rung in rungs]

    def is_exceeded(index: int) -> bool:
        comparisons = (
            PairedResults(results.held_out, pairs)
            for larger in cells[index + 1 :]
            if (pairs := _pair_cells(cells[index], larger))
        )
        return any(paired.task_ids and paired.compare().verdict == "lift" for paired in comparisons)

    flat_from = next((rung for index, rung in enumerate(rungs[:-1]) if not is_exceeded(index)), None)
    return Shape(max(rungs, key=lambda rung: points[rung].value), flat_from)


def _pair_cells(before_cells: list[CellResult], after_cells: list[CellResult]) -> CellPairs:
    """Pair cells by seed. The base has no seed, and pairs with every cell."""
    return [
        (before, after)
        for before in before_cells
        for after in after_cells
        if before.cell.seed in (None, after.cell.seed)
    ]


def _compute_task_means(values_by_seed: Iterable[Mapping[str, float]]) -> dict[str, float]:
    values: dict[str, list[float]] = {}
    for seed_values in values_by_seed:
        for task_id, value in seed_values.items():
            values.setdefault(task_id, []).append(value)
    return {task_id: fmean(task_values) for task_id, task_values in values.items()}
