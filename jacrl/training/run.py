"""What a recipe gets for one adapter's training."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from peft import PeftModel
from transformers import PreTrainedTokenizerBase

from jacrl.config.schema import RunConfig
from jacrl.errors import JacrlError
from jacrl.grading.grader import Grader
from jacrl.runs.job import Job
from jacrl.runs.prompts import check_length_limit
from jacrl.tasks import Task, TaskSet
from jacrl.training.distributed import DistributedContext


@dataclass
class TrainingRun:
    """One cell's training, with its model loaded."""

    config: RunConfig
    job: Job
    model: PeftModel
    """The base model with the trainable adapter."""
    tokenizer: PreTrainedTokenizerBase
    prompted_tasks: TaskSet
    """The tasks with the config's system prompt, examples and library notes."""
    grader: Grader
    distributed: DistributedContext
    reward_funcs: Sequence[Any] = ()
    """The reward functions that the cell's record describes."""
    dev_tasks: TaskSet = field(default_factory=lambda: TaskSet(()))
    """The prompted tasks to evaluate on during training."""
    has_started: bool = False
    built_arguments: dict[str, Any] = field(default_factory=dict)
    """The fields of TRL's config as jacrl built it. `train_and_save` records where the trainer's differ."""
    built_dataset: Any = None
    outcome: dict[str, Any] = field(default_factory=dict)

    @property
    def seed(self) -> int:
        return self.job.cell.seed or 0

    def get_prompted_task(self, task: Task) -> Task:
        """Return ``task`` with the config's prompt. Raise unless it is one of this run's training tasks."""
        TaskSet([task]).require_trainable()
        if task not in self.job.tasks:
            raise JacrlError(f"{task.id} is not one of the training tasks that were passed to open_training_runs")
        return self.prompted_tasks[task.id]

    def check_lengths(self, lengths: Mapping[str, int], limit: int, setting: str, reserved_tokens: int = 0) -> None:
        """Raise if one of ``lengths`` exceeds ``limit``, or with ``reserved_tokens`` the model's context."""
        check_length_limit(dict(lengths), limit, setting)
        description, length = max(lengths.items(), key=lambda item: item[1])
        context = getattr(self.model.config, "max_position_embeddings", math.inf)
        if length + reserved_tokens > context:
            raise JacrlError(
                f"{description} needs {length + reserved_tokens} positions, but the model has {context}; "
                "shorten or drop it"
            )
