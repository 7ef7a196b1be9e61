"""The phases that the GPU benchmark times, each on a fresh attention LoRA, with jacrl or stock TRL."""

import tempfile
import time
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import torch
from datasets import Dataset
from transformers import PreTrainedModel, Trainer, TrainerCallback
from transformers.trainer_callback import PrinterCallback
from trl.trainer.grpo_config import GRPOConfig
from trl.trainer.grpo_trainer import GRPOTrainer
from trl.trainer.sft_config import SFTConfig
from trl.trainer.sft_trainer import SFTTrainer

from benchmarks._decode_floor import GROUP_SIZE, compute_minimum_bytes
from benchmarks._random_models import build_byte_tokenizer
from jacrl.errors import JacrlError
from jacrl.models import LoraSettings, fresh_adapter
from jacrl.models.generate import Sample, Sampling, generate
from jacrl.models.inference.model_runner import get_idle_runner
from jacrl.training.arguments import CHECKPOINTING
from jacrl.training.grpo_trainer import LOG_PROB_GAP, SharedPromptGRPOTrainer
from jacrl.training.update_kernels import use_triton_experts

_CONTINUOUS = {"use_transformers_continuous_batching": True}
# Groups per micro-batch, and extra settings. Continuous batching comes last, because it casts the model.
STOCK_CONFIGURATIONS: dict[str, tuple[int, dict[str, Any]]] = {
    "grpo_checkpointing": (4, {}),
    "grpo_no_checkpointing": (1, {CHECKPOINTING: False}),
    "grpo_continuous_batching": (
        4,
        _CONTINUOUS | {"transformers_continuous_batching_config": {"use_cuda_graph": True, "max_memory_percent": 0.4}},
    ),
}


@dataclass(frozen=True)
class Workload:
    """A random model almost never emits EOS, so all completions are distinct and have ``completion_tokens`` tokens."""

    groups: int
    prompt_tokens: int
    completion_tokens: int
    warm_steps: int
    timed_steps: int
    lora: LoraSettings | None = None

    @property
    def steps(self) -> int:
        return self.warm_steps + self.timed_steps


def measure_bandwidth(device: torch.device) -> float:
    """Return the bytes per second that a large copy reads and writes."""
    source = torch.randn(2**28 if device.type == "cuda" else 2**22, device=device)
    target = source.clone()
    start_time = _read_clock()
    for _ in range(20):
        target.copy_(source)
    return 20 * 2 * source.nbytes / (_read_clock() - start_time)


