"""Time a GRPO step on shipped tasks against stock TRL with the same model, adapter, dtype, reward and group size 8."""

import argparse
import tempfile
import time
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from statistics import fmean
from typing import Any, cast
from unittest.mock import patch

import torch
from datasets import Dataset
from transformers import PreTrainedModel, PreTrainedTokenizerBase, PrinterCallback, TrainerCallback
from trl.trainer.grpo_config import GRPOConfig
from trl.trainer.grpo_trainer import GRPOTrainer

from benchmarks._jac_run import JAC
from jacrl.errors import JacrlError
from jacrl.io.console import print_stderr
from jacrl.models import LoraSettings, fresh_adapter, load_base, load_tokenizer
from jacrl.models.generate import encode_prompt
from jacrl.models.hardware import resolve_dtype
from jacrl.reward import Reward, make_reward
from jacrl.tasks import Task, TaskSet, load_tasks
from jacrl.training.arguments import CHECKPOINTING
from jacrl.training.grpo_trainer import SharedPromptGRPOTrainer

_GROUP_SIZE = 8
_PHASES = ("generation", "grading", "update")


@dataclass
class _Step:
    seconds: dict[str, float]
    task_ids: list[str]
    completions: list[Any]
    lengths: list[int]


class _PhaseTimer(TrainerCallback):
    """A reward function and callback that times each phase. With beta 0, the order is generate, reward, update."""

    __name__ = "reward"

    def __init__(self, reward: Reward) -> None:
        self.steps: list[_Step] = []
        self.prefetch, self._reward, self._phase_start_time = reward.prefetch, reward, 0.0

    def _end_phase(self) -> float:
        if torch.cuda.is_available():
            torch.cuda.synchronize()
        previous_start_time, self._phase_start_time = self._phase_start_time, time.perf_counter()
        return self._phase_start_time - previous_start_time

    def on_step_begin(self, *_: Any, **__: Any) -> None:
        self._end_phase()

    def __call__(self, task_id: list[str], completions: list[Any], completion_ids: list[Any], **_: Any) -> Any:
        generation_seconds = self._end_phase()
        rewards = self._reward(task_id=task_id, completions=completions)
        seconds = {"generation": generation_seconds, "grading": self._end_phase()}
        self.steps.append(_Step(seconds, task_id, completions, list(map(len, completion_ids))))
        return rewards

    def on_step_end(self, *_: Any, **__: Any) -> None:
        self.steps[-1].seconds["update"] = self._end_phase()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="a hub id, directory or adapter")
    parser.add_argument("--dtype", choices=("auto", "bfloat16", "float32"), default="auto")
    parser.add_argument("--steps", type=int, default=4, help="timed steps on tasks spread over all prompt lengths")
    parser.add_argument("--extreme-steps", type=int, default=1, help="timed steps on the shortest and the longest")
    parser.add_argument("--max-completion-length", type=int, default=96)
    parser.add_argument(
        "--gpu-head",
        action="store_true",
        help="on a CPU, TRL's head also scores the prompt; make it score only the completions, as it does on a GPU",
    )


