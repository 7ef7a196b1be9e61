"""Time each command and public Python call on a small input and on ten times the typical size.

The model is tiny and random, so the times measure jacrl's overhead; `grpo` and `gpu` time real models.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from benchmarks import _inputs as inputs
from benchmarks._random_models import save_tiny_model
from jacrl import JacrlError, load_tasks
from jacrl.io.console import print_stderr
from jacrl.ladder.folder import open_run

_HELP_BUDGET_SECONDS = 0.3
_PRINT_TORCH_IMPORTED_CODE = "import atexit, sys; atexit.register(lambda: print('torch' in sys.modules))"
_TOKEN_LIMIT = 26  # the tiny model has a token for each byte, and never stops by itself
_TOKEN_LIMIT_FLAGS = ("--max-new-tokens", _TOKEN_LIMIT)
_LOAD_PAIRS_CODE = (
    "import json; from jacrl import Grader, load_tasks; from jacrl.reward import dense_v2, score; tasks=load_tasks(); "
    "rows = list(map(json.loads, open(sys.argv[1]))); pairs = [(tasks[r['task_id']], r['completion']) for r in rows]"
)


@dataclass(frozen=True)
class _Case:
    name: str
    size: str
    arguments: tuple[object, ...]
    code: str = "import jacrl.__main__"
    may_fail: bool = False
    """Whether exit status 1 is expected: a random model solves no task, and copied tasks are reported as leaks."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", nargs="+", choices=_GROUPS, default=list(_GROUPS))
    parser.add_argument("--sizes", nargs="+", choices=("small", "large"), default=["small", "large"])


def run(args: argparse.Namespace) -> dict[str, Any]:
    """Time each case in a new process, including startup. ``ratio`` is the budget of `jacrl --help` over its time."""
    rows = []
    for group in args.only:
        for size in args.sizes:
            with tempfile.TemporaryDirectory() as directory:
                rows += [_time_case(case, Path(directory)) for case in _GROUPS[group](size == "large", Path(directory))]
    help_seconds = min(_time_case(_Case("--help", "", ("--help",)), Path())["seconds"] for _ in range(3))
    return {"cases": rows, "help_seconds": help_seconds, "ratio": round(_HELP_BUDGET_SECONDS / help_seconds, 2)}


def _time_case(case: _Case, directory: Path) -> dict[str, Any]:
    command = [sys.executable, "-c", f"{_PRINT_TORCH_IMPORTED_CODE}; {case.code}", *map(str, case.arguments)]
    start_time = time.perf_counter()
    process = subprocess.run(command, cwd=directory, capture_output=True, text=True)
    seconds = round(time.perf_counter() - start_time, 2)
    if (process.returncode and not case.may_fail) or "Traceback" in process.stderr:
        raise JacrlError(f"{case.name} failed, so its timing is invalid:\n{process.stderr[-2000:]}")
    print_stderr(f"{case.name:<24} {case.size:<22} {seconds:>7.2f} s")
    return {"name": case.name, "size": case.size, "seconds": seconds, "torch": process.stdout.endswith("True\n")}


def _generate_startup_cases(is_large: bool, directory: Path) -> Iterator[_Case]:
    count = 10_000 if is_large else 10
    tasks = inputs.write_task_directory(count, directory)
    if not is_large:
        yield _Case("import jacrl.reward", "", (), "import jacrl.reward")
        yield _Case("doctor", "", ("doctor",))
    yield _Case("tasks show", f"{count} tasks", ("tasks", "show", "--tasks", tasks))
    yield _Case("load_tasks", f"{count} tasks", (tasks,), "from jacrl import load_tasks; load_tasks(sys.argv[1])")


def _generate_authoring_cases(is_large: bool, directory: Path) -> Iterator[_Case]:
    driver_count, file_count, audit_count = (4000, 200, 400) if is_large else (10, 2, 4)
    drivers = inputs.write_drivers(driver_count, directory)
    yield _Case("tasks build", f"{driver_count} drivers", ("tasks", "build", drivers, "-o", "built"))
    project = inputs.write_project(file_count, directory)
    yield _Case("tasks mine", f"{file_count} files", ("tasks", "mine", project, "-o", "mined"))
    tasks = inputs.write_task_directory(audit_count, directory)
    yield _Case("tasks audit", f"{audit_count} tasks", ("tasks", "audit", tasks), may_fail=True)


def _generate_grading_cases(is_large: bool, directory: Path) -> Iterator[_Case]:
    batch = "completions=[text for _, text in pairs], task_id=[task.id for task, _ in pairs], prompts=None"
    for name, count, call in (
        ("score", 100 if is_large else 1, "all(score(*pair).passed for pair in pairs)"),
        ("dense_v2", 640 if is_large else 8, f"min(dense_v2({batch})) >= 0.75"),
        ("Grader.grade_many", 1300 if is_large else 10, "all(grade.passed for grade in Grader().grade_many(pairs))"),
    ):
        completions = inputs.write_completions(count, directory)
        yield _Case(name, f"{count} answers", (completions,), f"{_LOAD_PAIRS_CODE}; assert {call}")
    count = 5000 if is_large else 10
    completions = inputs.write_completions(count, directory)
    yield _Case("grade", f"{count} answers", ("grade", completions, "-o", "grades.jsonl"))


