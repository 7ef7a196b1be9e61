"""Small real Jac tasks, and configs that train a tiny model on them in a moment. It loads no torch."""

import json
from pathlib import Path
from typing import Any

from jacrl.config.loader import merge_settings
from jacrl.io.files import write_atomic
from jacrl.ladder.folder import open_run
from jacrl.tasks import Task, TaskSet
from jacrl.tasks.storage import render_task_files

SPLITS = ("train", "train", "train", "dev", "holdout", "holdout")
TASKS = TaskSet(
    Task(
        id=f"times_{factor}",
        instruction=f"Return n times {factor}.",
        template="def f(n: int) -> int {\n    __HOLE__\n}\nwith entry { print(f(7)); }\n",
        hole_line=1,
        refbody=f"return n * {factor};",
        expected_stdout=f"{7 * factor}\n",
        source=f"times_{factor}",
        split=split,
        toolchain="jaclang 0.16.7",
    )
    for factor, split in enumerate(SPLITS, 2)
)
SETTINGS = {
    "quantization": "none",
    "dtype": "float32",
    "rung": 1,
    "rungs": [1, "all"],
    "save_steps": 2,
    "activation_checkpointing": False,
    "lora": {"rank": 4, "alpha": 8},
    "grader": {"workers": 1},
    "sft": {"learning_rate": 1e-2, "max_steps": 4, "batch_size": 2},
    "grpo": {"learning_rate": 1e-2, "max_steps": 4, "num_generations": 4, "max_completion_length": 26},
    "dev": {"steps": 0},
    "eval": {"max_new_tokens": 26},
}


def write_tasks(folder: Path, tasks: TaskSet = TASKS) -> Path:
    for name, text in render_task_files(tasks, {}).items():
        write_atomic(folder / name, text)
    return folder


def write_config(folder: Path, model: Path | str, **settings: Any) -> Path:
    """A config for ``model`` on `TASKS`, with ``settings`` on top."""
    base = {**SETTINGS, "model": str(model), "tasks": str(write_tasks(folder / "tasks"))}
    write_atomic(folder / "config.yaml", json.dumps(merge_settings(base, settings)))
    return folder / "config.yaml"


def read_results(run: Path) -> dict[str, Any]:
    """All that a run has found, by cell: the adapter's bytes, each step's numbers and the graded answers."""
    found = {}
    for cell in open_run(run).cells():
        answers = cell.eval_dir / "answers.jsonl"
        found[cell.name] = {
            "state": cell.state(),
            "adapter": cell.outputs.weights.read_bytes() if cell.outputs.weights.exists() else None,
            "steps": [[row.get(key) for key in ("step", "loss", "grad_norm", "reward")] for row in cell.training_log()],
            "outcome": record.outcome if (record := cell.read_record()) else None,
            "answers": answers.read_text() if answers.exists() else None,
        }
    return found
