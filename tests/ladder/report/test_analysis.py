from dataclasses import replace

import pytest

from jacrl import TaskSet
from jacrl.evaluation import load_evaluation
from jacrl.evaluation.storage import write_answers
from jacrl.ladder.report import analyze_run
from jacrl.ladder.report.curves import HEADLINE, Shape, compute_curve
from tests.evaluation.fakes import make_graded_answer, make_scaling_task
from tests.ladder.report.runs import TASKS, fail_cell, make_answer_function, make_run

make_improving_answer = make_answer_function(
    lambda cell: {"base": 2, "grpo": 2, "sft": 10, "sft_grpo": 9 + (cell.size or 0) ** 2}[cell.condition]
)


def get_headline_lifts(report):
    return {lift.rung: lift for lift in report.lifts if (lift.before, lift.after) == HEADLINE}


def read_flags(path):
    return {flag.kind: flag.places for flag in analyze_run(path).flags}


def test_lift_is_detected_at_its_rung_with_the_won_tasks(tmp_path):
    make_run(tmp_path, make_improving_answer)
    report = analyze_run(tmp_path)
    lifts = get_headline_lifts(report)
    assert (lifts["1"].verdict, lifts["3"].verdict) == ("no detectable lift", "lift")
    assert (lifts["3"].paired.lift, lifts["3"].won) == (8 / 20, [f"scale_{number}" for number in range(10, 18)])
    assert (lifts["3"].paired.p_value, lifts["3"].adjusted_p) == (2 / 2**8, 4 / 2**8)
    assert report.conclusions[0].headline == "GRPO improves on SFT at rung 3."
    assert (report.flags, report.status) == ([], "7 of 7 cells done.")


def test_holm_correction_removes_a_single_marginal_lift(tmp_path):
    make_run(tmp_path, make_answer_function(lambda cell: 6 * (cell.name.endswith("3/sft_grpo"))), rungs=(1, 3, 5))
    report = analyze_run(tmp_path)
    assert get_headline_lifts(report)["3"].paired.p_value < 0.05
    assert report.conclusions[0].headline == "No detectable lift from GRPO over SFT at any of 3 rungs."


def test_negative_lift_is_reported_as_a_loss(tmp_path):
    make_run(tmp_path, make_answer_function(lambda cell: 12 * (cell.condition == "sft")), rungs=(3,))
    assert analyze_run(tmp_path).conclusions[0].headline == "GRPO does worse than SFT at rung 3."


def test_holdout_with_few_programs_is_reported_as_too_small(tmp_path):
    make_run(
        tmp_path,
        make_improving_answer,
        tasks=TaskSet(replace(task, source=str(index % 4)) for index, task in enumerate(TASKS)),
    )
    [conclusion] = analyze_run(tmp_path).conclusions
    assert conclusion.headline.startswith("No detectable lift")
    assert "20 tasks from 4 programs, is too small" in conclusion.evidence[-1]


def test_conditions_are_paired_by_seed_and_seeds_do_not_add_tasks(tmp_path):
    counts = make_answer_function(lambda cell: 5 * (cell.seed or 0) + 3 * (cell.condition == "sft_grpo"))
    make_run(tmp_path, counts, rungs=(3,), seeds=(0, 1, 2), skip=["fresh/seed-2/rung-3/sft_grpo"])
    lift = get_headline_lifts(analyze_run(tmp_path))["3"]
    assert (lift.by_seed, lift.paired.lift, lift.paired.tasks) == ([0.15, 0.15], 0.15, 20)


def test_a_cell_with_a_grader_error_is_not_done(tmp_path):
    def make_answer(cell, task):
        has_grader_error = (cell.condition, task.id) == ("sft_grpo", "scale_0")
        return make_graded_answer(task.id, "grader_error") if has_grader_error else make_improving_answer(cell, task)

    make_run(tmp_path, make_answer, rungs=(1,))
    report = analyze_run(tmp_path)
    assert (get_headline_lifts(report), report.status) == ({}, "Partial run: 3 of 4 cells done, 1 trained.")


@pytest.mark.parametrize(("truncated_side", "truncated_count"), [("sft", 12), ("sft_grpo", 12), ("sft", 2)])
def test_verdict_is_inconclusive_if_truncation_could_explain_it(tmp_path, truncated_side, truncated_count):
    tasks = TaskSet(make_scaling_task(number, "holdout" if number < 20 else "train") for number in range(220))

    def make_answer(cell, task):
        number = int(task.id.removeprefix("scale_"))
        if cell.condition == truncated_side and number < 12:
            return make_graded_answer(task.id, "compile_error", truncated=number < truncated_count)
        return make_graded_answer(task.id, completion=cell.name)

    make_run(tmp_path, make_answer, rungs=(200,), tasks=tasks)
    headline, flags = analyze_run(tmp_path).conclusions[0].headline, read_flags(tmp_path)
    if truncated_count == 2:
        assert headline == "GRPO improves on SFT at rung 200."
    else:
        assert headline.startswith("No verdict on GRPO against SFT at rung 200: truncated")
        assert flags["truncated"] == [f"fresh/seed-0/rung-200/{truncated_side} (12 of 20 generalize)"]


