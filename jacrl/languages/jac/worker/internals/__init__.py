"""All access to the private API of jaclang 0.16.7. The agreement tests compare its results with ``jac run``."""

from jaclang.jac0core import unitree as tree

from jacrl.languages.jac.worker.internals.compiler_patches import patch_compiler
from jacrl.languages.jac.worker.internals.compiling import compile_plain, lex_source, parse_module
from jacrl.languages.jac.worker.internals.running import (
    WARMUP_FILE,
    prepare_runtime_patches,
    run_command,
    run_warmup_program,
)

__all__ = [
    "WARMUP_FILE",
    "compile_plain",
    "lex_source",
    "parse_module",
    "patch_compiler",
    "prepare_runtime_patches",
    "run_command",
    "run_warmup_program",
    "tree",
]
