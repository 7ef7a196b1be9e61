"""Train a recipe's trainer from its last checkpoint, check that it learned, and save its adapter."""

import math
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from statistics import fmean
from typing import Any
from unittest.mock import patch

import torch
from safetensors import SafetensorError
from transformers import Trainer
from transformers.trainer_callback import PrinterCallback

from jacrl.errors import JacrlError
from jacrl.io.console import explain_interrupt
from jacrl.io.log import get_logger
from jacrl.launch import is_main_process
from jacrl.models.devices import explain_out_of_memory
from jacrl.models.provenance import read_provenance
from jacrl.runs.batches import count_distinct_by_step
from jacrl.runs.checkpoints import Checkpoint
from jacrl.runs.display import format_outcome_line
from jacrl.runs.training_log import REWARD_ONLY_GAIN, has_reward_only_gain
from jacrl.training.callbacks import CheckpointCallback, GraderErrorCallback, StepLogCallback, get_step_rows
from jacrl.training.dev_eval import DevEvalCallback
from jacrl.training.recipe_edits import collect_edits, record_edits
from jacrl.training.run import TrainingRun
from jacrl.training.shared_prefix.trl_internals import IS_PADDING
from jacrl.training.signal.group_stats import INVERTED, ZERO_VARIANCE

logger = get_logger(__name__)


def train_and_save(trainer: Trainer, run: TrainingRun) -> None:
    """Train to the run's last step, resuming from its checkpoint, and save the adapter and ``run.outcome``.

    Raise if the trainer differs from the one that wrote the checkpoint, or if training would give a misleading result.
    """
    cell, run_on_main = run.job.cell, run.distributed.run_on_main_and_broadcast
    with cell.record_error() if is_main_process() else nullcontext(), explain_interrupt(cell.run_path):
        weights = [weight for weight in run.model.parameters() if weight.requires_grad]
        if not weights or any(weight.dtype != torch.float32 for weight in weights):
            raise JacrlError(
                f"{cell.name}: the adapter must be trainable and in fp32, or small updates are rounded to zero"
            )
        initial_weights = [weight.detach().to("cpu", copy=True) for weight in weights]
        edits = collect_edits(trainer, run)
        run_on_main(lambda: record_edits(edits, run))
        checkpoint, tasks_drawn = _find_checkpoint(run), _count_tasks_drawn(trainer, run)
        step_log = StepLogCallback(run, trainer, tasks_drawn)
        _add_callbacks(trainer, run, step_log)
        run.has_started = True
        try:
            with _save_adapter_only(trainer), explain_out_of_memory(*_describe_memory_use(trainer, run)):
                trainer.train(resume_from_checkpoint=str(checkpoint.path) if checkpoint else None)
        finally:
            step_log.close()
            if "wandb" in run.config.report_to:  # its callback leaves the run open, and the next cell would log into it
                import wandb

                wandb.finish()
        if (step := trainer.state.global_step) != run.job.steps:
            raise JacrlError(f"{cell.name}: training stopped at step {step} of {run.job.steps}")
        change = max(
            (new.detach().cpu() - old).abs().max().item() for new, old in zip(weights, initial_weights, strict=True)
        )
        run.outcome |= _summarize_training(trainer, run, change)
        run_on_main(lambda: _publish_adapter(run))


def _find_checkpoint(run: TrainingRun) -> Checkpoint | None:
    outputs, run_on_main, world_size = (
        run.job.cell.outputs,
        run.distributed.run_on_main_and_broadcast,
        run.distributed.world_size,
    )
    run_on_main(outputs.prune)
    checkpoint = run_on_main(outputs.find_latest)
    if checkpoint and (rank_count := run_on_main(checkpoint.verify)) != world_size:
        raise JacrlError(
            f"{checkpoint.path}: the number of ranks was {rank_count}, now {world_size}, and it holds each "
            f"rank's random state; launch with --num_processes {rank_count}, or delete the cell's directory"
        )
    if checkpoint and is_main_process():
        logger.info("  resuming from step %d of %d", checkpoint.step, run.job.steps)
    return checkpoint


def _count_tasks_drawn(trainer: Trainer, run: TrainingRun) -> list[int]:
    """Return, for each step, the number of distinct tasks that have been trained on."""
    dataset: Any = trainer.train_dataset
    task_ids = list(dataset["task_id"])
    if IS_PADDING in dataset.column_names:
        task_ids = [
            task_id for task_id, is_padding in zip(task_ids, dataset[IS_PADDING], strict=True) if not is_padding
        ]
    if run.job.cell.stage == "sft":
        return count_distinct_by_step(task_ids, min(run.config.sft.batch_size, len(run.job.examples)))
    return count_distinct_by_step(task_ids, run.config.grpo.prompts_per_step, run.config.grpo.num_iterations)


