import json
import shutil
import subprocess
import sys
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import pytest
import torch

from jacrl import JacrlError, TaskSet
from jacrl.evaluation import load_evaluation
from jacrl.io.locks import create_lock
from jacrl.ladder.folder import open_run
from jacrl.ladder.report import analyze_run, load_results
from jacrl.ladder.report.curves import compute_curve
from jacrl.models import load_model
from jacrl.training import worker
from tests.ladder.tiny_runs import TASKS, read_results, write_tasks
from tests.tiny_models import get_tiny_checkpoint

REPOSITORY = Path(__file__).parents[2]
SFT, SFT_GRPO, GRPO = (f"fresh/seed-0/rung-1/{condition}" for condition in ("sft", "sft_grpo", "grpo"))


def read_states(run):
    return {cell.name: cell.state() for cell in open_run(run).cells()}


def test_moe_logits_change_through_sft_and_again_through_grpo(reference_run):
    def logits(model):
        with torch.no_grad():
            return load_model(model, "none", "float32")(torch.arange(3, 60)[None]).logits

    base, sft, sft_grpo, grpo = map(
        logits, [get_tiny_checkpoint("moe"), *(reference_run / name / "adapter" for name in (SFT, SFT_GRPO, GRPO))]
    )
    assert torch.equal(base, logits(get_tiny_checkpoint("moe")))
    for before, after in ((base, sft), (sft, sft_grpo), (base, grpo)):
        assert (after - before).abs().max() > 1e-3


def test_cells_record_what_they_were_made_from(reference_run):
    cells = {cell.name: cell for cell in open_run(reference_run).cells()}
    record = cells[SFT_GRPO].read_record()
    assert (record.seed, record.train_tasks, record.steps) == (0, ["times_2"], 4)
    assert record.start_digest == cells[SFT].read_record().adapter_digest != record.adapter_digest
    assert record.settings["versions.torch"] == version("torch")
    assert record.settings["grpo.learning_rate"] == record.config["grpo"]["learning_rate"] == 1e-2
    log = cells[SFT_GRPO].training_log()
    assert [row["step"] for row in log] == [1, 2, 3, 4]
    assert {"groups/zero_variance", "groups/inverted", "dense_v2/body_sim", "dense_v2/pass_rate"} <= set(log[0])
    assert open_run(reference_run).read_skipped_models() == ["jac_tuned"]
    evaluated = load_evaluation(cells[SFT].eval_dir).tasks
    assert [task.id for task in evaluated] == ["times_2", "times_6", "times_7"]


def test_cell_alone_equals_the_cell_in_the_ladder(recipe, reference_run, tmp_path, capsys):
    torch.manual_seed(123)
    for stage in ("grpo", "sft", "grpo"):
        recipe(stage, tmp_path, "--rung", "all", "--evaluate")
    alone = read_results(tmp_path)
    assert len(alone) == 3 and alone.items() <= read_results(reference_run).items()
    starts = [line for line in capsys.readouterr().out.splitlines() if "GRPO from" in line]
    assert "from the base model" in starts[0] and "from the SFT adapter" in starts[1]


def test_seeds_give_different_adapters(recipe, reference_run, tmp_path):
    found = read_results(recipe("sft", tmp_path, "--seeds", "1", "0"))
    assert (
        found[SFT]["adapter"]
        == read_results(reference_run)[SFT]["adapter"]
        != found["fresh/seed-1/rung-1/sft"]["adapter"]
    )


def test_more_sft_steps_continue_and_redo_what_depends_on_them(recipe, reference_run, tmp_path, capsys):
    flags = ("--rungs", "1", "--conditions", "sft_grpo")
    earlier = read_results(recipe("ladder", tmp_path, *flags, "--sft.max_steps", "3"))
    recipe("sft", tmp_path)
    assert "resuming from step 3 of 4" in capsys.readouterr().out
    assert read_states(tmp_path) == {SFT: "trained", SFT_GRPO: "stale"}

    assert read_results(recipe("ladder", tmp_path, *flags)).items() <= read_results(reference_run).items()
    for name in (SFT, SFT_GRPO):
        kept = tmp_path / name / "superseded/1"
        assert (kept / "adapter/adapter_model.safetensors").read_bytes() == earlier[name]["adapter"]
        assert (kept / "eval/answers.jsonl").read_text() == earlier[name]["answers"]


def test_larger_rung_extends_the_base_eval(recipe, reference_run, tmp_path):
    for rung in ("1", "all", "1"):
        recipe("ladder", tmp_path, "--conditions", "base", "--rungs", rung)
    assert read_results(tmp_path)["fresh/base"] == read_results(reference_run)["fresh/base"]


