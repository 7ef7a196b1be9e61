"""File isolation with Landlock.

The ruleset is built once per worker and entered by each fork with a single call; the `landlock` package can only
build and enter in one step, which would traverse site-packages for every grade.
"""

import os
import struct
from collections.abc import Iterable, Iterator

from jacrl.sandbox.libc import call_libc

_SYS_CREATE_RULESET, _SYS_ADD_RULE, _SYS_RESTRICT_SELF = 444, 445, 446
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR, _TRUNCATE = 1, 2, 4, 8, 1 << 14
_MAKE_DEVICE = 1 << 6 | 1 << 11
_FILE_RIGHTS = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE


def get_abi_version() -> int:
    """Return the kernel's Landlock ABI version, or 0 without Landlock."""
    try:
        return call_libc("syscall", _SYS_CREATE_RULESET, None, 0, 1)
    except OSError:
        return 0


class Landlock:
    def __init__(
        self, readable: Iterable[str], hidden: Iterable[str], writable: Iterable[str], abi_version: int
    ) -> None:
        self.restricts_truncate = abi_version >= 3
        handled_rights = (1 << {1: 13, 2: 14}.get(abi_version, 15)) - 1
        self._ruleset = call_libc("syscall", _SYS_CREATE_RULESET, struct.pack("Q", handled_rights), 8, 0)
        rules = [rule for path in readable for rule in _build_read_rules(os.path.realpath(path), tuple(hidden))]
        for path, rights in [*rules, *((path, handled_rights & ~_MAKE_DEVICE) for path in writable)]:
            descriptor = os.open(path, os.O_PATH)
            allowed_rights = rights if os.path.isdir(path) else rights & _FILE_RIGHTS
            call_libc("syscall", _SYS_ADD_RULE, self._ruleset, 1, struct.pack("=Qi", allowed_rights, descriptor), 0)
            os.close(descriptor)

    def enter(self) -> None:
        call_libc("syscall", _SYS_RESTRICT_SELF, self._ruleset, 0)


def _build_read_rules(path: str, hidden: tuple[str, ...]) -> Iterator[tuple[str, int]]:
    """Yield (path, rights). Landlock has no deny rules, so a parent of a ``hidden`` path gets one rule per entry."""
    if path in hidden:
        return
    if not any(hidden_path.startswith(path + "/") for hidden_path in hidden):
        yield path, _EXECUTE | _READ_FILE | _READ_DIR
        return
    yield path, _READ_DIR
    with os.scandir(path) as entries:
        for entry in entries:
            if not entry.is_symlink():
                yield from _build_read_rules(entry.path, hidden)
