import json
import subprocess
import sys

import pytest

from tests.jac_tasks import driver


def run_jacrl(*arguments):
    return subprocess.run([sys.executable, "-m", "jacrl", *map(str, arguments)], capture_output=True, text=True)


def test_invalid_lines_are_reported_and_other_lines_are_graded(tasks, tmp_path):
    task = tasks["tally_walk_day"]
    passing_line, failing_line = (
        json.dumps({"task_id": task.id, "completion": text}).encode() for text in (task.answer, "skip;")
    )
    lines = [
        b"\xef\xbb\xbf" + passing_line,
        b"",
        b"{oops",
        b'{"task_id": "nope", "completion": ""}',
        b"\xff",
        b"[" * 99999,
        failing_line,
    ]
    (tmp_path / "in.jsonl").write_bytes(b"\r\n".join(lines))
    process = run_jacrl("grade", tmp_path / "in.jsonl", "-o", tmp_path / "out.jsonl", "--json")
    rows = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    expected_statuses = [(1, "passed"), (3, None), (4, None), (5, None), (6, None), (7, "wrong_output")]
    assert [(row["line"], row.get("status")) for row in rows] == expected_statuses
    assert process.returncode == 1 and "in.jsonl:4: no task has the id 'nope'" in process.stderr
    assert json.loads(process.stdout) == {"lines": 6, "passed": 1, "bad_line": 4, "wrong_output": 1}


def test_build_show_and_audit_a_task_directory(tmp_path):
    (tmp_path / "double.jac").write_text(driver("double"))
    build = run_jacrl("tasks", "build", tmp_path / "double.jac", "-o", tmp_path / "t", "--json")
    assert json.loads(build.stdout)["train"] == 1
    assert "--- expected output\n4" in run_jacrl("tasks", "show", "double", "--tasks", tmp_path / "t").stdout
    audit = run_jacrl("tasks", "audit", tmp_path / "t")
    assert audit.returncode == 1 and "replay body passes" in audit.stdout


def test_doctor_checks_the_guards_and_detects_unconfined_mode():
    report = json.loads(run_jacrl("doctor", "--json").stdout)
    assert report["ok"] and "in force" in report["layers"].values() and report["memory_plan"]["total_gib"] > 15
    unconfined = json.loads(run_jacrl("doctor", "--json", "--unconfined").stdout)
    assert not unconfined["ok"] and not unconfined["guards"]["cannot read your files"]


@pytest.mark.parametrize("arguments", [("grade", "missing.jsonl"), ("tasks", "show", "nope"), ("tasks", "audit", "/")])
def test_user_error_prints_one_line(arguments):
    process = run_jacrl(*arguments)
    assert process.returncode == 1 and process.stderr.startswith("error: ") and process.stderr.count("\n") == 1
