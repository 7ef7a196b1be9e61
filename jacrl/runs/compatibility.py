"""Refuse a plan whose results would not be comparable with those that its run already holds."""

from collections.abc import Mapping
from dataclasses import replace

from jacrl.errors import JacrlError
from jacrl.evaluation.settings import require_same_settings
from jacrl.evaluation.storage import read_status
from jacrl.io.locks import is_held
from jacrl.runs.cell import Cell, Record
from jacrl.runs.plan import Plan
from jacrl.runs.settings import TRAIN_TASKS, Settings, add_implied_settings, describe_tasks
from jacrl.tasks import Task, TaskSet


def require_compatible(plan: Plan, runtime_settings: Settings) -> None:
    """Raise, naming the settings, if any cell has or is producing results with other settings than ``plan``'s.

    ``runtime_settings`` are those known only once the model is loaded. A cell that failed before it saved anything is
    ignored, so that the setting at fault can be corrected.
    """
    training = {key: value for job in plan.jobs for key, value in job.trained_with.items()} | runtime_settings
    evaluation = {key: value for job in plan.jobs for key, value in job.evaluated_with.items()} | runtime_settings
    # The reward of training and the graded score of eval may differ, so each is compared only with its own kind.
    training, evaluation = _drop_reward(evaluation) | training, _drop_reward(training) | evaluation
    if plan.rescored_reward:
        evaluation = _drop_reward(evaluation)
        if not any(job.cell.stage == "grpo" and job.needs_training() for job in plan.jobs):
            training = {
                key: value for key, value in training.items() if key not in ("reward.formula", "reward.similarity")
            }
    records = plan.run.read_records()
    evaluated_tasks = {task.id: task for cell in records for task in read_status(cell.eval_dir).tasks}
    for cell, record in records.items():
        is_running, status = is_held(cell.lock_path), read_status(cell.eval_dir)
        if record.trained_with and (is_running or cell.has_weights()):
            _require_same_rung(plan, cell, record, evaluated_tasks)
            _compare_settings(plan, cell, record.trained_with, training)
        if record.evaluated_with and status.tasks:  # `rescore --tasks` may have changed them since the record
            _require_same_tasks(cell, status.tasks.split("train"), plan.all_tasks)
            held_out = TaskSet(task for task in status.tasks if task.split != "train")
            _compare_settings(plan, cell, record.evaluated_with | {"tasks.eval": describe_tasks(held_out)}, evaluation)
        elif is_running:
            _compare_settings(plan, cell, record.evaluated_with, evaluation)


def _compare_settings(plan: Plan, cell: Cell, recorded: Settings, requested: Settings) -> None:
    saved = {key: value for key, value in add_implied_settings(recorded).items() if key in requested}
    saved.pop(TRAIN_TASKS, None)
    if all(str(settings.get(f"models.{cell.model}")).startswith("/") for settings in (saved, requested)):
        del saved[f"models.{cell.model}"]  # the digest of the weights identifies a local model
    versions = {key: saved.pop(key) for key in list(saved) if key.startswith("versions.")}
    require_same_settings(saved, {key: requested[key] for key in saved}, cell.path)
    changes = [f"{key} was {old}, now {requested[key]}" for key, old in versions.items() if old != requested[key]]
    if changes and not plan.config.accept_versions:
        raise JacrlError(
            f"{cell.path} holds results made with other versions: {'; '.join(changes)}. "
            "Install the earlier versions, use another output directory, or pass --accept_versions"
        )


def _require_same_rung(plan: Plan, cell: Cell, record: Record, evaluated_tasks: Mapping[str, Task]) -> None:
    """Compare the cell's training tasks with the current ones, as far as the planned rungs share them."""
    train_tasks = plan.all_tasks.split("train")
    largest_size = max((len(job.seen_tasks) for job in plan.jobs if job.trained_with), default=0)
    same_rung_sizes = [
        len(job.seen_tasks) for job in plan.jobs if (job.cell.rung, job.cell.is_unseen) == (cell.rung, cell.is_unseen)
    ]
    shared = train_tasks[: same_rung_sizes[0] if same_rung_sizes else min(len(record.train_tasks), largest_size)]
    recorded_ids = record.train_tasks if same_rung_sizes else record.train_tasks[: len(shared)]
    # The digest is of the first N training tasks, which include the rung.
    description = record.trained_with.get(TRAIN_TASKS, "0")
    is_verified = description == describe_tasks(train_tasks[: int(description.split()[0])]) or all(
        task.id in evaluated_tasks and _is_same_task(evaluated_tasks[task.id], task) for task in shared
    )
    if not is_verified or [task.id for task in shared] != recorded_ids:
        require_same_settings({TRAIN_TASKS: description}, {TRAIN_TASKS: describe_tasks(shared)}, cell.path)


def _require_same_tasks(cell: Cell, saved: TaskSet, current: TaskSet) -> None:
    for task in saved:
        if task.id in current and not _is_same_task(task, current[task.id]):
            raise JacrlError(
                f"{cell.path} holds results made with other settings: in {TRAIN_TASKS}, {task.id} has changed. "
                "Use the earlier tasks, `jacrl rescore --tasks`, or another output directory"
            )


def _is_same_task(saved: Task, current: Task) -> bool:
    return replace(saved, family=current.family, toolchain=current.toolchain) == current


def _drop_reward(settings: Settings) -> Settings:
    return {key: value for key, value in settings.items() if not key.startswith("reward.")}
