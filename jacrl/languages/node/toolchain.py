"""Locate the installed Node."""

import shutil
import subprocess
from dataclasses import dataclass

from jacrl.errors import JacrlError

MIN_MAJOR_VERSION = 26


@dataclass(frozen=True)
class Installation:
    """A Node executable and its version, such as ``26.15.1``."""

    executable: str
    version: str

    @property
    def major(self) -> int:
        return int(self.version.split(".")[0])

    @property
    def minor(self) -> int:
        return int(self.version.split(".")[1])


def find_node() -> Installation:
    """Return the ``node`` on the PATH, resolving a version manager's shim to the real executable."""
    hint = f"install Node.js {MIN_MAJOR_VERSION} or newer to use the Node track (the Jac tracks work without it)"
    command = shutil.which("node")
    if command is None:
        raise JacrlError(f"node is not on the PATH; {hint}")
    process = subprocess.run(
        [command, "-p", r"process.versions.node + '\n' + process.execPath"], capture_output=True, text=True
    )
    version, _, executable = process.stdout.strip().partition("\n")
    if process.returncode or not executable:
        raise JacrlError(f"{command} failed to run ({process.stderr.strip()[:200]}); {hint}")
    node = Installation(executable, version)
    if node.major < MIN_MAJOR_VERSION:
        raise JacrlError(f"{command} is Node {version}; {hint}")
    return node
