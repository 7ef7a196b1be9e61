"""The entry point of a worker process, which runs the fork loop or the service loop."""

import contextlib
import gc
import importlib
import marshal
import os
import select
import shutil
import signal
import socket
import sys
from types import ModuleType
from typing import Any

from jacrl.sandbox import protocol
from jacrl.sandbox.confinement import MAX_OPEN_FILES, Confinement
from jacrl.sandbox.policy import Limits, Policy
from jacrl.sandbox.threads import require_spare_threads
from jacrl.sandbox.workdir import clear_directory

_POLL_INTERVAL_SECONDS = 0.05


class _CpuTimeout(BaseException):
    """Not an ``Exception``, which the interrupted code might catch."""


def main(descriptor: int) -> None:
    channel = socket.socket(fileno=descriptor)
    role, module_name, settings = protocol.receive_message(channel)
    policy = Policy(**{**settings, "limits": Limits(**settings["limits"])})
    module = importlib.import_module(module_name)
    del sys.path[0]  # the directory that contains the jacrl package
    if hasattr(module, "warm_up"):
        module.warm_up()
    confinement = Confinement(policy)
    if role == "fork":  # a service must not clear it: the fork server that shares it may still be in warm_up
        clear_directory(".")
    gc.collect()
    gc.freeze()
    if role == "service":
        confinement.enter(long_lived=True)
        _serve_calls(channel, module, policy.limits)
    else:
        _serve_forks(channel, module, confinement)


def _serve_calls(channel: socket.socket, module: ModuleType, limits: Limits) -> None:
    def raise_timeout(*_: object) -> None:
        raise _CpuTimeout

    signal.signal(signal.SIGPROF, raise_timeout)
    with contextlib.suppress(EOFError, ConnectionError):
        protocol.send_message(channel, "ready")
        while True:
            name, arguments = protocol.receive_message(channel)
            try:
                signal.setitimer(signal.ITIMER_PROF, max(limits.cpu_seconds, Limits.cpu_seconds))
                reply = ("", getattr(module, name)(*arguments))
                signal.setitimer(signal.ITIMER_PROF, 0)
            except _CpuTimeout:
                reply = ("cpu_seconds", None)
            except MemoryError:
                reply = ("memory_bytes", None)
            except RecursionError:
                reply = ("nesting", None)
            protocol.send_message(channel, reply)
    os._exit(0)


def _serve_forks(channel: socket.socket, module: ModuleType, confinement: Confinement) -> None:
    """Fork once per job. This process never reads a job or its output, so no fork inherits another fork's data."""
    parent_pid, temporary_directory = os.getppid(), os.path.dirname(os.getcwd())
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])
    with contextlib.suppress(ConnectionError):  # if the parent has already exited, continue to the cleanup
        protocol.send_message(channel, "ready")
    poller = select.poll()
    poller.register(channel, select.POLLIN)
    while os.getppid() == parent_pid:
        if not poller.poll(1000):
            continue
        try:
            message, descriptors, _, _ = socket.recv_fds(channel, 1, 4)
        except ConnectionError:
            break
        if not message:
            break
        if not descriptors:
            continue  # a request to kill a program that has already exited
        if (child_pid := os.fork()) == 0:
            sys.exit(module.run(_prepare_job(channel, descriptors, confinement)))
        for descriptor in descriptors:
            os.close(descriptor)
        with contextlib.suppress(ConnectionError):
            _monitor_child(child_pid, channel, poller, parent_pid)
    clear_directory(temporary_directory)
    shutil.rmtree(temporary_directory, ignore_errors=True)
    os._exit(0)


def _monitor_child(child_pid: int, channel: socket.socket, poller: "select.poll", parent_pid: int) -> None:
    """Send ``child_pid`` at each poll so that the parent checks its limits, then its exit code and resource usage."""
    while True:
        signal.sigtimedwait([signal.SIGCHLD], _POLL_INTERVAL_SECONDS)
        exited_pid, status, usage = os.wait4(child_pid, os.WNOHANG)
        if exited_pid:
            protocol.send_message(
                channel, (os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
            )
            return
        if poller.poll(0) or os.getppid() != parent_pid:
            os.kill(child_pid, signal.SIGKILL)
        else:
            protocol.send_message(channel, child_pid)


def _prepare_job(channel: socket.socket, descriptors: list[int], confinement: Confinement) -> Any:
    """In the fork: read the job, enter ``confinement``, write the job's files and close all descriptors above 2."""
    job_file, stdout, stderr, confinement_ack = descriptors
    os.dup2(stdout, 1)
    os.dup2(stderr, 2)
    channel.close()
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    job = marshal.loads(os.pread(job_file, os.fstat(job_file).st_size, 0))
    confinement.enter()
    if thread_count := job.pop("spare_threads", 0):
        require_spare_threads(thread_count)
    for name, content in job.pop("files").items():
        if "/" in name:
            os.makedirs(os.path.dirname(name), exist_ok=True)
        with open(name, "wb") as file:
            file.write(content)
    os.write(confinement_ack, b"1")
    os.closerange(3, MAX_OPEN_FILES)  # about ten are open; conda's Python makes one system call per number
    return job
