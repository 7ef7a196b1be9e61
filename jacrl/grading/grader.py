"""The grader: extract a completion's body, run it in the sandbox, and score it."""

import os
import threading
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any, Self

from jacrl.errors import JacrlError
from jacrl.grading.cache import ResultCache
from jacrl.grading.formula import Formula, FormulaOption
from jacrl.grading.grade import Grade
from jacrl.grading.pool import Pool, get_default_worker_count
from jacrl.io.console import track_progress
from jacrl.languages.base import Extraction, Language, Run, Settings
from jacrl.sandbox.detection import choose_isolation
from jacrl.sandbox.policy import MIB, Limits, Outcome, SandboxFault
from jacrl.sandbox.service import LimitExceeded
from jacrl.tasks import Task
from jacrl.tasks.prompt import Completion, get_completion_text

_MAX_PENDING = 1024


class Grader:
    """Grades completions on a pool of sandboxed workers, which start on first use. Safe to share between threads.

    A completion is text or chat messages. ``formula``, ``similarity`` and ``weights`` are those of `make_reward`.
    ``jac`` names an executable to run in place of the built-in fast path. ``unconfined`` runs programs with the
    resource limits alone.
    """

    def __init__(
        self,
        workers: int | None = None,
        formula: FormulaOption = "dense_v2",
        similarity: str = "rapidfuzz",
        jac: str | os.PathLike[str] | None = None,
        unconfined: bool = False,
        limits: Limits | None = None,
        hash_seed: int = 0,
        weights: Mapping[str, float] | None = None,
    ) -> None:
        if workers is not None and workers < 1:
            raise JacrlError(f"workers is {workers}; it must be 1 or more")
        self.workers = workers or get_default_worker_count()
        self.limits = limits or Limits()
        self.reward_formula = Formula(formula, similarity, weights)
        self.formula, self.similarity = self.reward_formula.label, similarity
        self.jac, self._unconfined, self._hash_seed = os.fspath(jac) if jac else None, unconfined, hash_seed
        self._reset_process_state()
        _graders.add(self)

    def _reset_process_state(self) -> None:
        """A fork inherits no thread, so it would wait for ever on its parent's locks and unfinished grades."""
        self._pool: Pool | None = None
        self._lock = threading.Lock()
        self._grades: ResultCache[Grade] = ResultCache(
            16 * MIB, lambda g: 2000 + len(g.body) + len(g.stdout) + len(g.stderr)
        )
        self._rechecked: ResultCache[bool] = ResultCache(100_000, lambda _: 1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop the workers. Using the grader again starts new ones."""
        with self._lock:
            pool, self._pool = self._pool, None
        if pool:
            pool.close()

    def variant(self, limits: Limits | None = None, hash_seed: int = 0) -> "Grader":
        """Return a grader like this one, with other limits, or whose programs order their sets differently."""
        grader = Grader(
            self.workers, jac=self.jac, unconfined=self._unconfined, limits=limits or self.limits, hash_seed=hash_seed
        )
        grader.reward_formula, grader.formula, grader.similarity = self.reward_formula, self.formula, self.similarity
        return grader

    @property
    def cache_hits(self) -> int:
        """The number of grades that came from an identical, earlier body."""
        return self._grades.hits

    def toolchain(self, track: str) -> str:
        """Return the name and version of the toolchain that runs the tasks of ``track``."""
        return self.finish(track, lambda language: language.get_version())

    def grade(self, task: Task, completion: Completion) -> Grade:
        return self.grade_many([(task, completion)])[0]

    def grade_many(self, pairs: Iterable[tuple[Task, Completion]]) -> list[Grade]:
        """Return one grade for each (task, completion), in order."""
        return list(self.stream(pairs))

    def stream(self, pairs: Iterable[tuple[Task, Completion]]) -> Iterator[Grade]:
        """Like ``grade_many``, for any number of pairs in bounded memory."""
        return iterate_results(self.submit(task, completion) for task, completion in pairs)

    def submit(self, task: Task, completion: Completion) -> Future[Grade]:
        """Start grading, without waiting."""
        if not isinstance(task, Task):
            raise JacrlError(f"expected a Task, not {type(task).__name__}; look one up with load_tasks()[task_id]")
        text = get_completion_text(completion)
        grade_future: Future[Grade] = Future()
        job_future = self.call(task.track, lambda language: self._grade(language, task, text))
        grade_future.add_done_callback(lambda _: job_future.cancel())
        job_future.add_done_callback(lambda _: _forward_result(grade_future, job_future, task))
        return grade_future

    def call[T](self, track: str, job: Callable[[Language], T]) -> Future[T]:
        """Run ``job`` on a worker of ``track``. Tools that build and audit tasks use this."""
        with self._lock:
            if self._pool is None:
                settings = Settings(choose_isolation(self._unconfined), self.limits, self.jac, self._hash_seed)
                self._pool = Pool(self.workers, settings)
                weakref.finalize(self, self._pool.close)
            return self._pool.submit(track, job)

    def finish[T](self, track: str, job: Callable[[Language], T]) -> T:
        """Return the result of `call`. A persistent sandbox fault or an exceeded limit is a `JacrlError`."""
        with _convert_sandbox_errors():
            return self.call(track, job).result()

    def call_all_and_wait[T](self, jobs: Sequence[tuple[str, Callable[[Any], T]]], description: str) -> list[T]:
        """Run (track, job) pairs concurrently, and return their results in order, with a progress bar."""
        with _convert_sandbox_errors():
            return list(
                track_progress(iterate_results(self.call(track, job) for track, job in jobs), description, len(jobs))
            )

    def _grade(self, language: Language, task: Task, completion: str) -> Grade:
        if task.toolchain and task.toolchain != language.get_version():
            self._rechecked.get(task, lambda: _check_refbody(language, task))
        try:
            if len(completion) > self.limits.completion_chars:
                raise LimitExceeded("completion_chars")
            reading = language.read(task, completion)
        except LimitExceeded as limit:
            return self.reward_formula.grade(task, Extraction(""), Run(False, Outcome(1, exceeded=str(limit))))
        if not reading.has_code:
            return self.reward_formula.grade(task, reading, None)
        return self._grades.get(
            (task, reading), lambda: self.reward_formula.grade(task, reading, _run_body(language, task, reading))
        )


_graders: weakref.WeakSet[Grader] = weakref.WeakSet()


def _reset_graders() -> None:
    for grader in _graders:
        grader._reset_process_state()


os.register_at_fork(after_in_child=_reset_graders)


def iterate_results[T](futures: Iterable[Future[T]]) -> Iterator[T]:
    """Yield the results in order, with at most ``_MAX_PENDING`` futures started. An interrupt cancels those."""
    pending: deque[Future[T]] = deque()
    try:
        for future in futures:
            pending.append(future)
            while pending and (len(pending) >= _MAX_PENDING or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


@contextmanager
def _convert_sandbox_errors() -> Iterator[None]:
    try:
        yield
    except SandboxFault as fault:
        raise JacrlError(f"the grader failed: {fault}; run `jacrl doctor`") from None
    except LimitExceeded as limit:
        raise JacrlError(f"reading a program exceeded the limit {limit}; make it smaller or less nested") from None


def _run_body(language: Language, task: Task, reading: Extraction) -> Run:
    if reading.defect:
        return Run(False, Outcome(1, stderr=reading.defect))
    try:
        return language.run(task, reading.body)
    except LimitExceeded as limit:
        return Run(False, Outcome(1, exceeded=str(limit)))


def _check_refbody(language: Language, task: Task) -> bool:
    if not language.run(task, task.refbody).matches_stdout(task.expected_stdout):
        raise JacrlError(
            f"{task.id} was captured with {task.toolchain}, and its refbody does not pass with "
            f"{language.get_version()}; rebuild the tasks with this toolchain"
        )
    return True


def _forward_result(grade_future: Future[Grade], job_future: Future[Grade], task: Task) -> None:
    """Copy the job's result to ``grade_future``, with a `SandboxFault` as a ``grader_error``."""
    if job_future.cancelled():
        grade_future.cancel()
    if not grade_future.set_running_or_notify_cancel():
        return
    error = job_future.exception()
    if isinstance(error, SandboxFault):
        grade_future.set_result(
            Grade(task.id, "grader_error", None, stderr=str(error), expected_stdout=task.expected_stdout)
        )
    elif error:
        grade_future.set_exception(error)
    else:
        grade_future.set_result(job_future.result())
