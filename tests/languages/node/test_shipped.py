from collections import Counter
from dataclasses import replace

from jacrl import load_tasks
from jacrl.authoring.audit import audit_tasks
from jacrl.authoring.drivers import read_driver
from jacrl.grading.validation import check_answer_forms
from jacrl.io.files import get_package_path

TASKS = load_tasks("node")


def test_track_has_expected_families_and_split_sizes():
    families = Counter(task.family for task in TASKS)
    assert len(TASKS) >= 60 and families["plain"] == 10
    assert set(families) == {"fs", "crypto", "path", "stream", "util", "plain"}
    assert all(len(TASKS.split(name)) >= 15 for name in ("train", "dev", "holdout"))


def test_built_tasks_match_drivers():
    drivers = {task.id: task for task in map(read_driver, get_package_path("data/drivers/node").glob("*.mjs"))}
    assert drivers == {task.id: replace(task, expected_stdout="", toolchain="", split="train") for task in TASKS}


def test_every_refbody_passes_in_every_form(grader):
    assert check_answer_forms(grader, TASKS) == 3 * len(TASKS)


def test_sample_passes_audit(grader):
    audit = audit_tasks(grader, TASKS, TASKS.split("train")[:5])
    assert audit.sound and audit.caught == audit.mutants > 0


def test_prompts_do_not_contain_judge_code():
    assert not [task.id for task in TASKS if "solution." in str(task.messages)]
