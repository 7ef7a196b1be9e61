"""Build a task from a user's source file, and write an answer back into the file."""

import difflib
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from jacrl.authoring.drivers import (
    MAX_DRIVER_BYTES,
    NEEDS_INSTRUCTION,
    MissingHoleError,
    build_template,
    find_hole,
    read_attributes,
)
from jacrl.errors import JacrlError
from jacrl.io.files import read_text, write_atomic
from jacrl.languages import find_track, splice_body
from jacrl.tasks import HOLE, Task

if TYPE_CHECKING:
    from jacrl import Grader

_DEFAULT_INSTRUCTION = "Make the program do what its names and comments say."
_NEWLINE = re.compile(rb"\r\n|\r|\n")


@dataclass(frozen=True)
class SourceFile:
    """A file, the ``lines`` that an answer replaces, and the task of writing them, which contains none of them."""

    path: Path
    content: bytes | None
    """``None`` if the file does not exist yet."""
    lines: slice
    task: Task

    def build_content(self, body: str) -> bytes:
        """Return the content with ``lines`` replaced by ``body``, preserving line endings and all other bytes."""
        content = self.content or b""
        old_lines = content.removeprefix(b"\xef\xbb\xbf").splitlines(keepends=True)
        bom = content[: len(content) - sum(map(len, old_lines))]
        newline = _NEWLINE.search(b"".join(old_lines[self.lines.start :]) + content)
        hole_task = replace(self.task, template=self.task.template.split("\n")[self.task.hole_line], hole_line=0)
        new_bytes = f"{splice_body(hole_task, body)}\n".encode().replace(b"\n", newline[0] if newline else b"\n")
        return bom + b"".join([*old_lines[: self.lines.start], new_bytes, *old_lines[self.lines.stop :]])

    def diff(self, body: str) -> str:
        old_lines, new_lines = (
            [line.decode("utf-8-sig") for line in content.splitlines()]
            for content in (self.content or b"", self.build_content(body))
        )
        return "\n".join(difflib.unified_diff(old_lines, new_lines, str(self.path), str(self.path), lineterm=""))

    def write(self, body: str) -> None:
        """Write ``body`` into the file. Raise if the file has changed since it was read."""
        target = self.path.resolve()
        if _read_content(target) != self.content:
            raise JacrlError(f"{self.path}: changed while the model was generating, so it was not written; run again")
        mode = None if self.content is None else target.stat().st_mode
        write_atomic(target, self.build_content(body))
        if mode is not None:
            target.chmod(mode)


def read_hole(path: Path, instruction: str | None = None) -> SourceFile:
    """Read a file that has HOLE or FILE markers, or one line consisting of ``__HOLE__``."""
    content = _read_content(path)
    lines = read_text(path).split("\n")
    try:
        first, last, marker = find_hole(path, lines)
    except MissingHoleError:
        first = last = _find_hole_line(path, lines)
        replaced_lines, track = slice(first, first + 1), _get_jac_track(path, "HOLE")
    else:
        marker_instruction = read_attributes(f"{path}:{first + 1}", marker["rest"].strip()).get("instruction")
        instruction = instruction or (None if marker_instruction == NEEDS_INSTRUCTION else marker_instruction)
        replaced_lines = slice(first + 1, last)
        track = find_track(path.suffix, marker["name"]) or _get_jac_track(path, marker["name"])
    task = Task(path.name, instruction or _DEFAULT_INSTRUCTION, build_template(lines, first, last), first, track=track)
    return SourceFile(path, content, replaced_lines, task)


def create_from_spec(path: Path, spec: str) -> SourceFile:
    """Return a `SourceFile` whose task is to create or rewrite all of ``path`` from ``spec``."""
    if not spec.strip():
        raise JacrlError("the spec is empty; describe what the file must declare and do")
    if content := _read_content(path):
        read_text(path)  # raises unless the file is UTF-8
    all_lines = slice(0, len((content or b"").splitlines()))
    return SourceFile(
        path, content, all_lines, Task(path.name, spec.strip(), HOLE, 0, track=_get_jac_track(path, "FILE"))
    )


def attach_imports(source_file: SourceFile, grader: "Grader", root: Path | None = None) -> Task:
    """Return the file's task with its local imports below ``root``, which defaults to the file's directory."""
    if source_file.task.template == HOLE:
        return source_file.task
    path = source_file.path.resolve()
    root = root.resolve() if root else path.parent
    if not path.is_relative_to(root):
        raise JacrlError(f"{source_file.path} is not below the root {root}; give its project's directory")
    files = grader.call(source_file.task.track, lambda language: language.read_support_files(path, root)).result()
    return replace(source_file.task, files=tuple(sorted(files.values())))


def _read_content(path: Path) -> bytes | None:
    if not path.exists():
        return None
    if not path.is_file() or path.stat().st_size > MAX_DRIVER_BYTES:
        raise JacrlError(f"{path}: not a file of at most {MAX_DRIVER_BYTES} bytes; give one source file")
    return path.read_bytes()


def _find_hole_line(path: Path, lines: list[str]) -> int:
    hole_indices = [index for index, line in enumerate(lines) if line.strip() in (HOLE, f"{HOLE};")]
    if not hole_indices:
        raise JacrlError(f"{path}: no hole; put {HOLE} on a line of its own, or give --spec to write the whole file")
    if len(hole_indices) > 1:
        raise JacrlError(
            f"{path}:{hole_indices[1] + 1}: second {HOLE} (the first is on line {hole_indices[0] + 1}); keep one"
        )
    return hole_indices[0]


def _get_jac_track(path: Path, marker: str) -> str:
    if path.suffix != ".jac" or not (track := find_track(path.suffix, marker)):
        raise JacrlError(f"{path}: not a Jac file; its name must end in .jac")
    return track