def time_decode(base: PreTrainedModel, workload: Workload, row_count: int, bandwidth: float) -> dict[str, Any]:
    """Time a step through `generate`, as the difference between a long and a short generation of the same prompts."""
    tokenizer, token_count = build_byte_tokenizer(), workload.completion_tokens
    texts = _generate_random_texts(row_count // GROUP_SIZE, workload.prompt_tokens)
    prompts = [tokenizer.encode(text) for text in texts]
    with fresh_adapter(base) as model:

        def time_generation(max_new_tokens: int) -> tuple[float, list[Sample]]:
            sampling, start_time = Sampling(max_new_tokens=max_new_tokens, temperature=1.0), _read_clock()
            options: dict[str, Any] = {"n": GROUP_SIZE, "batch_size": row_count, "stop_ids": (), "keep_cache": True}
            samples = list(generate(model, tokenizer, prompts, sampling, **options))
            return _read_clock() - start_time, samples

        first_call_seconds, samples = time_generation(token_count)
        short_seconds, long_seconds = (min(time_generation(count)[0] for _ in range(2)) for count in (2, token_count))
        step_seconds, runner = (long_seconds - short_seconds) / (token_count - 2), get_idle_runner(model)
        assert runner is not None
        runner.cache.release()
        experts_hit = _count_experts_hit(
            base, [[*prompts[sample.prompt][-16:], *sample.token_ids] for sample in samples]
        )
        minimum_bytes = compute_minimum_bytes(model, row_count, fmean(experts_hit), len(prompts[0]), token_count / 2)
    return {
        "step_ms": 1000 * step_seconds,
        "floor_ms": 1000 * minimum_bytes / bandwidth,
        "over_floor": step_seconds * bandwidth / minimum_bytes,
        "experts_hit": {"mean": fmean(experts_hit), "fewest": min(experts_hit), "most": max(experts_hit)},
        "prefill_seconds": short_seconds - step_seconds,
        "first_call_seconds": first_call_seconds,
        "triton": runner.uses_triton,
    }


@torch.no_grad()
def _count_experts_hit(base: PreTrainedModel, sequences: list[list[int]]) -> list[float]:
    """Return the mean number of distinct experts per step that each layer's router selects for ``sequences``.

    The prompts are truncated for this pass. With the scaled embeddings, the current token determines the routing.
    """
    token_ids = torch.tensor(sequences, device=base.device)[:, :32]
    outputs = base.base_model(input_ids=token_ids, output_router_logits=True, use_cache=False)
    counts = []
    for logits in outputs.router_logits:
        expert_indices = logits.view(*token_ids.shape, -1)[:, 16:].topk(base.config.num_experts_per_tok).indices
        counts.append(fmean(len(step.unique()) for step in expert_indices.unbind(1)))
    return counts


def time_sft(base: PreTrainedModel, workload: Workload) -> dict[str, Any]:
    """Time one step of TRL's SFT on one example, with jacrl's expert kernels."""
    (text,) = _generate_random_texts(1, workload.prompt_tokens + workload.completion_tokens)
    tokens = build_byte_tokenizer().encode(text)
    example = {"input_ids": tokens, "labels": [-100] * workload.prompt_tokens + tokens[workload.prompt_tokens :]}
    with fresh_adapter(base) as model, tempfile.TemporaryDirectory() as directory, use_triton_experts(model):
        arguments = SFTConfig(
            **_build_arguments(base, workload, directory),
            per_device_train_batch_size=1,
            max_length=None,
            dataset_kwargs={"skip_prepare_dataset": True},
        )
        dataset = Dataset.from_list([example] * workload.steps)
        trainer = SFTTrainer(model, arguments, train_dataset=dataset, processing_class=build_byte_tokenizer())
        return {"seconds": _time_steps(trainer, workload, _StepTimer())}


def time_grpo(base: PreTrainedModel, workload: Workload, stock_configuration: str | None = None) -> dict[str, Any]:
    """Time a complete GRPO step. The reward takes no time, and varies so that no completion is skipped."""
    timer, generation_seconds = _StepTimer(), []

    def compute_index_rewards(completions: list[str], **_: object) -> list[float | None]:
        generation_seconds.append(_read_clock() - timer.start_time)
        return [float(index % GROUP_SIZE) for index in range(len(completions))]

    groups_per_pass, settings = STOCK_CONFIGURATIONS[stock_configuration] if stock_configuration else (1, {})
    groups_per_pass = min(groups_per_pass, workload.groups)
    with fresh_adapter(base, workload.lora) as model, tempfile.TemporaryDirectory() as directory:
        arguments = GRPOConfig(
            **_build_arguments(base, workload, directory) | settings,
            per_device_train_batch_size=GROUP_SIZE * groups_per_pass,
            gradient_accumulation_steps=workload.groups // groups_per_pass,
            num_generations=GROUP_SIZE,
            max_completion_length=workload.completion_tokens,
        )
        prompts = _generate_random_texts(workload.groups * workload.steps, workload.prompt_tokens)
        trainer = (GRPOTrainer if stock_configuration else SharedPromptGRPOTrainer)(
            model,
            reward_funcs=compute_index_rewards,
            args=arguments,
            train_dataset=Dataset.from_dict({"prompt": prompts}),
            processing_class=build_byte_tokenizer(),
        )
        metrics: dict[str, Any] = {"seconds": _time_steps(trainer, workload, timer)}
        metrics["generation_seconds"] = fmean(generation_seconds[workload.warm_steps :])
        if isinstance(trainer, SharedPromptGRPOTrainer) and (runner := get_idle_runner(model)):
            metrics["log_prob_gap"] = trainer.state.log_history[0][f"{LOG_PROB_GAP}/mean"]
            metrics["max_pass_tokens"] = trainer.max_pass_tokens
            metrics["triton"] = runner.uses_triton and trainer.uses_update_kernels
        return metrics


def _generate_random_texts(count: int, token_count: int) -> list[str]:
    code_points = torch.randint(ord("!"), ord("~"), (count, token_count), generator=torch.Generator().manual_seed(0))
    return ["".join(map(chr, row)) for row in code_points.tolist()]


def _build_arguments(base: PreTrainedModel, workload: Workload, output_directory: str) -> dict[str, Any]:
    """Return the arguments common to SFT and GRPO. TRL enables activation checkpointing by default."""
    return {
        "output_dir": output_directory,
        "max_steps": workload.steps,
        "learning_rate": 1e-5,
        "router_aux_loss_coef": 0.0,
        "bf16": True,
        "use_cpu": base.device.type == "cpu",
        "dataloader_pin_memory": False,
        "save_strategy": "no",
        "logging_steps": 1,
        "report_to": [],
        "disable_tqdm": True,
    }


class _StepTimer(TrainerCallback):
    def __init__(self) -> None:
        self.step_seconds: list[float] = []
        self.start_time = 0.0

    def on_step_begin(self, *_: Any, **__: Any) -> None:
        self.start_time = _read_clock()

    def on_step_end(self, *_: Any, **__: Any) -> None:
        self.step_seconds.append(_read_clock() - self.start_time)


def _time_steps(trainer: Trainer, workload: Workload, timer: _StepTimer) -> float:
    trainer.remove_callback(PrinterCallback)
    trainer.add_callback(timer)
    trainer.train()
    assert trainer.model is not None
    lora_b_weights = [weight for name, weight in trainer.model.named_parameters() if "lora_B" in name]
    is_trained = all(weight.isfinite().all() and weight.any() for weight in lora_b_weights)
    if len(timer.step_seconds) != workload.steps or not is_trained:
        raise JacrlError(f"{type(trainer).__name__} did not train every layer's adapter, so its timing is invalid")
    return fmean(timer.step_seconds[workload.warm_steps :])


def _read_clock() -> float:
    if torch.cuda.is_available():
        torch.cuda.synchronize()
    return time.perf_counter()
