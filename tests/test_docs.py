"""The manual's quick examples run, and its links resolve."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
import typer
from nbclient import NotebookClient

from jacrl import load_tasks
from jacrl.authoring.audit import audit_tasks
from jacrl.authoring.build import build_tasks
from jacrl.cli.main import build_app
from jacrl.config.loader import iterate_setting_fields
from jacrl.reward import score
from tests.ladder.report.runs import make_answer_function, make_run
from tests.tiny_models import get_tiny_checkpoint

PAGES = [Path("README.md"), *sorted(Path("docs").glob("*.md"))]


def read_code_blocks(page, tag):
    return re.findall(rf"^```{tag}\n(.*?)^```", Path(page).read_text(), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(("page", "passed"), [("README.md", True), ("docs/reward.md", False)])
def test_reward_example(page, passed):
    names = {}
    exec(read_code_blocks(page, "python")[0], names)
    assert names["grade"].runs and names["grade"].passed == passed


def test_readme_shows_the_shipped_task():
    task = load_tasks()["tally_walk_day"]
    assert read_code_blocks("README.md", "jac")[0] in task.request
    assert task.instruction in Path("README.md").read_text()


def test_customizing_example():
    names = {}
    exec(read_code_blocks("docs/customizing.md", "python")[0], names)
    default = score("tally_walk_day", names["completion"])
    assert default.status == "wrong_output"
    assert names["weighted"].reward == pytest.approx(default.reward + 0.25 * default.output - 0.1 * default.idiom)
    assert names["custom"].reward == pytest.approx(0.1 * default.reward)


def test_penalty_example():
    names = {}
    exec(read_code_blocks("docs/signal.md", "python")[0], names)
    assert names["penalties"][0] < 0 == names["penalties"][1]


def test_grader_example():
    names = {}
    exec(read_code_blocks("docs/grader.md", "python")[0], names)
    assert [grade.passed for grade in names["grades"]] == [True] * 4


def test_example_drivers_build_and_are_sound(grader, tmp_path):
    for page in ("tasks", "whole-files"):
        (tmp_path / f"{page}.jac").write_text(read_code_blocks(f"docs/{page}.md", "jac")[0])
    tasks = build_tasks(grader, tmp_path, tmp_path / "tasks").tasks
    assert len(tasks) == 2 and audit_tasks(grader, tasks).sound


def test_task_and_grading_commands_run(tmp_path):
    for directory in ("drivers", "my-project"):
        (tmp_path / directory).mkdir()
    driver = read_code_blocks("docs/tasks.md", "jac")[0]
    (tmp_path / "drivers/week.jac").write_text(driver)
    (tmp_path / "my-project/week.jac").write_text(re.sub(r".*HOLE.*\n", "", driver))
    (tmp_path / "completions.jsonl").write_text('{"task_id": "tally_walk_day", "completion": "visit [-->];"}\n')
    script = "".join(
        [
            *read_code_blocks("docs/tasks.md", "sh"),
            *read_code_blocks("docs/grader.md", "sh"),
            read_code_blocks("docs/ladder.md", "sh")[0].split("\n")[0],
        ]
    )
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    process = subprocess.run(
        ["bash", "-ec", script], cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    assert process.returncode == 0, process.stderr
    for expected_output in ("1 tasks: 0 unsound", "1 wrong_output", "19 of 19 cells"):
        assert expected_output in process.stdout


def test_examples_that_read_a_run(tmp_path):
    run, names = make_run(tmp_path / "run", make_answer_function(lambda cell: 2)), {}
    for page, placeholder in (("docs/report.md", "RUN"), ("docs/ladder.md", "runs/mine")):
        exec(read_code_blocks(page, "python")[0].replace(placeholder, str(run.path)), names)
    assert len(names["frame"]) == 14 and names["cell"].state() == "done"


def test_eval_example(tmp_path):
    example = read_code_blocks("docs/eval.md", "python")[0].replace("runs/try", str(tmp_path))
    names = {}
    exec(example.replace("HuggingFaceTB/SmolLM2-135M-Instruct", str(get_tiny_checkpoint())), names)
    assert len(names["result"].answers) == 8 * 5


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_commands_parse(page):
    commands = re.findall(r"(?:^|`)jacrl ([^`#&\n]+)", page.read_text(), re.MULTILINE)
    for verb, *arguments in (shlex.split(command) for command in commands if " --" in command):
        command = typer.main.get_command(build_app()).commands[verb]
        command = command.commands[arguments[0]] if hasattr(command, "commands") else command
        known = {name for parameter in command.params for name in parameter.opts}
        if verb in ("sft", "grpo", "ladder"):
            settings = [name for name, _ in iterate_setting_fields()]
            known = {f"--{name}" for setting in settings for name in (setting, setting.removeprefix(f"{verb}."))} | {
                "--config",
                "--json",
            }
        assert {word for word in arguments if word.startswith("--") and ".trl." not in word} <= known


def test_notebook_runs():
    notebook = NotebookClient(nbformat.read("notebooks/reward.ipynb", as_version=4), timeout=120).execute()
    assert "runtime_error" in notebook.cells[-1].outputs[0]["data"]["text/plain"]


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_links_resolve(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings], path
