"""File locks. The kernel releases them when their process ends, so a kill leaves no stale lock."""

import fcntl
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

_ACQUIRE_TIMEOUT_SECONDS = 0.2  # longer than `is_held` holds its shared lock


def create_lock(path: Path) -> BaseFileLock:
    """Return the exclusive lock at ``path``. Entering it blocks until it is free."""
    return FileLock(path)


def try_acquire(path: Path) -> BaseFileLock | None:
    """Return the acquired lock, or ``None`` if another process holds it."""
    lock = create_lock(path)
    try:
        lock.acquire(timeout=_ACQUIRE_TIMEOUT_SECONDS)
    except Timeout:
        return None
    return lock


def is_held(path: Path) -> bool:
    """Return whether any process holds the lock. No file is created, so this works on a read-only directory."""
    try:
        with path.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except FileNotFoundError:
        return False
    except BlockingIOError:
        return True
    return False
