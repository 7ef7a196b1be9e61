"""Rewards, prompts and callbacks as settings, and as edits of a copied recipe."""

import runpy
import sys
from pathlib import Path

import pytest

from jacrl import JacrlError
from jacrl.evaluation import load_evaluation
from jacrl.ladder.folder import open_run
from jacrl.ladder.report import write_report
from tests.ladder.test_continuation import run_command
from tests.ladder.tiny_runs import TASKS, read_results

RECIPES = Path(__file__).parents[2] / "recipes"
SFT, SFT_GRPO, GRPO = (f"fresh/seed-0/rung-1/{condition}" for condition in ("sft", "sft_grpo", "grpo"))
USER_CODE = """
import os
from transformers import TrainerCallback

SCALE = 0.01
steps = []


def reward_length(completion_ids, **_):
    return [SCALE * sum(ids) / len(ids) for ids in completion_ids]


def reward_similarity(grade):
    return 2 * grade.body_sim


class Interrupter(TrainerCallback):
    def on_step_begin(self, args, state, control, **_):
        steps.append(state.global_step)
        if str(state.global_step) == os.environ.get("INTERRUPT_AT"):
            raise KeyboardInterrupt
"""
REWARD_EDIT = "reward_funcs = [reward,", "reward_funcs = [reward, reward_length,"
CALLBACK_EDIT = "callbacks=[", "callbacks=[Interrupter(), "


