"""The task directory: ``manifest.json``, ``tasks.jsonl``, ``splits.json`` and ``refbodies/<id>.txt``."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from jacrl.errors import JacrlError
from jacrl.io.files import get_package_path, read_json, read_text
from jacrl.io.records import StoredFormat, format_json_lines, read_numbered_lines
from jacrl.tasks.prompt import TRACKS
from jacrl.tasks.task import SPLITS, Task
from jacrl.tasks.taskset import TaskSet

SAFE_ID = re.compile(r"\w[\w.-]{0,119}")
_REBUILD_HINT = "rebuild the task directory"
_MANIFEST_FORMAT = StoredFormat("task", 1, _REBUILD_HINT)
_FIELDS = ("id", "track", "family", "source", "instruction", "template", "hole_line", "expected_stdout", "toolchain")


def load_tasks(folder: str | os.PathLike[str] | None = None, split: str | None = None) -> TaskSet:
    """Load the tasks of ``folder``: a task directory, or a track name (``jac-hole``, ``jac-file`` or ``node``).

    The default is the shipped ``jac-hole`` tasks. Without ``split``, return train, dev and holdout, in that order.
    """
    path = locate_tasks(folder)
    if not (path / "manifest.json").is_file():
        raise JacrlError(f"{path}: not a task directory (it has no manifest.json); create one with `jacrl tasks build`")
    _MANIFEST_FORMAT.read(path / "manifest.json")  # checks format_version
    tasks = TaskSet(_read_tasks(path))
    return tasks if split is None else tasks.split(split)


def load_shipped_tasks() -> TaskSet:
    """Load the shipped tasks of every track."""
    directories = sorted(get_package_path("data/tasks").glob("[!.]*"))
    return TaskSet(task for directory in directories for task in load_tasks(directory))


def locate_tasks(path_or_track: str | os.PathLike[str] | None) -> Path:
    """Return the directory that ``load_tasks`` reads. A local task directory takes precedence over a track name."""
    if path_or_track is None or (path_or_track in TRACKS and not Path(path_or_track, "manifest.json").is_file()):
        return get_package_path(f"data/tasks/{path_or_track or TRACKS[0]}")
    return Path(path_or_track).expanduser()


def render_task_files(
    tasks: TaskSet, source_splits: dict[str, str], sizes: dict[str, float] | None = None
) -> dict[str, str]:
    """Return the text of each file of a task directory, by relative path.

    ``source_splits`` maps every source ever built there to its split. ``sizes`` contains the requested split sizes.
    """
    rows = ({**{name: getattr(task, name) for name in _FIELDS}, "files": dict(task.files)} for task in tasks)
    manifest = {"toolchains": sorted({task.toolchain for task in tasks})}
    splits: dict[str, Any] = {name: [task.id for task in tasks.split(name)] for name in SPLITS}
    splits |= {"sizes": sizes} if sizes else {}
    return {
        "manifest.json": _MANIFEST_FORMAT.serialize(manifest),
        "splits.json": json.dumps({**splits, "sources": dict(sorted(source_splits.items()))}, indent=1) + "\n",
        "tasks.jsonl": format_json_lines(rows),
        **{f"refbodies/{task.id}.txt": task.refbody + "\n" for task in tasks},
    }


def read_splits(path: Path) -> dict[str, Any]:
    """Read ``splits.json``: the ordered task ids of each split, and under ``sources`` the split of each source."""
    return read_json(path / "splits.json", _REBUILD_HINT)


def _read_tasks(path: Path) -> Iterable[Task]:
    rows: dict[str, dict[str, Any]] = {}
    for line_number, line in read_numbered_lines(path / "tasks.jsonl"):
        try:
            row = json.loads(line)
            fields = {name: row[name] for name in _FIELDS} | {"files": tuple(row["files"].items())}
            if not SAFE_ID.fullmatch(row["id"]) or row["id"] in rows:
                raise ValueError(f"the id {row['id']!r} is unsafe or repeated")
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise JacrlError(f"{path / 'tasks.jsonl'}:{line_number}: not a task ({error!r}); {_REBUILD_HINT}") from None
        rows[row["id"]] = fields
    splits = read_splits(path)
    split_entries = [(name, task_id) for name in SPLITS for task_id in splits.get(name, [])]
    if sorted(task_id for _, task_id in split_entries) != sorted(rows):
        raise JacrlError(f"{path}: splits.json must list each task of tasks.jsonl exactly once; {_REBUILD_HINT}")
    for name, task_id in split_entries:
        refbody = read_text(path / "refbodies" / f"{task_id}.txt").strip("\n")
        yield Task(**rows[task_id], split=name, refbody=refbody)
