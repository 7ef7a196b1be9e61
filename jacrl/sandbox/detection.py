"""Detect which file isolation this machine supports."""

import functools
import sys
from pathlib import Path

from jacrl.errors import JacrlError
from jacrl.sandbox import landlock
from jacrl.sandbox.policy import Isolation, Policy, SandboxFault

ISOLATIONS: tuple[Isolation, ...] = ("landlock", "namespaces")


def get_python_paths() -> tuple[str, ...]:
    """Return the paths of the interpreter, standard library and installed packages, except editable installs."""
    import site
    import sysconfig

    libraries = [sysconfig.get_path("stdlib"), f"{sys.base_prefix}/lib", *site.getsitepackages()]
    if site.ENABLE_USER_SITE:
        libraries.append(site.getusersitepackages())
    return (*libraries, sys.executable, f"{sys.prefix}/pyvenv.cfg")


def get_answer_paths() -> tuple[str, ...]:
    """Return the paths of the shipped answers, which must be hidden when jacrl is installed in site-packages."""
    return (str(Path(__file__).resolve().parents[1] / "data"),)


@functools.cache
def get_unavailable_reason(isolation: Isolation) -> str:
    """Run a test program under ``isolation`` and return why it failed, or ``""`` if it succeeded."""
    from jacrl.sandbox.forkserver import ForkServer

    if isolation == "landlock" and not landlock.get_abi_version():
        return "this kernel has no Landlock"
    server = ForkServer(Policy(isolation, readable=("/bin/true",)))
    try:
        outcome = server.run({}, argv=["/bin/true"])
    except SandboxFault as error:
        return str(error).splitlines()[-1]
    finally:
        server.close()
    return "" if outcome.ok else f"/bin/true exited with status {outcome.exit_code}"


def choose_isolation(unconfined: bool = False) -> Isolation:
    """Return the first available isolation, or ``"none"`` if ``unconfined``. Raise if none is available."""
    if sys.platform != "linux":
        raise JacrlError(f"the grader needs Linux, and this is {sys.platform}; use a Linux machine or container")
    if unconfined:
        return "none"
    # Landlock ABI 1 forbids moving a file to another directory, even inside the work directory.
    for isolation in reversed(ISOLATIONS) if landlock.get_abi_version() == 1 else ISOLATIONS:
        if not get_unavailable_reason(isolation):
            return isolation
    reasons = "; ".join(f"{isolation}: {get_unavailable_reason(isolation)}" for isolation in ISOLATIONS)
    raise JacrlError(
        f"model-written code cannot be confined here ({reasons}). Enable Landlock or user namespaces and install "
        "libseccomp2. On a disposable machine, pass --unconfined to a command, --grader.unconfined to a recipe, or "
        "unconfined=True to score, make_reward or Grader"
    )
