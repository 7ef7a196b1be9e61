"""A run goes on after harmless changes, and never trains on or reports what has been tampered with."""

import json
import shutil
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from jacrl import JacrlError, TaskSet
from jacrl.cli.main import build_app
from jacrl.evaluation import load_evaluation
from jacrl.evaluation.local import LocalSource
from jacrl.ladder.folder import open_run
from jacrl.ladder.report import analyze_run, load_results
from jacrl.models.export import export_adapter
from jacrl.training import worker
from tests.ladder.test_plan import write_harvest
from tests.ladder.tiny_runs import TASKS, read_results, write_tasks
from tests.tiny_models import get_tiny_checkpoint

SFT, SFT_GRPO, GRPO = (f"fresh/seed-0/rung-1/{condition}" for condition in ("sft", "sft_grpo", "grpo"))


def run_command(*words):
    return CliRunner().invoke(build_app(words[0]), list(map(str, words)), catch_exceptions=False).stdout


def test_settings_that_the_command_omits_come_from_the_record(recipe, reference_run, tmp_path, capsys):
    recipe("grpo", tmp_path, "--max_steps", "2")
    recipe("grpo", tmp_path, config=None)
    assert "nothing to do" in capsys.readouterr().out
    found = read_results(recipe("grpo", tmp_path, "--max_steps", "4", config=None))
    assert found[GRPO]["adapter"] == read_results(reference_run)[GRPO]["adapter"]
    assert "recorded settings: model=" in capsys.readouterr().out
    with pytest.raises(JacrlError, match=r"models\.fresh was"):
        recipe("grpo", tmp_path, config="study")


def test_the_reward_settings_reach_training_and_eval(recipe, reference_run, tmp_path):
    recipe("grpo", tmp_path, "--evaluate", "--reward.formula", "pass_first", "--reward.similarity", "difflib")
    [cell] = open_run(tmp_path).cells()
    assert 0 < cell.training_log()[0]["reward"] < read_results(reference_run)[GRPO]["steps"][0][3]
    assert load_evaluation(cell.eval_dir).answers[0].grader.startswith("pass_first, difflib")


def test_an_edited_readme_does_not_cost_the_checkpoint_and_a_damaged_one_is_kept(recipe, tmp_path, capsys):
    checkpoint = recipe("sft", tmp_path, "--max_steps", "2") / SFT / "checkpoints/checkpoint-2"
    (checkpoint / "README.md").write_text("mine")
    optimizer = (checkpoint / "optimizer.pt").read_bytes()
    (checkpoint / "optimizer.pt").write_bytes(optimizer[:-1])
    with pytest.raises(JacrlError, match=r"optimizer\.pt: changed or damaged"):
        recipe("sft", tmp_path)
    (checkpoint / "optimizer.pt").write_bytes(optimizer)
    recipe("sft", tmp_path)
    assert "resuming from step 2 of 4" in capsys.readouterr().out


def test_a_finished_cell_that_lost_answers_is_completed(recipe, reference_run, finished_run):
    path = finished_run / SFT / "eval/answers.jsonl"
    path.write_text(path.read_text().splitlines(keepends=True)[1])
    assert read_results(recipe("ladder", finished_run)) == read_results(reference_run)


def test_the_ladder_continues_after_a_rescore_with_another_formula(recipe, finished_run):
    run_command("rescore", finished_run, "--formula", "pass_first")
    recipe("ladder", finished_run, "--reward.formula", "pass_first")
    with pytest.raises(JacrlError, match=r"reward\.formula was 'dense_v2'"):
        recipe("ladder", finished_run, "--rungs", "2", "--reward.formula", "pass_first")
    cells = open_run(recipe("ladder", finished_run, "--rungs", "2", "--conditions", "grpo")).cells()
    assert {load_evaluation(cell.eval_dir).answers[0].grader[:10] for cell in cells} == {"pass_first"}
    assert "mixed" not in {flag.kind for flag in analyze_run(finished_run).flags}


def test_the_ladder_continues_after_a_rescore_with_corrected_tasks(recipe, finished_run, tmp_path):
    corrected = TaskSet(replace(task, refbody=task.refbody.replace(" * ", "*")) for task in TASKS)
    run_command("rescore", finished_run, "--tasks", write_tasks(tmp_path / "corrected", corrected))
    recipe("ladder", finished_run, "--rungs", "2", "--conditions", "sft", config=None)
    assert analyze_run(finished_run).status.startswith("8 of 8 cells done")
    with pytest.raises(JacrlError, match="has changed"):
        recipe("ladder", finished_run)


