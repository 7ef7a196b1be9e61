"""Read a run directory or a single eval directory into memory."""

import os
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from jacrl.errors import JacrlError
from jacrl.evaluation import Evaluation, load_evaluation
from jacrl.evaluation.answers import group_by_task
from jacrl.evaluation.baseline import grade_baseline
from jacrl.evaluation.grades import parse_reward
from jacrl.evaluation.metrics import Metrics
from jacrl.evaluation.results import READS
from jacrl.evaluation.storage import is_started
from jacrl.grading.grader import Grader
from jacrl.io.log import get_logger
from jacrl.ladder.folder import open_run
from jacrl.runs.cell import Cell, Record
from jacrl.tasks import TaskSet

logger = get_logger(__name__)

GRADED_OTHERWISE = "graded otherwise"
TRAINED_CONDITIONS = ("sft", "sft_grpo", "sft_grpo_unseen", "grpo")
LABELS = {
    "base": "base",
    "sft": "SFT",
    "sft_grpo": "SFT + GRPO",
    "sft_grpo_unseen": "SFT + GRPO unseen",
    "grpo": "GRPO alone",
}


class Grading(NamedTuple):
    """The values that must be equal for the grades of two cells to be comparable."""

    grader_version: int
    stamp: str
    tasks: str


@dataclass(frozen=True)
class CellResult:
    """The saved state and results of one cell."""

    cell: Cell
    state: str
    record: Record = field(default_factory=Record)
    evaluation: Evaluation | None = None
    """Set only for a ``done`` cell, because a partial eval is a biased sample of its tasks."""
    log: list[dict[str, Any]] = field(default_factory=list)

    @cached_property
    def metrics(self) -> dict[str, Metrics]:
        return self.evaluation.summary() if self.evaluation else {}

    @cached_property
    def grading(self) -> Grading | None:
        """The grading of the cell's held-out answers."""
        if not self.evaluation:
            return None
        tasks = TaskSet(task for task in self.evaluation.tasks if task.split != "train")
        answers = self.evaluation.answers
        stamps = " and ".join(sorted({answer.grader for answer in answers if answer.task_id in tasks}))
        return Grading(min(answer.grade.grader_version for answer in answers), stamps, tasks.fingerprint())

    @property
    def task_count(self) -> int:
        """The number of tasks that the cell's own training could draw."""
        size = self.cell.size or 0
        return len(self.record.train_tasks) - size if self.cell.is_unseen else size

    def get_outcomes(self, read: str) -> dict[str, str]:
        """Return the outcome of each task that has a judged greedy answer."""
        answers = self.evaluation.get_greedy_answers(read) if self.evaluation else []
        return {answer.task_id: answer.outcome for answer in answers if answer.is_judged}

    def group_outcomes(self, read: str, sampled: bool) -> dict[str, list[str]]:
        """Return the outcomes of each task's judged answers: its samples, or its one greedy answer."""
        if not self.evaluation:
            return {}
        answers = self.evaluation.get_sampled_answers(read) if sampled else self.evaluation.get_greedy_answers(read)
        groups = group_by_task(answer for answer in answers if answer.is_judged)
        return {task_id: [answer.outcome for answer in group] for task_id, group in groups.items()}

    def get_passes(self, read: str) -> dict[str, bool]:
        return {task_id: outcome == "passed" for task_id, outcome in self.get_outcomes(read).items()}


@dataclass(frozen=True)
class Results:
    """Every planned cell, in ladder order."""

    path: Path
    models: dict[str, str]
    cells: list[CellResult]
    skipped_models: list[str] = field(default_factory=list)

    @cached_property
    def done(self) -> list[CellResult]:
        return [result for result in self.cells if result.evaluation]

    @cached_property
    def held_out(self) -> str:
        """The read used for the conclusion: ``generalize``, or ``dev`` in a tuning run."""
        reads = {read for result in self.done for read in result.metrics}
        return "dev" if "dev" in reads and "generalize" not in reads else "generalize"

    @property
    def split(self) -> str:
        return READS[self.held_out]

    @cached_property
    def tasks(self) -> TaskSet:
        """Every task that some cell was evaluated on."""
        evaluations = [result.evaluation for result in self.cells if result.evaluation]
        return TaskSet({task.id: task for evaluation in evaluations for task in evaluation.tasks}.values())

    def get_rung_sizes(self, model: str) -> dict[str, int]:
        """Return the number of training tasks in each rung of ``model``, smallest first."""
        cells = [result.cell for result in self.cells if result.cell.model == model]
        sizes = {cell.rung: cell.size for cell in cells if cell.rung and cell.size}
        return dict(sorted(sizes.items(), key=lambda item: (item[1], item[0])))

    def find_cells(self, model: str, condition: str, rung: str | None) -> list[CellResult]:
        """Return the pooled cells of ``condition`` at ``rung``, one per seed. The base belongs to every rung."""
        key = model, condition, None if condition == "base" else rung
        return [result for result in self.pooled if (result.cell.model, result.cell.condition, result.cell.rung) == key]

    @cached_property
    def pooled(self) -> list[CellResult]:
        """The done cells used for the curves and lifts. At one rung, every condition has the same seeds."""
        rungs: dict[tuple[str, str | None], list[CellResult]] = {}
        for result in self.done:
            rungs.setdefault((result.cell.model, result.cell.rung), []).append(result)
        return [result for cells in rungs.values() for result in _select_replicates(cells)]


