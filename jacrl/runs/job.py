"""What a command requests of one cell, and how much of that is unfinished."""

from dataclasses import asdict, dataclass, field, replace
from functools import cached_property

from jacrl.config.schema import RunConfig
from jacrl.errors import JacrlError
from jacrl.evaluation import is_finished
from jacrl.runs.cell import RUN_FORMAT, Cell, Record
from jacrl.runs.settings import Settings
from jacrl.tasks import Task, TaskSet

_LENGTH_INDEPENDENT_SCHEDULES = ("constant", "constant_with_warmup")


@dataclass(frozen=True)
class Job:
    """A cell, its training tasks, and the settings of training and of eval. A phase without settings is skipped."""

    cell: Cell
    tasks: TaskSet
    steps: int = 0
    examples: tuple[tuple[Task, str], ...] = ()
    """The (task, answer) pairs of SFT."""
    trained_with: Settings = field(default_factory=dict)
    evaluated_with: Settings = field(default_factory=dict)
    checks_token_limits: bool = True
    sft_tasks: TaskSet = field(default_factory=lambda: TaskSet(()))
    """For sft_grpo_unseen: the rung, which its starting adapter was trained on and which ``tasks`` excludes."""

    @cached_property
    def seen_tasks(self) -> TaskSet:
        """Every task that the cell's adapter is trained on, in any stage."""
        return TaskSet([*self.sft_tasks, *self.tasks])

    def needs_training(self) -> bool:
        if not self.trained_with:
            return False
        record = self.cell.read_record()
        return record is None or record.steps != self.steps or self._is_stale() or not self.cell.get_adapter_digest()

    def needs_eval(self) -> bool:
        if not self.evaluated_with:
            return False
        return self.needs_training() or self._has_other_tasks() or not is_finished(self.cell.eval_dir)

    def is_unfinished(self) -> bool:
        return self.needs_training() or self.needs_eval()

    def count_saved_steps(self) -> int:
        record, checkpoint = self.cell.read_record(), self.cell.outputs.find_latest()
        if record is None or self._is_stale():
            return 0
        return max(record.steps if self.cell.get_adapter_digest() else 0, checkpoint.step if checkpoint else 0)

    def require_reachable(self) -> None:
        """Raise if continuing from the saved steps cannot give the result of ``steps`` uninterrupted ones."""
        saved_steps, record, stage = self.count_saved_steps(), self.cell.read_record(), self.cell.stage
        if record is None or not saved_steps:
            return
        if saved_steps > self.steps:
            raise JacrlError(
                f"{self.cell.path} has trained for {saved_steps} steps, and the settings now give {self.steps}. "
                f"Raise {stage}.max_steps or the epochs to give {saved_steps} or more, or use another output directory"
            )
        schedule = self.trained_with[f"{stage}.trl"].get("lr_scheduler_type", "constant")
        if record.steps != self.steps and schedule not in _LENGTH_INDEPENDENT_SCHEDULES:
            raise JacrlError(
                f"{self.cell.path}: {stage}.max_steps was {record.steps}, now {self.steps}, and the {schedule} "
                "schedule of the steps already taken depends on it. Keep it, or use another output directory"
            )

    def begin(self, config: RunConfig, runtime_settings: Settings) -> None:
        """Archive the files that this job makes obsolete, and record its settings.

        The caller holds the cell's lock. After a kill at any point the cell's state is valid, and this can run again.
        """
        cell, outputs, needs_training = self.cell, self.cell.outputs, self.needs_training()
        old_record, trained_with = cell.read_record() or Record(), self.trained_with | runtime_settings
        obsolete = [cell.eval_dir] if needs_training or self._has_other_tasks() else []
        if needs_training:
            obsolete += [outputs.adapter]
        if self._is_stale():
            obsolete += [outputs.log, outputs.samples, outputs.checkpoints, outputs.kept, outputs.screening]
        elif needs_training and old_record.trained_with != trained_with and not outputs.find_latest():
            obsolete += [outputs.screening]
        if obsolete := [path for path in obsolete if path.exists()]:
            archive_directory = cell.path / "superseded" / str(len(list(cell.path.glob("superseded/*"))) + 1)
            RUN_FORMAT.write(archive_directory / "cell.json", asdict(old_record))
            for path in obsolete:
                path.rename(archive_directory / path.name)
        record = replace(
            old_record,
            config=config.model_dump(mode="json"),
            preset=config.origin.preset,
            checks_token_limits=self.checks_token_limits,
            seed=cell.seed,
            train_tasks=[task.id for task in self.seen_tasks],
            evaluated_with=self.evaluated_with | runtime_settings if self.evaluated_with else {},
            error="",
        )
        if needs_training:
            record = replace(
                record,
                trained_with=trained_with,
                steps=self.steps,
                start_digest=cell.get_start_digest(),
                adapter_digest="",
                outcome={},
            )
        cell.save(record)

    def _is_stale(self) -> bool:
        return self.cell.read_saved_state() == "stale"

    def _has_other_tasks(self) -> bool:
        """Return whether the rungs have other tasks than when the base was evaluated."""
        record = self.cell.read_record()
        return record is not None and record.train_tasks != [task.id for task in self.seen_tasks]
