"""Older kernels and libraries, tight process limits, and machines without any confinement."""

import json
import os
import subprocess
import sys

import pyseccomp
import pytest

from jacrl import Grader, load_tasks
from jacrl.sandbox import detection, landlock, seccomp


def run_script(script, **options):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120, **options)


@pytest.mark.skipif(not landlock.get_abi_version(), reason="needs Landlock")
def test_a_node_answer_moves_files_between_directories_under_landlock_abi_1(monkeypatch):
    monkeypatch.setattr(landlock, "get_abi_version", lambda: 1)
    monkeypatch.setattr(detection, "ISOLATIONS", ("landlock",))
    task = load_tasks("node")["move_into"]
    with Grader(workers=1) as grader:
        assert grader.grade(task, task.answer).passed


def test_a_system_call_unknown_to_libseccomp_is_skipped(monkeypatch):
    expected = seccomp.build_filter(allow_truncate=True)
    monkeypatch.setattr(seccomp, "_ALLOWED", f"{seccomp._ALLOWED} call_of_a_later_kernel")
    assert pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, "call_of_a_later_kernel") == -1
    assert seccomp.build_filter(allow_truncate=True) == expected


def test_without_isolation_unconfined_scoring_works_and_doctor_reports_the_error():
    patch = "from jacrl.sandbox import detection\ndetection.get_unavailable_reason = lambda isolation: 'disabled'\n"
    score_result = run_script(
        f"{patch}from jacrl.reward import score\nprint(score('tally_walk_day', 'return;', unconfined=True).runs)"
    )
    assert score_result.stdout == "1.0\n", score_result.stderr
    doctor_result = run_script(f"{patch}import sys\nsys.argv[1:] = ['doctor', '--json']\nimport jacrl.__main__")
    report = json.loads(doctor_result.stdout)
    assert doctor_result.returncode == 1 and "--unconfined" in report["layers"]["error"] and len(report) > 2


@pytest.mark.parametrize("spare_count", [0, 3, 8, 14, 18, 22, 200])
def test_a_low_process_limit_gives_grader_error_and_never_fails_a_node_answer(spare_count, tmp_path):
    """The kernel exempts root from the limit, so root runs the script as another user."""
    script = f"""
import os, psutil, resource
from jacrl import Grader, JacrlError, load_tasks
task = load_tasks("node")[0]
thread_count = sum(process.num_threads() for process in psutil.process_iter() if process.uids().real == os.getuid())
resource.setrlimit(resource.RLIMIT_NPROC, (thread_count + {spare_count},) * 2)
try:
    print(Grader(workers=1).grade(task, task.answer).status)
except JacrlError:
    print("grader_error")
"""
    setpriv_prefix = ["setpriv", "--reuid=61234", "--inh-caps=+dac_override", "--ambient-caps=+dac_override"]
    command = [*(setpriv_prefix if os.getuid() == 0 else []), sys.executable, "-B", "-c", script]
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, env=environment)
    allowed_statuses = {0: ["grader_error"], 200: ["passed"]}.get(spare_count, ["passed", "grader_error"])
    assert result.stdout.strip() in allowed_statuses, result.stderr
