import gc
import hashlib
import json
import os
from pathlib import Path

import psutil
import pytest
from benchmarks.soak import soak

from jacrl import Grader, JacrlError
from jacrl.grading.cache import ResultCache
from jacrl.grading.grade import GRADER_VERSION
from jacrl.grading.pool import get_default_worker_count
from jacrl.grading.validation import check_answer_forms
from jacrl.sandbox.forkserver import ForkServer
from jacrl.sandbox.policy import SandboxFault
from tests.jac_tasks import ENTRY, make_task


def test_identical_bodies_run_once_whatever_their_wrapping():
    answers = ["import random; print(random.random());", "```jac\nimport random; print(random.random());\n```"] * 4
    with Grader(workers=2) as grader:
        grades = grader.grade_many((ENTRY, answer) for answer in answers)
        assert len({grade.stdout for grade in grades}) == 1 and grader.cache_hits == 7


def test_tasks_with_one_id_do_not_share_grades(grader):
    other = make_task(ENTRY.template, ENTRY.refbody, "different\n")
    assert [grader.grade(task, ENTRY.refbody).passed for task in (ENTRY, other)] == [True, False]


def test_sandbox_fault_is_retried_then_reported_without_a_reward(monkeypatch):
    real, failures = ForkServer.run, iter([True, False, True, True, True, False])

    def flaky(self, *args, **kwargs):
        if next(failures):
            raise SandboxFault("injected")
        return real(self, *args, **kwargs)

    monkeypatch.setattr(ForkServer, "run", flaky)
    with Grader(workers=1) as grader:
        assert grader.grade(ENTRY, ENTRY.refbody).passed
        failed = grader.grade(ENTRY, "print('ok');")
        assert (failed.status, failed.reward) == ("grader_error", None)
        assert grader.grade(ENTRY, "print('ok');").passed


def test_hostile_programs_and_killed_workers_lose_nothing():
    result = soak(240, hostile=0.05, kill_every=60)
    assert (result["grades"], result["wrong"]) == (240, []) and result["workers_killed"] >= 3
    assert (result["after_close"]["processes"], result["after_close"]["temp_folders"]) == (0, 0)


def test_dropped_grader_leaves_no_process():
    before = set(psutil.Process().children())
    assert Grader(workers=1).grade(ENTRY, ENTRY.refbody).passed
    gc.collect()
    assert psutil.wait_procs(set(psutil.Process().children()) - before, timeout=30)[1] == []


def test_oversized_completion_is_refused(grader):
    assert grader.grade(ENTRY, "x = 1;" * 100_000).status == "limit"


def test_ranks_share_the_cores(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(16)))
    monkeypatch.setenv("LOCAL_WORLD_SIZE", "4")
    assert get_default_worker_count() == 4


def test_failing_gold_answer_stops_the_instrument_check(grader):
    with pytest.raises(JacrlError, match=r"example \(bare: wrong_output\)"):
        check_answer_forms(grader, [make_task(ENTRY.template, ENTRY.refbody, "other\n")])


def test_memo_forgets_the_oldest():
    memo = ResultCache(2, lambda _: 1)
    assert [memo.get(key, lambda n=n: n) for n, key in enumerate("abacb")] == [0, 1, 0, 3, 4]


def test_the_grader_version_changes_with_the_grades_of_the_recorded_rollouts(grader, tasks):
    """If this fails, stored grades are out of date: raise ``GRADER_VERSION``, and then update the digest."""
    rows = map(json.loads, Path("scripts/benchmarks/rollouts.jsonl").read_text().splitlines())
    grades = grader.grade_many((tasks[row["task_id"]], row["completion"]) for row in rows)
    digest = hashlib.sha256(repr([(grade.status, round(grade.reward, 6)) for grade in grades]).encode()).hexdigest()
    assert (GRADER_VERSION, digest[:12]) == (2, "417cd81a73b5")
