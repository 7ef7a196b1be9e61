"""File isolation with user and mount namespaces, for kernels without Landlock."""

import os
from collections.abc import Iterable
from pathlib import Path

from jacrl.sandbox.libc import call_libc

_READ_ONLY, _REMOUNT, _BIND, _RECURSIVE, _PRIVATE = 1, 32, 1 << 12, 1 << 14, 1 << 18
_NEW_MOUNTS, _NEW_USER = 1 << 17, 1 << 28
_LOCKED_FLAGS = os.ST_NOSUID | os.ST_NODEV | os.ST_NOEXEC  # a remount must repeat these


class Namespaces:
    """A new root directory that contains only the allowed paths."""

    restricts_truncate = True

    def __init__(self, readable: Iterable[str], hidden: Iterable[str], writable: Iterable[str], root: str) -> None:
        paths = {variant for path in readable for variant in (path, os.path.realpath(path))}
        self._readable = sorted(path for path in paths if not any(path.startswith(other + "/") for other in paths))
        self._masked = [
            path + hidden_path.removeprefix(real_path)
            for path, real_path in zip(self._readable, map(os.path.realpath, self._readable), strict=True)
            for hidden_path in hidden
            if os.path.isdir(hidden_path) and (hidden_path + "/").startswith(real_path + "/")
        ]
        self._writable = tuple(writable)
        self._root = root
        os.makedirs(root, exist_ok=True)

    def enter(self) -> None:
        uid, gid, directory = os.getuid(), os.getgid(), os.getcwd()
        call_libc("unshare", _NEW_USER | _NEW_MOUNTS)
        for name, text in (("setgroups", "deny"), ("uid_map", f"{uid} {uid} 1"), ("gid_map", f"{gid} {gid} 1")):
            Path("/proc/self", name).write_text(text)
        _mount_filesystem(None, "/", _RECURSIVE | _PRIVATE)
        _mount_filesystem("tmpfs", self._root, 0, b"tmpfs")
        for path in (*self._readable, *self._writable):
            target = Path(self._root + path)
            (target if os.path.isdir(path) else target.parent).mkdir(parents=True, exist_ok=True)
            if not target.exists():
                target.touch()
            _mount_filesystem(path, str(target), _BIND | _RECURSIVE)
        for path in self._masked:
            _mount_filesystem("tmpfs", self._root + path, _READ_ONLY, b"tmpfs")
        self._remount_read_only()
        os.chroot(self._root)  # irreversible: the seccomp filter then denies chroot and mount
        os.chdir(directory)

    def _remount_read_only(self) -> None:
        """Remount all but the writable mounts below the new root read-only, including submounts of bind mounts."""
        mounts = Path("/proc/self/mountinfo").read_bytes().splitlines()
        for escaped_point in {line.split()[4] for line in mounts}:
            mount_point = os.fsdecode(escaped_point.decode("unicode_escape").encode("latin-1"))
            is_below_root = (mount_point + "/").startswith(self._root + "/")
            if (
                is_below_root
                and mount_point.removeprefix(self._root) not in self._writable
                and os.path.exists(mount_point)
            ):
                _mount_filesystem(
                    None, mount_point, _REMOUNT | _BIND | _READ_ONLY | os.statvfs(mount_point).f_flag & _LOCKED_FLAGS
                )


def _mount_filesystem(source: str | None, target: str, flags: int, filesystem_type: bytes | None = None) -> None:
    call_libc("mount", os.fsencode(source) if source else None, os.fsencode(target), filesystem_type, flags, None)
