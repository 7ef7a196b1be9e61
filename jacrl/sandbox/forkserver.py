"""Run untrusted programs, each in a confined fork of an initialized worker, and enforce their limits from outside."""

import contextlib
import marshal
import os
import select
import signal
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jacrl.sandbox import protocol, workdir
from jacrl.sandbox.libc import create_memory_file
from jacrl.sandbox.policy import Outcome, Policy, SandboxFault
from jacrl.sandbox.worker import WORKER_TIMEOUT_SECONDS, Worker, build_workdir_path, remove_workdir

_POLL_TIMEOUT_MS = 1000 * WORKER_TIMEOUT_SECONDS


class ForkServer(Worker):
    """Runs one program at a time in an empty directory.

    Each fork calls ``run(job)`` of ``module``, whose ``warm_up`` (if any) has run once before. The default module
    executes ``job["argv"]``.
    """

    def __init__(self, policy: Policy, module: str = "jacrl.sandbox.execute") -> None:
        self.workdir = build_workdir_path()
        self._limits = policy.limits
        super().__init__("fork", module, policy, self.workdir)

    def run(self, files: Mapping[str, str], **job: Any) -> Outcome:
        """Write ``files`` into the work directory and run ``job``. Raise ``SandboxFault`` if the sandbox fails."""
        for name in files:
            if os.path.isabs(name) or ".." in name.split("/"):
                raise SandboxFault(f"{name!r} is not a path inside the program's directory")
        job["files"] = {name: text.encode(errors="replace") for name, text in files.items()}
        try:
            outcome = self._run_job(job)
            workdir.clear_directory(self.workdir)
        except (OSError, EOFError) as error:
            raise self.stop_after_failure(error) from error
        return outcome

    def close(self) -> None:
        self.stop()
        remove_workdir(self.workdir)

    def _run_job(self, job: dict[str, Any]) -> Outcome:
        channel = self.get_channel()
        with contextlib.ExitStack() as read_ends:
            with contextlib.ExitStack() as worker_ends:
                job_file = worker_ends.enter_context(create_memory_file())
                job_file.write(marshal.dumps(job))
                streams, descriptors = {}, [job_file.fileno()]
                for _ in ("stdout", "stderr", "confined"):
                    reader, writer = os.pipe()
                    read_ends.callback(os.close, reader)
                    worker_ends.callback(os.close, writer)
                    streams[reader] = bytearray()
                    descriptors.append(writer)
                protocol.send_descriptors(channel, descriptors)
            (exit_code, cpu_seconds, peak_kib), exceeded = self._collect_output(streams)
        stdout, stderr, confinement_ack = streams.values()
        if not confinement_ack:
            raise OSError(f"the program could not be confined: {stderr.decode(errors='replace')[-500:]}")
        exceeded = exceeded or self._find_exceeded_limit(
            cpu_seconds=cpu_seconds, memory_bytes=peak_kib * 1024, **self._measure_disk_usage()
        )
        if exit_code == -signal.SIGKILL and not exceeded:
            raise OSError(f"the program was killed from outside, after {cpu_seconds:.1f} s of CPU time")
        max_bytes = self._limits.output_bytes
        stderr_text = stderr[:max_bytes].decode(errors="replace").replace(self.workdir + "/", "")
        return Outcome(exit_code, stdout[:max_bytes].decode(errors="surrogateescape"), stderr_text, exceeded)

    def _collect_output(self, streams: dict[int, bytearray]) -> tuple[tuple[int, float, int], str]:
        """Read the program's output into ``streams`` until it exits, and have it killed if it exceeds a limit.

        Return ``((exit code, CPU seconds, peak KiB), name of the exceeded limit or "")``.
        """
        poller = select.poll()
        for descriptor in (*streams, self._channel.fileno()):
            poller.register(descriptor, select.POLLIN)
        exit_report, exceeded, is_kill_sent = None, "", False
        wall_seconds, last_tick = 0.0, time.monotonic()
        while ready := poller.poll(0 if exit_report else _POLL_TIMEOUT_MS):
            for descriptor, _ in ready:
                if descriptor in streams:
                    chunk = os.read(descriptor, 1 << 16)
                    streams[descriptor] += chunk
                    exceeded_output_limit = self._find_exceeded_limit(output_bytes=len(streams[descriptor]))
                    exceeded = exceeded or exceeded_output_limit
                    if exceeded_output_limit or not chunk:
                        poller.unregister(descriptor)
                elif isinstance(message := self.receive_message(), int):
                    # A gap above 1 s means that this process was suspended; the excess is not counted.
                    wall_seconds += min(time.monotonic() - last_tick, 1.0)
                    last_tick = time.monotonic()
                    exceeded = exceeded or self._find_exceeded_limit(
                        **_measure_process_usage(message, wall_seconds), **self._measure_disk_usage()
                    )
                else:
                    exit_report = message
                    poller.unregister(descriptor)
            if exceeded and not is_kill_sent and not exit_report:
                is_kill_sent = bool(self._channel.send(b"K"))
        if not exit_report:
            raise TimeoutError(f"sandbox worker sent no message within {WORKER_TIMEOUT_SECONDS} s")
        return exit_report, exceeded

    def _measure_disk_usage(self) -> dict[str, float]:
        file_count, total_bytes = workdir.measure_usage(self.workdir, self._limits.files)
        return {"files": file_count, "disk_bytes": total_bytes}

    def _find_exceeded_limit(self, **usage: float) -> str:
        """Return the name of the first ``Limits`` field that ``usage`` exceeds, or ``""``."""
        if "written_bytes" in usage:  # counts files that were unlinked while open
            usage["disk_bytes"] = max(usage["disk_bytes"], usage.pop("written_bytes") - 2 * self._limits.output_bytes)
        return next((name for name, amount in usage.items() if amount > getattr(self._limits, name)), "")


def _measure_process_usage(pid: int, wall_seconds: float) -> dict[str, float]:
    """Return the resource usage of process ``pid``, omitting values that ``/proc`` does not provide."""
    usage = {"wall_seconds": wall_seconds}
    with contextlib.suppress(OSError):
        stat = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
        usage["cpu_seconds"] = (int(stat[11]) + int(stat[12])) / os.sysconf("SC_CLK_TCK")
        usage["threads"] = int(stat[17])
        usage["memory_bytes"] = int(stat[21]) * os.sysconf("SC_PAGE_SIZE")
    with contextlib.suppress(OSError):
        usage["wall_seconds"] -= int(Path(f"/proc/{pid}/schedstat").read_bytes().split()[1]) / 1e9
    with contextlib.suppress(OSError):
        usage["written_bytes"] = int(Path(f"/proc/{pid}/io").read_bytes().split()[3])
    return usage