def read_results(path: str | os.PathLike[str], with_baselines: bool = True) -> Results:
    path = Path(path).expanduser()
    if is_started(path):
        results = read_single_evaluation(path)
    else:
        run = open_run(path)
        cells = _exclude_other_gradings([read_cell(cell) for cell in run.cells()])
        results = Results(path, run.models(), cells, run.read_skipped_models())
    return replace(results, cells=_add_missing_baselines(results.cells)) if with_baselines else results


def _select_replicates(cells: list[CellResult]) -> list[CellResult]:
    """Keep the largest set of seeds with the same headline cells and step counts, and each condition they all have."""
    steps: dict[int | None, dict[str, int]] = {}
    for result in cells:
        steps.setdefault(result.cell.seed, {})[result.cell.condition] = result.record.steps
    groups: dict[tuple[tuple[str, int], ...], list[int | None]] = {}
    for seed, seed_steps in steps.items():
        headline = tuple((name, seed_steps[name]) for name in ("sft", "sft_grpo") if name in seed_steps)
        groups.setdefault(headline or tuple(seed_steps.items()), []).append(seed)
    _, seeds = max(groups.items(), key=lambda group: ("sft" in dict(group[0]), len(group[0]), len(group[1])))
    conditions = {
        name for name, count in steps[seeds[0]].items() if all(steps[seed].get(name) == count for seed in seeds)
    }
    return [result for result in cells if result.cell.seed in seeds and result.cell.condition in conditions]


def _exclude_other_gradings(cells: list[CellResult]) -> list[CellResult]:
    """Keep only the evaluations of the newest grader version and its most common reward, toolchain and tasks."""
    counts = Counter(result.grading for result in cells if result.grading)
    reference = max(counts, key=lambda grading: (grading.grader_version, counts[grading]), default=None)
    return [
        result if result.grading in (None, reference) else replace(result, state=GRADED_OTHERWISE, evaluation=None)
        for result in cells
    ]


def _add_missing_baselines(cells: list[CellResult]) -> list[CellResult]:
    """Grade the do-nothing answers of evals without a stored baseline. If the grader cannot run, log a warning."""
    missing = [result.evaluation for result in cells if result.evaluation and not result.evaluation.baseline]
    if not missing:
        return cells
    formula, similarity = parse_reward(missing[0].answers[0].grader)
    tasks = {task.id: task for evaluation in missing for task in evaluation.tasks}
    try:
        with Grader(formula=formula, similarity=similarity) as grader:
            baseline = grade_baseline(grader, tasks.values())
    except JacrlError as error:
        logger.warning("the do-nothing baseline cannot be computed here: %s", error)
        return cells
    return [
        replace(result, evaluation=replace(result.evaluation, baseline=result.evaluation.baseline or baseline))
        if result.evaluation
        else result
        for result in cells
    ]


def read_cell(cell: Cell) -> CellResult:
    state = cell.state()
    evaluation = load_evaluation(cell.eval_dir) if state == "done" else None
    if evaluation and not evaluation.finished:
        state, evaluation = "interrupted", None
    return CellResult(cell, state, cell.read_record() or Record(), evaluation, cell.training_log())


def read_single_evaluation(path: Path) -> Results:
    evaluation = load_evaluation(path)
    name = str(evaluation.model.get("adapter") or evaluation.model.get("model", "model"))
    cell = Cell(path, "model")
    result = CellResult(cell, "done", evaluation=evaluation) if evaluation.finished else CellResult(cell, "interrupted")
    return Results(path, {cell.model: name}, [result])
