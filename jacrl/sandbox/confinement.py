"""Apply all confinement layers: resource limits, file isolation, dropped privileges and the seccomp filter."""

import ctypes
import math
import os
import resource
import struct

from jacrl.sandbox.landlock import Landlock
from jacrl.sandbox.libc import call_libc
from jacrl.sandbox.namespaces import Namespaces
from jacrl.sandbox.policy import MIB, Policy
from jacrl.sandbox.seccomp import build_filter, load_filter

MAX_OPEN_FILES = 256
_SYSTEM_PATHS = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/share/zoneinfo", "/etc/ld.so.cache", "/etc/localtime"),
    *("/dev/zero", "/dev/random", "/dev/urandom", "/sys/devices/system/cpu"),
)
_PR_SET_PDEATHSIG, _PR_SET_NO_NEW_PRIVS = 1, 38
_CAP_DAC_READ_SEARCH = 1 << 2  # lets root read a Python environment that another user owns


class Confinement:
    """Built once per worker, whose current directory must be the work directory. Each process calls ``enter``."""

    def __init__(self, policy: Policy) -> None:
        self._limits = policy.limits
        self._file_isolation = None if policy.isolation == "none" else _build_file_isolation(policy)
        self._filter = build_filter(self._file_isolation.restricts_truncate) if self._file_isolation else b""
        self._capability_header = ctypes.create_string_buffer(struct.pack("Ii", 0x20080522, 0))
        current_capabilities = ctypes.create_string_buffer(24)
        call_libc("capget", self._capability_header, current_capabilities)
        retained = struct.unpack_from("I", current_capabilities)[0] & _CAP_DAC_READ_SEARCH
        self._capabilities = struct.pack("6I", retained, retained, 0, 0, 0, 0)

    def enter(self, long_lived: bool = False) -> None:
        """Confine this process irreversibly. With ``long_lived``, the caller must limit the CPU time of each job."""
        limits = self._limits
        # The parent enforces memory_bytes on resident memory. This fallback limit also counts reserved memory.
        _set_resource_limit(resource.RLIMIT_DATA, limits.memory_bytes + 1024 * MIB)
        _set_resource_limit(resource.RLIMIT_FSIZE, limits.disk_bytes + 1)
        _set_resource_limit(resource.RLIMIT_NOFILE, MAX_OPEN_FILES)
        _set_resource_limit(resource.RLIMIT_CORE, 0)
        if not long_lived:
            # A loose fallback limit: the kernel counts it in ticks, which overestimate CPU time on a busy core.
            _set_resource_limit(resource.RLIMIT_CPU, 10 * math.ceil(limits.cpu_seconds) + 10)
        call_libc("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        if self._file_isolation:
            self._file_isolation.enter()
        call_libc("capset", self._capability_header, self._capabilities)
        if not long_lived:
            call_libc("prctl", _PR_SET_PDEATHSIG, 9, 0, 0, 0)
        if self._filter:
            load_filter(self._filter)


def _build_file_isolation(policy: Policy) -> Landlock | Namespaces:
    readable = [path for path in (*_SYSTEM_PATHS, *policy.readable) if os.path.exists(path)]
    hidden = [os.path.realpath(path) for path in policy.hidden]
    writable = [os.getcwd(), os.devnull]
    if policy.isolation == "landlock":
        return Landlock(readable, hidden, writable, policy.landlock_abi)
    return Namespaces(readable, hidden, writable, root=os.path.abspath("../root"))


def _set_resource_limit(resource_id: int, value: int) -> None:
    hard_limit = resource.getrlimit(resource_id)[1]
    value = value if hard_limit == resource.RLIM_INFINITY else min(value, hard_limit)
    resource.setrlimit(resource_id, (value, value))
