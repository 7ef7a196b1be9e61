"""The limits, access policy and outcome of a confined process."""

from dataclasses import dataclass, field
from typing import Literal

from jacrl.errors import JacrlError
from jacrl.sandbox import landlock

Isolation = Literal["landlock", "namespaces", "none"]
MIB = 1 << 20


class SandboxFault(Exception):
    """The sandbox itself failed, independently of the program, so the caller should retry."""


@dataclass(frozen=True)
class Limits:
    """The resource limits of one program."""

    cpu_seconds: float = 5.0
    wall_seconds: float = 30.0
    """The timeout for a program that sleeps or blocks. Time in the scheduler's run queue is not counted."""
    memory_bytes: int = 1024 * MIB
    output_bytes: int = 1 * MIB
    """For each of stdout and stderr."""
    disk_bytes: int = 64 * MIB
    files: int = 2000
    threads: int = 128
    completion_chars: int = 200_000

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not value > 0:
                raise JacrlError(f"the limit {name} is {value}; it must be above 0")


@dataclass(frozen=True)
class Policy:
    """One worker's confinement. Its programs can also read the system libraries and write the work directory."""

    isolation: Isolation
    limits: Limits = Limits()
    readable: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    """Paths below ``readable`` that stay unreadable."""
    environment: dict[str, str] = field(default_factory=dict)
    landlock_abi: int = field(default_factory=lambda: landlock.get_abi_version())


@dataclass(frozen=True)
class Outcome:
    """The exit status and output of a program, as observed from outside its process."""

    exit_code: int
    """The negated signal number if a signal terminated the program."""
    stdout: str = ""
    """Bytes that are not UTF-8 become lone surrogates, so equal text means equal bytes."""
    stderr: str = ""
    exceeded: str = ""
    """The name of the ``Limits`` field that the program exceeded, or ``""``."""

    @property
    def ok(self) -> bool:
        return self.exit_code == 0 and not self.exceeded

    @property
    def timed_out(self) -> bool:
        return self.exceeded.endswith("_seconds")
