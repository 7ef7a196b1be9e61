"""The fork server for programs that need the whole toolchain. Each fork compiles and runs its source."""

import gc
from typing import Any

from jacrl.languages.jac.warmup import FAILING_PROGRAM, WARMUP_PROGRAM
from jacrl.languages.jac.worker import internals


def warm_up() -> None:
    for source in (FAILING_PROGRAM, "with entry { ( }", WARMUP_PROGRAM):
        internals.run_warmup_program(source)


def run(job: dict[str, Any]) -> int:
    gc.unfreeze()  # otherwise interpreter shutdown would not finalize the program's globals
    return internals.run_command(job["name"])
