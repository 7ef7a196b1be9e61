"""Run a program through the code of ``jac run``."""

import atexit
import contextlib
import io
import marshal
import os
import shutil
import sys
import types
from collections.abc import Callable
from pathlib import Path

from jaclang import JacRuntime
from jaclang.jac0core import helpers
from jaclang.jac0core.program import JacProgram

WARMUP_FILE = "warmup.jac"


def prepare_runtime_patches() -> Callable[[], None]:
    """Create the state that each run would otherwise rebuild. Return a function that installs it in a fork."""
    from jaclang.project import config
    from jaclang.runtimelib import memory, topology_index  # noqa: F401 - preloaded so that forks do not import it

    database = memory.SqliteMemory(":memory:")
    database._ensure_connection()

    def apply_patches() -> None:
        memory.SqliteMemory._ensure_connection = lambda self: setattr(self, "__conn__", database.__conn__)
        config.JacConfig.discover = lambda start_path=None: None

    return apply_patches


def run_command(name: str, bytecode: bytes | None = None) -> int:
    """Do what ``jac run NAME`` does after argument parsing, using ``bytecode`` instead of compiling if it is given."""
    from jaclang.cli.commands.execution import run

    # Programs run in the globals of the `jac` script, which has imported sys.
    sys.modules["__main__"] = types.ModuleType("__main__")
    vars(sys.modules["__main__"]).update(sys=sys)
    if bytecode:
        path, compiler = os.path.abspath(name), JacRuntime.get_compiler()
        stock_get_bytecode = compiler.get_bytecode
        compiler.get_bytecode = lambda full_target, target_program: (
            marshal.loads(bytecode)
            if os.path.abspath(full_target) == path
            else stock_get_bytecode(full_target, target_program)
        )
    stock_dump_traceback = helpers.dump_traceback  # omits the exception's type, and a MemoryError has no message
    helpers.dump_traceback = lambda error: (
        "MemoryError" if isinstance(error, MemoryError) else stock_dump_traceback(error)
    )
    try:
        status: int = run(name)
    finally:
        helpers.dump_traceback = stock_dump_traceback
    return status


def run_warmup_program(source: str, bytecode: bytes | None = None) -> None:
    """Run a trusted program with its output discarded, then reset the runtime to its initial state."""
    Path(WARMUP_FILE).write_text(source)
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        run_command(WARMUP_FILE, bytecode)
    shutil.rmtree(".jac", ignore_errors=True)
    vars(JacRuntime.get_compiler()).pop("get_bytecode", None)
    JacRuntime.loaded_modules.clear()
    JacRuntime.attach_program(JacProgram())
    sys.path_importer_cache.clear()
    atexit._clear()
