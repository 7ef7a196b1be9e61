"""The fork server for precompiled programs. It loads no compiler, because each mapped page slows every fork."""

import atexit
import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jacrl.languages.jac.warmup import FAILING_PROGRAM, WARMUP_PROGRAM
from jacrl.languages.jac.worker import internals
from jacrl.sandbox.copy_on_write import make_objects_immortal

_WARMUP_RUN_COUNT = 8  # enough for the interpreter to specialize the hot code, which each fork would otherwise repeat
_apply_runtime_patches: Callable[[], None]


def warm_up() -> None:
    global _apply_runtime_patches
    for source, run_count in ((FAILING_PROGRAM, 1), (WARMUP_PROGRAM, _WARMUP_RUN_COUNT)):
        bytecode = _compile_in_subprocess(source)
        for _ in range(run_count):
            internals.run_warmup_program(source, bytecode)
    _apply_runtime_patches = internals.prepare_runtime_patches()
    make_objects_immortal()


def _compile_in_subprocess(source: str) -> bytes:
    if (child_pid := os.fork()) == 0:
        internals.patch_compiler()
        compilation = internals.compile_plain(source, os.path.abspath(internals.WARMUP_FILE))
        Path("bytecode").write_bytes((compilation and compilation[0]) or b"")
        os._exit(0)
    os.waitpid(child_pid, 0)
    return Path("bytecode").read_bytes()


def run(job: dict[str, Any]) -> int:
    # Skip the database file and interpreter shutdown: they cost more than most programs, and this one observes neither.
    _apply_runtime_patches()
    status = internals.run_command(job["name"], job["bytecode"])
    threading._shutdown()  # type: ignore[attr-defined]
    atexit._run_exitfuncs()
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)
