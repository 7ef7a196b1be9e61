import json
from dataclasses import replace

import pytest

from jacrl import JacrlError, TaskSet
from jacrl.evaluation import EvalOptions
from jacrl.harvest import HarvestResult, harvest_answers, load_harvest
from tests.evaluation.fakes import INVALID_BODY, TASKS, ScriptedSource, parse_factor

TRAIN = TASKS.split("train")
OPTIONS = EvalOptions(samples=5, greedy=False)
REPLIES = ["return n + n;", "Sure:\n```jac\nreturn n * 2;\n```\nDone.", "return  n * 2;", INVALID_BODY, "return n * 9;"]
EXPECTED_ANSWERS = ["```jac\nreturn n * 2;\n```", "```jac\nreturn n + n;\n```"]


def make_teacher(**options):
    return ScriptedSource(lambda _, draw: REPLIES[draw], **options)


def test_distinct_passing_answers_are_written_without_prose(tmp_path, grader):
    assert harvest_answers(make_teacher(), TRAIN, tmp_path, grader, OPTIONS) == HarvestResult(2, 1, 10, 3, 0, 2)
    assert load_harvest(tmp_path, TASKS) == [(TASKS["scale_2"], answer) for answer in EXPECTED_ANSWERS]
    harvest_answers(make_teacher(interrupt_after=0), TRAIN, tmp_path, grader, OPTIONS, per_task=1)
    assert load_harvest(tmp_path, TASKS) == [(TASKS["scale_2"], EXPECTED_ANSWERS[0])]


def test_output_is_a_hugging_face_dataset_without_library_notes(tmp_path, grader):
    from datasets import load_dataset

    source = make_teacher()
    harvest_answers(source, TaskSet(replace(task, notes="NOTES") for task in TRAIN), tmp_path / "out", grader, OPTIONS)
    rows = load_dataset(str(tmp_path / "out"), split="train", cache_dir=str(tmp_path / "cache"))
    assert "NOTES" in source.received_chats[0][1]["content"]
    assert list(rows["prompt"]) == [TASKS["scale_2"].messages] * 2
    assert rows[0]["completion"] == [{"role": "assistant", "content": EXPECTED_ANSWERS[0]}]
    assert {"model": "scripted", "sample": 2, "library": True}.items() <= rows[0]["origin"].items()
    assert len(load_harvest(tmp_path / "out", TASKS)) == 2


def test_interrupted_harvest_cannot_be_loaded_and_resumes(tmp_path, grader):
    with pytest.raises(KeyboardInterrupt):
        harvest_answers(make_teacher(interrupt_after=1), TRAIN, tmp_path, grader, OPTIONS)
    with pytest.raises(JacrlError, match="not a finished harvest"):
        load_harvest(tmp_path, TASKS)
    resumed_source = make_teacher()
    assert harvest_answers(resumed_source, TRAIN, tmp_path, grader, OPTIONS).rows == 2
    assert [parse_factor(chat) for chat in resumed_source.received_chats] == [2]


@pytest.mark.parametrize("split", ["dev", "holdout"])
def test_held_out_tasks_are_rejected_when_writing_and_when_reading(tmp_path, grader, split):
    held_out_tasks = TaskSet(replace(task, split=split) for task in TRAIN)
    with pytest.raises(JacrlError, match=f"scale_2 is a {split} task"):
        harvest_answers(make_teacher(interrupt_after=0), held_out_tasks, tmp_path, grader, OPTIONS)
    harvest_answers(make_teacher(), TRAIN, tmp_path, grader, OPTIONS)
    with pytest.raises(JacrlError, match=f"train.jsonl:1: scale_2 is a {split} task"):
        load_harvest(tmp_path, held_out_tasks)


def test_outdated_and_malformed_rows_are_rejected(tmp_path, grader):
    harvest_answers(make_teacher(), TRAIN, tmp_path, grader, OPTIONS)
    with pytest.raises(JacrlError, match="scale_2 has changed"):
        load_harvest(tmp_path, TaskSet(replace(task, expected_stdout="?") for task in TASKS))
    with pytest.raises(JacrlError, match="no task has the id 'scale_2'"):
        load_harvest(tmp_path, TASKS[1:])
    for text, expected_error in (
        ("{", "not a harvested row"),
        (json.dumps({"format_version": 2}), "format 2"),
        ("", "nothing"),
    ):
        (tmp_path / "train.jsonl").write_text(text)
        with pytest.raises(JacrlError, match=expected_error):
            load_harvest(tmp_path, TASKS)


def test_file_with_bom_and_crlf_loads_the_same_rows(tmp_path, grader):
    harvest_answers(make_teacher(), TRAIN, tmp_path, grader, OPTIONS)
    before, rows = load_harvest(tmp_path, TASKS), tmp_path / "train.jsonl"
    rows.write_bytes(b"\xef\xbb\xbf" + rows.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert load_harvest(tmp_path, TASKS) == before


def test_unrelated_directory_is_rejected_and_not_modified(tmp_path, grader):
    (tmp_path / "README.md").write_text("user data")
    with pytest.raises(JacrlError, match="contains other files"):
        harvest_answers(make_teacher(), TRAIN, tmp_path, grader, OPTIONS)
    assert (tmp_path / "README.md").read_text() == "user data"
