"""Generate inputs of any size from the shipped tasks. Every copy is distinct, to prevent cache hits."""

import hashlib
from dataclasses import replace
from pathlib import Path

from jacrl import Task, TaskSet, load_tasks
from jacrl.authoring.drivers import build_hole_marker
from jacrl.io.files import get_package_path, write_atomic
from jacrl.io.records import format_json_lines
from jacrl.languages import splice_body
from jacrl.tasks.storage import render_task_files
from jacrl.tasks.task import HOLE


def generate_tasks(count: int) -> list[Task]:
    """Return ``count`` tasks ``t0``, ``t1``, ..., each with a unique statement in its refbody."""
    shipped_tasks = load_tasks()
    originals = (shipped_tasks[index * 7 % len(shipped_tasks)] for index in range(count))
    return [
        replace(task, id=f"t{index}", refbody=f"unused = '{hashlib.sha256(bytes(index)).hexdigest()}';\n{task.refbody}")
        for index, task in enumerate(originals)
    ]


def generate_short_answer_tasks(count: int) -> list[Task]:
    """Return ``count`` tasks with the prompt lengths of the shipped ones, whose answers take under 26 bytes."""
    return [
        replace(
            task,
            template=(program := f"{splice_body(task, task.refbody).rstrip()}\nwith entry {{\n") + f"    {HOLE}\n}}\n",
            hole_line=program.count("\n"),
            refbody=f"print({index});",
            expected_stdout=f"{task.expected_stdout}{index}\n",
        )
        for index, task in enumerate(generate_tasks(count))
    ]


def write_drivers(count: int, directory: Path) -> Path:
    for task in generate_tasks(count):
        marker = build_hole_marker(id=task.id, instruction=task.instruction, source=task.source)
        write_atomic(
            directory / "drivers" / f"{task.id}.jac", splice_body(task, f"{marker}\n{task.refbody}\n# <<<HOLE")
        )
    return directory / "drivers"


def write_project(file_count: int, directory: Path) -> Path:
    programs = sorted(get_package_path("data/programs").rglob("*.jac"), key=lambda path: path.name)
    for index in range(file_count):
        text = programs[index % len(programs)].read_text(encoding="utf-8")
        write_atomic(directory / "project" / f"p{index}.jac", f"{text}glob unused = {index};\n")
    return directory / "project"


def write_task_directory(count: int, directory: Path, train_count: int = 0, short_answers: bool = False) -> Path:
    """Write ``train_count`` training tasks and ``count`` holdout tasks, and return their directory."""
    generate = generate_short_answer_tasks if short_answers else generate_tasks
    tasks = TaskSet(
        replace(task, split="train" if index < train_count else "holdout")
        for index, task in enumerate(generate(train_count + count))
    )
    for name, text in render_task_files(tasks, {}).items():
        write_atomic(directory / "tasks" / name, text)
    return directory / "tasks"


def write_completions(count: int, directory: Path) -> Path:
    """Write ``count`` passing completions for the shipped tasks, and return the file's path."""
    shipped_tasks = load_tasks()
    rows = (
        {"task_id": shipped_tasks[index * 7 % len(shipped_tasks)].id, "completion": task.answer}
        for index, task in enumerate(generate_tasks(count))
    )
    write_atomic(directory / "completions.jsonl", format_json_lines(rows))
    return directory / "completions.jsonl"
