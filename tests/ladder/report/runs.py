"""Run directories with synthetic grades, written with jacrl's own storage functions."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from jacrl import Task, TaskSet
from jacrl.evaluation import Answer, EvalOptions, Evaluation, storage
from jacrl.evaluation.answers import BaselineGrade
from jacrl.runs.cell import Cell, Record
from jacrl.runs.directory import Run
from tests.evaluation.fakes import make_graded_answer, make_scaling_task

TASKS = TaskSet(make_scaling_task(number, "holdout" if number < 20 else "train") for number in range(25))


def make_answer_function(counts: Callable[[Cell], int]) -> Callable[[Cell, Task], Answer]:
    """Return an answer function for `make_run`.

    Each cell passes its first ``counts(cell)`` held-out tasks, and a trained cell also passes its training tasks.
    """

    def make_answer(cell: Cell, task: Task) -> Answer:
        number = int(task.id.removeprefix("scale_"))
        passed = cell.condition != "base" if task.split == "train" else number < counts(cell)
        return make_graded_answer(task.id, "passed" if passed else "wrong_output", completion=cell.name)

    return make_answer


def make_run(path: Path, make_answer, rungs=(1, 3), seeds=(0,), models=("fresh",), tasks=TASKS, skip=()) -> Run:
    """Create a run in which every cell is done, except those named in ``skip``."""
    cells = [Cell(path, model) for model in models]
    cells += [
        Cell(path, model, condition, seed, str(size), size)
        for model in models
        for seed in seeds
        for size in rungs
        for condition in ("sft", "sft_grpo", "grpo")
    ]
    run = Run(path)
    run.register(cells, {model: f"org/{model}" for model in models}, [])
    for cell in cells:
        if cell.name not in skip:
            cell_tasks = TaskSet(
                [*tasks.rung(cell.size or max(rungs)), *(task for task in tasks if task.split != "train")]
            )
            finish_cell(cell, cell_tasks, [make_answer(cell, task) for task in cell_tasks])
    return run


def fail_cell(cell: Cell, error: str, **outcome) -> None:
    (cell.eval_dir / storage.SUMMARY_FILE).unlink()
    cell.save(replace(cell.read_record(), error=error, outcome=outcome))


def finish_cell(cell: Cell, tasks: TaskSet, answers: list[Answer]) -> None:
    train_task_ids = [task.id for task in tasks.split("train")]
    record = Record(trained_with={"lora.rank": 4}, train_tasks=train_task_ids, start_digest=cell.get_start_digest())
    if cell.condition != "base":
        cell.adapter_dir.mkdir(parents=True, exist_ok=True)
        cell.outputs.weights.write_bytes(b"")
        record = replace(record, adapter_digest=cell.name)
    cell.save(record)
    baseline = {task.id: BaselineGrade(0.541, 0.0) for task in tasks}
    evaluation = Evaluation(tasks, EvalOptions(), {"model": cell.model}, answers=answers, baseline=baseline)
    storage.write_record(cell.eval_dir, evaluation)
    storage.write_answers(cell.eval_dir, evaluation)
