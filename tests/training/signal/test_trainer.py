"""Resampling in the trainer, with scripted completions and the real grader."""

from dataclasses import replace

import pytest
import torch

from jacrl import JacrlError, TaskSet
from jacrl.reward import make_exploit_penalty, make_reward
from jacrl.training.grpo import build_grpo_config, build_grpo_dataset
from jacrl.training.grpo_trainer import SharedPromptGRPOTrainer
from jacrl.training.loop import train_and_save
from tests.ladder.tiny_runs import TASKS
from tests.training.tiny_training import build_run, open_adapted_model

# The prompts differ in length, so that merging rounds has to pad them again.
POOL = TaskSet(replace(TASKS[0], id=f"t{index}", instruction="Double n." + "!" * 3 * index) for index in range(8))
MIXED_IDS = ("t1", "t4", "t6")


class ScriptedTrainer(SharedPromptGRPOTrainer):
    """Half of the answers to ``MIXED_IDS`` fail. Every other answer passes."""

    def _generate_completions(self, prompts):
        texts = [
            "return n;" if row["task_id"] in MIXED_IDS and index % 2 else "return n * 2;"
            for index, row in enumerate(self.examples)
        ]
        self.drawn.setdefault(self.state.global_step, []).extend(row["task_id"] for row in self.examples[::4])
        token_ids = [
            [*self.processing_class.encode(text, add_special_tokens=False), self.eos_token_ids[0]] for text in texts
        ]
        return token_ids, [[0.0] * len(ids) for ids in token_ids]

    def on_generation_end(self, batch):
        self.batches.append(batch)


@pytest.fixture(scope="module")
def reward():
    yield (reward := make_reward(POOL, workers=1))
    reward.close()


def train(directory, reward, steps, trainer_options=None, **grpo):
    settings = {"prompts_per_step": 2, "advantage": "outcome_first", "resample_rounds": 2} | grpo
    with open_adapted_model() as model:
        run = build_run(directory, model, steps, POOL, grpo=settings)
        run.reward_funcs = [reward, make_exploit_penalty(reward)]
        options = {name: settings[name] for name in ("advantage", "resample_rounds")}
        trainer = ScriptedTrainer(
            model,
            reward_funcs=run.reward_funcs,
            args=build_grpo_config(run),
            train_dataset=build_grpo_dataset(POOL, run),
            processing_class=run.tokenizer,
            **(options if trainer_options is None else trainer_options),
        )
        trainer.drawn, trainer.batches = {}, []
        train_and_save(trainer, run)
    return trainer, run.job.cell


def test_groups_without_signal_are_replaced_within_the_budget(tmp_path, reward):
    trainer, cell = train(tmp_path, reward, 12)
    log, tokenizer = cell.training_log(), trainer.processing_class
    for drawn, batch, row in zip(trainer.drawn.values(), trainer.batches, log, strict=True):
        mixed_count = sum(task_id in MIXED_IDS for task_id in drawn)
        assert len(drawn) == 6 or (mixed_count >= 2 > sum(task_id in MIXED_IDS for task_id in drawn[:-2]))
        assert row["groups/mixed"] == pytest.approx(mixed_count / len(drawn)), "the log counts every sampled group"
        assert (batch["advantages"] != 0).sum() == 4 * min(mixed_count, 2)
        assert batch["num_items_in_batch"] == batch["completion_mask"].sum()
        assert torch.equal(batch["prompt_mask"], batch["prompt_mask"].sort(dim=1).values), "padding is on the left"
        for index in batch["advantages"].nonzero().flatten():
            prompt, completion = (
                tokenizer.decode(
                    batch[f"{part}_ids"][index][batch[f"{part}_mask"][index].bool()], skip_special_tokens=True
                )
                for part in ("prompt", "completion")
            )
            assert f"t{prompt.count('!') // 3}" in MIXED_IDS
            assert completion == ("return n * 2;" if batch["advantages"][index] > 0 else "return n;")
    all_drawn = [task_id for drawn in trainer.drawn.values() for task_id in drawn]
    assert (log[-1]["rollouts"], log[-1]["tasks_drawn"]) == (4 * len(all_drawn), 8)
    assert sum(row["groups/mixed"] for row in log[-6:]) / 6 > 0.6, "3 of 8 tasks are mixed, and they are drawn more"
    assert {row["status"] for row in cell.outputs.read_samples()} == {"passed", "wrong_output"}


def test_resampling_resumes_exactly(tmp_path, reward):
    expected_trainer, expected = train(tmp_path / "reference", reward, 6)
    train(tmp_path / "resumed", reward, 2)
    actual_trainer, actual = train(tmp_path / "resumed", reward, 6)
    assert actual_trainer.drawn == {step: ids for step, ids in expected_trainer.drawn.items() if step >= 2}
    assert actual.outputs.weights.read_bytes() == expected.outputs.weights.read_bytes()
    assert actual.outputs.read_samples() == expected.outputs.read_samples()


@pytest.mark.parametrize("settings", [{"advantage": "dense"}, {"resample_rounds": 0}])
def test_without_resampling_each_task_is_drawn_once_an_epoch(tmp_path, reward, settings):
    trainer, _ = train(tmp_path, reward, 8, **settings)
    assert sorted(task_id for drawn in trainer.drawn.values() for task_id in drawn) == sorted(
        [task.id for task in POOL] * 2
    )


def test_a_trainer_with_another_advantage_than_the_config_is_refused(tmp_path, reward):
    with pytest.raises(JacrlError, match=r"advantage is dense.*get_trainer_options"):
        train(tmp_path, reward, 1, trainer_options={})
