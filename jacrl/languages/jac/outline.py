"""The structure of a Jac file by character position, and text edits at those positions."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

type Span = tuple[int, int]


@dataclass(frozen=True)
class Unit:
    path: tuple[str, ...]
    body: Span
    indent: int
    is_empty: bool
    instruction: str
    """From its docstring or ``sem`` string; empty if it has neither."""
    doc_spans: list[Span]


@dataclass(frozen=True)
class Import:
    span: Span
    module: str
    bound_as: str
    """The name that ``import module`` binds; empty for ``import from`` and ``include``."""
    items: list[tuple[str, str]]
    """(name, alias or empty) of ``import from``."""
    is_top_level: bool


@dataclass(frozen=True)
class Outline:
    units: list[Unit]
    entry_blocks: list[tuple[int, int, bool]]
    """(start, end, is_main_only) of each ``with entry`` block."""
    imports: list[Import]
    print_positions: list[int]
    """The start position of each call of ``print``."""
    docstring_end: int
    """The end position of the module docstring; 0 if there is none or it may belong to the first declaration."""
    needs_server: bool
    """Whether it declares endpoints or client code."""

    @classmethod
    def from_worker(cls, fields: dict[str, Any]) -> Self:
        units, imports = [Unit(**unit) for unit in fields["units"]], [Import(**item) for item in fields["imports"]]
        return cls(**{**fields, "units": units, "imports": imports})


def apply_edits(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """Return ``text`` with each (start, end, replacement) of ``edits`` applied. The spans must not overlap."""
    parts, position = [], 0
    for start, end, replacement in sorted(set(edits)):
        parts += [text[position:start], replacement]
        position = end
    return "".join([*parts, text[position:]])
