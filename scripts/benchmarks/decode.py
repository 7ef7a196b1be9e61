"""Count the launches, host synchronizations and bytes of one decode step of Qwen3-Coder-30B-A3B, without a GPU.

The step that a CUDA graph captures, sampling included, is traced on the meta device with LoRA on attention. The bytes
of a launch are its tensors once, the routed experts' fraction of a stack under uniform routing, and each row's read of
its prompt and completion.
"""

import argparse
from collections import Counter
from typing import Any

import torch
from torch import Tensor

from benchmarks._decode_floor import compute_minimum_bytes
from benchmarks._launch_trace import META, TritonLaunch, build_meta_model, count_bytes, record_launches
from jacrl.models import fresh_adapter
from jacrl.models.inference.decode_step import MAX_BURST_STEPS, DecodeStep
from jacrl.models.inference.model_runner import ModelRunner
from jacrl.models.inference.triton_model import TritonModel
from jacrl.models.sampling import Sampling

_ROW_COUNTS = (8, 64, 256)
_PROMPT_TOKENS, _COMPLETION_TOKENS = 512, 64


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """This benchmark has no options."""


def run(args: argparse.Namespace) -> dict[str, Any]:
    cases = {}
    for label, quantization in (("nf4", "nf4"), ("bf16", "none")):
        with fresh_adapter(build_meta_model(quantization)) as model:
            cases[label] = {str(row_count): _trace_step(model, row_count) for row_count in _ROW_COUNTS}
    summary = {key: cases["nf4"]["8"][key] for key in ("kernel_launches", "host_syncs", "bytes_over_minimum")}
    workload = {"prompt_tokens": _PROMPT_TOKENS, "completion_tokens": _COMPLETION_TOKENS}
    return {**workload, "steps_between_host_syncs": MAX_BURST_STEPS, **cases, **summary}


@torch.no_grad()
def _trace_step(model: Any, row_count: int) -> dict[str, Any]:
    forward, cache = TritonModel(model), ModelRunner(model).cache
    step = DecodeStep(row_count, Sampling(temperature=1.0), META)
    with record_launches() as trace:
        step.run_step(forward, cache)
    expert_count = model.config.num_experts
    experts_hit = expert_count * (1 - (1 - model.config.num_experts_per_tok / expert_count) ** row_count)
    triton_bytes = sum(_count_launch_bytes(launch, experts_hit / expert_count) for launch in trace.triton_launches)
    minimum_bytes = compute_minimum_bytes(model, row_count, experts_hit, _PROMPT_TOKENS, _COMPLETION_TOKENS)
    names = [*trace.torch_operations, *(launch.kernel.fn.__name__ for launch in trace.triton_launches)]
    return {
        "kernel_launches": len(names),
        "host_syncs": trace.host_syncs,
        "bytes": round(trace.torch_bytes + triton_bytes),
        "minimum_bytes": round(minimum_bytes),
        "bytes_over_minimum": (trace.torch_bytes + triton_bytes) / minimum_bytes,
        "experts_hit": experts_hit,
        "launches_per_layer": {name: count // 48 for name, count in Counter(names).items() if count >= 48},
    }


def _count_launch_bytes(launch: TritonLaunch, routed_fraction: float) -> float:
    name, arguments = launch.kernel.fn.__name__, launch.arguments
    multipliers: dict[str, float] = {"residual_ptr": 2}  # read and written
    cached_tokens = 0
    if name == "expert_matmul_kernel":
        multipliers |= dict.fromkeys(("values_ptr", "scales_ptr", "lora_b_ptr"), routed_fraction)
    elif name == "rotate_and_store_kernel":
        multipliers["projected_ptr"], cached_tokens = 2, 1
    elif name == "decode_attention_kernel":
        cached_tokens = _PROMPT_TOKENS + _COMPLETION_TOKENS
    tensors = {key: value for key, value in arguments.items() if isinstance(value, Tensor)}
    total_bytes = sum(count_bytes(tensor) * multipliers.get(key, 1) for key, tensor in tensors.items())
    if cached_tokens:  # the cache is addressed through a descriptor, so it is not among the arguments
        projected = tensors["projected_ptr"]
        token_bytes = 2 * arguments["KEY_HEADS"] * projected.shape[-1] * projected.itemsize
        total_bytes += len(projected) * cached_tokens * token_bytes
    return total_bytes