@pytest.fixture
def user_module(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(USER_CODE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("mine", None)


@pytest.fixture
def run_edited(config_file, tmp_path, monkeypatch):
    """Copy a recipe, add ``USER_CODE``, apply (old, new) edits, and call its ``main``."""

    def run(stage, run_directory, *edits, flags=()):
        source = (RECIPES / f"{stage}.py").read_text().replace("\ndef main()", f"{USER_CODE}\n\ndef main()")
        for old, new in edits:
            assert old in source
            source = source.replace(old, new)
        (path := tmp_path / f"recipe_{len(list(tmp_path.glob('recipe_*')))}.py").write_text(source)
        argv = [path, "--config", config_file, "--output_dir", run_directory, *flags]
        monkeypatch.setattr(sys, "argv", list(map(str, argv)))
        runpy.run_path(str(path))["main"]()
        return run_directory

    return run


def test_unedited_recipes_equal_the_ladders_cells(run_edited, reference_run, tmp_path):
    for stage in ("sft", "grpo"):
        run_edited(stage, tmp_path / "run", flags=["--evaluate"])
    assert read_results(tmp_path / "run") == {name: read_results(reference_run)[name] for name in (SFT, SFT_GRPO)}
    assert [cell.read_record().recipe_edits for cell in open_run(tmp_path / "run").cells()] == [{}, {}]


def test_a_recipe_with_an_added_reward_and_callback_resumes_and_is_reported(
    run_edited, recipe, reference_run, tmp_path, monkeypatch, capsys
):
    def train(name, *edits):
        return run_edited("grpo", tmp_path / name, *edits, flags=["--evaluate"])

    for name in ("whole", "resumed"):
        recipe("sft", tmp_path / name, "--evaluate")
    expected = read_results(train("whole", REWARD_EDIT, CALLBACK_EDIT))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setenv("INTERRUPT_AT", "3")
        train("resumed", REWARD_EDIT, CALLBACK_EDIT)
    assert read_results(tmp_path / "resumed")[SFT_GRPO]["state"] == "interrupted"
    for edits, expected_error in (
        ([CALLBACK_EDIT], r"reward\.extra was \['reward_length#"),
        ([REWARD_EDIT, CALLBACK_EDIT, ("SCALE = 0.01", "SCALE = 0.02")], r"reward\.extra was"),
        ([REWARD_EDIT], r"recipe\.callbacks was \['Interrupter#"),
    ):
        with pytest.raises(JacrlError, match=expected_error):
            train("resumed", *edits)

    comment_edit = "    return [SCALE", "    # A comment changes nothing.\n    return [SCALE"
    assert read_results(train("resumed", REWARD_EDIT, CALLBACK_EDIT, comment_edit)) == expected
    assert "resuming from step 2 of 4" in capsys.readouterr().out
    assert expected[SFT_GRPO]["adapter"] != read_results(reference_run)[SFT_GRPO]["adapter"]
    report = write_report(tmp_path / "resumed")
    assert report.status == "2 of 2 cells done." and [lift.rung for lift in report.lifts] == ["1"]


@pytest.mark.parametrize(
    ("old", "new", "expected_error"),
    [
        ("load_train_tasks(config)", "load_tasks(config.tasks)", "times_5 is a dev task"),
        ("build_grpo_dataset(train_tasks, run)", "load_tasks(config.tasks, 'holdout').to_dataset()", "not one of the"),
        ("load_train_tasks(config)", "apply_prompt(load_train_tasks(config), 'Other.')", "set prompt.system"),
        ("reward_funcs=reward_funcs,", "reward_funcs=[reward, reward_length],", "other reward_funcs"),
        ("        train_and_save(", "        trainer.args.max_steps = 9\n        train_and_save(", "setting max_steps"),
        ("        train_and_save(trainer, run)", "        pass", "did not pass its trainer"),
    ],
)
def test_an_edit_that_defeats_a_guard_is_refused(run_edited, tmp_path, old, new, expected_error):
    imports = "from jacrl import load_tasks\nfrom jacrl.tasks.few_shot import apply_prompt"
    with pytest.raises(JacrlError, match=expected_error):
        run_edited("grpo", tmp_path / "run", (old, new), ("import sys", f"import sys\n{imports}"))


def test_edited_arguments_tasks_and_examples_are_recorded(run_edited, tmp_path):
    clipping = "        train_and_save(", "        trainer.args.max_grad_norm = 0.5\n        train_and_save("
    tasks = "load_train_tasks(config)", "load_train_tasks(config)[1:]"
    examples = "  # (task, answer) pairs", " + [(train_tasks[0], 'return n + n + n;')]"

    def train(steps, *edits):
        return run_edited("sft", tmp_path / "run", *edits, flags=["--rung", "all", "--max_steps", steps])

    [cell] = open_run(train(2, clipping, tasks, examples)).cells()
    assert cell.read_record().train_tasks == ["times_3", "times_4"]
    for edits, setting in (((clipping, examples), "tasks.train"), ((clipping, tasks), "sft.examples")):
        with pytest.raises(JacrlError, match=f"{setting} was"):
            train(4, *edits)
    with pytest.raises(JacrlError, match=r"max_grad_norm was 0\.5"):
        train(4, tasks, examples)
    assert cell.state() == "trained", "a refused command must leave the finished adapter in place"
    assert len(open_run(train(4, clipping, tasks, examples)).cells()[0].training_log()) == 4


@pytest.mark.usefixtures("user_module")
def test_rewards_and_callbacks_from_flags_reach_the_ladder_but_not_the_graded_score(recipe, reference_run, tmp_path):
    cells = "--rungs", "1", "--conditions", "sft", "grpo"
    custom = "--reward.extra", "mine:reward_length", "--callbacks", "mine:Interrupter", "--reward.weights.body_sim", "1"
    run = recipe("ladder", tmp_path / "run", *cells, *custom)
    assert sys.modules["mine"].steps == [0, 1, 2, 3] * 2
    step = open_run(run).cells()[1].training_log()[0]
    assert step["reward"] == pytest.approx(step["dense_v2/body_sim"] + step["rewards/reward_length/mean"], rel=1e-5)
    assert read_results(run)[SFT] == read_results(reference_run)[SFT]
    recipe("ladder", run, *cells)
    for flags, setting in (
        (["--reward.weights", "body_sim=0.5"], "reward.weights.body_sim"),
        (["--reward.extra"], "reward.extra"),
        (["--callbacks"], "sft.callbacks"),
        (["--reward.formula", "mine:reward_similarity"], "reward.formula"),
    ):
        with pytest.raises(JacrlError, match=f"{setting} was"):
            recipe("ladder", run, *cells, *flags)


@pytest.mark.usefixtures("user_module")
def test_a_formula_function_is_the_training_reward(recipe, tmp_path):
    [cell] = open_run(
        recipe("grpo", tmp_path / "run", "--evaluate", "--reward.formula", "mine.py:reward_similarity")
    ).cells()
    step = cell.training_log()[0]
    assert 0 < step["reward"] == pytest.approx(2 * step["reward_similarity/body_sim"], rel=1e-5)
    assert load_evaluation(cell.eval_dir).answers[0].grader.startswith("dense_v2, ")


def test_the_prompt_is_the_same_in_sft_grpo_and_eval_and_cannot_change(recipe, tmp_path):
    run = recipe("sft", tmp_path / "run", "--prompt.system", "Be brief.", "--prompt.examples", "2")
    sft, sft_grpo = open_run(recipe("grpo", run, "--evaluate")).cells()
    tasks = load_evaluation(sft_grpo.eval_dir).tasks
    assert [turn["content"] for turn in tasks["times_2"].messages] == [
        "Be brief.",
        *(text for task in TASKS[1:3] for text in (task.request, task.answer)),
        TASKS[0].request,
    ]
    assert [answer for _, answer in tasks["times_6"].examples] == [task.answer for task in TASKS[:2]]
    prompt_bytes = sum(len(turn["content"]) for turn in tasks["times_2"].messages)
    assert prompt_bytes < sft.training_log()[0]["num_tokens"] < prompt_bytes + 120
    assert prompt_bytes < sft_grpo.training_log()[0]["num_tokens"] / 4 < prompt_bytes + 120
    run_command("eval", sft.adapter_dir, "--max-new-tokens", 26, "-o", tmp_path / "eval")
    assert list(load_evaluation(tmp_path / "eval").tasks) == list(tasks)
    for flag, value in (("prompt.system", "Other."), ("prompt.examples", "1")):
        with pytest.raises(JacrlError, match=f"{flag} was"):
            recipe("grpo", run, f"--{flag}", value)


@pytest.mark.parametrize(
    ("flags", "expected_error"),
    [
        ("--reward.extra absent:function", "cannot be imported"),
        ("--reward.formula absent:function", "cannot be imported"),
        ("--callbacks builtins:dict", "not a subclass of transformers.TrainerCallback"),
        ("--reward.weights outptu=1", "outptu is not a term"),
        ("--prompt.examples 3", "only 2 training tasks"),
        ("--grpo.trl.epsilom 0.1", "did you mean epsilon"),
        ("--sft.trl.lr_scheduler_type wavy", "TRL refuses the sft settings"),
        ("--report_to nowhere", "TRL refuses"),
        ("--eval.max_new_tokens 9", "would cut off the right answer"),
        ("--sft.max_length 99", "over sft.max_length = 99"),
        ("--grpo.max_prompt_length 99", "over grpo.max_prompt_length = 99"),
        ("--grader.jac /absent/jac", "/absent/jac"),
        ("--model /absent/model", "not a directory or a hub id"),
        ("--lora.rank 0", "lora.rank = 0"),
    ],
)
def test_a_dry_run_finds_a_bad_setting_and_writes_nothing(recipe, tmp_path, flags, expected_error):
    with pytest.raises(JacrlError, match=expected_error):
        recipe("ladder", tmp_path / "run", "--dry_run", *flags.split())
    assert not (tmp_path / "run").exists()
