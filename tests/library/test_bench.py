import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from jacrl import Grade, JacrlError, TaskSet, load_tasks
from jacrl.cli import _options
from jacrl.cli.library import app
from jacrl.evaluation import EvalOptions, library_bench
from jacrl.evaluation.library_bench import run_bench
from jacrl.evaluation.source import Completion

OPTIONS = EvalOptions(samples=3, temperature=0.1, greedy=False)


class ScriptedSource:
    """A fake model. ``script`` maps each task id to its number of passing runs: (without notes, with notes)."""

    def __init__(self, tasks, script):
        self.identity = {"model": "scripted"}
        self.tasks, self.script, self.prompts = tasks, script, []

    def describe_environment(self):
        return {}

    def complete(self, chats, sampling, skip=()):
        for index, chat in enumerate(chats):
            if index not in skip:
                prompt = chat[-1]["content"]
                self.prompts.append(prompt)
                task = next(task for task in self.tasks if prompt.endswith(task.instruction))
                pass_count = self.script[task.id][prompt.startswith("API reference")]
                yield (
                    index,
                    [Completion(task.answer if run < pass_count else "No.", False) for run in range(sampling.n)],
                )


@pytest.fixture
def source():
    script = {"new_id": (0, 3), "make_directory": (3, 2), "clamp_value": (3, 0)}
    shipped_tasks = load_tasks("node")
    return ScriptedSource(TaskSet(replace(shipped_tasks[name], split="dev") for name in script), script)


def test_wins_and_losses_are_counted_per_task_and_no_prompt_is_answered_twice(source, grader, tmp_path):
    blind, ungated, gated = run_bench(source, source.tasks, tmp_path, grader, OPTIONS).arms
    assert [arm.pass_rate.value for arm in (blind, ungated, gated)] == pytest.approx([6 / 9, 5 / 9, 8 / 9])
    assert [arm.passed_by_run for arm in (blind, ungated, gated)] == [[2, 2, 2], [2, 2, 1], [3, 3, 2]]
    assert [arm.spoke for arm in (blind, ungated, gated)] == [0, 3, 2]
    assert [change.task_id for change in ungated.lost] == ["make_directory", "clamp_value"]
    assert [(change.task_id, change.blind, change.passed, change.leaves[0]) for change in gated.won] == [
        ("new_id", 0, 1, "crypto.randomUUID")
    ]
    assert blind.lift is None and gated.lift.lift == pytest.approx(2 / 9)
    assert len(source.prompts) == len(set(source.prompts))


def test_rerun_generates_nothing_and_returns_the_same_scoreboard(source, grader, tmp_path):
    first = run_bench(source, source.tasks, tmp_path, grader, OPTIONS)
    source.prompts.clear()
    assert run_bench(source, source.tasks, tmp_path, grader, OPTIONS) == first
    assert source.prompts == []
    assert json.loads((tmp_path / "scoreboard.json").read_text()) == first.to_dict()


def test_task_with_a_grader_error_is_excluded_from_every_arm(source, grader, tmp_path, monkeypatch):
    evaluate = library_bench.evaluate

    def evaluate_with_grader_error(source, tasks, directory, *arguments):
        evaluation = evaluate(source, tasks, directory, *arguments)
        if directory.name == "ungated":
            index = next(index for index, answer in enumerate(evaluation.answers) if answer.task_id == "new_id")
            evaluation.answers[index] = replace(evaluation.answers[index], grade=Grade("new_id", "grader_error", None))
        return evaluation

    monkeypatch.setattr(library_bench, "evaluate", evaluate_with_grader_error)
    scoreboard = run_bench(source, source.tasks, tmp_path, grader, OPTIONS)
    assert (scoreboard.tasks, scoreboard.unjudged, scoreboard.arms[0].pass_rate.value, scoreboard.arms[2].won) == (
        2,
        ["new_id"],
        1,
        [],
    )


def test_empty_task_set_is_rejected(source, grader, tmp_path):
    with pytest.raises(JacrlError, match="no tasks"):
        run_bench(source, TaskSet([]), tmp_path, grader, OPTIONS)


def test_the_bench_command_lists_each_change(tmp_path, monkeypatch):
    first, second = tasks = load_tasks("node", "dev")[:2]
    monkeypatch.setattr(
        _options.SourceOptions, "open_source", lambda *_: ScriptedSource(tasks, {first.id: (0, 2), second.id: (3, 0)})
    )
    result = CliRunner().invoke(app, ["bench", "any", "--tasks", "node", "--limit", "2", "-o", str(tmp_path)])
    assert f"won {first.id}: 0 -> 2 of 3" in result.stdout and f"lost {second.id}: 3 -> 0 of 3" in result.stdout
    assert "ungated against blind: -16.7 [" in result.stdout


def test_the_build_and_search_commands(jac_library):
    def run_command(*arguments):
        return CliRunner().invoke(app, arguments)

    build_summary = json.loads(run_command("build", "jac", "--json").stdout)
    assert build_summary == {"language": "jac", "leaves": len(jac_library), "unused_aliases": []}
    assert run_command("search", "node", "recursive", "mkdir").stdout.startswith("fs/promises.mkdir (0.")
    assert json.loads(run_command("search", "jac", "stop the walker", "--json").stdout)[0]["name"] == "idiom.disengage"
    no_hits = run_command("search", "jac", "knit a scarf")
    assert (no_hits.exit_code, no_hits.stdout) == (0, "") and "--ungated" in no_hits.stderr
    assert (
        len(json.loads(run_command("search", "jac", "knit a scarf", "--ungated", "--top", "5", "--json").stdout)) == 5
    )
