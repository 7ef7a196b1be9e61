"""Collect the settings that a cell's results depend on, as flat dictionaries with dotted names."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import version
from typing import Any

from jacrl.config.schema import RunConfig, Section, Stage
from jacrl.evaluation.local import identify_weights
from jacrl.io.imports import describe_callable
from jacrl.reward import ExploitPenalty, Reward
from jacrl.sandbox.policy import Limits
from jacrl.tasks import Task, TaskSet

type Settings = dict[str, Any]
TRAIN_TASKS = "tasks.train"
LIBRARIES = ("jacrl", "jaclang", "torch", "transformers", "trl", "peft", "accelerate", "bitsandbytes", "rapidfuzz")

# These set the length of training, its memory use, what it refuses, or its starting point (which the cell's condition
# records). None changes the mathematics of a step.
_NEUTRAL_SETTINGS = {
    *("max_steps", "max_epochs", "epochs", "min_steps", "micro_batch_size", "max_length", "max_prompt_length"),
    *("start", "unseen", "harvest", "vllm_server", "trl", "decode_batch_size"),
}
NEUTRAL_TRL_PREFIXES = (
    *("log_", "logging_", "num_completions_to_print", "run_name", "project", "trackio_", "disable_tqdm"),
    *("ddp_", "dataloader_", "vllm_server_", "activation_", "torch_empty_cache_steps"),
)


def collect_model_settings(config: RunConfig, name: str, source: str, train_tasks: TaskSet) -> Settings:
    """Return what every result of the model ``name`` depends on. ``train_tasks`` supplies the few-shot examples."""
    identity, example_count = identify_weights(source), config.prompt.examples
    return {
        f"models.{name}": identity.get("adapter", identity["model"]),
        f"models.{name}.weights": identity["weights"],
        "quantization": config.quantization,
        "dtype": config.dtype,
        "library": config.library,
        "thinking": config.thinking,
        "prompt.system": config.prompt.system,
        "prompt.examples": describe_tasks(train_tasks[:example_count]) if example_count else 0,
    }


def collect_sft_settings(config: RunConfig, harvested: Sequence[tuple[Task, str]]) -> Settings:
    return _collect_stage_settings(config, "sft") | {"sft.harvest": describe_examples(harvested) if harvested else None}


def collect_grpo_settings(config: RunConfig, reward_funcs: Sequence[Any]) -> Settings:
    """Return GRPO's settings. Those of the reward come from ``reward_funcs``, which a recipe may have edited."""
    settings = _collect_stage_settings(config, "grpo")
    settings |= {"grpo.vllm_server": config.grpo.vllm_server is not None, "grader.jac": config.grader.jac}
    settings["grpo.resample_rounds"] = config.grpo.active_resample_rounds
    return settings | collect_reward_settings(reward_funcs)


def collect_reward_settings(reward_funcs: Sequence[Any]) -> Settings:
    settings: Settings = dict.fromkeys(("reward.formula", "reward.similarity", "reward.limits")) | {
        "reward.weights": {}
    }
    if reward_funcs and isinstance(reward := reward_funcs[0], Reward):
        formula, limits = reward.grader.reward_formula, reward.grader.limits
        settings = {
            "reward.formula": formula.identity,
            "reward.similarity": formula.similarity,
            "reward.limits": None if limits == Limits() else str(limits),
            "reward.weights": formula.weights,
        }
        reward_funcs = reward_funcs[1:]
    settings["reward.exploit_penalty"] = any(isinstance(function, ExploitPenalty) for function in reward_funcs)
    extra = [
        function.grader.formula if isinstance(function, Reward) else describe_callable(function)
        for function in reward_funcs
        if not isinstance(function, ExploitPenalty)
    ]
    return settings | {"reward.extra": extra}


def collect_eval_settings(config: RunConfig, held_out_tasks: TaskSet) -> Settings:
    return _flatten_section("eval", config.eval, "batch_size") | {
        "reward.formula": config.reward.eval_formula,
        "reward.similarity": config.reward.similarity,
        "grader.jac": config.grader.jac,
        "tasks.eval": describe_tasks(held_out_tasks),
    }


def collect_versions() -> Settings:
    return {f"versions.{name}": version(name) for name in LIBRARIES}


def add_implied_settings(settings: Settings) -> Settings:
    """Return recorded ``settings`` with the values that a record implies by omitting them."""
    implied: Settings = {"prompt.system": None, "prompt.examples": 0} if settings else {}
    if "sft.learning_rate" in settings:
        implied |= {"lora.expert_rank": None, "sft.callbacks": [], "sft.examples": None}
    if "grpo.learning_rate" in settings:
        implied |= {"grpo.callbacks": [], "reward.weights": {}, "reward.extra": [], "reward.limits": None}
        implied |= {"lora.expert_rank": None, "grpo.advantage": "dense", "reward.exploit_penalty": False}
    return implied | settings


def compute_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def describe_tasks(tasks: TaskSet) -> str:
    return f"{len(tasks)} tasks ({tasks.fingerprint()})"


def describe_examples(examples: Sequence[tuple[Task, str]]) -> str:
    return f"{len(examples)} rows ({compute_digest(json.dumps([(task.id, answer) for task, answer in examples]))})"


def _collect_stage_settings(config: RunConfig, stage: Stage) -> Settings:
    section = config.get_stage(stage)
    return {
        **{f"lora.{name}": value for name, value in asdict(config.lora).items()},
        **_flatten_section(stage, section),
        f"{stage}.trl": {key: value for key, value in section.trl.items() if not key.startswith(NEUTRAL_TRL_PREFIXES)},
    }


def _flatten_section(name: str, section: Section, *excluded: str) -> Settings:
    values = section.model_dump(exclude={*_NEUTRAL_SETTINGS, *excluded})
    return {f"{name}.{key}": value for key, value in values.items()}
