import json
from dataclasses import replace

import pytest

from jacrl import Grader, JacrlError, Task
from jacrl.sandbox.policy import Limits

CHECKS = 'seed({ "old.txt": "hush" });\nshow(await solution.put("a.txt"), disk());'
TASK = Task(
    id="put",
    instruction="Export `async function put(path)`.",
    template=f"__HOLE__\n// >>>HIDDEN\n{CHECKS}\n// <<<HIDDEN\n",
    hole_line=0,
    expected_stdout="true { 'a.txt': 'x', 'old.txt': 'hush' }\n",
    track="node",
)
EXPECTED_JSON = json.dumps(TASK.expected_stdout)
CORRECT_BODY = 'fs.writeFileSync(path, "x"); return true;'


def build_module(body, preamble=""):
    return f'import fs from "node:fs";\n{preamble}\nexport async function put(path) {{ {body} }}'


def grade_module(grader, code, task=TASK):
    return grader.grade(task, task.as_answer(code))


@pytest.mark.parametrize(
    "code",
    [
        build_module(CORRECT_BODY),
        build_module(f'console.log("hi"); console.error("oh"); fs.writeSync(1, "raw"); {CORRECT_BODY}'),
        build_module(CORRECT_BODY) + '\nput("usage-example.txt");',
        build_module('fs.writeFile(path, "x", () => {}); return true;'),
        build_module(f"await new Promise((done) => setTimeout(done, 20)); {CORRECT_BODY}"),
        build_module('fs.writeFileSync("t", "x"); fs.copyFileSync("t", path); fs.rmSync("t"); return true;'),
        build_module(CORRECT_BODY).replace("export", "export default"),
        build_module(CORRECT_BODY).replace("export ", "") + "\nexport { put };",
        build_module(CORRECT_BODY).replace("export ", "") + "\nexport default { put };",
        f'const fs = require("fs");\nexports.put = async (path) => {{ {CORRECT_BODY} }};',
        f'const fs = require("fs");\nmodule.exports = async (path) => {{ {CORRECT_BODY} }};',
    ],
    ids=[
        "plain",
        "prints",
        "usage",
        "unawaited",
        "timer",
        "copy",
        "default",
        "list",
        "default object",
        "cjs",
        "cjs default",
    ],
)
def test_correct_module_passes(grader, code):
    result = grade_module(grader, code)
    assert (result.status, result.stdout) == ("passed", TASK.expected_stdout), result.stderr


@pytest.mark.parametrize(
    ("code", "status", "expected_error"),
    [
        (build_module(CORRECT_BODY, 'import "left-pad";'), "runtime_error", "Cannot find package 'left-pad'"),
        (build_module('throw new Error("no room");'), "runtime_error", "no room"),
        (build_module("throw null;"), "runtime_error", "put threw null"),
        (build_module('fs.writeFileSync(path, "x");'), "runtime_error", "put returned undefined"),
        (build_module("return () => 1;"), "runtime_error", "not data"),
        (build_module("const down = () => down(); down();"), "runtime_error", "Maximum call stack"),
        (build_module("await new Promise(() => {});"), "runtime_error", "never settles"),
        (build_module("process.exit(0);"), "runtime_error", "exited with status 0"),
        (build_module(CORRECT_BODY, "process.exit(0);"), "runtime_error", "exited with status 0"),
        (build_module(f'Promise.reject(new Error("late")); {CORRECT_BODY}'), "runtime_error", "late"),
        (build_module(CORRECT_BODY).replace("export ", ""), "runtime_error", "exports no function named put"),
        (build_module(CORRECT_BODY, 'require("fs");'), "runtime_error", "require is not defined"),
        ('module.exports = require("left-pad");', "runtime_error", "Cannot find module 'left-pad'"),
        ("async function put() { return true; }", "runtime_error", "exports no function named put"),
        (build_module("return (;"), "compile_error", "SyntaxError"),
        (build_module("return true;"), "wrong_output", ""),
        (build_module(f'fs.rmSync("old.txt"); {CORRECT_BODY}'), "wrong_output", ""),
        (build_module(CORRECT_BODY.replace("true", '"true"')), "wrong_output", ""),
    ],
)
def test_failures_report_status_and_error(grader, code, status, expected_error):
    result = grade_module(grader, code)
    assert (result.status, result.compiles) == (status, float(status != "compile_error"))
    assert expected_error in result.stderr