def run(args: argparse.Namespace) -> dict[str, Any]:
    tasks = load_tasks(split="train")
    if not 1 <= min(args.steps, args.extreme_steps) <= max(args.steps, args.extreme_steps) <= len(tasks):
        raise JacrlError(f"--steps and --extreme-steps must each be 1 to {len(tasks)}, the number of training tasks")
    tokenizer = load_tokenizer(args.model)
    base = load_base(args.model, quantization="none", dtype=resolve_dtype(args.dtype))
    prompt_tokens = {task.id: len(encode_prompt(tokenizer, task.messages)) for task in tasks}
    tasks_by_length = sorted(tasks, key=lambda task: prompt_tokens[task.id])
    cases = {
        "typical": [tasks_by_length[(2 * step + 1) * len(tasks) // (2 * args.steps)] for step in range(args.steps)],
        "short": tasks_by_length[: args.extreme_steps],
        "long": tasks_by_length[-args.extreme_steps :],
    }
    schedule = [tasks_by_length[0], *(task for case in cases.values() for task in case)]  # the first step only warms up
    with patch("trl.trainer.utils._use_triton", return_value=True) if args.gpu_head else nullcontext():
        stock_steps = _train_and_time(GRPOTrainer, base, tokenizer, tasks, schedule, args)
    jacrl_steps = _train_and_time(SharedPromptGRPOTrainer, base, tokenizer, tasks, schedule, args)

    results: dict[str, Any] = {}
    start = 1
    for name, case in cases.items():
        stock_summary, jacrl_summary = (
            _summarize_steps(steps[start : start + len(case)]) for steps in (stock_steps, jacrl_steps)
        )
        results[name] = {
            "prompt_tokens": fmean(prompt_tokens[task.id] for task in case),
            "stock": stock_summary,
            "jacrl": jacrl_summary,
            "ratios": {
                phase: stock_summary[phase] / jacrl_summary[phase]
                for phase in (*_PHASES, "step")
                if jacrl_summary[phase]
            },
        }
        start += len(case)
    stock_summary, jacrl_summary = results["typical"]["stock"], results["typical"]["jacrl"]
    grading_seconds = _time_jac_run_grading(tasks, stock_steps[1 : 1 + args.steps])
    step_seconds = stock_summary["step"] - stock_summary["grading"] + grading_seconds
    return {
        "model": args.model,
        "dtype": str(base.dtype).removeprefix("torch."),
        "device": str(base.device),
        "threads": torch.get_num_threads(),
        "group": _GROUP_SIZE,
        "gpu_head": args.gpu_head,
        **results,
        "stock_with_jac_run": {"grading": grading_seconds, "step": step_seconds},
        "ratio_jac_run": step_seconds / jacrl_summary["step"],
        "ratio": stock_summary["step"] / jacrl_summary["step"],
    }


def _train_and_time(
    trainer_class: type[GRPOTrainer],
    base: PreTrainedModel,
    tokenizer: PreTrainedTokenizerBase,
    tasks: TaskSet,
    schedule: Sequence[Task],
    args: argparse.Namespace,
) -> list[_Step]:
    print_stderr(f"{trainer_class.__name__}: {len(schedule)} steps")
    reward, on_gpu = make_reward(tasks), base.device.type == "cuda"  # a new reward has an empty cache
    timer = _PhaseTimer(reward)
    with tempfile.TemporaryDirectory() as directory, fresh_adapter(base, LoraSettings()) as model:
        # Both trainers get these settings, which disable stock TRL's slow defaults: recomputation and padding.
        config = GRPOConfig(
            directory,
            max_steps=len(schedule),
            num_generations=_GROUP_SIZE,
            per_device_train_batch_size=_GROUP_SIZE,
            max_completion_length=args.max_completion_length,
            **cast(Any, {CHECKPOINTING: False}),
            pad_to_multiple_of="auto" if on_gpu else None,
            bf16=base.dtype == torch.bfloat16,
            use_cpu=not on_gpu,
            router_aux_loss_coef=0.0,
            shuffle_dataset=False,
            save_strategy="no",
            report_to="none",
            disable_tqdm=True,
        )
        dataset = Dataset.from_list([{"prompt": task.messages, "task_id": task.id} for task in schedule])
        trainer = trainer_class(model, timer, config, dataset, processing_class=tokenizer, callbacks=[timer])
        trainer.remove_callback(PrinterCallback)
        try:
            reward.grader.grade_many([(task, task.answer) for task in tasks[: 2 * reward.grader.workers]])
            trainer.train()
        finally:
            reward.close()
    return timer.steps


def _summarize_steps(steps: Sequence[_Step]) -> dict[str, float]:
    """Return each phase's mean seconds, and the completion lengths, which differ because each trainer samples."""
    seconds = {phase: fmean(step.seconds[phase] for step in steps) for phase in _PHASES}
    return {
        **seconds,
        "step": sum(seconds.values()),
        "completion_tokens": fmean(length for step in steps for length in step.lengths),
        "longest_completion": fmean(max(step.lengths) for step in steps),
    }


def _time_jac_run_grading(tasks: TaskSet, steps: Sequence[_Step]) -> float:
    """Return the mean seconds to regrade a step's completions with one `jac run` process each, on all cores."""
    reward = make_reward(tasks, jac=JAC)
    try:
        reward.grader.grade_many([(task, task.answer) for task in tasks[: reward.grader.workers]])
        start_time = time.perf_counter()
        for step in steps:
            reward(task_id=step.task_ids, completions=step.completions)
        return (time.perf_counter() - start_time) / len(steps)
    finally:
        reward.close()
