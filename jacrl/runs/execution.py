"""The steps around a plan's jobs that need no model, shared by the recipes and the ladder."""

import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout

from filelock import BaseFileLock

from jacrl.evaluation.rescore import read_saved_reward, rescore_all
from jacrl.evaluation.storage import read_status
from jacrl.grading.grader import Grader
from jacrl.io.console import explain_interrupt, format_count
from jacrl.io.locks import is_held, try_acquire
from jacrl.io.log import get_logger
from jacrl.launch import is_main_process
from jacrl.runs import display
from jacrl.runs.compatibility import require_compatible
from jacrl.runs.dry_run import check_without_model
from jacrl.runs.job import Job
from jacrl.runs.plan import Plan
from jacrl.runs.settings import Settings, collect_versions

logger = get_logger(__name__)


@contextmanager
def manage_output(plan: Plan) -> Iterator[None]:
    """Explain an interrupt. With ``as_json``, send all output to stderr and end with the cells as JSON."""
    with ExitStack() as stack:
        if is_main_process():
            stack.enter_context(explain_interrupt(plan.run.path))
        if plan.config.as_json:
            if is_main_process():
                stack.callback(
                    lambda: print(json.dumps({"run": str(plan.run.path), "cells": display.build_cell_rows(plan)}))
                )
            stack.enter_context(redirect_stdout(sys.stderr))
        yield


def start_plan(plan: Plan) -> list[Job]:
    """Check ``plan`` against its run, and return the unfinished jobs. A dry run lists them and returns none."""
    jobs = [job for job in plan.jobs if job.is_unfinished()]
    for notice in plan.notices if is_main_process() else ():
        logger.info(notice)
    require_compatible(plan, collect_versions() if jobs else {})
    for job in plan.jobs:
        job.require_reachable()
    if is_main_process() and plan.config.dry_run:
        check_without_model(plan, jobs)
        display.print_cells(plan)
    elif is_main_process():
        _regrade_outdated(plan)
    return [] if plan.config.dry_run else jobs


def claim_job(plan: Plan, job: Job, runtime_settings: Settings) -> BaseFileLock | None:
    """Lock the job's cell and record its settings. Return ``None`` if another process has or has finished it."""
    with plan.run.lock():  # or two processes with different settings could both pass the check
        if is_held(job.cell.lock_path):
            return None
        require_compatible(plan, runtime_settings)
        with ExitStack() as stack:
            if lock := try_acquire(job.cell.lock_path):
                stack.callback(lock.release)
            if lock is None or not job.is_unfinished():
                return None
            job.require_reachable()
            job.begin(plan.config, runtime_settings)
            stack.pop_all()
    return lock


def _regrade_outdated(plan: Plan) -> None:
    """Grade again the evals that an older grader judged, so that a run never mixes grader versions."""
    with ExitStack() as stack:
        directories = []
        for cell in plan.run.cells():
            if read_status(cell.eval_dir).is_outdated and (lock := try_acquire(cell.lock_path)):
                stack.callback(lock.release)
                directories.append(cell.eval_dir)
        if directories:
            formula, similarity = read_saved_reward(directories, None, None)
            grader = stack.enter_context(
                Grader(formula=formula, similarity=similarity, **plan.config.grader.model_dump())
            )
            changed_count = sum(result.changed for result in rescore_all(directories, grader))
            evals = format_count(len(directories), "eval")
            logger.info("graded %s again with the current grader; %d grades changed", evals, changed_count)
