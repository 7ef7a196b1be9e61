"""A thread pool in which each thread owns its language workers."""

import atexit
import os
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from jacrl.languages import Language, Settings, open_language
from jacrl.launch import get_local_world_size
from jacrl.sandbox.policy import SandboxFault

MAX_ATTEMPTS = 3
_MAX_WORKERS = 32
type _Job = tuple[Future[Any], str, Callable[[Language], Any]]


def get_default_worker_count() -> int:
    """Return the available cores divided by the number of ranks on this machine, at most ``_MAX_WORKERS``."""
    core_count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 1
    if core_count == os.cpu_count() or not os.environ.get("SLURM_PROCID"):  # otherwise Slurm has assigned the cores
        core_count //= get_local_world_size()
    return max(1, min(core_count, _MAX_WORKERS))


class Pool:
    """Runs jobs on up to ``size`` threads, which start on demand. ``close`` terminates every worker process."""

    def __init__(self, size: int, settings: Settings) -> None:
        self._size, self._settings = size, settings
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._threads: list[threading.Thread] = []
        self._languages: list[Language] = []
        self._lock = threading.RLock()  # the garbage collector may call close() in a thread that holds it
        self._pending_job_count = 0
        self._is_closed = False
        self.pid = os.getpid()
        atexit.register(self.close)

    def submit[T](self, track: str, job: Callable[[Language], T]) -> Future[T]:
        """Call ``job`` with a worker for ``track``. Retry after a ``SandboxFault``, up to ``MAX_ATTEMPTS`` calls."""
        future: Future[T] = Future()
        with self._lock:
            if self._is_closed:
                raise RuntimeError("the grader was closed while in use")
            self._pending_job_count += 1
            self._jobs.put((future, track, job))
            if len(self._threads) < min(self._size, self._pending_job_count):
                thread = threading.Thread(target=self._process_queue, name="jacrl-grader", daemon=True)
                try:
                    thread.start()
                    self._threads.append(thread)
                except RuntimeError as error:  # the process limit is reached; an existing thread runs the job
                    if not self._threads:
                        self._jobs.get()
                        self._pending_job_count -= 1
                        future.set_exception(SandboxFault(f"{error}; raise the process limit (ulimit -u)"))
        return future

    def close(self) -> None:
        if self.pid != os.getpid():  # a forked child must not stop its parent's workers
            return
        atexit.unregister(self.close)
        with self._lock:
            self._is_closed = True
            for language in self._languages:
                language.abort()
        for _ in self._threads:
            self._jobs.put(None)
        for thread in self._threads:
            if thread is not threading.current_thread():
                thread.join()

    def _process_queue(self) -> None:
        languages: dict[str, Language] = {}
        try:
            while item := self._jobs.get():
                self._run_job(languages, *item)
                del item  # otherwise an idle thread prevents garbage collection of its grader
        finally:
            for language in languages.values():
                language.close()

    def _run_job(
        self, languages: dict[str, Language], future: Future[Any], track: str, job: Callable[..., Any]
    ) -> None:
        if self._is_closed:
            future.cancel()
        result: Any = None
        error: Exception | None = None
        should_run = future.set_running_or_notify_cancel()
        for _ in range(MAX_ATTEMPTS if should_run else 0):
            try:
                if track not in languages:
                    languages[track] = open_language(track, self._settings)
                    with self._lock:
                        self._languages.append(languages[track])
                result, error = job(languages[track]), None
            except Exception as job_error:
                error = job_error
            if self._is_closed or not isinstance(error, SandboxFault):
                break
        with self._lock:
            self._pending_job_count -= 1
        if error:
            future.set_exception(error)
        elif should_run:
            future.set_result(result)
