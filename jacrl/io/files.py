"""Read text files, write files atomically, and locate package data."""

import json
import os
import uuid
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from jacrl.errors import JacrlError

_DEPENDENCY_DIRECTORIES = ("node_modules", "site-packages")


def get_package_path(relative_path: str) -> Path:
    """Resolve a path such as ``data/tasks``, which is inside the package in a wheel and next to it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return (package if (package / "data").is_dir() else package.parent) / relative_path


def get_cache_directory() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "jacrl"


def read_text(path: Path) -> str:
    """Return the text of a UTF-8 file, without a BOM and with newlines normalized to LF."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise JacrlError(f"{path}: not UTF-8 at byte {error.start}; save it as UTF-8") from None
    except OSError as error:
        raise JacrlError(f"{path}: {error.strerror}") from None


def list_source_files(path: Path, suffixes: Collection[str], follow_links: bool = True) -> list[Path]:
    """Return ``[path]`` for a file, else the files below it with ``suffixes``, except hidden ones and dependencies."""
    if not path.exists():
        raise JacrlError(f"{path}: no such file or directory")
    if not path.is_dir():
        return [path]
    files = []
    for directory, subdirectories, names in path.walk():
        subdirectories[:] = [
            name for name in subdirectories if not name.startswith(".") and name not in _DEPENDENCY_DIRECTORIES
        ]
        files += [directory / name for name in names if Path(name).suffix in suffixes and not name.startswith(".")]
    return sorted(file for file in files if follow_links or not file.is_symlink())


@contextmanager
def open_atomic(path: Path) -> Iterator[BinaryIO]:
    """Yield a file that atomically replaces ``path`` on exit. A kill or a full disk leaves no partial content."""
    if path.is_symlink() or (path.exists() and not path.is_file()):  # such as /dev/stdout, which must not be replaced
        with path.open("wb") as stream:
            yield stream
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary_path = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.tmp")
    try:
        with temporary_path.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary_path.replace(path)
    finally:
        temporary_path.unlink(missing_ok=True)


def write_atomic(path: Path, content: str | bytes) -> None:
    with open_atomic(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def read_json(path: Path, hint: str = "fetch or save the file again") -> dict[str, Any]:
    """Return the JSON object in ``path``. If it is invalid, the error message ends with ``hint``."""
    try:
        content = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise JacrlError(f"{path}:{error.lineno}: not a JSON object ({error.msg}); {hint}") from None
    if not isinstance(content, dict):
        raise JacrlError(f"{path}: not a JSON object; {hint}")
    return content
