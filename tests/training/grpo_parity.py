"""Train stock TRL and the shared-prompt trainer on the same rollouts. As a script, run one of two ranks."""

import atexit
import gc
import json
import random
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForCausalLM, PrinterCallback, TrainerCallback
from trl import GRPOConfig, GRPOTrainer

from jacrl.grading.grade import Grade
from jacrl.training.arguments import CHECKPOINTING
from jacrl.training.grpo_trainer import SharedPromptGRPOTrainer
from tests.tiny_models import get_tiny_checkpoint, tiny_tokenizer

gc.freeze()  # each train() collects garbage, which with these libraries loaded takes longer than the training
atexit.register(gc.unfreeze)

TOLERANCE = 1e-4
PROMPTS = ["flat: all its completions score alike", "a short one", "one that is a good deal longer than the rest", "x"]


def build_adapted_model(kind="dense", targets=("q_proj", "v_proj", "o_proj"), **lora):
    """Return a tiny model with a nonzero adapter, as after SFT."""
    model = AutoModelForCausalLM.from_pretrained(get_tiny_checkpoint(kind))
    torch.manual_seed(1)
    return get_peft_model(model, LoraConfig(r=4, target_modules=list(targets), init_lora_weights=False, **lora))


def compute_token_reward(prompts, completion_ids, **_):
    return [0.5 if p.startswith("flat") else sum(ids) % 7 / 7 for p, ids in zip(prompts, completion_ids, strict=True)]


class ScriptedGrades:
    """A reward function that returns the given (reward, status) pairs, and has ``last_grades`` like jacrl's."""

    __name__ = "scripted"

    def __init__(self, outcomes):
        self.last_grades = [Grade("task", status, reward) for reward, status in outcomes]

    def __call__(self, **_):
        return [grade.reward for grade in self.last_grades]


def make_scripted_rollouts(rank):
    """Return a sampler of ragged two-letter completions: many share a prefix, and some are identical or truncated."""
    rng, eos = random.Random(rank), tiny_tokenizer().eos_token_id

    def draw_completion():
        return rng.choices([70, 71], k=rng.choice([0, 1, 1, 2, 5, 9])) + rng.choice([[eos], [eos], [72]])

    return lambda prompts: [draw_completion() for _ in prompts]


def make_trainer(cls, directory, model, prompts=PROMPTS, reward=compute_token_reward, options=None, **settings):
    defaults = {
        "use_cpu": True, "bf16": False, "report_to": "none", "disable_tqdm": True, "logging_steps": 1,
        "save_strategy": "no", "max_steps": 2, "num_generations": 4, "per_device_train_batch_size": 8,
        "max_completion_length": 10, CHECKPOINTING: False, "shuffle_dataset": False, "optim": "sgd",
        "learning_rate": 0.5, "max_grad_norm": 0, "pad_to_multiple_of": None, "router_aux_loss_coef": 0.0,
    }  # fmt: skip
    trainer = cls(
        model,
        reward_funcs=reward,
        args=GRPOConfig(str(directory), **{**defaults, **settings}),
        train_dataset=prompts if isinstance(prompts, Dataset) else Dataset.from_dict({"prompt": prompts}),
        processing_class=tiny_tokenizer(),
        **(options or {}),
    )
    trainer.remove_callback(PrinterCallback)
    return trainer


@dataclass
class TrainingRecord(TrainerCallback):
    """Each step's gradients and log entry, and the token and pass counts of the updates."""

    gradients: list[dict[str, torch.Tensor]] = field(default_factory=list)
    logs: list[dict[str, Any]] = field(default_factory=list)
    tokens: int = 0
    passes: int = 0
    uses_update_kernels: bool = False

    def on_pre_optimizer_step(self, args, state, control, model, **_):
        self.gradients.append({name: p.grad.clone() for name, p in model.named_parameters() if p.requires_grad})

    def on_log(self, args, state, control, logs, **_):
        if "loss" in logs:
            self.logs.append(dict(logs))

    def count_pass(self, module, inputs):
        self.tokens += inputs[0].numel() * torch.is_grad_enabled()
        self.passes += torch.is_grad_enabled()


def record_training(cls, directory, model, **settings):
    trainer, record = make_trainer(cls, directory, model, **settings), TrainingRecord()
    rollouts = make_scripted_rollouts(trainer.accelerator.process_index)
    trainer._generate_single_turn = lambda prompts, *_: (rollouts(prompts), None, None)
    trainer.add_callback(record)
    model.get_input_embeddings().register_forward_pre_hook(record.count_pass)
    trainer.train()
    record.uses_update_kernels = getattr(trainer, "uses_update_kernels", False)
    return record


def assert_parity(directory, make_model, options=None, **settings):
    """Assert that each step's loss and gradients agree; return both records and the largest relative error."""
    stock = record_training(GRPOTrainer, directory, make_model(), **settings)
    shared = record_training(SharedPromptGRPOTrainer, directory, make_model(), options=options, **settings)
    assert any(gradient.any() for step in stock.gradients for gradient in step.values())
    max_error = 0.0
    for expected, actual in zip(stock.gradients, shared.gradients, strict=True):
        for name, gradient in expected.items():
            max_error = max(
                max_error, float((actual[name] - gradient).abs().max() / gradient.abs().max().clamp(min=1e-12))
            )
    assert max_error < TOLERANCE
    for expected, actual in zip(stock.logs, shared.logs, strict=True):
        for name in {"loss", "reward", "aux_loss"} & set(expected):
            assert abs(actual[name] - expected[name]) < TOLERANCE / 10, name
    return stock, shared, max_error


def run_rank(directory):
    get_tiny_checkpoint("moe")  # after the process group is initialized, only rank 0 would save it
    cases = {
        "split": (build_adapted_model, {"per_device_train_batch_size": 2, "prompts": PROMPTS[1:], "beta": 0.1}),
        "skipped": (build_adapted_model, {"per_device_train_batch_size": 4}),
        "moe": (
            lambda: build_adapted_model("moe"),
            {"per_device_train_batch_size": 3, "gradient_accumulation_steps": 2, CHECKPOINTING: True},
        ),
        "packed": (
            build_adapted_model,
            {"per_device_train_batch_size": 2, "gradient_accumulation_steps": 4, "options": {"max_pass_tokens": 70}},
        ),
    }
    results = {}
    for name, (make_model, settings) in cases.items():
        _, shared, max_error = assert_parity(directory, make_model, **settings)
        results[name] = {
            "max_error": max_error,
            "tokens": shared.tokens,
            "zero_variance": shared.logs[0]["groups/zero_variance"],
        }
        results[name]["passes"] = shared.passes
    rank = torch.distributed.get_rank()
    outcomes_by_rank = [[(0.8, "passed"), (0.9, "passed")], [(0.85, "wrong_output"), (0.1, "compile_error")]]
    settings = {"reward": ScriptedGrades(outcomes_by_rank[rank]), "per_device_train_batch_size": 2, "max_steps": 1}
    trainer = make_trainer(SharedPromptGRPOTrainer, directory, build_adapted_model(), log_completions=False, **settings)
    trainer.train()
    results["inverted"] = trainer.state.log_history[0]["groups/inverted"]
    results["samples"] = list(trainer._logs["completion"])
    (directory / f"rank{rank}.json").write_text(json.dumps(results))


if __name__ == "__main__":
    run_rank(Path(sys.argv[1]))
