"""Time building a task directory, at the shipped size and at ten times that size."""

import argparse
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks._inputs import write_drivers
from jacrl import Grader
from jacrl.authoring.build import build_tasks


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--tasks", type=int, default=400, help="the size of the smaller build")


def run(args: argparse.Namespace) -> dict[str, Any]:
    """Time both builds. ``ratio`` is the larger build's throughput over the smaller one's."""
    small_seconds, large_seconds = _time_build(args.tasks), _time_build(10 * args.tasks)
    return {
        "tasks": args.tasks,
        "seconds": small_seconds,
        "seconds_at_10x": large_seconds,
        "ratio": round(10 * small_seconds / large_seconds, 2),
    }


def _time_build(count: int) -> float:
    with tempfile.TemporaryDirectory() as directory:
        drivers_directory = write_drivers(count, Path(directory))
        start_time = time.perf_counter()
        with Grader() as grader:
            build_tasks(grader, drivers_directory, Path(directory, "built"))
        return round(time.perf_counter() - start_time, 1)