def test_accelerate_launch_goes_on_from_the_last_step(config_file, recipe, reference_run, tmp_path):
    recipe("grpo", tmp_path, "--max_steps", "2")
    launch = [sys.executable, "-m", "accelerate.commands.launch", REPOSITORY / "recipes/grpo.py"]
    flags = ["--config", config_file, "--max_steps", "4", "--output_dir", tmp_path]
    done = subprocess.run([*launch, *flags], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith(f"config {config_file}") and "resuming from step 2 of 4" in done.stdout
    for key in ("adapter", "steps", "outcome"):
        assert read_results(tmp_path)[GRPO][key] == read_results(reference_run)[GRPO][key]


@pytest.mark.parametrize("flag", ["--dry_run", "--json"])
def test_dry_run_and_finished_ladder_load_no_torch(config_file, finished_run, flag):
    script = "import sys, atexit; atexit.register(lambda: print('torch' in sys.modules)); import jacrl.__main__"
    argv = [sys.executable, "-c", script, "ladder", "--config", config_file, "--output_dir", finished_run, flag]
    done = subprocess.run(argv, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    *said, loaded = done.stdout.splitlines()
    assert loaded == "False"
    if flag == "--json":
        assert [cell["state"] for cell in json.loads("\n".join(said))["cells"]] == ["done"] * 7
    assert (finished_run / "report/report.html").exists() == (flag == "--json")


def test_memorize_can_be_measured_on_a_rungs_first_tasks(recipe, tmp_path):
    run = recipe("ladder", tmp_path, "--conditions", "base", "sft", "--rungs", "all", "--eval.memorize_limit", "2")
    rows = load_results(run, by="answer").query("read == 'memorize'")
    assert list(rows.task_id) == ["times_2", "times_3"] * 2
    assert compute_curve(analyze_run(run).results, "fresh", "base", "memorize").keys() == {"all"}


def test_dry_run_lists_what_is_left_and_writes_nothing(recipe, finished_run, tmp_path, capsys):
    assert not recipe("ladder", tmp_path / "new", "--dry_run").exists()
    assert "7 of 7 cells left" in capsys.readouterr().out
    before = read_results(finished_run)
    recipe("ladder", finished_run, "--dry_run", "--json", "--sft.max_steps", "6")
    left = {row["cell"]: row["left"] for row in json.loads(capsys.readouterr().out)["cells"]}
    assert (left[SFT], left[SFT_GRPO], left[GRPO]) == (["train from step 4", "eval"], ["train from step 0", "eval"], [])
    assert read_results(finished_run) == before


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        (["--sft.learning_rate", "0.5"], "sft.learning_rate was 0.01, now 0.5"),
        (["--seeds", "7", "--grpo.beta", "0.1"], "grpo.beta was 0.0, now 0.1"),
        (["--grpo.trl.epsilon", "0.3"], "grpo.trl.epsilon was None, now 0.3"),
        (["--lora.rank", "8"], "lora.rank"),
        (["--reward.formula", "pass_first"], "reward.formula"),
        (["--eval.split", "dev"], "eval.split"),
        (["--dtype", "bfloat16"], "dtype"),
        (["--library"], "library"),
        (["--model", "org/other"], "models.fresh"),
        (["--grpo.max_steps", "2"], "trained for 4 steps, and the settings now give 2"),
    ],
)
def test_setting_that_changes_results_is_refused_by_name(recipe, reference_run, flags, named):
    with pytest.raises(JacrlError, match=named):
        recipe("ladder", reference_run, *flags)


def test_settings_that_leave_results_alone_may_change(recipe, finished_run, tmp_path, capsys):
    moved = ["--tasks", write_tasks(tmp_path / "moved"), "--grpo.trl.log_completions", "true"]
    recipe(
        "ladder", finished_run, *moved, "--save_steps", "9", "--grpo.micro_batch_size", "1", "--sft.max_length", "999"
    )
    assert "nothing to do" in capsys.readouterr().out


def test_changed_task_is_refused(recipe, reference_run, tmp_path):
    edited = TaskSet(replace(task, instruction="Other.") if task.split == "holdout" else task for task in TASKS)
    with pytest.raises(JacrlError, match=r"tasks\.eval was '2 tasks"):
        recipe("ladder", reference_run, "--tasks", write_tasks(tmp_path, edited))


def test_other_library_version_must_be_accepted(recipe, finished_run):
    cell = open_run(finished_run).cells()[1]
    cell.save(replace(cell.read_record(), trained_with=cell.read_record().trained_with | {"versions.trl": "0.1"}))
    cell.save(replace(cell.read_record(), evaluated_with=cell.read_record().evaluated_with | {"versions.trl": "0.1"}))
    recipe("ladder", finished_run)
    with pytest.raises(JacrlError, match=r"versions\.trl was 0\.1.*--accept_versions"):
        recipe("sft", finished_run, "--rung", "2")
    assert (
        read_states(recipe("sft", finished_run, "--rung", "2", "--accept_versions"))["fresh/seed-0/rung-2/sft"]
        == "trained"
    )


def test_schedule_that_depends_on_the_length_cannot_be_extended(recipe, tmp_path):
    recipe("sft", tmp_path, "--trl.lr_scheduler_type", "cosine", "--max_steps", "2")
    with pytest.raises(JacrlError, match="max_steps was 2, now 4, and the cosine schedule"):
        recipe("sft", tmp_path, "--trl.lr_scheduler_type", "cosine")


