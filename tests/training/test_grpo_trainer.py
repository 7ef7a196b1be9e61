"""The shared-prompt trainer's sampling, logging, fallbacks and resume."""

import inspect

import numpy as np
import pytest
import torch
from datasets import Dataset
from transformers import AutoModelForCausalLM
from trl import GRPOTrainer

from jacrl.io.log import configure_logging
from jacrl.models import fresh_adapter, load_base
from jacrl.models.inference.scheduler import Request
from jacrl.training.grpo_trainer import LOG_PROB_GAP, SharedPromptGRPOTrainer
from jacrl.training.shared_prefix.trl_internals import HookedGRPOTrainer
from jacrl.training.signal.group_stats import INVERTED, ZERO_VARIANCE
from tests.models.references import ALL_TARGETS_LORA, needs_cuda
from tests.tiny_models import get_tiny_checkpoint
from tests.training.grpo_parity import PROMPTS, ScriptedGrades, build_adapted_model, compute_token_reward, make_trainer


def run_training(directory, model=None, cls=SharedPromptGRPOTrainer, resume=None, **settings):
    trainer = make_trainer(cls, directory, model or build_adapted_model(), **settings)
    trainer.train(resume_from_checkpoint=resume)
    return trainer


def has_same_weights(first, second):
    return all(map(torch.equal, first.model.parameters(), second.model.parameters()))


class RewardSpy:
    """A reward function that records its prefetches and calls in order."""

    __name__ = "spy"

    def __init__(self):
        self.prefetched, self.calls = [], []

    def prefetch(self, task_id, completion):
        self.prefetched.append((task_id, completion))

    def __call__(self, task_id, completions, completion_ids, **_):
        self.calls.append((sorted(self.prefetched), task_id, completions, completion_ids))
        self.prefetched = []
        return [len(ids) + ids[0] for ids in completion_ids]


def build_chat_dataset(*texts):
    rows = [{"prompt": [{"role": "user", "content": text}], "task_id": f"task{i}"} for i, text in enumerate(texts)]
    return Dataset.from_list(rows)


def test_each_completion_is_prefetched_under_its_own_task_before_the_reward_is_called(tmp_path):
    spy = RewardSpy()
    run_training(tmp_path, prompts=build_chat_dataset("short", "a longer prompt"), reward=spy)
    assert len(spy.calls) == 2
    for prefetched, task_ids, completions, _ in spy.calls:
        assert prefetched == sorted(zip(task_ids, (reply["content"] for (reply,) in completions), strict=True))


def test_samples_differ_between_steps_and_between_groups_of_one_prompt(tmp_path):
    spy = RewardSpy()
    run_training(tmp_path, prompts=build_chat_dataset("same", "same"), reward=spy, learning_rate=0.0)
    assert len({tuple(ids) for *_, completion_ids in spy.calls for ids in completion_ids}) == 16


@pytest.mark.parametrize("kind", ["dense", "moe"])
def test_rollouts_with_top_k_1_match_stock_trl(tmp_path, kind):
    stock, shared = RewardSpy(), RewardSpy()
    for cls, spy in ((GRPOTrainer, stock), (SharedPromptGRPOTrainer, shared)):
        run_training(
            tmp_path,
            build_adapted_model(kind),
            cls,
            prompts=build_chat_dataset("short", "a longer one"),
            reward=spy,
            top_k=1,
            max_steps=1,
        )
    assert shared.calls[0][1:] == stock.calls[0][1:]


def test_training_without_share_prompt_is_bit_identical_to_stock_trl(tmp_path):
    shared = run_training(tmp_path, options={"share_prompt": False})
    assert has_same_weights(shared, run_training(tmp_path, cls=GRPOTrainer))
    assert shared.state.log_history[0][ZERO_VARIANCE] == 0.5


@pytest.mark.parametrize("settings", [{}, {"num_iterations": 2, "beta": 0.1, "bf16": True}], ids=str)
def test_a_resumed_run_is_bit_identical_to_an_uninterrupted_one(tmp_path, settings):
    common = {"max_steps": 4, "per_device_train_batch_size": 4, "gradient_accumulation_steps": 2, **settings}
    common |= {"optim": "adamw_torch", "learning_rate": 0.01, "shuffle_dataset": True}
    uninterrupted = run_training(tmp_path, save_strategy="steps", save_steps=2, **common)
    resumed = run_training(tmp_path / "again", resume=str(tmp_path / "checkpoint-2"), **common)
    assert has_same_weights(uninterrupted, resumed)
    assert not has_same_weights(uninterrupted, make_trainer(GRPOTrainer, tmp_path, build_adapted_model()))


@needs_cuda
@pytest.mark.parametrize("quantization", ["none", "nf4"])
def test_a_resumed_run_is_bit_exact_on_cuda(tmp_path, quantization):
    settings = {"max_steps": 4, "per_device_train_batch_size": 4, "gradient_accumulation_steps": 2, "use_cpu": False}
    settings |= {"optim": "adamw_torch", "learning_rate": 0.01, "bf16": True, "max_completion_length": 80}
    weights = []
    for options in ({"save_strategy": "steps", "save_steps": 2}, {"resume": str(tmp_path / "checkpoint-2")}):
        with fresh_adapter(load_base(get_tiny_checkpoint("moe"), quantization), ALL_TARGETS_LORA) as model:
            assert run_training(tmp_path, model, **settings, **options).uses_update_kernels
            weights.append(
                torch.cat([weight.detach().flatten() for weight in model.parameters() if weight.requires_grad])
            )
    assert torch.equal(*weights)


