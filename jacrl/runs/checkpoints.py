"""A cell's checkpoints, log and adapter. After a kill or a full disk, each is complete or counts as absent."""

import hashlib
import json
import shutil
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jacrl.errors import JacrlError
from jacrl.io.directories import replace_directory, sync_directory
from jacrl.io.files import read_json, write_atomic
from jacrl.io.records import format_json_lines, read_complete_lines
from jacrl.models.resolution import ADAPTER_CONFIG, ADAPTER_WEIGHTS
from jacrl.runs.training_log import find_best_step

_MARKER_FILE = "complete.json"
_BEST_ONLY_FILE = ".best_only"  # marks a kept adapter that a better one replaces
_UNUSED_FILES = ("README.md", "training_args.bin")


@dataclass(frozen=True)
class Checkpoint:
    """A checkpoint that every rank finished writing."""

    path: Path
    step: int

    def verify(self) -> int:
        """Raise unless every file that training needs is intact, and return the number of ranks that wrote them.

        The trainer would silently resume a checkpoint that has no optimizer state.
        """
        hint = f"restore it from a backup, or delete {self.path} to train again from the start"
        marker = read_json(self.path / _MARKER_FILE, hint)
        if not isinstance(marker.get("files"), dict) or not isinstance(marker.get("ranks"), int):
            raise JacrlError(f"{self.path / _MARKER_FILE}: it lists no files or ranks; {hint}")
        for name, size in marker["files"].items():
            path = self.path / name
            if name in _UNUSED_FILES or path.is_dir():
                continue
            if not path.is_file():
                raise JacrlError(f"{path}: missing; {hint}")
            if path.suffix == ".json":  # an editor may have saved it again
                read_json(path, hint)
            elif path.stat().st_size != size or marker.get("checksums", {}).get(name) not in (None, _compute_crc(path)):
                raise JacrlError(f"{path}: changed or damaged since it was written; {hint}")
        rank_count: int = marker["ranks"]
        return rank_count


