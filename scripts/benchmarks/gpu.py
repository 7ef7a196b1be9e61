"""Decode, SFT and GRPO times and peak memory of Qwen3-Coder-30B-A3B with random weights: NF4, bf16 and stock TRL."""

import argparse
import gc
import time
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import torch
from transformers import PreTrainedConfig, PreTrainedModel

from benchmarks._gpu_steps import STOCK_CONFIGURATIONS, Workload, measure_bandwidth, time_decode, time_grpo, time_sft
from benchmarks._random_models import build_target_config, build_tiny_config
from jacrl.config.loader import read_config
from jacrl.errors import JacrlError
from jacrl.io.console import print_stderr
from jacrl.models.devices import get_device_gib, get_local_device
from jacrl.models.loading import count_weight_bytes
from jacrl.models.memory_estimate import GIB
from jacrl.models.random_weights import build_random_model

_TYPICAL = Workload(groups=8, prompt_tokens=512, completion_tokens=64, warm_steps=1, timed_steps=2)
_LONGEST = Workload(groups=8, prompt_tokens=1536, completion_tokens=512, warm_steps=0, timed_steps=1)  # 24 GB config
_TINY = Workload(groups=2, prompt_tokens=48, completion_tokens=4, warm_steps=0, timed_steps=1)
_ALLOCATOR_GIB = 23  # what a 24 GiB card leaves to PyTorch after the driver and the CUDA context
_ARMS = ("nf4", "bf16", "stock")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--size", choices=("real", "tiny"), default="real", help="tiny checks the code on any machine")
    parser.add_argument("--layers", type=int, default=48, help="fewer let bf16 and stock TRL fit a smaller GPU")
    parser.add_argument("--seconds", type=float, default=480, help="skip phases that would start after this timeout")
    parser.add_argument("--arms", nargs="+", choices=_ARMS, default=_ARMS)


def run(args: argparse.Namespace) -> dict[str, Any]:
    start_time, device, is_real = time.monotonic(), get_local_device(), args.size == "real"
    if is_real and device.type != "cuda":
        raise JacrlError("the real size needs a CUDA GPU, and none is visible; --size tiny runs the same code on a CPU")
    if torch.cuda.device_count() > 1:
        raise JacrlError("several GPUs are visible, and the trainer would use them all; set CUDA_VISIBLE_DEVICES=0")
    if not 1 <= args.layers <= 48:
        raise JacrlError(f"--layers {args.layers}: must be 1 to 48")
    config = build_target_config(args.layers) if is_real else build_tiny_config("moe")
    typical, longest = (_TYPICAL, _LONGEST) if is_real else (_TINY, replace(_TINY, prompt_tokens=96))
    row_counts, bandwidth = (8, 64, 256) if is_real else (8,), measure_bandwidth(device)
    arms: dict[str, dict[str, Any]] = {arm: {} for arm in _ARMS}

    def measure_phase(arm: str, name: str, phase: Callable[..., dict[str, Any]], *arguments: Any) -> None:
        if base is None:
            arms[arm][name] = {"skipped": "the weights do not fit this GPU"}
        elif time.monotonic() > start_time + args.seconds:
            arms[arm][name] = {"skipped": "out of time; raise --seconds"}
        else:
            arms[arm]["weights_gib"] = count_weight_bytes(base) / GIB
            arms[arm][name] = _run_phase(partial(phase, base, *arguments), device)
        print_stderr(f"[{time.monotonic() - start_time:.0f} s] {arm} {name}: {arms[arm][name]}")

    def measure_jacrl_phases(arm: str) -> None:
        for row_count in row_counts:
            measure_phase(arm, f"decode_{row_count}", time_decode, typical, row_count, bandwidth)
        measure_phase(arm, "sft", time_sft, typical)

    if "nf4" in args.arms:
        base = _build_model(config, device, "nf4")
        measure_jacrl_phases("nf4")
        _limit_allocator(device, _ALLOCATOR_GIB)
        measure_phase("nf4", "grpo", time_grpo, typical)
        measure_phase("nf4", "grpo_longest", time_grpo, replace(longest, lora=read_config("qwen3-30b-24gb").lora))
        _limit_allocator(device, get_device_gib(device))
    base = None
    base = _build_model(config, device, "none") if {"bf16", "stock"} & set(args.arms) else None
    if "bf16" in args.arms:
        measure_jacrl_phases("bf16")
        measure_phase("bf16", "grpo", time_grpo, typical)
    for name in STOCK_CONFIGURATIONS if "stock" in args.arms else ():
        if is_real or "continuous" not in name:  # it sizes its cache from a GPU's memory
            measure_phase("stock", name, time_grpo, replace(typical, timed_steps=1), name)

    stock_seconds = {name: arms["stock"].get(name, {}).get("seconds") for name in STOCK_CONFIGURATIONS}
    fastest_seconds = min(filter(None, stock_seconds.values()), default=None)

    def compute_ratio(arm: str) -> float | None:
        seconds = arms[arm].get("grpo", {}).get("seconds")
        return fastest_seconds / seconds if seconds and fastest_seconds else None

    longest_step = arms["nf4"].get("grpo_longest", {"skipped": True})
    is_fit_measured = is_real and args.layers == 48 and "skipped" not in longest_step
    return {
        "device": torch.cuda.get_device_name(device) if device.type == "cuda" else "cpu",
        "bandwidth_tb_per_second": bandwidth / 1e12,
        "layers": config.num_hidden_layers,
        "workloads": {"typical": asdict(typical), "longest": asdict(longest)},
        **arms,
        "grpo_fits_24_gib": "seconds" in longest_step if is_fit_measured else None,
        "total_seconds": time.monotonic() - start_time,
        "ratio_nf4": compute_ratio("nf4"),
        "ratio": compute_ratio("bf16"),  # stock TRL's fastest GRPO step over jacrl's, on the same bf16 weights
    }


def _build_model(config: PreTrainedConfig, device: torch.device, quantization: str) -> PreTrainedModel | None:
    """Return ``None`` if the weights do not fit."""
    print_stderr(f"building {config.num_hidden_layers} layers with quantization {quantization}")
    _release_memory(device)
    try:
        return build_random_model(config, device, torch.bfloat16, quantization)
    except torch.OutOfMemoryError:
        return None


def _run_phase(phase: Callable[[], dict[str, Any]], device: torch.device) -> dict[str, Any]:
    _release_memory(device)
    try:
        metrics = phase()
    except torch.OutOfMemoryError:
        metrics = {"failed": "out of memory"}
    except Exception as error:  # such as a stock configuration whose attention kernel is not installed
        metrics = {"failed": f"{type(error).__name__}: {str(error)[:300]}"}
    if device.type == "cuda":
        metrics["peak_gib"] = torch.cuda.max_memory_allocated(device) / GIB
        metrics["peak_reserved_gib"] = torch.cuda.max_memory_reserved(device) / GIB
    return metrics


def _release_memory(device: torch.device) -> None:
    if device.type == "cuda":
        gc.collect()
        torch.cuda.empty_cache()
        torch.cuda.reset_peak_memory_stats(device)


def _limit_allocator(device: torch.device, gib: float) -> None:
    """Limit this process's CUDA allocator to ``gib`` GiB."""
    if device.type == "cuda":
        torch.cuda.set_per_process_memory_fraction(min(1.0, gib / get_device_gib(device)), device)
