import errno
import json
import random
from dataclasses import replace

import pytest

from jacrl import Grader, JacrlError, TaskSet
from jacrl.evaluation import EvalOptions, evaluate, is_finished, load_evaluation, storage
from jacrl.evaluation.rescore import read_saved_reward, rescore_all
from tests.evaluation.fakes import TASKS, ScriptedSource, make_graded_answer

SAMPLED_OPTIONS = EvalOptions(samples=2)


def read_files(directory):
    return {path.name: path.read_bytes() for path in directory.glob("*.json*")}


def run_until_interrupted(directory, grader, interrupt_after=3, options=SAMPLED_OPTIONS):
    with pytest.raises(KeyboardInterrupt):
        evaluate(ScriptedSource(interrupt_after=interrupt_after), TASKS, directory, grader, options)


def test_both_reads_are_measured_and_every_completion_is_saved_with_its_grade(tmp_path, grader):
    evaluation = evaluate(ScriptedSource(), TASKS, tmp_path, grader)
    summary = evaluation.summary()
    assert {read: (metrics.passed, metrics.tasks) for read, metrics in summary.items()} == {
        "memorize": (1, 2),
        "generalize": (2, 4),
    }
    rows = [json.loads(line) for line in (tmp_path / "answers.jsonl").read_text().splitlines()]
    assert [row["task_id"] for row in rows] == [task.id for task in TASKS]
    assert (rows[1]["completion"], rows[1]["grade"]["stdout"]) == ("```jac\nreturn n * 2;\n```", "2 4\n")
    assert json.loads((tmp_path / "summary.json").read_text())["reads"]["generalize"]["pass_rate"] == 0.5
    assert load_evaluation(tmp_path).answers == evaluation.answers


def test_resume_generates_only_the_missing_answers(tmp_path, grader):
    evaluate(ScriptedSource(), TASKS, tmp_path / "reference", grader, SAMPLED_OPTIONS)
    run_until_interrupted(tmp_path / "resumed", grader, interrupt_after=8)
    assert not is_finished(tmp_path / "resumed")
    resumed_source, unused_source = ScriptedSource(), ScriptedSource()
    for source in (resumed_source, unused_source):
        evaluate(source, TASKS, tmp_path / "resumed", grader, SAMPLED_OPTIONS)
    assert (len(resumed_source.received_chats), len(unused_source.received_chats)) == (4, 0)
    assert read_files(tmp_path / "resumed") == read_files(tmp_path / "reference")


def test_answers_file_truncated_at_any_byte_resumes_to_the_same_files(tmp_path, grader):
    evaluate(ScriptedSource(), TASKS, tmp_path, grader, SAMPLED_OPTIONS)
    reference_files = read_files(tmp_path)
    answers = reference_files["answers.jsonl"]
    for length in [0, len(answers) - 1, len(answers), *random.Random(0).sample(range(len(answers)), 12)]:
        (tmp_path / "summary.json").unlink()
        (tmp_path / "answers.jsonl").write_bytes(answers[:length])
        evaluate(ScriptedSource(), TASKS, tmp_path, grader, SAMPLED_OPTIONS)
        assert read_files(tmp_path) == reference_files


def test_nothing_is_appended_after_a_full_disk(tmp_path, grader, monkeypatch):
    append, calls = storage.append_answers, []

    def append_with_one_disk_full_error(directory, answers):
        calls.append(answers)
        if len(calls) != 2:
            return append(directory, answers)
        with (directory / "answers.jsonl").open("a") as file:
            file.write('{"task_id": "sca')
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(storage, "append_answers", append_with_one_disk_full_error)
    with pytest.raises(OSError, match="No space"):
        evaluate(ScriptedSource(), TASKS, tmp_path, grader)
    assert len(load_evaluation(tmp_path).answers) == 1
    assert evaluate(ScriptedSource(), TASKS, tmp_path, grader).finished


@pytest.mark.parametrize(
    ("change", "expected_error"),
    [
        ({"source": ScriptedSource(identity={"model": "other"})}, "model was 'scripted', now 'other'"),
        ({"source": ScriptedSource(environment={"dtype": "float32"})}, "dtype was None, now 'float32'"),
        ({"options": replace(SAMPLED_OPTIONS, max_new_tokens=9)}, "max_new_tokens was None, now 9"),
        ({"options": replace(SAMPLED_OPTIONS, seed=1)}, "seed was 0, now 1"),
        ({"tasks": TASKS[:5]}, "tasks.holdout was '4 "),
        ({"tasks": TaskSet(replace(task, notes="n") for task in TASKS)}, "library was False, now True"),
    ],
)
def test_changed_settings_are_named_in_the_error_and_no_file_is_modified(tmp_path, grader, change, expected_error):
    run_until_interrupted(tmp_path, grader)
    before = read_files(tmp_path)
    with pytest.raises(JacrlError, match=expected_error):
        evaluate(
            **{"source": ScriptedSource(), "tasks": TASKS, "options": SAMPLED_OPTIONS} | change,
            folder=tmp_path,
            grader=grader,
        )
    assert read_files(tmp_path) == before


def test_settings_may_change_while_no_answer_is_saved(tmp_path, grader):
    run_until_interrupted(tmp_path, grader, interrupt_after=0)
    assert evaluate(ScriptedSource(identity={"model": "other"}), TASKS, tmp_path, grader).model == {"model": "other"}


