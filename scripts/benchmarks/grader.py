"""Compare the grader with a pool of `jac run` subprocesses on the same cores."""

import argparse
import json
import random
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks._jac_run import run_jac
from jacrl import Grade, Grader, JacrlError, Task, load_tasks
from jacrl.grading.pool import get_default_worker_count
from jacrl.languages import splice_body

ROLLOUTS = Path(__file__).with_name("rollouts.jsonl")
_FIRST_GRADE_SCRIPT = """
import time; start = time.perf_counter()
from jacrl import load_tasks
from jacrl.reward import score
task = load_tasks()[0]
assert score(task, task.answer).passed
print(time.perf_counter() - start)
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--programs", type=int, default=200, help="the number of programs, one per task")
    parser.add_argument("--workers", type=int, default=get_default_worker_count())
    parser.add_argument("--rollouts", type=Path, default=ROLLOUTS, help="JSON Lines of task_id and completion")
    parser.add_argument("--seed", type=int, default=0)


def run(args: argparse.Namespace) -> dict[str, Any]:
    shipped_tasks = load_tasks()
    tasks = list(shipped_tasks)
    random.Random(args.seed).shuffle(tasks)
    tasks, warmup_tasks = tasks[: args.programs], tasks[-8 * args.workers :]
    # A unique statement makes each program distinct from those of the tasks that share its source.
    distinct_pairs = [
        (task, task.as_answer(f"unused_{index} = {index};\n{task.refbody}")) for index, task in enumerate(tasks)
    ]
    rows = map(json.loads, args.rollouts.read_text().splitlines())
    rollouts = [(shipped_tasks[row["task_id"]], row["completion"]) for row in rows]
    with Grader(workers=args.workers) as grader:
        grader.grade_many((task, task.answer) for task in warmup_tasks)
        metrics, grades = _compare_with_jac_run(grader, distinct_pairs)
        if not all(grade.passed for grade in grades) or grader.cache_hits:
            raise JacrlError("a benchmark program failed or came from the cache, so the timing is invalid")
        rollout_metrics, _ = _compare_with_jac_run(grader, rollouts)
        rollout_metrics["cache_hits"] = grader.cache_hits
    process = subprocess.run([sys.executable, "-c", _FIRST_GRADE_SCRIPT], capture_output=True, text=True, check=True)
    return {
        "workers": args.workers,
        "rollouts": rollout_metrics,
        "first_grade_s": round(float(process.stdout), 2),
        **metrics,
    }


def _compare_with_jac_run(grader: Grader, pairs: Sequence[tuple[Task, str]]) -> tuple[dict[str, Any], list[Grade]]:
    """Time both on ``pairs``. The baseline receives extracted bodies, and skips completions without code."""
    grader_seconds, grades = _time_call(lambda: grader.grade_many(pairs))
    with_code = [(task, grade) for (task, _), grade in zip(pairs, grades, strict=True) if grade.status != "no_code"]
    with ThreadPoolExecutor(grader.workers) as pool:
        baseline_seconds, runs = _time_call(
            lambda: list(pool.map(run_jac, (splice_body(task, grade.body) for task, grade in with_code)))
        )
    for (task, grade), (succeeded, stdout) in zip(with_code, runs, strict=True):
        if (succeeded and stdout == task.expected_stdout) != grade.passed:
            raise JacrlError(f"{task.id}: the grader and `jac run` disagree on:\n{grade.body}")
    metrics = {
        "completions": len(pairs),
        "grades_per_s": round(len(pairs) / grader_seconds, 1),
        "jac_run_per_s": round(len(pairs) / baseline_seconds, 2),
        "ratio": round(baseline_seconds / grader_seconds, 1),
    }
    return metrics, grades


def _time_call[T](function: Callable[[], T]) -> tuple[float, T]:
    start_time = time.perf_counter()
    result = function()
    return time.perf_counter() - start_time, result
