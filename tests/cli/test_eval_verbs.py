"""eval, rescore, report, solve and harvest, as a user runs them, against a loopback server."""

import json
import re
import subprocess
import sys
import threading
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from jacrl import Grader, JacrlError, TaskSet
from jacrl.cli.main import build_app
from jacrl.evaluation import is_finished, load_evaluation
from jacrl.harvest import load_harvest
from jacrl.ladder.report import load_results
from jacrl.models.provenance import read_provenance
from jacrl.sandbox.policy import SandboxFault
from tests.evaluation.fakes import (
    TASKS,
    TEMPLATE,
    answer_even_factors,
    make_graded_answer,
    parse_factor,
    reply,
    serve_chat,
)
from tests.ladder.report.runs import make_run
from tests.ladder.tiny_runs import write_tasks

WITHOUT_TORCH = "import sys; sys.modules['torch'] = None; from jacrl.cli.main import main; main()"


@pytest.fixture(autouse=True)
def _in_a_folder_with_tasks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_tasks(tmp_path / "tasks", TASKS)


@pytest.fixture
def jacrl(grader, monkeypatch):
    """Run a verb in this process. With the default options, it uses the workers that are already warm."""
    defaults = {"workers": None, "formula": "dense_v2", "similarity": "rapidfuzz", "jac": None, "unconfined": False}
    monkeypatch.setattr(
        "jacrl.Grader",
        lambda **options: nullcontext(grader) if options.items() <= defaults.items() else Grader(**options),
    )

    def run(*words):
        return CliRunner().invoke(build_app(words[0]), list(words), catch_exceptions=False).stdout

    return run


def answering(request):
    return reply(f"{answer_even_factors(request['messages'])}\nSeed {request['seed']}.")


def test_eval_prints_both_reads_with_the_selector_beside_greedy_and_pass_at_k(jacrl):
    with serve_chat(answering) as (url, requests):
        words = ("eval", "served", "--endpoint", url, "--tasks", "tasks", "-k", "2")
        printed, again = jacrl(*words), json.loads(jacrl(*words, "--json"))
        assert len(requests) == 2 * 6 * 3
        other = json.loads(jacrl(*words, "--split", "holdout", "--limit", "1", "--json"))
    rows = [" ".join(line.split()) for line in printed.splitlines()]
    assert any(row.startswith("generalize 2/4 50.0% [15.0, 85.0]") for row in rows)
    assert re.search(r"generalize .* 0\.\d{3} \(0\.[56]\d\d\) 50.0% \(0.0%\)", "\n".join(rows))
    assert [row.split(" 50.0%")[0] for row in rows[-4:]] == ["greedy", "selector, best of 2", "pass@1", "pass@2"]
    assert (again["reads"]["memorize"]["passed"], list(other["reads"])) == (1, ["generalize"])
    assert other["folder"] != again["folder"]


def test_an_eval_killed_outright_continues_and_never_needs_torch(tmp_path):
    stalled, release = threading.Event(), threading.Event()

    def respond(request):
        if parse_factor(request["messages"]) == 6 and not stalled.is_set():
            stalled.set()
            return release.wait(60) and None
        return answering(request)

    with serve_chat(respond) as (url, requests):
        words = ["eval", "served", "--endpoint", url, "--tasks", "tasks", "-o", "out", "--workers", "1"]
        command = [sys.executable, "-c", WITHOUT_TORCH, *words]
        with subprocess.Popen(command) as first:
            while first.poll() is None and not (stalled.wait(0.05) and len(load_evaluation("out").answers) == 4):
                release.wait(0.05)
            first.kill()
        release.set()
        requests.clear()
        subprocess.run(command, check=True)
    assert sorted(parse_factor(request["messages"]) for request in requests[4:]) == [6, 7], (
        "after repeating four answers"
    )
    assert not (tmp_path / "out/earlier").exists()
    assert [answer.grade.passed for answer in load_evaluation("out").answers] == [True, False] * 3


def test_rescore_regrades_a_run_and_its_report_without_torch(tmp_path):
    make_run(
        tmp_path / "run",
        lambda _, task: make_graded_answer(task.id, "no_code", completion=task.answer),
        (1,),
        tasks=TASKS,
    )
    command = [sys.executable, "-c", WITHOUT_TORCH, "rescore", "run", "--json", "--workers", "1"]
    result = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    assert [(row["passed_before"], row["passed_after"]) for row in result["evaluations"]] == [(0, 5)] * 4
    assert set(load_results("run").pass_rate) == {1}
    assert "100.0%" in (tmp_path / "run/report/report.md").read_text()


def test_report_prints_json(jacrl, tmp_path):
    make_run(tmp_path / "run", lambda _, task: make_graded_answer(task.id), (1,), tasks=TASKS)
    report = json.loads(jacrl("report", "run", "--json"))
    assert (report["folder"], report["lifts"][0]["verdict"]) == ("run/report", "no detectable lift")


