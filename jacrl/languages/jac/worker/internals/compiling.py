"""Lex, parse and compile."""

import re
from typing import Any

from jaclang import JacRuntime
from jaclang.jac0core.compile_options import CompileOptions
from jaclang.jac0core.parser import lexer, parse
from jaclang.jac0core.program import JacProgram

# Code that has these tokens needs the JavaScript, native or LLM passes, or compiles other files.
_NEEDS_EVERY_PASS = re.compile(
    r"KW_(?:CLIENT|SERVER|NATIVE|INCLUDE|BY (?!KW_POST_INIT)|(?:FROM|IMPORT) STRING"
    # An import that contains declarations names a C library.
    r"|IMPORT (?:(?!SEMI |LBRACE )\w+ )*+LBRACE KW_(?:DEF|CAN|OBJECT|CLASS|ENUM|ASYNC|GLOBAL|HAS) )"
)


class _NotPlainError(Exception):
    """The program needs the whole toolchain."""


def lex_source(source: str) -> tuple[list[Any], list[Any], int]:
    """Return the tokens without the final EOF, the comments, and the error count. Positions are byte offsets."""
    tokens, comments, _, error_count = _stock_tokenize(source, "<input>")
    return tokens[:-1], comments, error_count


def parse_module(source: str) -> Any | None:
    """Return the syntax tree, or ``None`` if ``source`` does not parse."""
    try:
        module, has_errors = parse(source, "answer.jac", JacProgram())
    except Exception:  # the parser raises on some broken input, and on deep nesting
        return None
    return None if has_errors else module


def compile_plain(source: str, path: str) -> tuple[bytes | None, str] | None:
    """Return (bytecode, "") or (``None``, errors) as ``jac run`` would, or ``None`` if ``source`` needs ``jac run``."""
    program = JacProgram()
    lexer.tokenize_full = _tokenize_plain
    try:
        module = JacRuntime.get_compiler().compile(path, program, source, CompileOptions(type_check=False))
        errors = "\n".join(error.pretty_print() for error in program.errors_had)
    except Exception:
        return None
    finally:
        lexer.tokenize_full = _stock_tokenize
    bytecode = module.gen.py_bytecode
    return (bytecode, errors) if bool(bytecode) != bool(errors) else None  # with both, it runs despite its errors


_stock_tokenize = lexer.tokenize_full


def _tokenize_plain(source: str, path: str) -> Any:
    result = _stock_tokenize(source, path)
    if _NEEDS_EVERY_PASS.search(" ".join([token.kind._name_ for token in result[0]])):
        raise _NotPlainError
    return result
