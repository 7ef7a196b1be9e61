from dataclasses import replace

import pytest

from jacrl import JacrlError, TaskSet
from jacrl.evaluation import EvalOptions, evaluate
from jacrl.evaluation.grades import regrade_answers
from jacrl.evaluation.selector import run_empty_body
from jacrl.evaluation.source import GroupSampling
from jacrl.languages.jac.holes import JacHoles
from jacrl.sandbox.policy import SandboxFault
from jacrl.solve.solver import Solution, solve_task
from tests.evaluation.fakes import INVALID_BODY, TASKS, ScriptedSource, make_scaling_task
from tests.jac_tasks import make_task

FOUR_SAMPLES = GroupSampling(temperature=1, n=4)
REPLIES = [INVALID_BODY, "return n * 4;", "return n * 5;", "return 5 * n;"]


@pytest.mark.parametrize("factor", [4, 5])
def test_majority_stdout_is_selected_regardless_of_the_expected_stdout(grader, factor):
    solution = solve_task(
        ScriptedSource(lambda _, draw: REPLIES[draw]), make_scaling_task(factor), grader, FOUR_SAMPLES
    )
    assert solution == Solution("return n * 5;", False, False, "5 10\n", "", rounds=1, drawn=4, ran=3, agreed=2)


def test_eval_selector_matches_the_selection_of_solve(tmp_path, grader):
    source = ScriptedSource(lambda _, draw: REPLIES[draw])
    metrics = evaluate(source, TaskSet(TASKS.split("holdout")), tmp_path, grader, EvalOptions(samples=4)).summary()
    is_correct = [
        solve_task(source, task, grader, FOUR_SAMPLES).stdout == task.expected_stdout for task in TASKS.split("holdout")
    ]
    assert metrics["generalize"].selector.value == sum(is_correct) / 4 == 1 / 4
    assert (metrics["generalize"].pass_rate, metrics["generalize"].pass_at_k[4].value) == (0, 2 / 4)


def test_idle_answers_rank_below_a_non_idle_minority(tmp_path, grader):
    source, task = (
        ScriptedSource(lambda _, draw: ["n * 4;", "x = n;", "return n * 4;", "return;"][draw]),
        make_scaling_task(4),
    )
    assert solve_task(source, task, grader, FOUR_SAMPLES).body == "return n * 4;"
    assert solve_task(source, task, grader, replace(FOUR_SAMPLES, n=2)).idle
    evaluation = evaluate(source, TaskSet([task]), tmp_path, grader, EvalOptions(samples=4))
    assert evaluation.summary()["generalize"].selector.value == 1
    assert regrade_answers(evaluation.answers, evaluation.tasks, grader) == evaluation.answers


def test_compile_error_is_included_in_the_repair_prompt(grader):
    source = ScriptedSource(lambda chat, _: INVALID_BODY if len(chat) == 2 else "return n;")
    solution = solve_task(source, make_scaling_task(4), grader, FOUR_SAMPLES)
    assert (solution.body, solution.rounds, solution.drawn) == ("return n;", 2, 4)
    *_, attempt, repair_request = source.received_chats[1]
    assert INVALID_BODY in attempt["content"]
    assert grader.grade(make_scaling_task(4), INVALID_BODY).stderr.strip().split("\n")[0] in repair_request["content"]


def test_repair_prompt_contains_no_hidden_line(grader):
    hidden = "# >>>HIDDEN\nwith entry { print(10 // (scale(70707) - 1)); }\n# <<<HIDDEN\n"
    task = replace(make_scaling_task(4), template=make_scaling_task(4).template + hidden)
    source = ScriptedSource(lambda *_: "return 1;")
    solution = solve_task(source, task, grader, FOUR_SAMPLES)
    assert "scale(70707)" in solution.error
    assert "by zero" in str(source.received_chats[1])
    assert "70707" not in str(source.received_chats)


def test_error_of_the_latest_stage_is_returned_when_no_answer_runs(grader):
    source = ScriptedSource(lambda _, draw: ["I cannot help.", INVALID_BODY, "return scale(n);", INVALID_BODY][draw])
    solution = solve_task(source, make_scaling_task(4), grader, FOUR_SAMPLES, rounds=1)
    assert (solution.body, solution.ran, len(source.received_chats)) == (None, 0, 1)
    assert ("recursion" in solution.error, solution.error.count("at scale()")) == (True, 1)
    with pytest.raises(JacrlError, match="rounds is 0"):
        solve_task(source, make_scaling_task(4), grader, FOUR_SAMPLES, rounds=0)


def test_run_empty_body_retries_after_a_worker_crash(grader, monkeypatch):
    task, original_run, faults = (
        make_task("with entry {\nprint(1);\n__HOLE__\n}", "", ""),
        JacHoles.run,
        [SandboxFault("died")],
    )

    def run_with_one_fault(*arguments):
        if faults:
            raise faults.pop()
        return original_run(*arguments)

    monkeypatch.setattr(JacHoles, "run", run_with_one_fault)
    assert run_empty_body(grader, task) == "1\n" and not faults
