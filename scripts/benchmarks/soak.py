"""Soak test: grade with hostile programs and killed workers, and report lost or wrong grades and resource leaks."""

import argparse
import contextlib
import gc
import os
import random
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

import psutil

from jacrl import Grader, Limits, Task

_TASK = Task("soak", "Print twice n.", "with entry {\n    n = 21;\n    __HOLE__\n}\n", 2, "print(2 * n);", "42\n")
_NORMAL_PROGRAMS = {
    "print(2 * n);": "passed",
    "print(n);": "wrong_output",
    "print(n": "compile_error",
    "1 // 0;": "runtime_error",
}
_HOSTILE_PROGRAMS = {
    "while True { n += 1; }": "timeout",
    "import time; time.sleep(60);": "timeout",
    'while True { print("x" * 9999); }': "limit",
    'hoard = []; while True { hoard.append("x" * 9999999); }': "limit",
    'for i in range(99999) { with open(f"f{i}", "w") as f { f.write("x" * 999999); } }': "limit",
    "import ctypes; ctypes.string_at(0);": "runtime_error",
    "import os; os.abort();": "runtime_error",
    "import os; while True { os.fork(); }": "runtime_error",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--grades", type=int, default=20_000)
    parser.add_argument("--hostile", type=float, default=0.01, help="the fraction of hostile programs")
    parser.add_argument("--kill-every", type=int, default=400, help="grades between two killed workers")


def run(args: argparse.Namespace) -> dict[str, Any]:
    return soak(args.grades, args.hostile, args.kill_every)


def soak(count: int, hostile: float, kill_every: int) -> dict[str, Any]:
    """Grade ``count`` programs, of which the fraction ``hostile`` are hostile, killing a worker every ``kill_every``.

    ``ratio`` is the throughput of the last quarter over that of the second.
    """
    rng = random.Random(0)
    cases = [
        rng.choice(list((_HOSTILE_PROGRAMS if rng.random() < hostile else _NORMAL_PROGRAMS).items()))
        for _ in range(count)
    ]
    pairs = ((_TASK, f"unused = {number};\n{body}") for number, (body, _) in enumerate(cases))
    existing_children = set(psutil.Process().children(recursive=True))
    mismatches, snapshots, kill_count, statuses = [], [], 0, Counter[str]()
    limits = Limits(cpu_seconds=1.5, wall_seconds=2, memory_bytes=256 << 20, disk_bytes=8 << 20)
    with tempfile.TemporaryDirectory() as temporary_directory:
        original_tempdir, tempfile.tempdir = tempfile.tempdir, temporary_directory
        try:
            with Grader(limits=limits) as grader:
                results = zip(cases, grader.stream(pairs), strict=True)
                for number, ((body, expected_status), grade) in enumerate(results, 1):
                    statuses[grade.status] += 1
                    mismatches += [] if grade.status == expected_status else [(body, grade.status, grade.stderr[-200:])]
                    if number % (count // 4) == 0:
                        snapshots.append(_measure_resources(temporary_directory, existing_children))
                    if number % kill_every == kill_every // 2:
                        with contextlib.suppress(psutil.NoSuchProcess):
                            rng.choice(_list_workers(existing_children)).kill()
                            kill_count += 1
        finally:
            tempfile.tempdir = original_tempdir
        final_snapshot = _measure_resources(temporary_directory, existing_children)
    durations = [snapshots[index + 1]["clock"] - snapshots[index]["clock"] for index in (0, 2)]
    metrics = {"grades": statuses.total(), "statuses": statuses, "wrong": mismatches, "workers_killed": kill_count}
    return {
        **metrics,
        "quarters": snapshots,
        "after_close": final_snapshot,
        "ratio": round(durations[0] / durations[1], 2),
    }


def _list_workers(existing_children: set[Any]) -> list[Any]:
    return [child for child in psutil.Process().children(recursive=True) if child not in existing_children]


def _measure_resources(temporary_directory: str, existing_children: set[Any]) -> dict[str, float]:
    gc.collect()
    workers_bytes, process = 0, psutil.Process()
    for worker in set(process.children()) - existing_children:
        with contextlib.suppress(psutil.NoSuchProcess):
            workers_bytes += worker.memory_info().rss
    return {
        "clock": round(time.monotonic(), 2),
        "own_objects": len(gc.get_objects()),
        "own_mib": process.memory_info().rss >> 20,
        "workers_mib": workers_bytes >> 20,
        "descriptors": process.num_fds(),
        "processes": len(_list_workers(existing_children)),
        "temp_folders": len(os.listdir(Path(temporary_directory))),
    }
