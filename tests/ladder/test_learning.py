"""GRPO with the default signal raises a pass rate, and the run shows it."""

import json
import runpy
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import pytest
import torch
from transformers import AutoModelForCausalLM
from typer.testing import CliRunner

from jacrl import JacrlError, TaskSet
from jacrl.cli.main import build_app
from jacrl.ladder.folder import open_run
from jacrl.ladder.report import analyze_run, write_report
from jacrl.models.provenance import read_provenance
from jacrl.runs.training_log import find_best_step, read_series
from jacrl.training.sft import encode_example
from tests.ladder.tiny_runs import TASKS, read_results, write_config, write_tasks
from tests.tiny_models import get_tiny_checkpoint, tiny_tokenizer

SPLITS = ("train",) * 6 + ("dev",) * 2 + ("holdout",) * 8
DOUBLING_TASKS = TaskSet(
    replace(TASKS[0], id=f"double_{name}", source=name, instruction=f"Double n ({name}).", split=split)
    for name, split in zip("abcdefghijklmnop", SPLITS, strict=True)
)
STEP_COUNT = 12


def save_guessing_model(directory):
    """Save a model that answers ``return n * K;``, where K is right one time in five and never the likeliest."""
    torch.manual_seed(0)
    model, tokenizer = AutoModelForCausalLM.from_pretrained(get_tiny_checkpoint(num_hidden_layers=1)), tiny_tokenizer()
    rows = [
        encode_example(tokenizer, task, f"return n * {factor};")
        for task, factor in zip(DOUBLING_TASKS, (2, 3, 3, 4, 5), strict=False)
    ]
    batch, optimizer = (
        {key: torch.tensor([row[key] for row in rows]) for key in rows[0]},
        torch.optim.Adam(model.parameters(), 1e-2),
    )
    for _ in range(50):
        optimizer.zero_grad()
        model(**batch).loss.backward()
        optimizer.step()
    model.save_pretrained(directory)
    tokenizer.save_pretrained(directory)
    return directory


@pytest.fixture(scope="module")
def learning_config(tmp_path_factory):
    directory = tmp_path_factory.mktemp("learning")
    return write_config(
        directory,
        save_guessing_model(directory / "model"),
        tasks=str(write_tasks(directory / "doubling", DOUBLING_TASKS)),
        rung="all",
        rungs=["all"],
        lora={"targets": "attention+mlp"},
        grpo={"max_steps": STEP_COUNT, "learning_rate": 5e-3, "num_generations": 8, "prompts_per_step": 2},
        dev={"steps": 4},
        eval={"samples": 4},
    )


@pytest.fixture(scope="module")
def learned_run(learning_config, recipe):
    run_directory = learning_config.parent / "run"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", ["grpo.py", "--config", str(learning_config), "--output_dir", str(run_directory)])
        runpy.run_path(str(Path(__file__).parents[2] / "recipes/grpo.py"), run_name="__main__")
    return recipe("ladder", run_directory, "--conditions", "base", "grpo", config=learning_config)


def test_grpo_raises_the_pass_rate_on_train_dev_and_holdout(learned_run):
    log = open_run(learned_run).cells()[-1].training_log()
    pass_rates, dev_curve = [value for _, value in read_series(log, "pass_rate")], read_series(log, "dev/pass_rate")
    assert fmean(pass_rates[:2]) < 0.4 and fmean(pass_rates[-2:]) > 0.8
    assert [step for step, _ in dev_curve] == [0, 4, 8, 12] and (dev_curve[0][1], dev_curve[-1][1]) == (0, 1)
    (lift,) = analyze_run(learned_run).lifts
    assert (lift.verdict, lift.sampled.verdict) == ("lift", "lift") and lift.sampled.paired.lift > 0.5


def test_a_continued_run_without_dev_evals_has_the_same_adapter_and_keeps_its_checkpoints(
    learned_run, learning_config, recipe, tmp_path
):
    for step_count in (5, STEP_COUNT):
        flags = ("--dev.steps", 0, "--keep_checkpoints", "--max_steps", step_count)
        recipe("grpo", tmp_path, *flags, config=learning_config)
    (actual,), expected = open_run(tmp_path).cells(), open_run(learned_run).cells()[-1]
    assert actual.outputs.weights.read_bytes() == expected.outputs.weights.read_bytes()
    assert actual.outputs.read_samples() == expected.outputs.read_samples()
    assert {path.name for path in actual.outputs.kept.iterdir()} == {f"step-{step}" for step in (2, 4, 5, 6, 8, 10, 12)}
    with pytest.raises(JacrlError, match="no eval on dev"):
        actual.outputs.find_best_adapter()


