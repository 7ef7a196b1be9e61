"""`jacrl compare`, the sampled lift, and the flag for a reward that rises alone."""

import random
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from jacrl import JacrlError, TaskSet
from jacrl.cli.main import build_app
from jacrl.evaluation import EvalOptions, Evaluation, storage
from jacrl.evaluation.statistics import compute_paired_lift
from jacrl.ladder.report import analyze_run
from jacrl.ladder.report.comparison import compare_results
from jacrl.runs.training_log import has_reward_only_gain
from tests.evaluation.fakes import make_graded_answer
from tests.ladder.report.runs import TASKS, make_answer_function, make_run

HOLDOUT = TASKS.split("holdout")
PASS_COUNTS = {"base": 0, "sft": 4, "sft_grpo": 6, "grpo": 1}


def write_eval(directory, passing_samples, tasks=HOLDOUT, temperature=0.8, truncated=False):
    """Write an eval whose greedy answers fail, with ``passing_samples`` of 4 for each task."""
    answers = [
        replace(make_graded_answer(task.id, "passed" if passes else "wrong_output"), sample=sample, truncated=truncated)
        for task in tasks
        for sample, passes in enumerate([False, *(index < passing_samples for index in range(4))])
    ]
    evaluation = Evaluation(tasks, EvalOptions(samples=4, temperature=temperature), {"model": "m"}, answers=answers)
    storage.write_record(directory, evaluation)
    storage.write_answers(directory, evaluation)
    return directory


def test_cells_and_evals_get_the_reports_statistics(tmp_path):
    make_run(tmp_path, make_answer_function(lambda cell: PASS_COUNTS[cell.condition]), rungs=(3,))
    expected, rung = analyze_run(tmp_path).lifts[0], tmp_path / "fresh/seed-0/rung-3"
    for paths in ([rung / "sft", rung / "sft_grpo"], [rung / "sft/eval", rung / "sft_grpo"]):
        (actual,) = compare_results(paths).lifts
        assert (actual.paired, actual.verdict, actual.won) == (expected.paired, expected.verdict, expected.won)


def test_runs_are_paired_by_cell_and_seed_and_corrected_for_their_number(tmp_path):
    for name, gain in (("a", 0), ("b", 10)):
        counts = make_answer_function(lambda cell, gain=gain: (cell.seed or 0) + gain * (cell.condition == "grpo"))
        make_run(tmp_path / name, counts, rungs=(3,), seeds=(0, 1))
    lifts = {lift.after.rpartition("/")[2]: lift for lift in compare_results([tmp_path / "a", tmp_path / "b"]).lifts}
    assert {name: lift.by_seed for name, lift in lifts.items()} == {
        "base": [0], "sft": [0, 0], "sft_grpo": [0, 0], "grpo": [0.5, 0.5],
    }  # fmt: skip
    assert lifts["grpo"].adjusted_p == pytest.approx(4 * lifts["grpo"].paired.p_value)
    result = CliRunner().invoke(
        build_app("compare"), ["compare", *(str(tmp_path / n) for n in "ab"), "-o", str(tmp_path)]
    )
    assert "+50.0" in result.stdout and len((tmp_path / "compare.csv").read_text().splitlines()) == 5


def test_the_sampled_lift_pairs_each_tasks_share_of_passing_samples(tmp_path):
    before, after = write_eval(tmp_path / "before", 1), write_eval(tmp_path / "after", 3, HOLDOUT[2:])
    (lift,) = compare_results([before, after]).lifts
    expected = compute_paired_lift([0.25] * 18, [0.75] * 18, [task.cluster for task in HOLDOUT[2:]])
    assert (lift.paired.lift, lift.sampled.paired, lift.sampled.verdict) == (0, expected, "lift")
    assert (
        compare_results([write_eval(tmp_path / "cut", 1, truncated=True), after]).lifts[0].sampled.verdict
        == "inconclusive"
    )
    assert compare_results([before, write_eval(tmp_path / "cold", 3, temperature=0.2)]).lifts[0].sampled is None


def test_results_that_cannot_be_paired_are_refused(tmp_path):
    baseline = write_eval(tmp_path / "baseline", 1, HOLDOUT[:10])
    edited_tasks = TaskSet(replace(task, expected_stdout="other\n") for task in HOLDOUT)
    for other, expected_error in (
        (write_eval(tmp_path / "edited", 1, edited_tasks), "different versions of the task"),
        (write_eval(tmp_path / "disjoint", 1, HOLDOUT[10:]), "no holdout task"),
        (write_eval(tmp_path / "train", 1, TASKS.split("train")), "no split in common"),
        (tmp_path / "missing", "not a run, a cell"),
    ):
        with pytest.raises(JacrlError, match=expected_error):
            compare_results([baseline, other])
    with pytest.raises(JacrlError, match="give 2 to"):
        compare_results([baseline])


def build_log(reward_gain, pass_gain, seed=0):
    rng = random.Random(seed)
    return [
        {
            "step": step + 1,
            "reward": 0.4 + reward_gain * step / 60 + rng.gauss(0, 0.03),
            "dense_v2/pass_rate": 0.2 + pass_gain * step / 60 + rng.gauss(0, 0.03),
        }
        for step in range(60)
    ]


def test_a_reward_that_rises_without_the_pass_rate_is_flagged(tmp_path):
    def count_flagged(*gains):
        return sum(has_reward_only_gain(build_log(*gains, seed)) for seed in range(100))

    assert count_flagged(0.2, 0) >= 85 and count_flagged(0.2, -0.1) == 100
    assert count_flagged(0.2, 0.1) == 0 and count_flagged(0, 0) <= 5
    cell = make_run(tmp_path, make_answer_function(lambda _: 3), rungs=(3,)).cells()[-1]
    cell.outputs.restart_log(build_log(0.2, -0.05))
    assert [flag.places for flag in analyze_run(tmp_path).flags if flag.kind == "reward_only"] == [[cell.name]]
