"""The Jac-specific steps of mining: load a program, merge it into one file, and cut a hole in each unit."""

import textwrap
from dataclasses import dataclass, field
from pathlib import Path

from jacrl.errors import JacrlError
from jacrl.io.files import read_text
from jacrl.languages.base import Run, normalize_code, reindent
from jacrl.languages.jac import project
from jacrl.languages.jac.outline import Unit, apply_edits
from jacrl.languages.jac.toolchain import JacToolchain
from jacrl.sandbox.service import LimitExceeded
from jacrl.tasks.task import MARKER, remove_hidden_lines

TRACK = "jac-hole"
SOURCE_SUFFIX = ".jac"


@dataclass
class Program:
    """A source file and the state that mining collects for it."""

    path: Path
    text: str = ""
    dependencies: list[Path] = field(default_factory=list)
    """The local files that the program loads, starting with ``path``."""
    support_files: dict[str, str] = field(default_factory=dict)
    stdout: str = ""
    needs_server: bool = False
    skipped: tuple[str, str] | None = None
    """The (reason, detail) for which the program is not mined."""


@dataclass(frozen=True)
class HoleCandidate:
    """A unit's body and the program text on each side of it. It becomes a driver if ``skip_reason`` is empty."""

    unit: Unit
    refbody: str
    skip_reason: str
    before: str
    after: str


def load_program(path: Path, root: Path, max_bytes: int, toolchain: JacToolchain) -> Program:
    """Read ``path`` and its dependencies below ``root``. Set ``skipped`` on the result if it cannot be mined."""
    if project.is_annex(path):
        return Program(path, skipped=("annex of no program that runs", ""))
    if path.stat().st_size > max_bytes:
        return Program(path, skipped=("too large", f"over {max_bytes} bytes"))
    try:
        text, dependencies = read_text(path), project.find_dependencies(toolchain.build_outline, path, root)
        support_files = dict(project.read_support_files(path, dependencies, root).values())
        outline = toolchain.build_outline(text)
    except JacrlError as error:
        return Program(path, skipped=("unreadable", str(error)))
    except LimitExceeded as limit:
        return Program(path, skipped=("too large", f"parsing it exceeded the limit {limit}"))
    program = Program(path, text, dependencies, support_files, needs_server=outline.needs_server)
    if outline.needs_server and not outline.entry_blocks:  # skipped without a run: client code takes seconds to compile
        program.skipped = ("needs a server", "")
    if any((marker := MARKER.match(line)) and marker["name"] != "HIDDEN" for line in text.split("\n")):
        program.skipped = ("already a driver", "")
    return program


def run_program(program: Program, toolchain: JacToolchain) -> Run:
    return toolchain.run_source(program.text, program.support_files)


def cut_holes(program: Program, root: Path, documented_only: bool, toolchain: JacToolchain) -> list[HoleCandidate]:
    """Merge ``program`` into one file and return a candidate for each unit, testing its effect on ``program.stdout``.

    If merging changes the output, set ``program.skipped`` and return no candidates.
    """
    text = _merge_files(program, root, toolchain)
    if text is None:
        program.skipped = ("cannot be made one file", "merging its annexes changes its output")
        return []
    units = toolchain.build_outline(text).units
    # Docstrings become instructions, so they are removed from the program unless that changes its output.
    stripped = apply_edits(text, ((*span, "") for unit in units for span in unit.doc_spans))
    if stripped != text and _has_same_output(program, stripped, toolchain):
        text = stripped
    candidates = []
    for unit, shifted_unit in zip(units, toolchain.build_outline(text).units, strict=True):
        start, end = shifted_unit.body
        before, body, after = text[:start], text[start:end], text[end:]
        if documented_only and not unit.instruction:
            skip_reason = "has no docstring"
        elif unit.is_empty:
            skip_reason = "empty"
        elif not remove_hidden_lines(f"{before}\0").endswith("\0") or any(map(MARKER.match, body.split("\n"))):
            skip_reason = "hidden"
        elif _has_same_output(program, f"{before} ; {after}", toolchain):
            is_executed = not _has_same_output(program, f"{before} import os; os._exit(1); {after}", toolchain)
            skip_reason = "does not affect the output" if is_executed else "never exercised"
        else:
            skip_reason = ""
        after = "\n" + " " * shifted_unit.indent + after
        candidates.append(HoleCandidate(unit, normalize_code(body), skip_reason, before, after))
    return candidates


def build_driver(candidate: HoleCandidate, opening_marker: str) -> str:
    """Return the program text with the refbody between ``opening_marker`` and the closing marker."""
    indent = " " * (candidate.unit.indent + 4)
    hole_lines = [textwrap.indent(opening_marker, indent), reindent(candidate.refbody, indent), f"{indent}# <<<HOLE"]
    return candidate.before + "\n" + "\n".join(hole_lines) + candidate.after


def _merge_files(program: Program, root: Path, toolchain: JacToolchain) -> str | None:
    """Inline the annexes and local modules, or else only the annexes; return ``None`` if both change the output.

    Remove the inlined files from ``program.support_files``.
    """
    support_files = project.read_support_files(program.path, program.dependencies, root)
    if not support_files:
        return program.text
    for inline_imports in (True, False):
        inlined_paths: list[Path] = []
        text = project.flatten_program(toolchain.build_outline, program.path, root, inlined_paths, inline_imports)
        inlined_paths += [annex for path in inlined_paths for annex in project.find_annexes(path)]
        program.support_files = dict(entry for path, entry in support_files.items() if path not in inlined_paths)
        if _has_same_output(program, text, toolchain):
            return text
    return None


def _has_same_output(program: Program, text: str, toolchain: JacToolchain) -> bool:
    outcome = toolchain.run_source(text, program.support_files).outcome
    return outcome.ok and outcome.stdout == program.stdout
