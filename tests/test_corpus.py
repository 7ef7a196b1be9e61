"""The shipped tasks."""

import random
import re
import shutil
import subprocess
from collections import Counter

from jacrl import load_tasks
from jacrl.authoring.audit import audit_tasks, find_leaks
from jacrl.grading.validation import check_answer_forms
from jacrl.io.files import get_package_path
from jacrl.tasks.storage import load_shipped_tasks
from tests.authoring.test_build import read_files

OBJECT_SPATIAL_FAMILIES = {"walkers", "reports", "abilities", "edges", "filters"}


def test_corpus_rebuilds_byte_for_byte(tmp_path):
    for track in ("jac-hole", "jac-file", "node"):
        (tmp_path / track).mkdir()
        shutil.copy(get_package_path(f"data/tasks/{track}/splits.json"), tmp_path / track)
    subprocess.run(["scripts/corpus", tmp_path], check=True)
    rebuilt, committed = (
        {name: re.sub(rb'"node [\d.]+"', b"any node", text) for name, text in read_files(directory).items()}
        for directory in (tmp_path, get_package_path("data/tasks"))
    )
    assert [name for name in rebuilt.keys() | committed.keys() if rebuilt.get(name) != committed.get(name)] == []


def test_corpus_is_large_balanced_and_split_without_leaks(tasks):
    sizes = Counter(task.split for task in tasks)
    assert len(tasks) >= 400 and sizes["holdout"] >= 120 and sizes["dev"] >= 40
    assert len({task.source for task in tasks}) >= 150 and len(load_tasks("jac-file")) >= 60
    assert sum(task.family in OBJECT_SPATIAL_FAMILIES for task in tasks) >= len(tasks) / 2
    assert {task.family for task in tasks.split("holdout")[:15]} == {task.family for task in tasks}
    assert all(task.visible_template != task.template for task in tasks)
    assert find_leaks(load_shipped_tasks()) == []


def test_every_refbody_passes_in_every_form(grader):
    tasks = [*load_tasks(), *load_tasks("jac-file")]
    assert check_answer_forms(grader, tasks) > 5 * len(tasks)


def test_sampled_tasks_fail_shortcuts_and_most_mutants(grader, tasks):
    audit = audit_tasks(grader, tasks, random.Random(0).sample(list(tasks), 25))
    assert audit.sound and audit.caught >= 0.9 * audit.mutants > 0
