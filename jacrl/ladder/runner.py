"""Run a ladder's jobs. Torch is imported only if one is unfinished."""

import traceback
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from jacrl.errors import JacrlError
from jacrl.io.locks import create_lock
from jacrl.io.log import get_logger
from jacrl.ladder.scheduler import JobScheduler
from jacrl.launch import is_main_process
from jacrl.runs import display
from jacrl.runs.cell import describe_error
from jacrl.runs.execution import manage_output
from jacrl.runs.job import Job
from jacrl.runs.plan import Plan
from jacrl.training.recipe import start_training_plan, train_with_defaults

if TYPE_CHECKING:
    from jacrl.training.worker import Worker

logger = get_logger(__name__)


def run_ladder(plan: Plan, report: bool = True) -> None:
    """Run the unfinished jobs of ``plan``, then write the run's report. Raise at the end if a cell failed."""
    with manage_output(plan):
        jobs = start_training_plan(plan)
        failures = _run_jobs(plan, jobs) if jobs else {}
        if not is_main_process() or plan.config.dry_run:
            return
        display.log_summary(plan, had_jobs=bool(jobs))
        if report:
            from jacrl.ladder.report import print_report, write_report

            with create_lock(plan.run.path / ".report.lock"):
                print_report(write_report(plan.run.path))
    if failures:
        messages = "".join(
            f"\n  {', '.join(name for name in failures if failures[name] == message)}: {message}"
            for message in dict.fromkeys(failures.values())
        )
        raise JacrlError(f"{len(failures)} of {len(plan.jobs)} cells failed; the same command retries them{messages}")


def _run_jobs(plan: Plan, jobs: Sequence[Job]) -> dict[str, str]:
    """Return the error message of each cell that failed."""
    from jacrl.training.worker import open_worker

    with open_worker(plan, jobs) as worker, closing(JobScheduler(plan)) as scheduler:
        run_on_main = worker.distributed.run_on_main_and_broadcast
        for model in plan.models:
            if not run_on_main(partial(scheduler.has_jobs, model)):
                continue
            try:
                runtime_settings = worker.load_model(model)
            except Exception as error:
                if worker.distributed.world_size > 1:
                    raise
                scheduler.fail_all(model, _log_error(error))
                continue
            while (index := run_on_main(partial(scheduler.claim_next, model, runtime_settings))) is not None:
                _run_job(worker, scheduler, plan.jobs[index])
        return run_on_main(lambda: scheduler.failures)


def _run_job(worker: "Worker", scheduler: JobScheduler, job: Job) -> None:
    def evaluate_job() -> None:
        try:
            worker.evaluate(job)
        except Exception as error:  # only rank 0 evaluates, so no other rank is left waiting
            scheduler.record_failure(job, _log_error(error))

    try:
        if worker.distributed.run_on_main_and_broadcast(job.needs_training):
            with worker.open_run(job) as run:
                train_with_defaults(run)
    except Exception as error:
        message = _log_error(error)
        if is_main_process():
            scheduler.record_failure(job, message)
        if worker.distributed.world_size > 1:  # the other ranks may be blocked in a collective
            raise
    else:
        worker.distributed.run_on_main_and_broadcast(evaluate_job)


def _log_error(error: Exception) -> str:
    """Log ``error``, with a traceback unless it is the user's, and return its one-line message."""
    if not isinstance(error, JacrlError | OSError):
        logger.error("".join(traceback.format_exception(error)))
    logger.error("  failed: %s", describe_error(error))
    return describe_error(error)
