"""Record how a recipe's trainer differs from the default one, and refuse edits that break resume."""

import json
from typing import Any

from transformers import Trainer
from transformers.integrations.integration_utils import get_reporting_integration_callbacks
from transformers.trainer_callback import DefaultFlowCallback, PrinterCallback, ProgressCallback

from jacrl.config.schema import FIXED_TRL_FIELDS, MANAGED_TRL_FIELDS
from jacrl.errors import JacrlError
from jacrl.evaluation.settings import require_same_settings
from jacrl.io.imports import describe_callable
from jacrl.runs.directory import Run
from jacrl.runs.settings import NEUTRAL_TRL_PREFIXES, compute_digest
from jacrl.training.arguments import read_plain_fields
from jacrl.training.run import TrainingRun


def collect_edits(trainer: Trainer, run: TrainingRun) -> dict[str, Any]:
    """Return what ``trainer`` has that the config does not describe. For an unedited recipe this is empty."""
    stage, trained_with = run.job.cell.stage, run.job.trained_with
    if trainer.model is not run.model or not run.built_arguments:
        raise JacrlError(f"the trainer must take run.model, and arguments from build_{stage}_config(run)")
    if stage == "grpo" and list(getattr(trainer, "reward_funcs", ())) != list(run.reward_funcs):
        raise JacrlError(
            "the trainer has other reward_funcs than were passed to open_training_runs; pass the same list"
        )
    if stage == "grpo":
        _require_configured_signal(trainer, run)
    edits = {f"args.{name}": value for name, value in _collect_argument_edits(trainer, run).items()}
    defaults = {
        DefaultFlowCallback,
        PrinterCallback,
        ProgressCallback,
        *get_reporting_integration_callbacks(trainer.args.report_to),
    }
    classes = [type(callback) for callback in trainer.callback_handler.callbacks]
    callbacks = [
        describe_callable(cls) for cls in classes if cls not in defaults and not cls.__module__.startswith("trl.")
    ]
    if callbacks != trained_with.get(f"{stage}.callbacks", []):
        edits["callbacks"] = callbacks
    if not type(trainer).__module__.startswith("jacrl."):
        edits["trainer"] = describe_callable(type(trainer))
    dataset: Any = trainer.train_dataset
    if "task_id" not in dataset.column_names:
        raise JacrlError(f"the trainer's dataset has no task_id column; build it with build_{stage}_dataset")
    for task_id in set(dataset["task_id"]):
        if task_id not in run.job.tasks:
            raise JacrlError(f"the trainer's dataset has {task_id}, which is not one of the run's training tasks")
    if dataset is not run.built_dataset:  # the first row is the same at any number of steps
        edits["dataset"] = compute_digest(json.dumps(dataset[0], sort_keys=True, default=str))
    return edits


def record_edits(edits: dict[str, Any], run: TrainingRun) -> None:
    """Save ``edits`` in the cell's record, or raise if it has weights that were trained with other edits.

    The other cells of the same stage must agree too, since the report compares them.
    """
    own_cell = run.job.cell
    for cell, record in Run(own_cell.run_path).read_records().items():
        if cell.condition != "base" and cell.stage == own_cell.stage and cell.has_weights():
            is_same_rung = cell.name == own_cell.name
            saved = record.recipe_edits | (
                {} if is_same_rung or "dataset" not in edits else {"dataset": edits["dataset"]}
            )
            require_same_settings({"recipe": saved}, {"recipe": edits}, cell.path)
    own_cell.update_record(recipe_edits=edits)


def _require_configured_signal(trainer: Trainer, run: TrainingRun) -> None:
    """The record names the config's advantage, so the trainer must use it."""
    settings, advantage = run.config.grpo, getattr(trainer, "advantage", "dense")
    rounds = getattr(trainer, "resample_rounds", 0) if advantage == "outcome_first" else 0
    if (advantage, rounds) != (settings.advantage, settings.active_resample_rounds):
        raise JacrlError(
            f"the trainer's advantage is {advantage} with {rounds} resample rounds, which differs from the config; "
            "pass **get_trainer_options(run) to SharedPromptGRPOTrainer, or set grpo.advantage to dense"
        )


def _collect_argument_edits(trainer: Trainer, run: TrainingRun) -> dict[str, Any]:
    edits = {
        name: value
        for name, value in read_plain_fields(trainer.args).items()
        if value != run.built_arguments.get(name, value) and not name.startswith(NEUTRAL_TRL_PREFIXES)
    }
    managed = MANAGED_TRL_FIELDS | {
        "max_steps": "max_steps",
        "num_generations": "num_generations",
        "num_iterations": "num_iterations",
    }
    for name in edits:
        if name in managed:
            raise JacrlError(f"the recipe changes args.{name}, which jacrl derives; use the setting {managed[name]}")
        if name in FIXED_TRL_FIELDS:
            raise JacrlError(f"the recipe changes args.{name}, but resume or the checks on training depend on it")
    return edits