def test_grader_errors_are_regraded_without_generating(tmp_path, grader):
    reference = evaluate(ScriptedSource(), TASKS, tmp_path, grader)
    first = replace(reference.answers[0], grade=make_graded_answer("scale_2", "grader_error").grade)
    storage.write_answers(tmp_path, replace(reference, answers=[first, *reference.answers[1:]]))
    assert evaluate(ScriptedSource(interrupt_after=0), TASKS, tmp_path, grader).answers == reference.answers


def test_failing_refbody_aborts_the_eval_before_generation(tmp_path, grader):
    with pytest.raises(JacrlError, match="scale_2: its own refbody is graded wrong_output"):
        evaluate(ScriptedSource(interrupt_after=0), TaskSet([replace(TASKS[0], expected_stdout="?")]), tmp_path, grader)


def test_locked_or_unrelated_directory_is_rejected_and_not_modified(tmp_path, grader):
    with storage.lock_directory(tmp_path), pytest.raises(JacrlError, match="another process"):
        evaluate(ScriptedSource(), TASKS, tmp_path, grader)
    (tmp_path / "answers.jsonl").write_text("user data")
    with pytest.raises(JacrlError, match="contains other files"):
        evaluate(ScriptedSource(), TASKS, tmp_path, grader)
    assert (tmp_path / "answers.jsonl").read_text() == "user data"


def test_damaged_answers_and_a_newer_format_are_rejected(tmp_path, grader):
    evaluate(ScriptedSource(), TASKS, tmp_path, grader)
    answers = tmp_path / "answers.jsonl"
    answers.write_text(answers.read_text() * 2)
    with pytest.raises(JacrlError, match=r"answers.jsonl:7: .*repeated"):
        load_evaluation(tmp_path)
    (tmp_path / "eval.json").write_text('{"format_version": 2}')
    with pytest.raises(JacrlError, match="eval format 2"):
        load_evaluation(tmp_path)


@pytest.mark.parametrize(
    "options", [{"samples": -1}, {"samples": 2, "temperature": 0}, {"samples": 1, "top_p": 0}, {"greedy": False}]
)
def test_invalid_options_are_rejected(options):
    with pytest.raises(JacrlError):
        EvalOptions(**options)


def test_rescore_archives_the_earlier_grades_and_formulas_are_never_mixed(tmp_path, grader):
    before = evaluate(ScriptedSource(), TASKS, tmp_path, grader)
    assert rescore_all([tmp_path], grader)[0].archive_directory is None
    with Grader(workers=1, formula="pass_first") as other_grader:
        with pytest.raises(JacrlError, match=r"grader was 'dense_v2.*now 'pass_first"):
            evaluate(ScriptedSource(), TASKS, tmp_path, other_grader)
        [result] = rescore_all([tmp_path], other_grader)
    assert result.changed == 3
    assert [answer.grade.reward == 1 for answer in load_evaluation(tmp_path).answers] == [True, False] * 3
    assert load_evaluation(tmp_path / "earlier" / "1").answers == before.answers
    assert read_saved_reward([tmp_path], None, None) == ("pass_first", "rapidfuzz")
    with pytest.raises(JacrlError, match="several rewards"):
        read_saved_reward([tmp_path, result.archive_directory], None, None)


def test_rescore_accepts_corrected_outputs_and_rejects_changed_prompts(tmp_path, grader):
    evaluate(ScriptedSource(), TASKS, tmp_path, grader)
    with pytest.raises(JacrlError, match="scale_2: its prompt or split has changed"):
        rescore_all([tmp_path], grader, TaskSet(replace(task, instruction="Other") for task in TASKS))
    rescore_all([tmp_path], grader, TaskSet(replace(task, expected_stdout="4 8\n") for task in TASKS))
    passed = [answer.task_id for answer in load_evaluation(tmp_path).answers if answer.grade.passed]
    assert passed == ["scale_4", "scale_5"]


def test_default_token_limit_depends_on_the_split_and_a_lower_limit_is_rejected(tmp_path, grader):
    long_task = replace(TASKS["scale_7"], refbody="n = n + 0;\n" * 300 + "return n * 7;")
    tasks = TaskSet([*TASKS[:5], long_task])
    evaluation = evaluate(ScriptedSource(), tasks, tmp_path / "default", grader)
    assert (
        evaluation.get_token_limit("train") == 512 < len(long_task.answer) / 3 < evaluation.get_token_limit("holdout")
    )
    with pytest.raises(JacrlError, match="max_new_tokens = 512 would cut off the right answer to scale_7"):
        evaluate(ScriptedSource(interrupt_after=0), tasks, tmp_path / "low", grader, EvalOptions(512))


def test_the_baseline_is_the_grade_of_a_bare_return(tmp_path, grader):
    evaluate(ScriptedSource(), TASKS, tmp_path, grader)
    expected = [grader.grade(task, "return;").reward for task in TASKS.split("holdout")]
    assert load_evaluation(tmp_path).summary()["generalize"].baseline_graded_score == pytest.approx(sum(expected) / 4)


def test_interrupt_message_names_the_directory(tmp_path, grader, capsys):
    run_until_interrupted(tmp_path, grader)
    assert capsys.readouterr().err == f"interrupted; the same command continues from what is saved in {tmp_path}\n"
