"""Compare the fast path with the `jac` executable on compilation, success and stdout, in two program orders."""

import argparse
import random
import time
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from benchmarks._jac_run import JAC
from benchmarks._programs import build_mixed_programs
from jacrl import Grader, Limits
from jacrl.languages.jac.toolchain import JacToolchain

type RunResult = tuple[bool, bool, str]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--programs", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)


def run(args: argparse.Namespace) -> dict[str, Any]:
    return compare(build_mixed_programs(args.programs, args.seed), args.seed)


def compare(programs: Sequence[str], seed: int) -> dict[str, Any]:
    """Run ``programs`` both ways. A mismatch counts as unstable only if two runs of the executable also differ."""
    order = random.Random(seed).sample(range(len(programs)), len(programs))
    limits = Limits(cpu_seconds=8, wall_seconds=15)
    with Grader(limits=limits) as fast_grader, Grader(jac=JAC, limits=limits) as stock_grader:
        timestamps = [time.perf_counter()]
        first_pass = _run_programs(fast_grader, programs)
        timestamps.append(time.perf_counter())
        expected = _run_programs(stock_grader, programs)
        timestamps.append(time.perf_counter())
        second_pass = dict(zip(order, _run_programs(fast_grader, [programs[index] for index in order]), strict=True))
        mismatches = [
            index for index, result in enumerate(expected) if not result == first_pass[index] == second_pass[index]
        ]
        reruns = _run_programs(stock_grader, [programs[index] for index in mismatches])
    disagreements = [index for index, rerun in zip(mismatches, reruns, strict=True) if rerun == expected[index]]
    return {
        "programs": len(programs),
        "kinds": Counter(
            "runs" if runs else "fails" if compiles else "does not compile" for compiles, runs, _ in expected
        ),
        "unstable": [programs[index] for index in mismatches if index not in disagreements],
        "disagreements": [
            {"program": programs[index], "jac": expected[index], "fast": [first_pass[index], second_pass[index]]}
            for index in disagreements
        ],
        "ratio": round((timestamps[2] - timestamps[1]) / (timestamps[1] - timestamps[0]), 1),
    }


def _run_programs(grader: Grader, programs: Sequence[str]) -> list[RunResult]:
    return grader.call_all_and_wait([("jac-hole", partial(_run_program, program)) for program in programs], "Running")


def _run_program(program: str, jac: JacToolchain) -> RunResult:
    program_run = jac.run_source(program)
    outcome = program_run.outcome
    # The output of a program that exceeds a limit depends on timing.
    return program_run.compiled, outcome.ok, "" if outcome.exceeded else outcome.stdout