def test_saw_advantage_persists_across_a_resume_and_is_false_for_a_constant_reward(tmp_path):
    constant = ScriptedGrades([(0.3, "wrong_output")] * 8)
    assert run_training(tmp_path, max_steps=1, save_strategy="steps", logging_steps=50).saw_advantage
    assert run_training(tmp_path, reward=constant, resume=True).saw_advantage
    constant_reward_trainer = run_training(tmp_path, reward=constant)
    assert not constant_reward_trainer.saw_advantage
    assert has_same_weights(constant_reward_trainer, make_trainer(GRPOTrainer, tmp_path, build_adapted_model()))


def test_zero_variance_and_inverted_groups_are_logged(tmp_path):
    groups = [
        [(0.8, "passed"), (0.85, "wrong_output")],
        [(0.9, "passed"), (0.85, "wrong_output")],
        [(0.8, "passed"), (0.8, "wrong_output")],
        [(0.8, "passed"), (None, "grader_error")],
    ]
    reward = ScriptedGrades([outcome for group in groups for outcome in group])
    entry = run_training(tmp_path, reward=reward, num_generations=2, max_steps=1).state.log_history[0]
    assert (entry[ZERO_VARIANCE], entry[INVERTED]) == (0.5, 0.25)


@pytest.mark.parametrize(
    "settings",
    [
        {"temperature": 0.7, "top_p": 0.8},
        {"num_iterations": 2},
        {"reward": ScriptedGrades([(0.3, "wrong_output")] * 8)},
        {"loss_type": "bnpo", "per_device_train_batch_size": 2, "gradient_accumulation_steps": 4},
    ],
    ids=["filtered", "off-policy", "all-skipped", "not-regrouped"],
)
def test_the_log_probability_gap_is_logged_at_every_step_and_shows_a_wrong_sampler(tmp_path, monkeypatch, settings):
    def get_gaps():
        steps = run_training(tmp_path, **settings).state.log_history[:2]
        return [step[f"{LOG_PROB_GAP}/{statistic}"] for step in steps for statistic in ("mean", "max")]

    assert max(get_gaps()) < 1e-4
    extend = Request.extend
    monkeypatch.setattr(
        Request, "extend", lambda self, ids, values, stops: extend(self, ids, np.add(values, 0.25).tolist(), stops)
    )
    assert get_gaps() == pytest.approx([0.25] * 4, abs=1e-4)


def test_evaluation_skips_no_group_and_does_not_set_saw_advantage(tmp_path):
    trainer = make_trainer(SharedPromptGRPOTrainer, tmp_path, build_adapted_model(), per_device_eval_batch_size=4)
    metrics = trainer.evaluate(Dataset.from_dict({"prompt": PROMPTS[:2]}))
    assert metrics[f"eval_{ZERO_VARIANCE}"] == 0.5
    assert metrics["eval_entropy"] > 4, "a skipped group would halve the mean, which is near log(259)"
    assert not trainer.saw_advantage


def load_sliding_window_model():
    return AutoModelForCausalLM.from_pretrained(get_tiny_checkpoint("moe"), use_sliding_window=True, sliding_window=4)


@pytest.mark.parametrize(
    ("make_model", "settings", "phases", "reason"),
    [
        (load_sliding_window_model, {}, {"generation", "update"}, "sliding-window"),
        (lambda: build_adapted_model(lora_dropout=0.1), {}, {"update"}, "dropout"),
        (build_adapted_model, {"repetition_penalty": 1.2}, {"generation"}, "repetition_penalty"),
        (build_adapted_model, {"generation_kwargs": {"suppress_tokens": [5]}}, {"generation"}, "generation_kwargs"),
    ],
)
def test_each_fallback_logs_its_reason_and_still_trains(tmp_path, capsys, make_model, settings, phases, reason):
    configure_logging()
    trainer = run_training(tmp_path, make_model(), max_steps=1, **settings)
    warnings = [line for line in capsys.readouterr().err.splitlines() if "TRL's own path" in line and reason in line]
    assert set(trainer.fallbacks) == phases and len(warnings) == len(phases)
    assert (trainer.generate_hook is None, trainer.score_hook is None) == ("generation" in phases, "update" in phases)
    assert trainer.state.log_history[0]["grad_norm"] > 0


@pytest.mark.filterwarnings("ignore:You are using `rollout_func`")
def test_custom_rollouts_keep_the_shared_update(tmp_path):
    def generate_rollouts(prompts, _):
        completions = [[70 + row % 3, 71, 2] for row in range(len(prompts))]
        ids, observed = [list(prompt.encode()) for prompt in prompts], [[1, 0, 1]] * len(prompts)
        return {"prompt_ids": ids, "completion_ids": completions, "logprobs": None, "env_mask": observed}

    settings = {"options": {"rollout_func": generate_rollouts}, "reward": compute_token_reward}
    shared, stock = run_training(tmp_path, **settings), run_training(tmp_path, cls=GRPOTrainer, **settings)
    assert set(shared.fallbacks) == {"generation"}
    torch.testing.assert_close(shared.model.state_dict(), stock.model.state_dict())


def test_trl_still_has_the_private_methods_that_are_overridden():
    expected = {
        "_generate_single_turn": "prompt_ids images num_generations",
        "_get_per_token_logps_and_entropies": "model input_ids attention_mask logits_to_keep batch_size "
        "compute_entropy compute_aux_loss images sampling_mask",
        "_generate_and_score_completions": "inputs",
        "_calculate_rewards": "inputs prompts completions completion_ids_list",
        "_prepare_inputs": "generation_batch",
        "_compute_loss": "model inputs",
    }
    overridden = [name for name in vars(HookedGRPOTrainer) if hasattr(GRPOTrainer, name) and not name.endswith("__")]
    actual = {name: list(inspect.signature(getattr(GRPOTrainer, name)).parameters)[1:] for name in overridden}
    assert actual == {name: parameters.split() for name, parameters in expected.items()}
