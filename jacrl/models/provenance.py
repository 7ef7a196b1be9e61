"""What an adapter or an export was trained on, so that it is evaluated on the same terms."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from jacrl.errors import JacrlError
from jacrl.io.records import StoredFormat
from jacrl.models.resolution import ADAPTER_CONFIG, resolve_adapter_chain
from jacrl.tasks import TaskSet, load_tasks

_FORMAT = StoredFormat("provenance", 1, "restore the file")
FILE_NAME = "jacrl.json"


@dataclass(frozen=True)
class Provenance:
    """The defaults describe a model that jacrl did not train."""

    train_tasks: list[str] = field(default_factory=list)
    """The ids of the tasks that it, or any model under it, was trained on."""
    tasks: str | None = None
    library: bool = False
    thinking: bool = False
    prompt: dict[str, Any] = field(default_factory=dict)
    """The ``prompt`` section of the run's config."""
    quantization: str = "auto"
    dtype: str = "auto"

    @classmethod
    def from_cell_record(cls, record: dict[str, Any]) -> Self:
        config, settings = record["config"], record["trained_with"]
        quantizations = [value for key, value in settings.items() if key.endswith(".quantization")]
        return cls(
            record["train_tasks"],
            **{name: config[name] for name in ("tasks", "library", "thinking", "prompt", "dtype") if name in config},
            quantization=quantizations[0] if quantizations else "auto",
        )

    def save(self, directory: Path) -> None:
        if self.train_tasks:
            _FORMAT.write(directory / FILE_NAME, asdict(self))

    def load_tasks(self, model: str) -> TaskSet:
        try:
            return load_tasks(self.tasks)
        except JacrlError as error:
            raise JacrlError(f"{model} was trained on tasks that cannot be read here ({error}); give --tasks") from None

    def select_trained(self, tasks: TaskSet, model: str) -> TaskSet:
        """Return the ``tasks`` that it was trained on, or without a record every training task.

        Raise if one of them is held out in ``tasks``.
        """
        if not self.train_tasks:
            return tasks.split("train")
        trained = TaskSet(tasks[task_id] for task_id in self.train_tasks if task_id in tasks)
        if leaked := [task.id for task in trained if task.split != "train"]:
            raise JacrlError(f"{model} was trained on {leaked[0]}, which is held out here; give the --tasks of its run")
        return trained


def read_provenance(name_or_path: str | Path) -> Provenance:
    """Return the outermost record of a model, with the training tasks of every adapter and export under it."""
    directory = Path(name_or_path).expanduser()
    if not directory.is_dir():
        return Provenance()
    base, adapters = resolve_adapter_chain(directory) if (directory / ADAPTER_CONFIG).is_file() else (directory, [])
    records = [record for path in (*reversed(adapters), Path(base)) if (record := _read_own_record(path))]
    task_ids = list(dict.fromkeys(task_id for record in records for task_id in record.train_tasks))
    return replace(records[0], train_tasks=task_ids) if records else Provenance()


def _read_own_record(directory: Path) -> Provenance | None:
    cell_directory = directory.parent.parent if directory.parent.name in ("checkpoints", "kept") else directory.parent
    own_path, cell_path = directory / FILE_NAME, cell_directory / "cell.json"
    if not (path := cell_path if cell_path.is_file() else own_path).is_file():
        return None
    content = _FORMAT.read(path)
    try:
        return Provenance.from_cell_record(content) if path == cell_path else Provenance(**content)
    except (KeyError, TypeError) as error:
        raise JacrlError(f"{path}: damaged ({error!r}); restore the file") from None
