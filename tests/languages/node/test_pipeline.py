"""Harvest, SFT, GRPO and eval take Node tasks, and the library, as they come."""

import json

from typer.testing import CliRunner

from jacrl import TaskSet, load_tasks
from jacrl.cli import _options
from jacrl.cli.main import build_app
from jacrl.evaluation import load_evaluation
from jacrl.harvest import load_harvest
from jacrl.ladder.folder import open_run
from jacrl.ladder.plan import plan_ladder
from jacrl.ladder.runner import run_ladder
from jacrl.runs.inputs import parse_config
from tests.evaluation.fakes import ScriptedSource
from tests.ladder.tiny_runs import write_config, write_tasks
from tests.tiny_models import get_tiny_checkpoint

SHIPPED = load_tasks("node")
TASK = SHIPPED["make_directory"]


def test_a_teacher_that_needs_the_library_gives_rows_without_it(tmp_path, monkeypatch):
    teacher = ScriptedSource(
        lambda chat, draw: TASK.answer if "node:fs/promises mkdir(" in chat[-1]["content"] else "No."
    )
    monkeypatch.setattr(_options.SourceOptions, "open_source", lambda *_: teacher)
    flags = ["--tasks", "node", "--task", TASK.id, "-k", "1", "--workers", "1", "--library", "-o", str(tmp_path)]
    assert CliRunner().invoke(build_app("harvest"), ["harvest", "teacher", *flags]).exit_code == 0
    assert load_harvest(tmp_path, SHIPPED) == [(TASK, TASK.answer)]
    (rows,) = tmp_path.glob("*.jsonl")
    assert json.loads(rows.read_text())["prompt"] == TASK.messages


def test_a_ladder_trains_and_evaluates_on_node_tasks_with_the_library(tmp_path):
    tasks = write_tasks(tmp_path / "node", TaskSet([TASK, SHIPPED["new_id"]]))
    steps = {
        "sft": {"max_steps": 1},
        "grpo": {"max_steps": 1, "max_completion_length": 170},
        "eval": {"split": "dev", "max_new_tokens": 170},
    }
    config = write_config(tmp_path, get_tiny_checkpoint("moe"), tasks=str(tasks), rungs=[1], library=True, **steps)
    run_ladder(
        plan_ladder(parse_config(["--config", str(config), "--output_dir", str(tmp_path / "run")])), report=False
    )
    cells = open_run(tmp_path / "run").cells()
    assert [cell.outputs.weights.exists() for cell in cells].count(True) == 3
    for cell in cells:
        evaluation = load_evaluation(cell.eval_dir)
        assert evaluation.finished and "randomUUID" in evaluation.tasks["new_id"].notes
        assert all(answer.is_judged and "node " in answer.grader for answer in evaluation.answers)
