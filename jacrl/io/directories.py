"""Replace a directory atomically."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replace_directory(path: Path) -> Iterator[Path]:
    """Yield an empty staging directory, which replaces ``path`` if the block ends without an exception."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary_directory = Path(tempfile.mkdtemp(prefix=f".{path.name}.tmp", dir=path.parent))
    staging, backup = temporary_directory / "new", temporary_directory / "old"
    try:
        staging.mkdir()
        yield staging
        if path.exists():
            path.rename(backup)
        staging.rename(path)
    finally:
        if backup.exists() and not path.exists():
            backup.rename(path)
        shutil.rmtree(temporary_directory)


def sync_directory(directory: Path) -> None:
    """Flush ``directory`` and every file in it to the disk."""
    for path in [*directory.rglob("*"), directory]:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
