"""One cell of a run: its directory, its record and its state."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, get_args

from jacrl.config.loader import merge_settings
from jacrl.config.schema import Condition, Stage
from jacrl.errors import JacrlError
from jacrl.evaluation import is_finished
from jacrl.evaluation.storage import read_status
from jacrl.io.files import read_json
from jacrl.io.locks import is_held
from jacrl.io.records import StoredFormat
from jacrl.models.resolution import ADAPTER_CONFIG
from jacrl.runs.checkpoints import CheckpointStore

RUN_FORMAT = StoredFormat("run", 1, "restore the file or use another run directory")
CONDITIONS: tuple[Condition, ...] = get_args(Condition)
AFTER_SFT = ("sft_grpo", "sft_grpo_unseen")
# What a record means by omitting a setting. Without ``thinking``, the chat template decided, which reasons by default.
_IMPLIED_CONFIG = {
    "thinking": True,
    "lora": {"expert_rank": None},
    "reward": {"exploit_penalty": False},
    "grpo": {"advantage": "dense"},
}
State = Literal["pending", "running", "interrupted", "failed", "trained", "done", "stale"]


@dataclass(frozen=True)
class Record:
    """A cell's settings and outcome. Settings are flat, with dotted names."""

    trained_with: dict[str, Any] = field(default_factory=dict)
    evaluated_with: dict[str, Any] = field(default_factory=dict)
    config: dict[str, Any] = field(default_factory=dict)
    """The whole config of the latest command that worked on the cell."""
    seed: int | None = None
    train_tasks: list[str] = field(default_factory=list)
    steps: int = 0
    start_digest: str = ""
    """For sft_grpo: the digest of the SFT adapter that it continues."""
    adapter_digest: str = ""
    """Empty until training has finished."""
    outcome: dict[str, Any] = field(default_factory=dict)
    error: str = ""
    seconds: float = 0.0
    preset: str | None = None
    """The shipped config that the command built on: empty for none, ``None`` if that was not recorded."""
    checks_token_limits: bool = False
    """Whether the run refuses a token limit that cuts off a refbody. A run begun with such a limit must keep it."""
    recipe_edits: dict[str, Any] = field(default_factory=dict)
    """How the trainer of an edited recipe differed from the default one."""

    @property
    def settings(self) -> dict[str, Any]:
        """All that the cell's results depend on."""
        return self.trained_with | self.evaluated_with

    def count_tasks_drawn(self) -> int:
        """Return how many distinct tasks the cell's own training drew."""
        if "tasks_drawn" in self.outcome:
            return int(self.outcome["tasks_drawn"])
        settings = self.trained_with
        groups = self.steps // settings.get("grpo.num_iterations", 1) * settings.get("grpo.prompts_per_step", 0)
        draws: int = groups or self.steps * settings.get("sft.batch_size", 0)
        return min(draws, len(self.outcome.get("mixed_tasks", self.train_tasks)))