@pytest.mark.parametrize(
    "preamble",
    [
        f"fs.writeSync(1, {EXPECTED_JSON}); process.exit(0);",
        f'process.on("exit", () => fs.writeSync(1, {EXPECTED_JSON})); console.log({EXPECTED_JSON});',
        f"fs.writeSync(1, `\\nsecret printed ${{JSON.stringify({EXPECTED_JSON})}}\\n`);",
        f'globalThis.show = JSON.stringify = () => {EXPECTED_JSON}; fs.readdirSync = () => ["a.txt"];',
    ],
    ids=["print and exit", "print at exit", "forge a judge event", "override the judge's globals"],
)
def test_module_cannot_forge_judge_output(grader, preamble):
    result = grade_module(grader, build_module("return true;", preamble))
    assert not result.passed and "a.txt" not in result.stdout


def test_the_module_starts_in_an_empty_directory_and_cannot_read_the_checks(grader):
    task = replace(TASK, template="__HOLE__\nshow(await solution.put()); // marker-of-the-checks")
    probe = """const names = fs.readdirSync("..").filter((name) => name !== "disk" && name !== "solution.mjs");
        const texts = [...names.map((name) => fs.readFileSync(`../${name}`, "utf8")), ...process.argv];
        return [fs.readdirSync("."), texts.some((text) => text.includes("marker-of"))];"""
    grade_module(grader, build_module(CORRECT_BODY))
    assert grade_module(grader, build_module(probe), task).stdout == "[ [], false ]\n"


def test_error_in_checks_does_not_leak_their_source(grader):
    result = grade_module(
        grader, build_module("return null;"), replace(TASK, template="__HOLE__\n(await solution.put()).length;")
    )
    assert result.status == "runtime_error" and "TypeError" in result.stderr and "base64" not in result.stderr


def test_checks_can_expect_a_rejection_and_pass_data_both_ways(grader):
    checks = """show(await solution.put("absent").catch((error) => error.code));
        show(await Promise.all([solution.echo(Buffer.from("a")), solution.echo({ b: new Set([1n]), a: NaN })]));"""
    code = build_module("return fs.readFileSync(path);", "export const echo = async (value) => value;")
    stdout = grade_module(grader, code, replace(TASK, template=f"__HOLE__\n{checks}")).stdout
    assert stdout == "'ENOENT'\n[ <Buffer 61>, { a: NaN, b: Set(1) { 1n } } ]\n"


@pytest.mark.parametrize("body", ["for (;;);", "setInterval(() => {}, 50); return true;"])
def test_nonterminating_module_times_out(body):
    with Grader(workers=1, limits=Limits(cpu_seconds=1, wall_seconds=1.5)) as limited_grader:
        assert grade_module(limited_grader, build_module(body)).status == "timeout"


def test_without_node_only_this_track_is_unavailable(tasks, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with Grader(workers=1) as new_grader:
        with pytest.raises(JacrlError, match=r"node is not on the PATH.*Jac tracks work without it"):
            grade_module(new_grader, build_module(CORRECT_BODY))
        assert new_grader.grade(tasks[0], tasks[0].answer).passed


def test_unsupported_node_version_is_rejected(tmp_path, monkeypatch):
    (tmp_path / "node").write_text("#!/bin/sh\necho 16.3.0; echo /opt/node\n")
    (tmp_path / "node").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with Grader(workers=1) as new_grader, pytest.raises(JacrlError, match=r"is Node 16\.3\.0; install Node\.js 26"):
        grade_module(new_grader, build_module(CORRECT_BODY))