def test_the_same_weights_at_another_path_continue(recipe, reference_run, tmp_path):
    moved = shutil.copytree(get_tiny_checkpoint("moe"), tmp_path / "moved")
    found = read_results(recipe("sft", recipe("sft", tmp_path / "run", "--max_steps", "2"), "--model", moved))
    assert found[SFT]["adapter"] == read_results(reference_run)[SFT]["adapter"]


@pytest.mark.parametrize("index", [0, 2, 3])
def test_one_more_training_task_is_refused_only_for_a_rung_that_it_changes(recipe, finished_run, tmp_path, index):
    extra = replace(TASKS[0], id="extra", source="extra")
    flags = "--tasks", write_tasks(tmp_path / "more", TaskSet([*TASKS[:index], extra, *TASKS[index:]]))
    with pytest.raises(JacrlError, match=r"tasks\.train was"):
        recipe("ladder", finished_run, *flags, "--rungs", "all" if index else "1")
    if index:
        assert read_results(recipe("grpo", finished_run, *flags, "--max_steps", "5"))[SFT_GRPO]["state"] == "trained"


@pytest.mark.parametrize("name", ["adapter_model.safetensors", "adapter_config.json"])
def test_an_overwritten_sft_adapter_is_not_trained_on(recipe, reference_run, tmp_path, name):
    path = recipe("sft", tmp_path) / SFT / "adapter" / name
    path.write_bytes(
        (reference_run / GRPO / "adapter" / name).read_bytes().replace(b'"lora_alpha": 8', b'"lora_alpha": 9')
    )
    with pytest.raises(JacrlError, match="changed since its training finished"):
        recipe("grpo", tmp_path)
    shutil.rmtree(path.parent)
    assert (
        read_results(recipe("grpo", recipe("sft", tmp_path)))[SFT_GRPO]["adapter"]
        == read_results(reference_run)[SFT_GRPO]["adapter"]
    )


def test_an_edited_harvest_row_is_not_trained_on(recipe, tmp_path):
    with pytest.raises(JacrlError, match="an answer to times_2 is graded wrong_output"):
        recipe("sft", tmp_path / "run", "--harvest", write_harvest(tmp_path, (TASKS[0], "return 0;")))


@pytest.mark.parametrize("setting", ["grpo.max_completion_length", "eval.max_new_tokens"])
def test_a_token_limit_below_a_refbody_is_refused_before_the_model_loads(recipe, tmp_path, monkeypatch, setting):
    monkeypatch.delattr(worker, "load_base")
    with pytest.raises(JacrlError, match=f"{setting} = 20 would cut off the right answer to times_2"):
        recipe("ladder", tmp_path, f"--{setting}", "20")


def test_an_adapter_is_evaluated_as_it_was_trained_also_outside_its_run(recipe, tmp_path):
    adapter = recipe("sft", tmp_path / "run", "--quantization", "nf4") / SFT / "adapter"
    copied, exported = (
        shutil.copytree(adapter, tmp_path / "copied"),
        export_adapter(adapter, tmp_path / "exported", True).path,
    )
    environment = LocalSource.from_name(copied).describe_environment()
    assert (environment["quantized"], environment["dtype"]) == ("nf4", "torch.float32")
    reads = json.loads(run_command("eval", copied, "--json", "--max-new-tokens", 26, "-o", tmp_path / "eval"))["reads"]
    assert {read: metrics["tasks"] for read, metrics in reads.items()} == {"memorize": 1, "generalize": 2}
    swapped = write_tasks(tmp_path / "swapped", TaskSet([replace(TASKS[0], split="holdout"), *TASKS[1:]]))
    with pytest.raises(JacrlError, match="was trained on times_2, which is held out here"):
        run_command("eval", exported, "--tasks", swapped)
    with pytest.raises(JacrlError, match="was trained on times_2, which is held out here"):
        recipe("ladder", tmp_path / "next", "--tasks", swapped, "--tuned_model", exported)


def test_the_tasks_that_grpo_drew_are_counted(recipe, tmp_path, capsys):
    flags = ("--rung", "all", "--max_steps", "2", "--advantage", "dense", "--evaluate")
    [cell] = open_run(recipe("grpo", tmp_path, *flags)).cells()
    assert "2 steps on 2 of 3 tasks" in capsys.readouterr().out
    assert [row["tasks_drawn"] for row in cell.training_log()] == [1, 2]
    assert set(load_results(tmp_path).tasks_drawn) == {2}


def test_an_interrupt_names_the_run(recipe, tmp_path, monkeypatch, capsys):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("jacrl.training.sft.AnswerSFTTrainer.compute_loss", interrupt)
    with pytest.raises(KeyboardInterrupt):
        recipe("sft", tmp_path)
    assert capsys.readouterr().err.endswith(
        f"interrupted; the same command continues from what is saved in {tmp_path}\n"
    )
