"""The parent's side of one worker process: startup, communication and shutdown."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import tempfile
import uuid
from dataclasses import asdict
from pathlib import Path
from typing import Any

from jacrl.sandbox import protocol
from jacrl.sandbox.policy import Policy, SandboxFault
from jacrl.sandbox.workdir import clear_directory

# A fresh interpreter, not a fork: it inherits no answers, and needs no `__main__` guard in the user's script.
_BOOTSTRAP = (
    "import sys; sys.path.insert(0, sys.argv[1]); import jacrl.sandbox.worker_main as w; w.main(int(sys.argv[2]))"
)
_PACKAGE_PARENT = str(Path(__file__).resolve().parents[2])
WORKER_TIMEOUT_SECONDS = 600


class Worker:
    """A process that starts on first use and restarts after it exits. Only ``abort`` is thread-safe."""

    def __init__(self, role: str, module: str, policy: Policy, workdir: str) -> None:
        self._setup_message = (role, module, asdict(policy))
        self._environment = {
            "PATH": "/usr/bin:/bin",
            "HOME": workdir,
            "TMPDIR": workdir,
            "LC_ALL": "C.UTF-8",
            "TZ": "UTC",
            "NO_COLOR": "1",
            "OMP_NUM_THREADS": "1",
            "MALLOC_ARENA_MAX": "1",
            "PYTHONUSERBASE": os.environ.get("PYTHONUSERBASE", os.path.expanduser("~/.local")),
            **{name: os.environ[name] for name in ("LD_LIBRARY_PATH",) if name in os.environ},
            **policy.environment,
        }
        self._workdir = workdir
        self._process: subprocess.Popen[bytes] | None = None
        self._is_ready = self._is_aborted = False

    def start(self) -> None:
        """Start the process unless it is running. Do not wait until it is ready."""
        if self._is_aborted:
            raise SandboxFault("the worker was stopped")
        if self._process and self._process.poll() is None:
            return
        self.stop()
        for directory in (os.path.dirname(self._workdir), self._workdir):
            Path(directory).mkdir(mode=0o700, exist_ok=True)
        self._channel, worker_socket = socket.socketpair()
        self._channel.settimeout(WORKER_TIMEOUT_SECONDS)
        self._stderr_file = tempfile.TemporaryFile()  # noqa: SIM115 - lives as long as the process
        with worker_socket:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _BOOTSTRAP, _PACKAGE_PARENT, str(worker_socket.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,  # a pipe, as in its forks: Python detects the stream type at startup
                stderr=self._stderr_file,
                cwd=self._workdir,
                env=self._environment,
                pass_fds=[worker_socket.fileno()],
                process_group=0,  # Ctrl-C must reach only the parent
            )
        protocol.send_message(self._channel, self._setup_message)

    def get_channel(self) -> socket.socket:
        """Start the worker if needed, wait until it is ready, and return its socket."""
        self.start()
        if not self._is_ready:
            self._is_ready = self.receive_message() == "ready"
        return self._channel

    def receive_message(self) -> Any:
        return protocol.receive_message(self._channel)

    def stop_after_failure(self, cause: BaseException) -> SandboxFault:
        """Stop the worker, and return a ``SandboxFault`` with ``cause`` and the end of the worker's stderr."""
        stderr_tail = ""
        if self._process:
            self._stderr_file.seek(0)
            stderr_tail = self._stderr_file.read().decode(errors="replace")[-1500:]
        self.stop()
        return SandboxFault(f"a worker failed: {cause}\n{stderr_tail}".strip())

    def abort(self) -> None:
        """Kill the worker and its program, and make every later ``start`` raise ``SandboxFault``."""
        self._is_aborted = True
        self._kill_process_group()

    def stop(self) -> None:
        self._kill_process_group()
        if process := self._process:
            self._process, self._is_ready = None, False
            process.communicate()
            self._channel.close()
            self._stderr_file.close()

    def _kill_process_group(self) -> None:
        if (process := self._process) and process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def build_workdir_path() -> str:
    """Return the path of a work directory inside a private temporary directory. ``Worker.start`` creates both."""
    return os.path.join(os.path.realpath(tempfile.gettempdir()), f"jacrl-{uuid.uuid4().hex}", "work")


def remove_workdir(workdir: str) -> None:
    with contextlib.suppress(FileNotFoundError):
        clear_directory(os.path.dirname(workdir))
        os.rmdir(os.path.dirname(workdir))
