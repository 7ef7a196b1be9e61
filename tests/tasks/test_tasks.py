import json
import shutil

import pytest

from jacrl import JacrlError, load_tasks
from jacrl.tasks.storage import locate_tasks
from tests.jac_tasks import make_task


@pytest.fixture
def task_directory(tmp_path):
    return shutil.copytree(locate_tasks("jac-file"), tmp_path / "tasks")


def test_prompt_shows_the_hole_and_no_hidden_line(tasks):
    task = tasks["tally_walk_day"]
    prompt = task.messages[-1]["content"]
    assert "        __HOLE__\n" in prompt and task.instruction in prompt
    assert "hours=11" in task.template and "hours=11" not in prompt and "HIDDEN" not in prompt


def test_answer_fence_is_longer_than_backtick_runs_in_the_body():
    assert make_task("__HOLE__", 'x = "```";').answer == '````jac\nx = "```";\n````'


def test_rungs_are_nested_prefixes_of_train(tasks):
    assert [task.id for task in tasks.rung(3)] == [task.id for task in tasks.rung(10)][:3]
    assert len(tasks.rung("all")) == len(load_tasks(split="train"))
    with pytest.raises(JacrlError, match="rung 0 does not exist"):
        tasks.rung(0)


def test_holdout_cannot_be_trained_on(tasks):
    with pytest.raises(JacrlError, match="is a holdout task"):
        tasks.split("holdout").require_trainable()


def test_files_with_bom_and_crlf_load_the_same_tasks(task_directory):
    for path in (path for path in task_directory.rglob("*") if path.is_file()):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert list(load_tasks(task_directory)) == list(load_tasks("jac-file"))


def test_newer_format_version_is_rejected(task_directory):
    (task_directory / "manifest.json").write_text('{"format_version": 2}')
    with pytest.raises(JacrlError, match="task format 2"):
        load_tasks(task_directory)


def test_task_in_two_splits_is_rejected(task_directory):
    splits = json.loads((task_directory / "splits.json").read_text())
    splits["train"].append(splits["holdout"][0])
    (task_directory / "splits.json").write_text(json.dumps(splits))
    with pytest.raises(JacrlError, match="exactly once"):
        load_tasks(task_directory)


def test_error_for_an_invalid_task_includes_its_line_number(task_directory):
    (task_directory / "tasks.jsonl").write_text("\n{}")
    with pytest.raises(JacrlError, match=r"tasks\.jsonl:2"):
        load_tasks(task_directory)
