"""Assign sources to splits, and order each split so that every prefix is balanced."""

import hashlib
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from jacrl.authoring.overlap import find_overlaps
from jacrl.errors import JacrlError
from jacrl.tasks import SPLITS, Task, TaskSet
from jacrl.tasks.task import DEV_SHARE, HOLDOUT_SHARE


def split_tasks(
    tasks: Sequence[Task], previous: Mapping[str, Any], holdout: float = HOLDOUT_SHARE, dev: float = DEV_SHARE
) -> tuple[TaskSet, dict[str, str]]:
    """Return the ordered tasks with their splits assigned, and the split of every source.

    The assignments in ``previous`` (the content of a ``splits.json``) are preserved. A ``holdout`` or ``dev`` below 1
    is a fraction, applied by hashing each new source's name. An integer is a task count, filled with new sources
    round-robin over the families.
    """
    sizes = {"holdout": holdout, "dev": dev}
    for name, size in sizes.items():
        if not size >= 0 or (size >= 1 and size % 1):
            raise JacrlError(f"the {name} size is {size}; give a fraction below 1 or an integer task count")
    if sum(size for size in sizes.values() if size < 1) >= 1:
        raise JacrlError("the holdout and dev fractions sum to 1 or more, which leaves no training task; lower them")
    source_splits: dict[str, str] = dict(previous.get("sources", {}))
    previous_split_by_id = {task_id: name for name in SPLITS for task_id in previous.get(name, [])}
    for task in tasks:
        previous_split = previous_split_by_id.get(task.id)
        if previous_split and source_splits.setdefault(task.source, previous_split) != previous_split:
            raise JacrlError(
                f"{task.id} is a {previous_split} task, but its source {task.source!r} is in "
                f"{source_splits[task.source]}; restore its source, or build into a new directory"
            )
    unassigned = []
    for group in _group_tasks(tasks):
        # A new source that overlaps assigned sources joins their split, preferring holdout, then dev, then train.
        assigned_split = max(
            (source_splits[task.source] for task in group if task.source in source_splits),
            key=SPLITS.index,
            default=None,
        )
        if assigned_split:
            source_splits = {task.source: assigned_split for task in group} | source_splits
        else:
            unassigned.append(group)
    unassigned.sort(key=lambda group: _hash_to_unit_interval(group[0].source))
    counts = Counter(source_splits.get(task.source) for task in tasks)
    lower_bound = 0.0
    for name, size in sizes.items():
        if size < 1:
            selected = [
                group
                for group in unassigned
                if lower_bound <= _hash_to_unit_interval(group[0].source) < lower_bound + size
            ]
            lower_bound += size
        else:
            selected = _take_groups(
                _interleave_by_key(unassigned, lambda group: group[0].family), int(size) - counts[name]
            )
        if not counts["train"] and len(selected) == len(unassigned) and selected:
            if size >= 1:
                raise JacrlError(f"a {name} of {size:g} tasks leaves none of the {len(tasks)} to train on; lower it")
            selected.pop()
        source_splits |= {task.source: name for group in selected for task in group}
        unassigned = [group for group in unassigned if group[0].source not in source_splits]
    source_splits |= {task.source: "train" for group in unassigned for task in group}
    assigned = [replace(task, split=source_splits[task.source]) for task in tasks]
    ordered = (_order_tasks([t for t in assigned if t.split == name], previous.get(name, [])) for name in SPLITS)
    return TaskSet(task for members in ordered for task in members), source_splits


def require_size(tasks: TaskSet, name: str, size: float, fresh_tasks: TaskSet) -> None:
    """Raise ``JacrlError`` if previous assignments prevent the split ``name`` from having the requested ``size``.

    ``fresh_tasks`` is ``tasks`` split without those assignments. A group of sources is indivisible, so the tolerance
    is one task less than the largest group.
    """
    actual, expected = len(tasks.split(name)), len(fresh_tasks.split(name))
    tolerance = max(map(len, _group_tasks(list(tasks)))) - 1 if size else 0
    if actual != expected and not max(1, size if size >= 1 else expected - tolerance) <= actual <= expected + tolerance:
        raise JacrlError(
            f"--{name} {size:g} cannot be applied: a task never leaves the split that it has in the output directory, "
            f"so {name} would have {actual} tasks and not {expected}; build into a new directory"
        )


def _hash_to_unit_interval(name: str) -> float:
    """Return a number in [0, 1) that depends only on ``name``."""
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:6]) / 2**48


def _group_tasks(tasks: Sequence[Task]) -> list[list[Task]]:
    """Group the tasks that must share a split: those of one source, and those of overlapping sources."""
    parents = {task.source: task.source for task in tasks}

    def find_root(source: str) -> str:
        while parents[source] != source:
            source = parents[source]
        return source

    for first, second, _ in find_overlaps(tasks):
        low, high = sorted((find_root(first.source), find_root(second.source)))
        parents[high] = low
    groups = defaultdict(list)
    for task in sorted(tasks, key=lambda task: (task.source, task.id)):
        groups[find_root(task.source)].append(task)
    return list(groups.values())


def _take_groups(groups: Iterable[list[Task]], task_count: int) -> list[list[Task]]:
    """Return the shortest prefix of ``groups`` with at least ``task_count`` tasks, or all groups if none has."""
    selected = []
    for group in groups:
        if task_count > 0:
            selected.append(group)
            task_count -= len(group)
    return selected


def _interleave_by_key[T](items: Iterable[T], key: Callable[[T], Hashable], prefix: Iterable[T] = ()) -> list[T]:
    """Order ``items`` so that each next item has the least frequent ``key`` so far, counting ``prefix`` too."""
    queues: dict[Hashable, deque[T]] = defaultdict(deque)
    for item in items:
        queues[key(item)].append(item)
    prefix_counts = Counter(map(key, prefix))
    entries = [
        (prefix_counts[name] + index, rank, item)
        for rank, (name, queue) in enumerate(queues.items())
        for index, item in enumerate(queue)
    ]
    return [item for _, _, item in sorted(entries, key=lambda entry: entry[:2])]


def _order_tasks(tasks: list[Task], previous: Sequence[str]) -> list[Task]:
    """Return the tasks of ``previous`` in that order, so that rungs keep their members, and then the new tasks.

    New tasks are interleaved by family, and within a family by source.
    """
    by_id = {task.id: task for task in tasks}
    prefix = [by_id.pop(task_id) for task_id in previous if task_id in by_id]
    by_source = _interleave_by_key(
        sorted(by_id.values(), key=lambda task: _hash_to_unit_interval(task.id)), lambda task: task.source, prefix
    )
    return prefix + _interleave_by_key(by_source, lambda task: task.family, prefix)
