"""The tasks of the `lift` benchmark: short enough for a 135M model, and none from the shipped holdout."""

import random
from dataclasses import replace
from pathlib import Path

from jacrl import TaskSet, load_tasks
from jacrl.io.files import write_atomic
from jacrl.models import load_tokenizer
from jacrl.tasks.storage import render_task_files

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
_MAX_REFBODY_TOKENS = 24
_ROLE_CYCLE = ("test", "sft", "grpo", "test", "sft", "grpo", "grpo")


def write_short_tasks(directory: Path) -> int:
    """Write a task directory, and return the size of the rung that SFT trains on.

    The shipped training programs are divided among SFT, GRPO and the test set, which is this directory's holdout.
    """
    tokenizer = load_tokenizer(MODEL)
    tasks = TaskSet(task for task in load_tasks() if len(tokenizer.encode(task.refbody)) <= _MAX_REFBODY_TOKENS)
    sources = sorted({task.source for task in tasks.split("train")})
    random.Random(0).shuffle(sources)
    roles = {source: _ROLE_CYCLE[index % len(_ROLE_CYCLE)] for index, source in enumerate(sources)}
    sft, grpo, test = (
        [task for task in tasks.split("train") if roles[task.source] == role] for role in ("sft", "grpo", "test")
    )
    selected = TaskSet([*sft, *grpo, *tasks.split("dev"), *(replace(task, split="holdout") for task in test)])
    for name, text in render_task_files(selected, {task.source: task.split for task in selected}).items():
        write_atomic(directory / name, text)
    return len(sft)