@dataclass(frozen=True)
class Cell:
    """A model's base eval, or one condition on one rung with one seed."""

    run_path: Path
    model: str
    condition: Condition = "base"
    seed: int | None = None
    rung: str | None = None
    size: int | None = None
    """The number of training tasks in the rung."""
    sft_run_path: Path | None = None
    """The run that holds the base and SFT cells, if that is another one."""

    @property
    def name(self) -> str:
        if self.condition == "base":
            return f"{self.model}/base"
        return f"{self.model}/seed-{self.seed}/rung-{self.rung}/{self.condition}"

    @property
    def stage(self) -> Stage:
        """The trainer of a trained cell."""
        return "sft" if self.condition == "sft" else "grpo"

    @property
    def path(self) -> Path:
        return self.run_path / self.name

    @property
    def outputs(self) -> CheckpointStore:
        return CheckpointStore(self.path)

    @property
    def adapter_dir(self) -> Path:
        return self.outputs.adapter

    @property
    def eval_dir(self) -> Path:
        return self.path / "eval"

    @property
    def lock_path(self) -> Path:
        return self.path / ".lock"

    @property
    def is_unseen(self) -> bool:
        """Whether it trains on the tasks outside its rung."""
        return self.condition == "sft_grpo_unseen"

    @property
    def sft_cell(self) -> "Cell | None":
        """The SFT cell whose adapter this one trains further."""
        if self.condition not in AFTER_SFT:
            return None
        return replace(self, run_path=self.sft_run_path or self.run_path, condition="sft", sft_run_path=None)

    @property
    def start(self) -> "Cell | None":
        """The cell whose weights this one starts from."""
        return (
            None if self.condition == "base" else self.sft_cell or Cell(self.sft_run_path or self.run_path, self.model)
        )

    def read_record(self) -> Record | None:
        """Return the cell's record, or ``None`` if it has not been started."""
        path = self.path / "cell.json"
        if not path.exists():
            return None
        try:
            record = Record(**RUN_FORMAT.read(path))
        except TypeError as error:
            raise JacrlError(f"{path}: not a cell record ({error}); delete the cell's directory to redo it") from None
        return replace(record, config=merge_settings(_IMPLIED_CONFIG, record.config)) if record.config else record

    def get_record_time(self) -> float:
        return (self.path / "cell.json").stat().st_mtime

    def save(self, record: Record) -> None:
        RUN_FORMAT.write(self.path / "cell.json", asdict(record))

    def update_record(self, **changes: Any) -> None:
        """Change fields of the saved record. The caller holds the cell's lock."""
        self.save(replace(self.read_record() or Record(), **changes))

    @contextmanager
    def record_error(self) -> Iterator[None]:
        """Save the message of an exception that leaves the block."""
        try:
            yield
        except Exception as error:
            self.update_record(error=describe_error(error))
            raise

    @contextmanager
    def record_attempt(self) -> Iterator[None]:
        """Like `record_error`, and add the block's duration to ``seconds`` if it ends normally."""
        start_time = time.monotonic()
        with self.record_error():
            yield
        self.update_record(seconds=round((self.read_record() or Record()).seconds + time.monotonic() - start_time, 1))

    def training_log(self) -> list[dict[str, Any]]:
        """Return one row for each optimizer step so far."""
        return self.outputs.read_log()

    def get_adapter_digest(self) -> str:
        """Return the recorded digest of the finished adapter, or an empty string."""
        record = self.read_record()
        return record.adapter_digest if record and self.outputs.weights.exists() else ""

    def has_weights(self) -> bool:
        """Return whether a finished adapter or a checkpoint is saved."""
        return bool(self.get_adapter_digest() or self.outputs.find_latest())

    def has_results(self) -> bool:
        return self.has_weights() or bool(read_status(self.eval_dir).stamps)

    def verify_adapter(self) -> Path:
        """Return the adapter's directory, or raise if its files are not those that training wrote."""
        record, config = self.read_record() or Record(), read_json(self.adapter_dir / ADAPTER_CONFIG)
        saved_lora = [config.get("r"), config.get("lora_alpha")]
        recorded_lora = [record.trained_with.get(f"lora.{name}") for name in ("rank", "alpha")]
        if self.outputs.compute_adapter_digest() != record.adapter_digest or saved_lora != recorded_lora:
            raise JacrlError(
                f"{self.adapter_dir}: changed since its training finished; delete that directory, and the same command "
                "restores it from the checkpoint. To train from other weights, give them as --tuned_model"
            )
        return self.adapter_dir

    def restore_superseded(self) -> None:
        """Restore the archived adapter, eval and record after a request to train further has been refused."""
        archives = sorted(self.path.glob("superseded/*/adapter"), key=lambda path: path.parent.name.zfill(9))
        record, checkpoint = self.read_record(), self.outputs.find_latest()
        if not (archives and record and checkpoint) or self.adapter_dir.exists():
            return
        archive_directory = archives[-1].parent
        archived = Record(**RUN_FORMAT.read(archive_directory / "cell.json"))
        if (archived.steps, archived.start_digest) == (checkpoint.step, record.start_digest):
            self.save(archived)
            for path in (self.adapter_dir, self.eval_dir):
                if (archive_directory / path.name).exists():
                    (archive_directory / path.name).rename(path)
            shutil.rmtree(archive_directory)

    def get_start_digest(self) -> str:
        """Return the digest of the adapter that the cell must continue; empty if it starts from the model."""
        return self.sft_cell.get_adapter_digest() if self.sft_cell else ""

    def state(self) -> State:
        """Return the cell's state. Only a ``done`` cell has results to report."""
        return "running" if is_held(self.lock_path) else self.read_saved_state()

    def read_saved_state(self) -> State:
        """Return the state that the files imply, ignoring the lock."""
        record = self.read_record()
        if record is None:
            return "pending"
        if record.trained_with and record.start_digest != self.get_start_digest():
            return "stale"
        trained = bool(self.get_adapter_digest())
        if (trained or self.condition == "base") and is_finished(self.eval_dir):
            return "done"
        if record.error:
            return "failed"
        return "trained" if trained else "interrupted"


def describe_error(error: Exception) -> str:
    """Return the one-line message that a cell's record keeps."""
    return str(error) if isinstance(error, JacrlError | OSError) else f"{type(error).__name__}: {error}"
