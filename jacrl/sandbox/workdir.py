"""Measure and empty a directory that an untrusted program has used."""

import contextlib
import os
import uuid


def measure_usage(path: str, max_files: int) -> tuple[int, int]:
    """Return the count and total bytes of the entries below ``path``. Counting stops above ``max_files``."""
    file_count = total_bytes = 0
    pending = [path]
    while pending and file_count <= max_files:
        with contextlib.suppress(OSError), os.scandir(pending.pop()) as entries:
            for entry in entries:
                file_count += 1
                if entry.is_dir(follow_symlinks=False):
                    pending.append(entry.path)
                else:
                    total_bytes += entry.stat(follow_symlinks=False).st_size
    return file_count, total_bytes


def clear_directory(path: str) -> None:
    """Remove the contents of ``path``. Unlike ``rmtree``, this handles any depth and unreadable directories."""
    while names := os.listdir(path):
        for name in names:
            entry = os.path.join(path, name)
            if not _unlock_if_directory(entry):
                os.unlink(entry)
                continue
            for child_name in os.listdir(entry):
                _unlock_if_directory(os.path.join(entry, child_name))
                os.rename(os.path.join(entry, child_name), os.path.join(path, uuid.uuid4().hex))
            os.rmdir(entry)


def _unlock_if_directory(path: str) -> bool:
    """Return whether ``path`` is a directory, and if so give its owner full permissions."""
    is_directory = not os.path.islink(path) and os.path.isdir(path)
    if is_directory:
        os.chmod(path, 0o700)
    return is_directory