def _add_callbacks(trainer: Trainer, run: TrainingRun, step_log: StepLogCallback) -> None:
    steps_per_batch = getattr(trainer.args, "num_iterations", 1)  # TRL resumes exactly only between batches

    def round_up(steps: int) -> int:
        return math.ceil(steps / steps_per_batch) * steps_per_batch

    trainer.remove_callback(PrinterCallback)
    callbacks = [
        *(
            GraderErrorCallback(reward)
            for reward in getattr(trainer, "reward_funcs", ())
            if hasattr(reward, "last_grades")
        ),
        CheckpointCallback(run, round_up(run.config.save_steps)),
        *([DevEvalCallback(run, round_up(run.config.dev.steps))] if run.dev_tasks else []),
        step_log,
    ]
    # Before the user's callbacks, so that one that raises cannot leave a checkpoint unmarked.
    trainer.callback_handler.callbacks[1:1] = callbacks


@contextmanager
def _save_adapter_only(trainer: Trainer) -> Iterator[None]:
    """Leave the tokenizer and the reference adapter out of checkpoints, and never contact the hub to write one."""
    model: Any = trainer.model
    save_checkpoint = trainer._save_checkpoint

    def save_model(output_dir: str, _internal_call: bool = False) -> None:
        if trainer.args.should_save:
            model.save_pretrained(output_dir, selected_adapters=["default"], save_embedding_layers=False)

    def save_or_explain(*args: Any, **kwargs: Any) -> None:
        try:
            save_checkpoint(*args, **kwargs)
        except (OSError, RuntimeError, SafetensorError) as error:  # torch.save reports a full disk as a RuntimeError
            directory = Path(str(trainer.args.output_dir))
            free_gib = shutil.disk_usage(directory if directory.exists() else directory.parent).free / 2**30
            raise JacrlError(
                f"{directory}: cannot write the checkpoint of step {trainer.state.global_step}, with "
                f"{free_gib:.1f} GiB free ({' '.join(str(error).split())[:120]}); "
                "free some disk space, then give the same command again"
            ) from error

    with patch.multiple(trainer, save_model=save_model, _save_checkpoint=save_or_explain):
        yield


def _describe_memory_use(trainer: Trainer, run: TrainingRun) -> tuple[str, str]:
    """Return the phase to name if memory runs out, and the setting to lower."""
    size = trainer.args.per_device_train_batch_size
    if run.job.cell.stage == "sft":
        return (
            "SFT",
            f"set sft.micro_batch_size below {size}" if size > 1 else "set quantization to nf4, or lower lora.rank",
        )
    size //= 1 if getattr(trainer, "max_pass_tokens", 0) else 2
    return (
        "GRPO's update",
        f"set grpo.micro_batch_size to {size} or less" if size else "lower grpo.max_completion_length",
    )


def _summarize_training(trainer: Trainer, run: TrainingRun, weight_change: float) -> dict[str, Any]:
    """Return the outcome, or raise if the adapter did not move although it had a gradient.

    GRPO in which every group had zero variance is a result: the outcome says so, and the adapter has not moved.
    """
    cell, rows = run.job.cell, get_step_rows(trainer.state)
    has_gradient = cell.stage == "sft" or getattr(trainer, "saw_advantage", any(row["grad_norm"] for row in rows))
    if has_gradient and not weight_change:
        cause = " although some completions had an advantage" if cell.stage == "grpo" else ""
        raise JacrlError(
            f"{cell.name}: the adapter did not move{cause}; "
            f"check {cell.stage}.learning_rate, {cell.stage}.warmup_steps and any masking under {cell.stage}.trl"
        )
    outcome = {"moved": weight_change > 0, "max_weight_change": weight_change, "final_loss": rows[-1]["loss"]}
    outcome |= {key: rows[-1][key] for key in ("tasks_drawn", "rollouts") if key in rows[-1]}
    if batches := [row for row in rows if row.get(ZERO_VARIANCE) is not None]:
        outcome |= {
            "zero_variance_share": fmean(row[ZERO_VARIANCE] for row in batches),
            "inverted_share": fmean(row.get(INVERTED, 0.0) for row in batches),
            "all_zero_variance": not has_gradient,
            "final_reward": batches[-1]["reward"],
        }
    return outcome


def _publish_adapter(run: TrainingRun) -> None:
    cell = run.job.cell
    checkpoint = cell.outputs.find_latest()
    assert checkpoint is not None and checkpoint.step == run.job.steps
    adapter_digest = cell.outputs.publish(checkpoint)
    read_provenance(cell.adapter_dir).save(cell.adapter_dir)  # for a copy outside the run
    cell.update_record(adapter_digest=adapter_digest, outcome=run.outcome)
    logger.info(format_outcome_line(cell, run.outcome))
    if has_reward_only_gain(cell.training_log()):
        logger.warning("%s: %s They are in %s", cell.name, REWARD_ONLY_GAIN, cell.outputs.samples)