@pytest.mark.parametrize("difference", ["unfinished", "steps"])
def test_rates_and_lift_of_a_rung_use_the_same_comparable_seeds(tmp_path, difference):
    counts = make_answer_function(lambda cell: 2 + 4 * (cell.seed or 0) + 3 * (cell.condition == "sft_grpo"))
    other_seed_cells = [f"fresh/seed-{seed}/rung-3/sft_grpo" for seed in (1, 2)]
    run = make_run(
        tmp_path, counts, rungs=(3,), seeds=(0, 1, 2), skip=other_seed_cells if difference == "unfinished" else ()
    )
    for cell in run.cells():
        if cell.name in other_seed_cells and cell.read_record():
            cell.save(replace(cell.read_record(), steps=cell.seed))
    report = analyze_run(tmp_path)
    sft, sft_grpo = (compute_curve(report.results, "fresh", name, "generalize")["3"].value for name in HEADLINE)
    assert (sft, sft_grpo, get_headline_lifts(report)["3"].by_seed) == (2 / 20, 5 / 20, [3 / 20])
    assert "fresh/seed-1/rung-3/sft (0 steps)" in read_flags(tmp_path)["seeds"]


def test_lift_in_one_of_three_seeds_is_not_detectable(tmp_path):
    make_run(
        tmp_path,
        make_answer_function(lambda cell: 18 * cell.name.endswith("0/rung-3/sft_grpo")),
        rungs=(3,),
        seeds=(0, 1, 2),
    )
    assert get_headline_lifts(analyze_run(tmp_path))["3"].verdict == "no detectable lift"


def test_base_memorize_rate_uses_the_tasks_of_each_rung(tmp_path):
    make_run(tmp_path, lambda _, task: make_graded_answer(task.id, "passed" if task.id == "scale_20" else "no_code"))
    points = compute_curve(analyze_run(tmp_path).results, "fresh", "base", "memorize")
    assert {rung: point.value for rung, point in points.items()} == {"1": 1, "3": 1 / 3}
    make_run(tmp_path, make_improving_answer, rungs=(5,), skip=["fresh/base"])
    assert list(compute_curve(analyze_run(tmp_path).results, "fresh", "base", "memorize")) == ["1", "3"]


@pytest.mark.parametrize(
    ("counts", "expected"),
    [((0, 10, 11), Shape("5", "3")), ((0, 8, 16), Shape("5", None)), ((9, 9, 2), Shape("1", "1"))],
)
def test_shape_gives_the_peak_and_the_plateau_start(tmp_path, counts, expected):
    make_run(tmp_path, make_answer_function(lambda cell: counts[(cell.size or 0) // 2]), rungs=(1, 3, 5))
    assert analyze_run(tmp_path).shapes["fresh", "sft"] == expected


def test_run_without_holdout_uses_dev_for_the_conclusion(tmp_path):
    dev = TaskSet(replace(task, split=task.split.replace("holdout", "dev")) for task in TASKS)
    make_run(tmp_path, make_improving_answer, tasks=dev)
    assert analyze_run(tmp_path).conclusions[0].evidence[-1].startswith("The dev set, 20 tasks")


def test_training_and_generation_faults_are_flagged(tmp_path):
    make_run(tmp_path, lambda _, task: make_graded_answer(task.id, "no_code", truncated=task.id < "scale_2"))
    flags = read_flags(tmp_path)
    assert list(flags) == ["rung_1", "unchanged", "flat", "truncated", "no_code"]
    assert flags["rung_1"] == ["fresh/seed-0/rung-1/sft", "fresh/seed-0/rung-1/sft_grpo"]
    assert len(flags["unchanged"]) == 6


def test_unfinished_cells_are_excluded_from_lifts(tmp_path):
    _, sft, _, grpo = make_run(tmp_path, make_improving_answer, rungs=(3,), skip=["fresh/base"]).cells()
    sft.save(replace(sft.read_record(), adapter_digest="trained further"))
    fail_cell(grpo, "out of memory", all_zero_variance=True)
    report = analyze_run(tmp_path)
    assert report.status == "Partial run: 1 of 4 cells done, 1 pending, 1 stale, 1 failed."
    assert (report.lifts, [flag.kind for flag in report.flags]) == ([], ["failed", "stale", "zero_variance"])
    assert report.conclusions[0].headline.startswith("No lift can be measured yet")


@pytest.mark.parametrize("difference", ["formula", "version"])
def test_cell_with_another_grading_is_flagged_and_excluded_from_lifts(tmp_path, difference):
    directory = make_run(tmp_path, make_improving_answer).cells()[0].eval_dir
    saved = load_evaluation(directory)
    answers = [
        replace(answer, grader="pass_first, rapidfuzz, j")
        if difference == "formula"
        else replace(answer, grade=replace(answer.grade, grader_version=1))
        for answer in saved.answers
    ]
    write_answers(directory, replace(saved, answers=answers))
    assert read_flags(tmp_path) == {"mixed": ["fresh/base"]}
    assert {lift.before for lift in analyze_run(tmp_path).lifts} == {"sft"}