def test_failed_cell_is_recorded_and_the_others_go_on(recipe, reference_run, tmp_path):
    with pytest.raises(JacrlError, match=f"2 of 4 cells failed(.|\n)*not run, since {SFT} failed"):
        recipe("ladder", tmp_path, "--rungs", "1", "--sft.max_length", "9", "--sft.learning_rate", "1")
    assert read_states(tmp_path) == {"fresh/base": "done", SFT: "failed", SFT_GRPO: "pending", GRPO: "done"}
    assert "over sft.max_length = 9" in open_run(tmp_path).cells()[1].read_record().error
    with pytest.raises(JacrlError, match="no finished SFT adapter"):
        recipe("grpo", tmp_path)

    found = read_results(recipe("ladder", tmp_path, "--rungs", "1"))
    assert all(found[name] == read_results(reference_run)[name] for name in (SFT, SFT_GRPO, GRPO))


def test_each_model_is_loaded_once_and_a_broken_one_stops_no_other(recipe, reference_run, tmp_path, monkeypatch):
    broken = shutil.copytree(get_tiny_checkpoint("moe"), tmp_path / "broken")
    (broken / "model.safetensors").write_bytes(b"torn")
    tuned, loads, load_base = reference_run / SFT / "adapter", [], worker.load_base
    monkeypatch.setattr(worker, "load_base", lambda name, *rest: loads.append(name) or load_base(name, *rest))
    with pytest.raises(JacrlError, match="2 of 4 cells failed"):
        flags = ("--rungs", "1", "--conditions", "base", "sft", "--model", broken, "--tuned_model", tuned)
        recipe("ladder", tmp_path / "run", *flags)

    assert loads == [str(broken), str(tuned)]
    assert list(read_states(tmp_path / "run").values()) == ["failed", "failed", "done", "done"]
    further = read_results(tmp_path / "run")["jac_tuned/seed-0/rung-1/sft"]["steps"]
    assert further[0][1] < read_results(reference_run)[SFT]["steps"][-1][1], "its first loss is the tuned model's"


def test_cell_in_other_hands_is_left_alone(recipe, tmp_path, capsys):
    with create_lock(tmp_path / "fresh/base/.lock"):
        (tmp_path / "run.json").write_text('{"format_version": 1, "models": {}, "skipped_models": [], "cells": []}')
        assert read_states(recipe("ladder", tmp_path, "--conditions", "base")) == {"fresh/base": "running"}
    assert "in another process: fresh/base" in capsys.readouterr().out
    assert read_states(tmp_path) == {"fresh/base": "pending"}


def test_refbody_that_fails_stops_the_run_before_training(recipe, tmp_path):
    wrong = TaskSet(replace(task, expected_stdout="0\n") if task.id == "times_2" else task for task in TASKS)
    with pytest.raises(JacrlError, match=r"gold answers.*times_2"):
        recipe("sft", tmp_path / "run", "--tasks", write_tasks(tmp_path / "tasks", wrong))
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("flags", "expected_error"),
    [
        (["--trl.epsilom", "0.1"], r"^grpo\.trl\.epsilom is not a field of GRPOConfig; did you mean epsilon"),
        (["--report_to", "nowhere"], "^TRL refuses.*nowhere"),
        (["--report_to", "clearml"], "^TRL refuses.*install"),
    ],
)
def test_bad_trl_setting_is_refused_before_the_model_loads(recipe, tmp_path, monkeypatch, flags, expected_error):
    monkeypatch.delattr(worker, "load_base")
    with pytest.raises(JacrlError, match=expected_error):
        recipe("grpo", tmp_path, *flags)


def test_mixed_only_trains_on_the_screened_tasks(recipe, tmp_path, monkeypatch):
    with pytest.raises(JacrlError, match="none of its 3 tasks had both"):
        recipe("grpo", tmp_path, "--rung", "all", "--mixed_only")
    monkeypatch.setattr("jacrl.training.grpo.find_mixed_tasks", lambda _, tasks, *__: [tasks[1].id])
    [cell] = open_run(recipe("grpo", tmp_path, "--rung", "all", "--mixed_only", "--max_steps", "1")).cells()
    assert cell.read_record().outcome["mixed_tasks"] == ["times_3"]


def test_report_to_reaches_the_tracker(recipe, tmp_path):
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    [events] = recipe("grpo", tmp_path, "--report_to", "tensorboard").glob("**/events.out.*")
    scalars = EventAccumulator(str(events)).Reload().Scalars("train/groups/zero_variance")
    assert [scalar.step for scalar in scalars] == [1, 2, 3, 4]


def test_library_notes_reach_the_training_prompts(recipe, reference_run, tmp_path, monkeypatch):
    monkeypatch.setattr("jacrl.library.with_library", lambda tasks: TaskSet(replace(t, notes="Jac.") for t in tasks))
    found = read_results(recipe("sft", tmp_path, "--library", "--evaluate"))
    assert found[SFT]["steps"] != read_results(reference_run)[SFT]["steps"]
    assert {task.notes for task in load_evaluation(tmp_path / SFT / "eval").tasks} == {"Jac."}
