"""What the first release stored still opens, reports, rescores, exports and resumes.

``fixtures/format_1`` was written by 5a4765e under ``/fixture``. Never write it again with a later version.
"""

import json
import shutil
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file
from typer.testing import CliRunner

from jacrl import load_tasks
from jacrl.cli.main import build_app
from jacrl.evaluation import load_evaluation
from jacrl.grading.grade import GRADER_VERSION
from jacrl.ladder.folder import open_run
from jacrl.ladder.report import load_results

FIXTURES = Path(__file__).parent / "fixtures/format_1"
SFT, SFT_GRPO = (Path(f"run/fresh/seed-0/rung-2/{name}") for name in ("sft", "sft_grpo"))


@pytest.fixture(autouse=True)
def copy_fixtures(tmp_path, monkeypatch):
    shutil.copytree(FIXTURES, tmp_path, dirs_exist_ok=True)
    for path in (*tmp_path.rglob("cell.json"), *tmp_path.rglob("adapter_config.json")):
        path.write_text(path.read_text().replace('"/fixture/', f'"{tmp_path}/'))
    monkeypatch.chdir(tmp_path)


def run_command(*words):
    return CliRunner().invoke(build_app(words[0]), list(map(str, words)), catch_exceptions=False).stdout


def read_grader_versions(directory):
    return {answer.grade.grader_version for answer in load_evaluation(directory).answers}


def test_tasks_open_and_pass(grader):
    tasks = load_tasks("tasks")
    assert (len(tasks.split("train")), len(tasks.split("holdout"))) == (3, 2)
    assert all(grade.passed for grade in grader.grade_many((task, task.answer) for task in tasks))


def test_run_and_eval_are_reported_with_a_baseline_and_a_flag_for_the_old_grader():
    assert [(cell.state(), len(cell.training_log())) for cell in open_run("run").cells()] == [
        ("done", 4),
        ("interrupted", 4),
    ]
    for directory in ("run", "eval"):
        report = json.loads(run_command("report", directory, "--json"))
        assert "old_grader" in {flag["kind"] for flag in report["flags"]}
        assert report["cells"][0]["baseline_graded_score"] > 0.5
    assert (len(load_results("eval", by="answer")), load_results("run").tasks_drawn[0]) == (15, 2)


def test_rescore_passes_the_answers_that_the_first_extractor_failed_and_keeps_the_old_grades():
    [row] = json.loads(run_command("rescore", "harvest/samples", "--json"))["evaluations"]
    assert (row["passed_before"], row["passed_after"]) == (5, 9)
    assert read_grader_versions("harvest/samples/earlier/1") == {1}
    run_command("rescore", "run")
    assert read_grader_versions(SFT / "eval") == {GRADER_VERSION}


def test_the_interrupted_cell_resumes_with_its_recorded_settings_to_the_first_releases_weights():
    printed = run_command(
        "ladder", "--output_dir", "run", "--rungs", 2, "--conditions", "sft_grpo", "--accept_versions"
    )
    assert "resuming from step 2 of 4" in printed and "grpo.learning_rate=0.02" in printed
    assert [cell.state() for cell in open_run("run").cells()] == ["done", "done"]
    actual, expected = (
        load_file(SFT_GRPO / "adapter/adapter_model.safetensors"),
        load_file("uninterrupted_adapter.safetensors"),
    )
    torch.testing.assert_close(actual, expected, atol=1e-4, rtol=0)
    assert read_grader_versions(SFT / "eval") == read_grader_versions(SFT_GRPO / "eval") == {GRADER_VERSION}


def test_a_partial_eval_resumes_with_its_recorded_token_limit(monkeypatch):
    whole, path = load_evaluation("eval"), Path("eval/answers.jsonl")
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:9]))
    monkeypatch.setattr("jacrl.evaluation.local.version", whole.environment.get)
    monkeypatch.setattr(
        "jacrl.evaluation.local.resolve_dtype", lambda _: whole.environment["dtype"].removeprefix("torch.")
    )
    run_command("eval", "model", "--tasks", "tasks", "-o", "eval", "-k", 2, "--quantization", "none")
    resumed = load_evaluation("eval")
    assert [answer.completion for answer in resumed.answers[:9]] == [answer.completion for answer in whole.answers[:9]]
    assert (resumed.finished, resumed.options, read_grader_versions("eval")) == (True, whole.options, {GRADER_VERSION})


def test_an_export_is_evaluated_on_the_tasks_of_its_run():
    run_command("export", SFT / "adapter", "-o", "exported")
    reads = json.loads(run_command("eval", "exported", "--json", "--max-new-tokens", 32))["reads"]
    assert {read: metrics["tasks"] for read, metrics in reads.items()} == {"memorize": 2, "generalize": 2}


def test_the_harvest_is_trained_on():
    flags = ("--model", "model", "--tasks", "tasks", "--rung", "all", "--harvest", "harvest", "--max_steps", 2)
    assert "4 of 5 examples" in run_command("sft", "--config", "cpu", "--output_dir", "student", *flags)
