"""The callbacks that `train_and_save` adds to a trainer."""

import math
from collections.abc import Sequence
from typing import Any

from accelerate.utils import gather_object
from transformers import Trainer, TrainerCallback, TrainingArguments
from transformers.trainer_callback import TrainerControl, TrainerState

from jacrl.errors import JacrlError
from jacrl.launch import is_main_process
from jacrl.runs.training_log import find_best_step
from jacrl.training.progress import ProgressDisplay
from jacrl.training.run import TrainingRun
from jacrl.training.signal.trainer import SignalGRPOTrainer

_MAX_SAMPLES_PER_STEP, _MAX_SAMPLE_LENGTH = 4, 4000


def get_step_rows(state: TrainerState) -> list[dict[str, Any]]:
    """Return the log history's row of each optimizer step."""
    return [row for row in state.log_history if "loss" in row]


class CheckpointCallback(TrainerCallback):
    """Requests a checkpoint every ``save_steps`` steps and at the last one, and marks it complete once written."""

    def __init__(self, run: TrainingRun, save_steps: int) -> None:
        self._run, self._outputs, self._save_steps = run, run.job.cell.outputs, save_steps

    def on_step_end(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        control.should_save = state.global_step % self._save_steps == 0 or state.global_step == self._run.job.steps

    def on_save(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        self._run.distributed.run_on_main_and_broadcast(lambda: self._complete_checkpoint(state))

    def _complete_checkpoint(self, state: TrainerState) -> None:
        step, rows, keeps_all = state.global_step, get_step_rows(state), self._run.config.keep_checkpoints
        if keeps_all or step == find_best_step(rows):
            self._outputs.keep_adapter(step, is_permanent=keeps_all)
        self._outputs.mark_complete(step, self._run.distributed.world_size)
        self._outputs.prune_kept(step, find_best_step(rows))


class StepLogCallback(TrainerCallback):
    """Writes the log and the samples, shows progress, and raises at a loss or gradient that is not finite."""

    def __init__(self, run: TrainingRun, trainer: Trainer, tasks_drawn: Sequence[int]) -> None:
        self._job, self._outputs, self._tasks_drawn = run.job, run.job.cell.outputs, tasks_drawn
        self._grpo_trainer = trainer if isinstance(trainer, SignalGRPOTrainer) else None
        self._progress: ProgressDisplay | None = None
        self._token_count = 0.0

    def on_train_begin(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        self._rollout_count = self._grpo_trainer.history.rollout_count if self._grpo_trainer else 0
        if is_main_process():
            rows = get_step_rows(state)
            self._outputs.restart_log(rows)
            self._outputs.restart_samples(state.global_step)
            self._outputs.prune_kept(state.global_step, find_best_step(rows))
            self._progress = ProgressDisplay(state.global_step, self._job.steps)

    def on_log(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        row, step, trainer = state.log_history[-1], state.global_step, self._grpo_trainer
        if "loss" not in row:
            return
        row["tasks_drawn"] = self._tasks_drawn[:step][-1]
        if trainer and trainer.advantage == "outcome_first":
            row |= {"tasks_drawn": trainer.history.task_count, "rollouts": trainer.history.rollout_count}
        for key in ("loss", "grad_norm"):
            if not math.isfinite(row[key]):
                raise JacrlError(
                    f"{self._job.cell.name}: the {key} is {row[key]} at step {step}; lower the learning rate"
                )
        if self._progress:
            self._outputs.append_log(row)
            if trainer and trainer.trained_groups and "reward" in row:
                self._outputs.append_samples(_select_samples(trainer, step))
            self._progress.update(row, self._count_new_tokens(row))

    def close(self) -> None:
        if self._progress:
            self._progress.close()

    def _count_new_tokens(self, row: dict[str, Any]) -> float:
        if self._grpo_trainer:
            previous, self._rollout_count = self._rollout_count, self._grpo_trainer.history.rollout_count
            return float((self._rollout_count - previous) * (row.get("completions/mean_length") or 0))
        previous_tokens, self._token_count = self._token_count, row.get("num_tokens") or 0
        return self._token_count - previous_tokens


def _select_samples(trainer: SignalGRPOTrainer, step: int) -> list[dict[str, Any]]:
    """Return distinct completions of the step's group with the largest advantage: its best ones and its worst."""
    group, advantages = max(trainer.trained_groups, key=lambda item: max(item[1]))
    distinct = {rollout.text: (rollout, value) for rollout, value in zip(group.rollouts, advantages, strict=True)}
    ranked = sorted(distinct.values(), key=lambda item: -item[1])
    half = _MAX_SAMPLES_PER_STEP // 2
    return [
        {
            "step": step,
            "task_id": rollout.task_id,
            "status": rollout.status,
            "reward": None if rollout.passed is None else rollout.reward + rollout.extra_reward,
            "advantage": advantage,
            "completion": rollout.text[:_MAX_SAMPLE_LENGTH],
        }
        for rollout, advantage in (*ranked[:half], *ranked[half:][-half:])
    ]


class GraderErrorCallback(TrainerCallback):
    """Raises if the grader failed on a whole step, which would otherwise look like a reward without variance."""

    def __init__(self, reward: Any) -> None:
        self._reward = reward

    def on_step_end(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        grades = self._reward.last_grades
        if grades and all(gather_object([grade.reward is None for grade in grades])):
            raise JacrlError(
                f"the grader failed on every completion of a step ({grades[0].stderr.strip()}); "
                "run `jacrl doctor`, then the same command again"
            )