@pytest.mark.parametrize("folder", ["adapter", "checkpoints/checkpoint-2"])
def test_memorize_is_what_an_adapter_was_trained_on(tmp_path, folder):
    cell = make_run(tmp_path / "run", lambda _, t: make_graded_answer(t.id), (1,), tasks=TASKS).cells()[1]
    (adapter := cell.path / folder).mkdir(parents=True, exist_ok=True)
    provenance = read_provenance(adapter)
    assert [task.id for task in provenance.select_trained(TASKS, "it")] == ["scale_2"]
    with pytest.raises(JacrlError, match="was trained on scale_2, which is held out here"):
        provenance.select_trained(TaskSet(replace(task, split="holdout") for task in TASKS), "it")


def test_the_reward_options_reach_the_grader(jacrl):
    with serve_chat(answering) as (url, _):
        words = ("eval", "served", "--endpoint", url, "--tasks", "tasks", "--formula", "pass_first", "-o", "out")
        jacrl(*words, "--similarity", "difflib")
    passing, failing = load_evaluation("out").answers[:2]
    assert passing.grade.reward == 1 > failing.grade.reward and failing.grader.startswith("pass_first, difflib")


def test_grader_errors_fail_the_command_and_the_next_one_grades_them(jacrl, grader, monkeypatch):
    grade = grader._grade

    def fail_on_one_answer(language, task, completion):
        if task.id == "scale_4" and "Seed" in completion:
            raise SandboxFault("planted")
        return grade(language, task, completion)

    with serve_chat(answering) as (url, _):
        words = ("eval", "served", "--endpoint", url, "--tasks", "tasks", "-o", "out")
        with monkeypatch.context() as patch, pytest.raises(JacrlError, match="out: the grader failed on 1 answer"):
            patch.setattr(grader, "_grade", fail_on_one_answer)
            jacrl(*words)
        assert not is_finished(Path("out"))
        assert json.loads(jacrl(*words, "--json"))["reads"]["generalize"]["passed"] == 2
    assert is_finished(Path("out")) and not Path("out/earlier").exists()


def test_solve_prints_a_diff_and_writes_only_when_asked(jacrl, tmp_path):
    path = tmp_path / "mine.jac"
    path.write_text(TEMPLATE)
    with serve_chat(answering) as (url, _):
        words = ("solve", "mine.jac", "-m", "served", "--endpoint", url, "-i", "Multiply by 4", "-k", "2")
        assert "\n-    __HOLE__\n+    return n * 4;\n" in jacrl(*words)
        assert path.read_text() == TEMPLATE
        assert json.loads(jacrl(*words, "--write", "--json"))["stdout"] == "4 8\n"
    assert path.read_text() == TEMPLATE.replace("__HOLE__", "return n * 4;")


def test_solve_writes_a_file_from_a_spec_only_if_an_answer_runs(jacrl, tmp_path):
    program = 'with entry {\n    print("hi");\n}\n'
    (tmp_path / "spec.md").write_text("Print hi.")
    answers = iter(["with entry { 1 / 0; }", f"```jac\n{program}```"])
    with serve_chat(lambda _: reply(next(answers))) as (url, requests):
        words = ("solve", "new.jac", "-m", "x", "--endpoint", url, "--spec", "spec.md", "-k", "1", "--rounds", "1")
        with pytest.raises(JacrlError, match=r"(?s)no answer ran.*by zero"):
            jacrl(*words, "--write")
        assert not (tmp_path / "new.jac").exists()
        jacrl(*words, "--write")
    assert (tmp_path / "new.jac").read_text() == program
    assert requests[0]["messages"][1]["content"].endswith("Print hi.")


def test_harvest_samples_training_tasks_only(jacrl):
    with serve_chat(answering) as (url, requests):
        words = ("harvest", "served", "--endpoint", url, "--tasks", "tasks", "-o", "data", "-k", "2")
        with pytest.raises(JacrlError, match="scale_4 is a holdout task"):
            jacrl(*words, "--task", "scale_4")
        assert json.loads(jacrl(*words, "--json"))["rows"] == 1
    assert {parse_factor(request["messages"]) for request in requests} == {2, 3}
    assert load_harvest("data", TASKS) == [(TASKS["scale_2"], TASKS["scale_2"].answer)]


def test_solve_writes_no_answer_that_was_cut_off(jacrl, tmp_path):
    (tmp_path / "mine.jac").write_text(TEMPLATE)
    with (
        serve_chat(lambda _: reply("n = n * 4;", "length")) as (url, _),
        pytest.raises(JacrlError, match="cut this answer"),
    ):
        jacrl("solve", "mine.jac", "-m", "served", "--endpoint", url, "-k", "1", "--write")
    assert (tmp_path / "mine.jac").read_text() == TEMPLATE