@dataclass(frozen=True)
class CheckpointStore:
    """The checkpoints, log and final adapter under ``path``."""

    path: Path

    @property
    def checkpoints(self) -> Path:
        return self.path / "checkpoints"

    @property
    def log(self) -> Path:
        return self.path / "log.jsonl"

    @property
    def adapter(self) -> Path:
        return self.path / "adapter"

    @property
    def weights(self) -> Path:
        return self.adapter / ADAPTER_WEIGHTS

    @property
    def screening(self) -> Path:
        """The samples that chose the tasks, where GRPO trains on mixed groups only."""
        return self.path / "screening"

    @property
    def samples(self) -> Path:
        """A few completions of each GRPO step."""
        return self.path / "samples.jsonl"

    @property
    def kept(self) -> Path:
        """The adapters of earlier steps, each in ``step-N``."""
        return self.path / "kept"

    def find_latest(self) -> Checkpoint | None:
        """Return the last completed checkpoint. `Checkpoint.verify` says whether it is still intact."""
        directories = (path.parent for path in self.checkpoints.glob(f"checkpoint-*/{_MARKER_FILE}"))
        steps = {directory: directory.name.removeprefix("checkpoint-") for directory in directories}
        checkpoints = [Checkpoint(directory, int(step)) for directory, step in steps.items() if step.isdecimal()]
        return max(checkpoints, key=lambda checkpoint: checkpoint.step, default=None)

    def mark_complete(self, step: int, ranks: int) -> None:
        """Mark the checkpoint of ``step`` complete once it is on the disk, and only then delete the others."""
        directory = self.checkpoints / f"checkpoint-{step}"
        sync_directory(directory)
        files = [path for path in directory.iterdir() if path.is_file() and not path.name.startswith(".")]
        sizes = {path.name: path.stat().st_size for path in files}
        checksums = {path.name: _compute_crc(path) for path in files}
        write_atomic(
            directory / _MARKER_FILE, json.dumps({"step": step, "ranks": ranks, "files": sizes, "checksums": checksums})
        )
        self.prune()

    def prune(self) -> None:
        """If the last complete checkpoint is intact, delete the trainer's others, half-written ones included."""
        latest = self.find_latest()
        others = [path for path in self.checkpoints.glob("checkpoint-*") if path.name[11:].isdecimal()]
        if latest and (others := [path for path in others if path != latest.path]):
            latest.verify()
            for directory in others:
                (directory / _MARKER_FILE).unlink(missing_ok=True)
                shutil.rmtree(directory)

    def publish(self, checkpoint: Checkpoint) -> str:
        """Make the checkpoint's adapter the final one, and return its digest."""
        _copy_adapter(checkpoint.path, self.adapter)
        return self.compute_adapter_digest()

    def keep_adapter(self, step: int, is_permanent: bool) -> None:
        """Copy the adapter of checkpoint ``step``. Unless ``is_permanent``, it stays only while it is the best."""
        markers = () if is_permanent else (_BEST_ONLY_FILE,)
        _copy_adapter(self.checkpoints / f"checkpoint-{step}", self.kept / f"step-{step}", markers)

    def prune_kept(self, last_step: int, best_step: int | None) -> None:
        """Delete the kept adapters of steps that will be taken again, and those that were kept as the best so far."""
        for directory in self.kept.glob("step-*"):
            step = int(text) if (text := directory.name.removeprefix("step-")).isdecimal() else None
            if step and (step > last_step or (step != best_step and (directory / _BEST_ONLY_FILE).exists())):
                shutil.rmtree(directory)

    def find_best_adapter(self) -> Path:
        """Return the directory of the adapter that did best on dev."""
        if (step := find_best_step(self.read_log())) is None:
            raise JacrlError(f"{self.path}: its log has no eval on dev; give a cell that was trained with dev.steps")
        if not (directory := self.kept / f"step-{step}").is_dir():
            raise JacrlError(f"{directory}: missing, although step {step} did best on dev; resume the run")
        return directory

    def compute_adapter_digest(self) -> str:
        with self.weights.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]

    def restart_log(self, rows: Iterable[dict[str, Any]]) -> None:
        """Replace the log with ``rows``: steps after the last checkpoint are about to be taken again."""
        write_atomic(self.log, format_json_lines(rows))

    def append_log(self, row: dict[str, Any]) -> None:
        _append_rows(self.log, [row])

    def read_log(self) -> list[dict[str, Any]]:
        return _read_step_rows(self.log)

    def restart_samples(self, last_step: int) -> None:
        if self.samples.exists():
            write_atomic(
                self.samples, format_json_lines(row for row in self.read_samples() if row["step"] <= last_step)
            )

    def append_samples(self, rows: Iterable[dict[str, Any]]) -> None:
        _append_rows(self.samples, rows)

    def read_samples(self) -> list[dict[str, Any]]:
        return _read_step_rows(self.samples)


def _copy_adapter(source: Path, destination: Path, marker_names: Sequence[str] = ()) -> None:
    with replace_directory(destination) as staging:
        for name in (ADAPTER_CONFIG, ADAPTER_WEIGHTS):
            shutil.copyfile(source / name, staging / name)
        for name in marker_names:
            (staging / name).touch()
        sync_directory(staging)


def _append_rows(path: Path, rows: Iterable[dict[str, Any]]) -> None:
    with path.open("a", encoding="utf-8") as file:
        file.write(format_json_lines(rows))


def _read_step_rows(path: Path) -> list[dict[str, Any]]:
    """Return the rows of ``path``, without a last line that is still being written."""
    rows = []
    for number, line in read_complete_lines(path):
        try:
            rows.append(row := json.loads(line))
            int(row["step"])
        except (ValueError, TypeError, KeyError):
            raise JacrlError(f"{path}:{number}: not a row of the training log; delete that line") from None
    return rows


def _compute_crc(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while chunk := file.read(1 << 24):
            checksum = zlib.crc32(chunk, checksum)
    return checksum