def _write_model_and_tasks(directory: Path, count: int, train_count: int = 0) -> tuple[Path, Path]:
    return save_tiny_model(directory / "model"), inputs.write_task_directory(
        count, directory, train_count, short_answers=True
    )


def _generate_sampling_cases(is_large: bool, directory: Path) -> Iterator[_Case]:
    count, train_count, sample_count = (1300, 200, 80) if is_large else (8, 2, 2)
    model, tasks = _write_model_and_tasks(directory, count, train_count)
    common_arguments = (model, "--tasks", tasks, *_TOKEN_LIMIT_FLAGS)
    if not is_large:
        yield _Case("load_model", "", (model,), "from jacrl.models import load_model; load_model(sys.argv[1])")
    yield _Case("eval", f"{count} tasks", ("eval", *common_arguments, "--split", "holdout", "-o", "eval"))
    yield _Case("rescore", f"{count} answers", ("rescore", "eval"))
    yield _Case("harvest", f"{train_count} tasks x 8", ("harvest", *common_arguments, "-o", "harvest"), may_fail=True)
    (directory / "hole.jac").write_text(load_tasks()[0].visible_template, encoding="utf-8")
    solve_arguments = ("solve", "hole.jac", "-m", model, "-i", "Go.", "-k", sample_count, *_TOKEN_LIMIT_FLAGS)
    yield _Case("solve", f"{sample_count} samples", solve_arguments, may_fail=True)


def _generate_training_cases(is_large: bool, directory: Path) -> Iterator[_Case]:
    steps, count, rungs = (100, 130, (1, 3, 5, 10, 20, "all")) if is_large else (2, 4, (1,))
    model, tasks = _write_model_and_tasks(directory, count, train_count=24)
    common_arguments: tuple[object, ...] = ("--config", "cpu", "--model", model, "--tasks", tasks)
    single_run_flags = ("--max_steps", steps, "--output_dir", "single")
    yield _Case("sft", f"{steps} steps", ("sft", *common_arguments, *single_run_flags))
    common_arguments += ("--grpo.max_completion_length", _TOKEN_LIMIT)
    yield _Case("grpo", f"{steps} steps", ("grpo", *common_arguments, *single_run_flags))
    if not is_large:
        yield _Case("export --merge", "", ("export", "single/fresh/seed-0/rung-1/sft/adapter", "-o", "out", "--merge"))
    ladder_arguments = ("ladder", *common_arguments, "--rungs", *rungs, "--sft.max_steps", 2, "--grpo.max_steps", 2)
    ladder_arguments += ("--output_dir", "run", "--eval.max_new_tokens", _TOKEN_LIMIT)
    yield _Case("ladder", f"{1 + 3 * len(rungs)} cells", ladder_arguments)
    seeds = range(10 if is_large else 1)
    size = f"{_copy_to_seeds(directory / 'run', seeds)} cells"
    yield _Case("ladder, finished", size, (*ladder_arguments, "--seeds", *seeds))
    yield _Case("report", size, ("report", "run"))
    yield _Case("compare", size, ("compare", "run/fresh/base", "run"))
    yield _Case("load_results", size, (), "from jacrl.ladder.report import load_results; load_results('run')")


def _copy_to_seeds(path: Path, seeds: range) -> int:
    """Copy the cells of seed 0 to the other ``seeds`` instead of training them, and return the cell count."""
    finished_run = open_run(path)
    for seed in seeds[1:]:
        shutil.copytree(path / "fresh/seed-0", path / f"fresh/seed-{seed}")
    finished_run.register(
        [replace(cell, seed=seed) for cell in finished_run.cells() if cell.seed == 0 for seed in seeds], {}, []
    )
    return len(finished_run.cells())


def _generate_library_cases(is_large: bool, directory: Path) -> Iterator[_Case]:
    count = 1300 if is_large else 1
    (directory / "queries.json").write_text(json.dumps([task.instruction for task in inputs.generate_tasks(count)]))
    if not is_large:
        yield _Case("library build", "jac", ("library", "build", "jac"))
        yield _Case("library search", "1 query", ("library", "search", "jac", "get or create a node"))
    search = "list(map(load_library('jac').search, json.load(open('queries.json'))))"
    yield _Case(
        "Library.search", f"{count} queries", (), f"import json; from jacrl.library import load_library; {search}"
    )
    count = 200 if is_large else 2
    model, tasks = _write_model_and_tasks(directory, count)
    bench_arguments = ("library", "bench", model, "--tasks", tasks, "--split", "holdout", "--runs", 1)
    yield _Case("library bench", f"{count} tasks", (*bench_arguments, *_TOKEN_LIMIT_FLAGS))


_GROUPS: dict[str, Callable[[bool, Path], Iterator[_Case]]] = {
    "start": _generate_startup_cases,
    "authoring": _generate_authoring_cases,
    "grading": _generate_grading_cases,
    "sampling": _generate_sampling_cases,
    "training": _generate_training_cases,
    "library": _generate_library_cases,
}
