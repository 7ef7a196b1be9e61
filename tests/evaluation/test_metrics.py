import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jacrl import TaskSet
from jacrl.evaluation import EvalOptions, Evaluation
from jacrl.evaluation.display import collect_warnings
from jacrl.evaluation.metrics import compute_metrics
from jacrl.evaluation.selector import Candidate, select_candidate
from tests.evaluation.fakes import make_graded_answer, make_scaling_task

TASKS = TaskSet(make_scaling_task(number, id=name, family="ab"[number // 2 > 0]) for number, name in enumerate("vwxyz"))


def test_metrics_cover_judged_tasks_and_count_grader_errors_separately():
    answers = [
        make_graded_answer("v", "passed", reward=0.9),
        make_graded_answer("w", "wrong_output", reward=0.6, osim=0.9),
        make_graded_answer("x", "wrong_output", reward=0.5, osim=0.5),
        make_graded_answer("y", "compile_error", truncated=True, reward=0.1),
        make_graded_answer("z", "grader_error"),
    ]
    metrics = compute_metrics(TASKS, answers)
    assert (metrics.tasks, metrics.passed, metrics.pass_rate, metrics.near_pass) == (4, 1, 0.25, 0.5)
    assert (metrics.graded_score, metrics.avg_osim) == pytest.approx((2.1 / 4, 2.4 / 4))
    assert (metrics.truncated, metrics.grader_errors) == (1, 1)
    assert metrics.statuses == {"passed": 1, "wrong_output": 2, "truncated": 1, "grader_error": 1}
    assert {name: family_metrics.pass_rate for name, family_metrics in metrics.families.items()} == {"a": 0.5, "b": 0.0}
    warnings = collect_warnings(Evaluation(TASKS, EvalOptions(), {}, answers=answers))
    assert dict(warnings) == dict.fromkeys(("grader_error", "truncated"), "1 of 5 generalize")


def test_read_without_judged_answers_has_no_rate():
    metrics = compute_metrics(TASKS, [make_graded_answer("v", "grader_error")])
    assert (metrics.pass_rate, metrics.interval, metrics.graded_score) == (None, None, None)


def test_selector_rate_is_between_pass_at_1_and_pass_at_k():
    correct, wrong, invalid = ("passed", "1"), ("wrong_output", "2"), ("compile_error", "")
    samples = {
        "v": [wrong, correct, correct],
        "w": [correct, wrong, wrong],
        "x": [invalid, invalid, correct],
        "y": [invalid] * 3,
    }
    answers = [
        make_graded_answer(name, status, sample, stdout=stdout)
        for name, group in samples.items()
        for sample, (status, stdout) in enumerate(group, 1)
    ]
    metrics = compute_metrics(TASKS, answers)
    assert metrics.selector.value == 2 / 4
    expected = {1: 4 / 12, 2: (1 + 2 / 3 + 2 / 3) / 4, 3: 3 / 4}
    assert {k: rate.value for k, rate in metrics.pass_at_k.items()} == pytest.approx(expected)


def test_selector_breaks_ties_by_output_then_body_then_order():
    assert select_candidate([Candidate("a", True, ""), Candidate("b", True, "1")]) == 1
    assert select_candidate([Candidate("a", True, "1"), Candidate("b", True, "1"), Candidate("b", True, "1")]) == 1
    assert select_candidate([Candidate("a", True, "1", truncated=True), Candidate("b", True, "1")]) == 1
    assert select_candidate([Candidate("a", True, "1"), Candidate("b", True, "2")]) == 0


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.builds(Candidate, st.sampled_from("abc"), st.booleans(), st.sampled_from(["", "1", "2"]))))
def test_selector_picks_a_running_answer_with_a_most_common_output(candidates):
    outputs = [candidate.stdout for candidate in candidates if candidate.ran]
    index = select_candidate(candidates)
    assert (index is None) == (not outputs)
    if outputs:
        assert candidates[index].ran
        assert outputs.count(candidates[index].stdout) == max(map(outputs.count, outputs))
