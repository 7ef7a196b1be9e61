"""The functions that ``Service.call`` can invoke by name. None of them runs the code that it receives."""

import gc

from jacrl.languages.jac.warmup import WARMUP_PROGRAM
from jacrl.languages.jac.worker import internals
from jacrl.languages.jac.worker.equivalence import compare_files
from jacrl.languages.jac.worker.extract import read_body, read_file
from jacrl.languages.jac.worker.outline import build_outline
from jacrl.languages.jac.worker.variants import build_enclosing_forms, build_mutants, wrap_returns

__all__ = [
    "build_enclosing_forms",
    "build_mutants",
    "build_outline",
    "compare_files",
    "compile_plain",
    "read_body",
    "read_file",
    "wrap_returns",
]


def warm_up() -> None:
    gc.set_threshold(100_000)  # a compilation allocates thousands of nodes that stay reachable until it ends
    internals.patch_compiler()
    compile_plain(WARMUP_PROGRAM, internals.WARMUP_FILE)


def compile_plain(source: str, path: str) -> tuple[bytes | None, str] | None:
    compilation = internals.compile_plain(source, path)
    gc.collect(0)  # while the unreachable tree is still in the CPU cache, which halves the cost
    return compilation
