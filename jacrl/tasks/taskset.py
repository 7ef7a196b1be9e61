"""An ordered set of tasks."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, overload

from jacrl.errors import JacrlError
from jacrl.tasks.task import SPLITS, Task

if TYPE_CHECKING:
    from datasets import Dataset


class UnknownTaskError(JacrlError, KeyError):
    """No task has the requested id."""

    __str__ = Exception.__str__


class TaskSet:
    """Tasks in a fixed order, indexed by id, position or slice."""

    def __init__(self, tasks: Iterable[Task]) -> None:
        self._tasks = tuple(tasks)
        self._by_id: dict[str, Task] = {}
        for task in self._tasks:
            if task.id in self._by_id:
                raise JacrlError(f"two tasks have the id {task.id!r}; ids must be unique")
            self._by_id[task.id] = task

    def __len__(self) -> int:
        return len(self._tasks)

    def __iter__(self) -> Iterator[Task]:
        return iter(self._tasks)

    def __contains__(self, item: object) -> bool:
        return self._by_id.get(item.id) == item if isinstance(item, Task) else item in self._by_id

    def __repr__(self) -> str:
        return f"TaskSet({', '.join(f'{len(self.split(name))} {name}' for name in SPLITS)})"

    @overload
    def __getitem__(self, key: str | int) -> Task: ...
    @overload
    def __getitem__(self, key: slice) -> "TaskSet": ...
    def __getitem__(self, key: str | int | slice) -> "Task | TaskSet":
        if isinstance(key, slice):
            return TaskSet(self._tasks[key])
        if isinstance(key, int):
            return self._tasks[key]
        if key not in self._by_id:
            raise UnknownTaskError(
                f"no task has the id {key!r} among these {len(self)}; check the task directory and split"
            )
        return self._by_id[key]

    def split(self, name: str) -> "TaskSet":
        """Return the tasks of the split ``name``: ``train``, ``dev`` or ``holdout``."""
        if name not in SPLITS:
            raise JacrlError(f"unknown split {name!r}; choose from {', '.join(SPLITS)}")
        return TaskSet(task for task in self if task.split == name)

    def rung(self, size: int | str) -> "TaskSet":
        """Return the first ``size`` training tasks, or all of them for ``"all"``."""
        train = self.split("train")
        if size == "all":
            return train
        if not str(size).isdecimal() or not 1 <= int(size) <= len(train):
            raise JacrlError(f"rung {size} does not exist; choose 1 to {len(train)} training tasks, or 'all'")
        return train[: int(size)]

    def require_trainable(self) -> None:
        """Raise ``JacrlError`` unless every task is in the train split."""
        for task in self:
            if task.split != "train":
                raise JacrlError(f"{task.id} is a {task.split} task and must not be trained on; use split='train'")

    def fingerprint(self) -> str:
        """Return a digest of every field that a result on these tasks depends on, and of their order."""
        fields = [(t.id, t.source, t.messages, t.template, t.files, t.refbody, t.expected_stdout) for t in self]
        return hashlib.sha256(json.dumps(fields).encode()).hexdigest()[:16]

    def to_dataset(self) -> "Dataset":
        """Return the columns ``prompt``, ``task_id`` and ``task_fingerprint`` for TRL's ``GRPOTrainer``.

        Raise ``JacrlError`` if the tasks belong to more than one split.
        """
        if len(splits := [name for name in SPLITS if self.split(name)]) > 1:
            raise JacrlError(
                f"these tasks mix the splits {' and '.join(splits)}, so training would contaminate the evaluation; "
                'use load_tasks(split="train").to_dataset(), and split="dev" for an eval_dataset'
            )
        from datasets import Dataset

        attribute_by_column = {"prompt": "messages", "task_id": "id", "task_fingerprint": "fingerprint"}
        return Dataset.from_dict(
            {column: [getattr(task, name) for task in self] for column, name in attribute_by_column.items()}
        )
