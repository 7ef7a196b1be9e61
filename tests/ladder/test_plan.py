import json
from dataclasses import replace

import pytest

from jacrl import JacrlError, TaskSet
from jacrl.config.loader import read_config
from jacrl.ladder.folder import open_run
from jacrl.ladder.plan import plan_ladder
from jacrl.runs.inputs import load_train_tasks
from jacrl.runs.plan import plan_recipe
from tests.ladder.tiny_runs import TASKS, write_tasks

MANY = TaskSet(
    replace(TASKS[0], id=f"{split}_{n}", split=split) for split in ("train", "dev", "holdout") for n in range(30)
)


def plan_stage(config, stage):
    return plan_recipe(config, stage, load_train_tasks(config))


@pytest.fixture
def config(tmp_path):
    def make(tasks=MANY, **settings):
        places = {"tasks": str(write_tasks(tmp_path / "tasks", tasks)), "output_dir": str(tmp_path / "run")}
        return read_config("qwen3-30b-24gb", places | settings)

    return make


def test_whole_design_has_48_cells_on_nested_rungs(config):
    jobs = plan_ladder(config(tuned_model="org/tuned")).jobs
    assert len(jobs) == len({job.cell.path for job in jobs}) == 48
    unseen = [job for job in jobs if job.cell.model == "fresh" and job.cell.is_unseen]
    assert [list(job.tasks) for job in unseen] == [list(MANY[size:30]) for size in (1, 3, 5, 10, 20)]
    sft = [job for job in jobs if job.cell.model == "fresh" and job.cell.condition == "sft"]
    assert [list(job.tasks) for job in sft] == [list(MANY[:size]) for size in (1, 3, 5, 10, 20, 30)]
    assert len(plan_ladder(config(tuned_model="org/tuned", seeds=[0, 1, 2])).jobs) == 3 * 46 + 2


def test_missing_tuned_model_is_announced_and_skipped(config):
    plan = plan_ladder(config())
    assert len(plan.jobs) == 24 and "skipping the model jac_tuned" in plan.notices[0]
    with pytest.raises(JacrlError, match="set tuned_model"):
        plan_ladder(config(models=["jac_tuned"]))


def test_sft_grpo_brings_its_sft_first(config):
    jobs = plan_ladder(config(conditions=["sft_grpo"], rungs=[5, 3])).jobs
    assert [(job.cell.rung, job.cell.condition) for job in jobs] == [
        (rung, condition) for rung in "35" for condition in ("sft", "sft_grpo")
    ]


def test_default_rungs_shrink_to_the_tasks_but_a_named_one_must_exist(config):
    assert {job.cell.rung for job in plan_ladder(config(TASKS)).jobs} == {None, "1", "all"}
    with pytest.raises(JacrlError, match="rung 5 does not exist"):
        plan_ladder(config(TASKS, rungs=[1, 5]))


def test_tuning_on_dev_never_touches_the_holdout(config):
    plan = plan_ladder(config(rungs=[1], eval={"split": "dev", "limit": 3}))
    assert {task.split for task in plan.select_used_tasks(plan.jobs)} == {"train", "dev"}
    assert [task.id for task in plan.select_eval_tasks(plan.jobs[-1])] == ["train_0", "dev_0", "dev_1", "dev_2"]


def test_grpo_without_an_sft_adapter_starts_from_the_base_unless_told_otherwise(config):
    plan = plan_stage(config(rung=5), "grpo")
    assert [job.cell.condition for job in plan.jobs] == ["grpo"] and "no SFT adapter for rung 5" in plan.notices[0]
    with pytest.raises(JacrlError, match="no finished SFT adapter"):
        plan_stage(config(grpo={"start": "sft"}), "grpo")


def write_harvest(folder, *pairs):
    rows = (
        {
            "format_version": 1,
            "task_id": task.id,
            "completion": [{"content": answer}],
            "origin": {"task_fingerprint": TaskSet([task]).fingerprint()},
        }
        for task, answer in pairs
    )
    (folder / "train.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return str(folder)


def test_harvest_is_cut_to_the_rung_and_joins_the_gold_bodies(config, tmp_path):
    first, second, third = TASKS[:3]
    harvest = write_harvest(tmp_path, (second, "b"), (second, second.answer), (third, "c"))

    def examples(rung, gold):
        return plan_stage(config(TASKS, rung=rung, sft={"harvest": harvest, "gold": gold}), "sft").jobs[0].examples

    assert examples(2, True) == ((first, first.answer), (second, second.answer), (second, "b"))
    assert examples(2, False) == ((second, "b"), (second, second.answer))
    with pytest.raises(JacrlError, match="no answer for rung 1"):
        examples(1, False)


def test_harvested_holdout_answer_is_refused(config, tmp_path):
    with pytest.raises(JacrlError, match="times_7 is a holdout task"):
        plan_stage(config(TASKS, sft={"harvest": write_harvest(tmp_path, (TASKS["times_7"], "x"))}), "sft")


def test_folder_with_a_report_of_its_own_is_not_taken_over(config, tmp_path):
    (tmp_path / "run/report").mkdir(parents=True)
    with pytest.raises(JacrlError, match="report/ of its own"):
        plan_ladder(config())


@pytest.mark.parametrize(
    ("text", "expected_error"),
    [(None, "not a run directory"), ('{"format_version": 2}', "run format 2"), ("{", "not a JSON object")],
)
def test_unreadable_run_folder_is_named(tmp_path, text, expected_error):
    if text:
        (tmp_path / "run.json").write_text(text)
    with pytest.raises(JacrlError, match=expected_error):
        open_run(tmp_path)
