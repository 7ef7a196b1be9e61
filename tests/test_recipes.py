"""The recipes as users launch them."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from benchmarks._random_models import save_tiny_model
from hatchling.builders.wheel import WheelBuilder

from jacrl import TaskSet
from jacrl.cli._recipe import run_recipe
from jacrl.ladder.folder import open_run
from tests.ladder.tiny_runs import read_results, write_config, write_tasks
from tests.tiny_models import get_tiny_checkpoint, tiny_tokenizer


def launch_recipe(name, config_path, *flags):
    launcher = [sys.executable, "-m", "accelerate.commands.accelerate_cli", "launch", "--num_processes", "1"]
    recipe = Path(__file__).parents[1] / "recipes" / f"{name}.py"
    result = subprocess.run(
        [*launcher, recipe, "--config", config_path, *map(str, flags)], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr[-4000:]
    return result.stdout + result.stderr


def save_word_level_model(directory, task):
    """Save a tiny MoE with a token for each word of ``task``. The interpreter's time grows with tokens and heads."""
    tokenizer = tiny_tokenizer()
    tokenizer.add_tokens(sorted(set(re.findall(r"\W*\w+", task.request + task.answer))))
    sizes = {"num_hidden_layers": 1, "num_experts": 4, "num_attention_heads": 2, "num_key_value_heads": 1}
    tokenizer.save_pretrained(save_tiny_model(directory, "moe", vocab_size=len(tokenizer), **sizes))
    return directory


@pytest.mark.parametrize("quantization", ["nf4", "none"])
def test_grpo_trains_on_shipped_tasks_through_the_triton_kernels_and_resumes(
    tmp_path, monkeypatch, triton_device, tasks, quantization
):
    task = min(tasks.split("train"), key=lambda task: (len(task.answer), len(task.request)))
    config = {
        "model": str(save_word_level_model(tmp_path / "model", task)),
        "tasks": str(write_tasks(tmp_path / "tasks", TaskSet([task]))),
        "quantization": quantization,
        "dtype": "float32",
        "rung": 1,
        "save_steps": 1,
        "lora": {"rank": 2, "alpha": 4, "targets": "attention+mlp", "expert_rank": 1},
        "prompt": {"system": ""},
        "grader": {"workers": 1},
        "grpo": {"learning_rate": 1e-2, "num_generations": 4, "max_completion_length": 20, "temperature": 2.0},
    }
    (config_path := tmp_path / "config.yaml").write_text(json.dumps(config))
    run_directory, reference_directory = tmp_path / "run", tmp_path / "reference"
    outputs = [
        launch_recipe("grpo", config_path, "--output_dir", run_directory, "--max_steps", steps) for steps in (1, 2)
    ]
    assert "plain PyTorch" not in "".join(outputs) and "resuming from step 1 of 2" in outputs[1]
    monkeypatch.setenv("JACRL_KERNELS", "torch")
    run_recipe(["--config", str(config_path), "--output_dir", str(reference_directory), "--max_steps", "2"], "grpo")

    (actual,), (expected,) = (open_run(directory).cells() for directory in (run_directory, reference_directory))
    assert actual.read_record().outcome["moved"] and len(actual.training_log()) == 2
    assert actual.outputs.weights.read_bytes() != expected.outputs.weights.read_bytes(), (
        "other kernels round differently"
    )
    for step, reference_step in zip(actual.training_log(), expected.training_log(), strict=True):
        assert step["reward"] == reference_step["reward"]
        assert 0 < step["grad_norm"] == pytest.approx(reference_step["grad_norm"], rel=1e-3)
        assert step["sampling/sampling_logp_difference/max"] < 1e-4


def test_the_sft_recipe_trains_a_cell_that_the_ladder_recipe_evaluates_and_reports(tmp_path):
    config_path, run = write_config(tmp_path, get_tiny_checkpoint()), tmp_path / "run"
    assert "SFT from the base model, 4 steps" in launch_recipe("sft", config_path, "--output_dir", run)
    trained = read_results(run)["fresh/seed-0/rung-1/sft"]
    launch_recipe("ladder", config_path, "--output_dir", run, "--rungs", 1, "--conditions", "sft")
    done = read_results(run)["fresh/seed-0/rung-1/sft"]
    assert (trained["state"], done["state"], done["adapter"]) == ("trained", "done", trained["adapter"])
    assert "1 of 1 cell done" in (run / "report/report.md").read_text()


def test_an_installed_wheel_has_its_tasks_configs_and_templates(tmp_path):
    site_directory, repository = tmp_path / "site", Path(__file__).parents[1]
    [wheel] = WheelBuilder(str(repository)).build(directory=str(tmp_path), versions=["standard"])
    shutil.unpack_archive(wheel, site_directory, "zip")
    stored_run = shutil.copytree(repository / "tests/fixtures/format_1/run", tmp_path / "run")
    script = f"""
import jacrl
from jacrl.ladder.report import write_report
from jacrl.reward import score
from jacrl.config.loader import read_config
assert jacrl.__file__.startswith({str(site_directory)!r})
assert all(score(task, task.answer).passed for task in (jacrl.load_tasks(track)[0] for track in ("jac-hole", "node")))
print(read_config("qwen3-30b-80gb").model, write_report({str(stored_run)!r}).status)
"""
    environment = os.environ | {"PYTHONPATH": str(site_directory)}
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert result.stdout.startswith("Qwen/Qwen3-Coder-30B-A3B-Instruct Partial run"), result.stderr
