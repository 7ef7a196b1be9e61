import hashlib
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jacrl import JacrlError, Task
from jacrl.authoring.audit import find_leaks
from jacrl.authoring.split import split_tasks
from jacrl.tasks import SPLITS


def make_numbered_task(number):
    text = hashlib.sha256(bytes(number)).hexdigest()
    return Task(f"t{number}", text, "__HOLE__", 0, "x;", family=f"f{number // 2 % 3}", source=f"s{number // 2}")


def build_splits_record(tasks, sources):
    return {**{name: [task.id for task in tasks.split(name)] for name in SPLITS}, "sources": sources}


@given(st.permutations(range(60)), st.integers(20, 59), st.sampled_from([0, 0.3, 6]), st.sampled_from([0.1, 0.5, 12]))
def test_adding_tasks_preserves_existing_splits_and_rungs(order, initial_count, holdout, new_holdout):
    before, sources = split_tasks([make_numbered_task(n) for n in order[:initial_count]], {}, holdout, 0.1)
    after, _ = split_tasks(
        [make_numbered_task(n) for n in order], build_splits_record(before, sources), new_holdout, 0.1
    )
    for name in SPLITS:
        assert list(after.split(name))[: len(before.split(name))] == list(before.split(name))
    assert find_leaks(after) == []


def test_default_split_of_a_task_is_independent_of_corpus_size():
    small, large = (split_tasks([make_numbered_task(n) for n in range(size)], {})[0] for size in (30, 90))
    assert all(large[task.id].split == task.split for task in small)


def test_sizes_are_reached_and_every_prefix_is_balanced():
    tasks, _ = split_tasks([make_numbered_task(n) for n in range(90)], {}, holdout=24, dev=6)
    assert [len(tasks.split(name)) for name in SPLITS] == [60, 6, 24]
    for prefix in [tasks.split("holdout")[:15], *(tasks.rung(size) for size in (3, 6, 21))]:
        assert list(Counter(task.family for task in prefix).values()) == [len(prefix) // 3] * 3


def test_overlapping_sources_share_a_split():
    body = "total = sum([a * b for a in left for b in right]); return total;"
    for holdout in range(1, 9):
        tasks = [make_numbered_task(n) for n in range(0, 24, 2)]
        tasks[0], tasks[5] = replace(tasks[0], refbody=body), replace(tasks[5], template=f"{body}\n__HOLE__")
        tasks[9] = replace(tasks[9], refbody=body.replace("left", "lefts"))
        assigned, _ = split_tasks(tasks, {}, holdout, 0)
        assert assigned["t0"].split == assigned["t10"].split == assigned["t18"].split


def test_holdout_that_leaves_no_training_task_is_rejected():
    with pytest.raises(JacrlError, match="leaves none"):
        split_tasks([make_numbered_task(n) for n in range(4)], {}, holdout=10)