def test_the_best_adapter_on_dev_is_kept_and_exported(learned_run, tmp_path):
    cell = open_run(learned_run).cells()[-1]
    assert [path.name for path in cell.outputs.kept.iterdir()] == [f"step-{find_best_step(cell.training_log())}"]
    result = CliRunner().invoke(build_app("export"), ["export", str(cell.path), "--best", "-o", str(tmp_path / "best")])
    assert result.exit_code == 0 and "kept/step-" in result.stderr
    assert read_provenance(tmp_path / "best").train_tasks == [task.id for task in DOUBLING_TASKS.split("train")]
    log = [{"step": step, "dev/pass_rate": rate} for step, rate in ((2, 0.1), (4, 0.5), (6, 0.5), (8, 0.3))]
    assert find_best_step(log) == 6


def test_the_page_shows_sampled_completions_as_text(learned_run, tmp_path):
    cell = open_run(shutil.copytree(learned_run, tmp_path / "run")).cells()[-1]
    cell.outputs.append_samples([cell.outputs.read_samples()[-1] | {"completion": "<script>alert(1)</script>"}])
    write_report(tmp_path / "run")
    page = (tmp_path / "run/report/report.html").read_text()
    assert "<pre>return n * 2;</pre>" in page and "<pre>&lt;script&gt;alert(1)" in page
    assert "pass@1 points" in page


def test_a_sweep_shares_one_sft_adapter_and_trains_on_the_unseen_tasks(recipe, finished_run, tmp_path):
    expected_source = read_results(finished_run)
    flags = ("--sft_run", finished_run, "--unseen", "--evaluate", "--max_steps", 2)
    for name, rate in (("slow", 1e-4), ("fast", 1e-1)):
        recipe("grpo", tmp_path / name, *flags, "--learning_rate", rate)
    assert read_results(finished_run) == expected_source and not list((tmp_path / "slow").rglob("sft"))
    (cell,) = (cell for cell in open_run(tmp_path / "slow").cells() if cell.stage == "grpo" and cell.rung)
    assert cell.name == "fresh/seed-0/rung-1/sft_grpo_unseen" and cell.state() == "done"
    assert {row["task_id"] for row in cell.outputs.read_samples()} <= {"times_3", "times_4"}
    assert ("sft", "sft_grpo_unseen") in {(lift.before, lift.after) for lift in analyze_run(tmp_path / "slow").lifts}

    arguments = ["compare", str(tmp_path / "slow"), str(tmp_path / "fast"), "-o", str(tmp_path / "out"), "--json"]
    (row,) = json.loads(CliRunner().invoke(build_app("compare"), arguments).stdout)["lifts"]
    assert row["after"].endswith("fast:fresh/rung-1/sft_grpo_unseen") and (tmp_path / "out/compare.png").exists()

    with pytest.raises(JacrlError, match="train SFT there"):
        recipe("sft", tmp_path / "slow")
    with pytest.raises(JacrlError, match="no finished SFT adapter"):
        recipe("grpo", tmp_path / "slow", "--rung", 2)
    moved_source = finished_run.rename(tmp_path / "moved")
    with pytest.raises(JacrlError, match="--sft_run"):
        recipe("grpo", tmp_path / "slow", "--unseen")
    recipe("grpo", tmp_path / "slow", "--unseen", "--sft_run", moved_source, "--max_steps", 3, "--learning_rate", 1e-4)
    assert len(cell.training_log()) == 3 and not list(cell.path.glob("superseded/*/checkpoints"))


def test_the_ladder_adds_unseen_cells_and_a_dry_run_prints_their_rollouts(recipe, finished_run, capsys):
    flags = ("--conditions", "sft_grpo", "sft_grpo_unseen")
    recipe("ladder", finished_run, *flags, "--dry_run", "--json")
    rows = {row["cell"].removeprefix("fresh/seed-0/"): row for row in json.loads(capsys.readouterr().out)["cells"]}
    assert {
        name: (row["tasks"], row["rollouts"], row["max_rollouts"]) for name, row in rows.items() if "grpo" in name
    } == {
        "rung-1/sft_grpo": (1, 16, 16),
        "rung-1/sft_grpo_unseen": (2, 16, 32),
        "rung-all/sft_grpo": (3, 16, 48),
    }
    recipe("ladder", finished_run, *flags)
    recipe("ladder", finished_run, *flags, "--dry_run")
    assert "0 of 5 cells left" in (output := capsys.readouterr().out) and "16 to 48" in output
    assert "SFT + GRPO unseen" in (write_report(finished_run).folder / "report.md").read_text()
