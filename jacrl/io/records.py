"""Versioned JSON files and JSON Lines, which all stored formats are made of."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jacrl.errors import JacrlError
from jacrl.io.files import read_json, read_text, write_atomic


@dataclass(frozen=True)
class StoredFormat:
    """A kind of JSON object that carries its ``format_version``."""

    name: str
    version: int
    hint: str
    """What the user should do about a damaged file."""

    def read(self, path: Path) -> dict[str, Any]:
        """Return the object in ``path`` without its version, which must be this one."""
        content = read_json(path, self.hint)
        self.check_version(content.pop("format_version", None), f"{path}: ")
        return content

    def write(self, path: Path, content: Mapping[str, Any]) -> None:
        write_atomic(path, self.serialize(content))

    def serialize(self, content: Mapping[str, Any]) -> str:
        return json.dumps(self.add_version(content), indent=1) + "\n"

    def add_version(self, content: Mapping[str, Any]) -> dict[str, Any]:
        return {"format_version": self.version, **content}

    def check_version(self, version: object, prefix: str = "") -> None:
        if version != self.version:
            raise JacrlError(
                f"{prefix}{self.name} format {version}, but this jacrl reads format {self.version}; upgrade jacrl"
            )


def format_json_lines(rows: Iterable[object]) -> str:
    return "".join(json.dumps(row) + "\n" for row in rows)


def read_numbered_lines(path: Path) -> list[tuple[int, str]]:
    """Return the non-blank lines of ``path``, numbered from 1."""
    return _number_lines(read_text(path))


def read_complete_lines(path: Path) -> list[tuple[int, str]]:
    """Like `read_numbered_lines` for a file that is appended to: it may be missing, or end in a partial line."""
    return _number_lines(read_text(path).rpartition("\n")[0]) if path.is_file() else []


def _number_lines(text: str) -> list[tuple[int, str]]:
    return [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
