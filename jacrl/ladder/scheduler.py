"""Share a plan's jobs with other processes that use the same run directory."""

import time
from collections.abc import Iterator

from filelock import BaseFileLock

from jacrl.io.locks import is_held, try_acquire
from jacrl.io.log import get_logger
from jacrl.runs.execution import claim_job
from jacrl.runs.job import Job
from jacrl.runs.plan import Plan
from jacrl.runs.settings import Settings

_POLL_INTERVAL_SECONDS = 1.0
logger = get_logger(__name__)


class JobScheduler:
    """Returns each job at most once, and keeps its cell locked until the next call."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._attempted: set[str] = set()
        self._lock: BaseFileLock | None = None
        self.failures: dict[str, str] = {}
        """The error message of each job that this process could not finish, by cell name."""

    def has_jobs(self, model: str) -> bool:
        return any(not is_held(job.cell.lock_path) for job in self._iterate_pending(model))

    def claim_next(self, model: str, runtime_settings: Settings) -> int | None:
        """Return the plan index of the claimed job, or ``None`` once the others are finished or locked.

        Blocks while the only remaining jobs need an SFT adapter that another process is training.
        """
        self.close()
        has_logged = False
        while True:
            blocking_job = None
            for job in self._iterate_pending(model):
                sft_job = self._plan.find_sft_job(job)
                if sft_job is None or not sft_job.needs_training():
                    if lock := claim_job(self._plan, job, runtime_settings):
                        self._lock = lock
                        self._attempted.add(job.cell.name)
                        return self._plan.jobs.index(job)
                elif sft_job.cell.name in self._attempted:
                    self._attempted.add(job.cell.name)
                    self.failures[job.cell.name] = f"not run, since {sft_job.cell.name} failed"
                else:
                    blocking_job = sft_job
            if blocking_job is None:
                return None
            if not has_logged:
                logger.info("waiting for another process to train %s", blocking_job.cell.name)
                has_logged = True
            time.sleep(_POLL_INTERVAL_SECONDS)

    def record_failure(self, job: Job, message: str) -> None:
        """Record the error of the job whose cell this process has locked."""
        self.failures[job.cell.name] = message
        job.cell.update_record(error=message)

    def fail_all(self, model: str, message: str) -> None:
        """Record ``message`` for every pending job of ``model``."""
        for job in self._iterate_pending(model):
            if lock := try_acquire(job.cell.lock_path):
                try:
                    self.record_failure(job, message)
                finally:
                    lock.release()

    def close(self) -> None:
        """Release the lock of the current cell."""
        if self._lock is not None:
            self._lock.release()
            self._lock = None

    def _iterate_pending(self, model: str) -> Iterator[Job]:
        for job in self._plan.jobs:
            if job.cell.model == model and job.cell.name not in self._attempted and job.is_unfinished():
                yield job
