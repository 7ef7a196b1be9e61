"""Compare runs, cells or evals with the first of them, paired by task."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jacrl.errors import JacrlError
from jacrl.evaluation.results import READS
from jacrl.evaluation.storage import is_started
from jacrl.ladder.report.lifts import CellPairs, Contrast, RungLift, compute_lifts
from jacrl.ladder.report.results import CellResult, Results, read_cell, read_results, read_single_evaluation
from jacrl.ladder.report.rows import build_lift_rows
from jacrl.runs.directory import Run

type _Key = tuple[str, str, str | None]  # model, condition and rung
_MAX_INPUTS = 100


@dataclass(frozen=True)
class _Input:
    label: str
    cells: list[CellResult]
    groups: dict[_Key, list[CellResult]]
    """The evaluated cells, one per seed."""
    is_run: bool

    def format_name(self, key: _Key) -> str:
        model, condition, rung = key
        return f"{self.label}:{model}/{f'rung-{rung}/' if rung else ''}{condition}" if self.is_run else self.label


@dataclass(frozen=True)
class Comparison:
    read: str
    lifts: list[RungLift]
    logs: dict[str, list[dict[str, Any]]]
    """The training log of each trained cell, by a name for the legend."""
    unpaired: list[str]
    """The inputs that have no finished eval to pair with the first."""

    def build_rows(self) -> list[dict[str, Any]]:
        return [{"read": self.read, **row} for row in build_lift_rows(self.lifts)]


def compare_results(paths: Sequence[str | os.PathLike[str]]) -> Comparison:
    """Compare each of ``paths`` with the first. Two runs are paired by model, condition, rung and seed."""
    if not 2 <= len(paths) <= _MAX_INPUTS:
        raise JacrlError(f"got {len(paths)} paths; give 2 to {_MAX_INPUTS} runs, cells or evals, the baseline first")
    baseline, *others = inputs = [_read_input(os.fspath(path)) for path in paths]
    pairs_by_input = [dict(_pair_inputs(baseline, other)) for other in others]
    pairs_by_contrast = {contrast: pairs for found in pairs_by_input for contrast, pairs in found.items()}
    for contrast, pairs in pairs_by_contrast.items():
        _require_comparable(contrast, pairs)
    read = _choose_read([cell for pairs in pairs_by_contrast.values() for pair in pairs for cell in pair])
    lifts = compute_lifts(read, pairs_by_contrast)
    if missing := pairs_by_contrast.keys() - {(lift.model, lift.rung, lift.before, lift.after) for lift in lifts}:
        contrast = min(missing)
        raise JacrlError(
            f"{contrast.before} and {contrast.after} have no {READS[read]} task with a greedy answer in common"
        )
    logs = {
        result.cell.path.resolve(): (f"{entry.label}:{result.cell.name}" if entry.is_run else entry.label, result.log)
        for entry in reversed(inputs)
        for result in reversed(entry.cells)
        if result.log
    }
    if not lifts and not logs:
        raise JacrlError(
            f"nothing can be paired with {baseline.label}; give finished evals, or runs with cells in common"
        )
    unpaired = [other.label for other, found in zip(others, pairs_by_input, strict=True) if not found]
    return Comparison(read, lifts, dict(reversed(logs.values())), unpaired)


def _read_input(label: str) -> _Input:
    path = Path(label).expanduser().resolve()
    is_run = Run(path).exists()
    if is_run:
        results = read_results(path, with_baselines=False)
    elif is_started(path):
        results = read_single_evaluation(path)
    else:
        cells = [cell for parent in path.parents[:4] for cell in Run(parent).cells() if cell.path == path]
        if not cells:
            raise JacrlError(f"{label}: not a run, a cell of a run, or an eval directory")
        results = Results(path, {}, [read_cell(cells[0])])
    groups: dict[_Key, list[CellResult]] = {}
    for result in results.pooled:
        groups.setdefault((result.cell.model, result.cell.condition, result.cell.rung), []).append(result)
    return _Input(label, results.cells, groups, is_run)


def _pair_inputs(before: _Input, after: _Input) -> Iterator[tuple[Contrast, CellPairs]]:
    """A single cell or eval pairs with every group of a run. A cell that two runs share is not compared with itself."""
    for before_key, before_cells in before.groups.items():
        for after_key, after_cells in after.groups.items():
            if (
                before.is_run
                and after.is_run
                and (before_key != after_key or before_cells[0].cell == after_cells[0].cell)
            ):
                continue
            pairs = [(first, second) for first in before_cells for second in after_cells]
            if min(len(before_cells), len(after_cells)) > 1:
                same_seed = [(first, second) for first, second in pairs if first.cell.seed == second.cell.seed]
                pairs = same_seed or list(zip(before_cells, after_cells, strict=False))
            model, _, rung = after_key
            yield Contrast(model, rung or "", before.format_name(before_key), after.format_name(after_key)), pairs


def _require_comparable(contrast: Contrast, pairs: CellPairs) -> None:
    """Raise unless both sides were judged by the same grader on the same versions of their common tasks."""
    names = f"{contrast.before} and {contrast.after}"
    for first, second in ((first.evaluation, second.evaluation) for first, second in pairs):
        assert first and second
        for task in first.tasks:
            if task.id in second.tasks and task.fingerprint != second.tasks[task.id].fingerprint:
                raise JacrlError(f"{names} have different versions of the task {task.id}; use `jacrl rescore --tasks`")
        versions = {answer.grade.grader_version for answer in (*first.answers, *second.answers)}
        if len(versions) > 1:
            raise JacrlError(f"{names} were judged by different grader versions; run `jacrl rescore` on both")
        toolchains = [{answer.grader.split(", ", 2)[2] for answer in side.answers} for side in (first, second)]
        if toolchains[0].isdisjoint(toolchains[1]):
            raise JacrlError(f"{names} were run on different toolchains or limits; run `jacrl rescore` on both")


def _choose_read(cells: Sequence[CellResult]) -> str:
    """Return the read that every cell has: the holdout if possible, then dev, then the training tasks."""
    for read in reversed(READS):
        if all(cell.evaluation and read in cell.evaluation.reads for cell in cells):
            return read
    raise JacrlError("these results have no split in common; evaluate all of them on dev, or all on the holdout")
