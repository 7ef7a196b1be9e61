"""Measure what GRPO adds to SFT on tasks that SFT has not seen, with a 135M model. It takes hours, and resumes.

Each seed trains SFT, then GRPO with the defaults, then plain dense v2 on as many rollouts, all through `jacrl ladder`.
Processes with different seeds can share the output directory.
"""

import argparse
import math
import subprocess
import sys
from pathlib import Path
from typing import Any, Final

from benchmarks._short_tasks import write_short_tasks
from jacrl.config.loader import read_config
from jacrl.errors import JacrlError
from jacrl.ladder.report.comparison import compare_results
from jacrl.runs.cell import Cell, Record

_CONFIG_PATH = Path(__file__).with_name("lift.yaml")
_CONDITION: Final = "sft_grpo_unseen"
_DENSE_FLAGS = ("--grpo.advantage", "dense", "--reward.exploit_penalty", "false")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--output", type=Path, default=Path("runs/lift"), metavar="DIR")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1])
    parser.add_argument("--arms", nargs="+", choices=("outcome_first", "dense"), default=["outcome_first", "dense"])


def run(args: argparse.Namespace) -> dict[str, Any]:
    """Return each arm's lift over SFT on the test set, by seed."""
    directory, settings = args.output.resolve(), read_config(_CONFIG_PATH).grpo
    rung = str(write_short_tasks(directory / "tasks"))
    results: dict[str, Any] = {}
    for seed in args.seeds:
        common_flags = ("--tasks", directory / "tasks", "--rungs", rung, "--seeds", seed)
        _run_ladder(*common_flags, "--conditions", "sft", "--output_dir", directory / "sft")
        cells = {
            arm: Cell(directory / arm, "fresh", _CONDITION, seed, rung, sft_run_path=directory / "sft")
            for arm in ("outcome_first", "dense")
        }
        for arm in sorted(args.arms, reverse=True):
            flags: tuple[object, ...] = ("--conditions", _CONDITION, "--sft_run", directory / "sft")
            if arm == "dense":
                if not (rollout_count := (cells["outcome_first"].read_record() or Record()).outcome.get("rollouts")):
                    raise JacrlError(
                        f"the dense arm of seed {seed} needs the rollout count of a finished outcome_first"
                    )
                step_count = math.ceil(rollout_count / (settings.prompts_per_step * settings.num_generations))
                flags += (*_DENSE_FLAGS, "--grpo.max_steps", step_count)
            _run_ladder(*common_flags, *flags, "--output_dir", directory / arm)
            sft_cell = cells[arm].sft_cell
            assert sft_cell is not None
            (row,) = compare_results([sft_cell.path, cells[arm].path]).build_rows()
            results[f"{arm}, seed {seed}"] = {
                name: value for name, value in row.items() if not name.startswith("tasks_")
            }
    return results


def _run_ladder(*flags: object) -> None:
    command = [sys.executable, "-m", "jacrl", "ladder", "--config", str(_CONFIG_PATH), *map(str, flags)]
    if subprocess.run(command, stdout=sys.stderr).returncode:
        raise JacrlError("jacrl ladder failed; the same command continues")
