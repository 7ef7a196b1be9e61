"""Recipes in child processes that share one import of torch and TRL, and can be killed at a chosen write."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from pathlib import Path

from jacrl.io.errors import exit_on_error
from jacrl.ladder.plan import plan_ladder
from jacrl.ladder.runner import run_ladder
from jacrl.runs.inputs import parse_config

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["jacrl.training.worker", "jacrl.training.loop", "jacrl.training.sft"])
_CHANGE_EVENTS = ("os.rename", "os.remove", "os.rmdir")


@dataclass(frozen=True)
class Kill:
    """SIGKILL just before the ``nth`` change to a path in the run directory that contains ``where``."""

    where: str = ""
    nth: int = 1


def start_ladder(
    argv: Sequence[str], log: Path, kill: Kill | None = None, env: Mapping[str, str] | None = None
) -> BaseProcess:
    """``jacrl ladder`` without its report. Its output is added to ``log``."""
    process = _CONTEXT.Process(target=_run_ladder, args=(list(argv), log, kill, dict(env or {})))
    process.start()
    return process


def wait_for_exit(process: BaseProcess) -> int | None:
    process.join(600)
    process.kill()
    return process.exitcode


def _run_ladder(argv: list[str], log: Path, kill: Kill | None, env: dict[str, str]) -> None:
    os.environ.update(env)
    sys.stdout = sys.stderr = log.open("a", buffering=1)
    with exit_on_error():
        config = parse_config(argv)
        if kill:
            _install_kill_hook(kill, config.output_dir)
        run_ladder(plan_ladder(config), report=False)


def _install_kill_hook(kill: Kill, run: str) -> None:
    remaining_count = kill.nth

    def count_change(event: str, arguments: tuple[object, ...]) -> None:
        nonlocal remaining_count
        writes = event == "open" and isinstance(flags := arguments[2], int) and flags & (os.O_WRONLY | os.O_RDWR)
        if (writes or event in _CHANGE_EVENTS) and (path := str(arguments[0])).startswith(run) and kill.where in path:
            remaining_count -= not path.endswith(".lock")
            if not remaining_count:
                os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(count_change)
