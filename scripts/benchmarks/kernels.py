"""Compile every kernel variant that Qwen3-Coder-30B-A3B launches, for GPUs that are not present.

It reports each variant's registers, spilled bytes and shared memory, with the GPU's shared memory limit.
"""

import argparse
import itertools
import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import torch
import triton
from torch import Tensor
from triton.backends.compiler import GPUTarget

from benchmarks._launch_trace import META, TritonLaunch, build_meta_model, record_launches
from jacrl.config.loader import read_config
from jacrl.errors import JacrlError
from jacrl.models import LoraSettings, fresh_adapter
from jacrl.models.attention import clone_backbone
from jacrl.models.inference.batch import DecodeBatch, PrefillBatch
from jacrl.models.inference.model_runner import ModelRunner
from jacrl.models.inference.triton_model import TritonModel
from jacrl.models.kernels.linear import multiply_linear
from jacrl.models.weights import Weights
from jacrl.training.shared_prefix.prefix_tree import PrefixTree

# The maximum KiB of shared memory per thread block, from the CUDA programming guide.
_SHARED_MEMORY_KIB = {80: 163, 86: 99, 89: 99, 90: 227, 120: 99}
_TOKEN_COUNTS = (8, 256, 4096)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    capabilities = list(_SHARED_MEMORY_KIB)
    parser.add_argument("--sm", type=int, nargs="+", choices=capabilities, default=capabilities)
    parser.add_argument(
        "--divide", action="store_true", help="divide the variants of a kernel that has many among the targets"
    )


def run(args: argparse.Namespace) -> dict[str, Any]:
    if triton.knobs.runtime.interpret:
        raise JacrlError("TRITON_INTERPRET is set, so nothing would be compiled; unset it")
    launches = _collect_variants()
    targets = {}
    for index, capability in enumerate(args.sm):
        selected = _divide_variants(launches, index, len(args.sm)) if args.divide else launches
        # Triton compiles for whichever target the active driver names, and caches by device.
        driver = SimpleNamespace(
            get_current_device=lambda capability=capability: capability,
            get_current_stream=lambda _: 0,
            get_current_target=lambda capability=capability: GPUTarget("cuda", capability, 32),
        )
        with patch.object(triton.runtime.driver, "_active", driver), ThreadPoolExecutor(2) as pool:
            variants = list(pool.map(_compile_launch, selected))
        targets[f"sm_{capability}"] = {"shared_limit": _SHARED_MEMORY_KIB[capability] * 1024, "variants": variants}
    return targets


def _divide_variants(launches: list[TritonLaunch], index: int, share_count: int) -> list[TritonLaunch]:
    """Return share ``index``. It has every kernel, and each variant is in at least one share."""
    by_kernel: dict[Any, list[TritonLaunch]] = {}
    for launch in launches:
        by_kernel.setdefault(launch.kernel, []).append(launch)
    return [
        launch
        for variants in by_kernel.values()
        for launch in (variants[index::share_count] if len(variants) >= share_count else variants)
    ]


def _collect_variants() -> list[TritonLaunch]:
    """Trace one layer's prefill, decode and update, in both weight formats, with and without LoRA on the experts."""
    no_autocast = patch("torch.autocast", lambda *_, **__: nullcontext())  # it rejects the meta device
    with record_launches() as trace, no_autocast:
        for quantization, lora in itertools.product(
            ("nf4", "none"), (LoraSettings(), read_config("qwen3-30b-24gb").lora)
        ):
            with fresh_adapter(build_meta_model(quantization, 1), lora) as model:
                for token_count in _TOKEN_COUNTS:
                    _run_all_phases(model, token_count)
        for token_count in _TOKEN_COUNTS:  # the same projections in a dense NF4 model
            matrices = [
                Weights(torch.empty(size, 1024, dtype=torch.uint8, device=META), torch.empty(size * 32, device=META))
                for size in (4096, 512, 512)
            ]
            multiply_linear(torch.empty(token_count, 2048, dtype=torch.bfloat16, device=META), matrices)
    return list({_describe_variant(launch): launch for launch in trace.triton_launches}.values())


def _run_all_phases(model: Any, token_count: int) -> None:
    prompt = (0,) * token_count
    with torch.no_grad():
        forward, cache = TritonModel(model), ModelRunner(model).cache
        forward.prefill(PrefillBatch([prompt], 0, META), cache)
        forward.decode(DecodeBatch(token_count, META), cache)
    tree = PrefixTree([(prompt[1:], (0,))], META, use_triton=True)
    token_ids = torch.zeros(1, token_count, dtype=torch.int64, device=META)
    backbone = clone_backbone(model, triton_experts=True)
    output = backbone(input_ids=token_ids, position_ids=token_ids, attend=tree.attend, use_cache=False)
    output.last_hidden_state.sum().backward()


def _describe_variant(launch: TritonLaunch) -> str:
    """Return the kernel's name with the arguments that it is specialized on."""
    values = (
        f"{name}={str(value.dtype).removeprefix('torch.') if isinstance(value, Tensor) else value}"
        for name, value in launch.arguments.items()
        if value is not None and name not in launch.kernel.do_not_specialize
    )
    return f"{launch.kernel.fn.__name__}({', '.join(values)})"


def _compile_launch(launch: TritonLaunch) -> dict[str, Any]:
    compiled = launch.kernel.warmup(grid=(1,), **launch.arguments)
    with tempfile.NamedTemporaryFile(suffix=".cubin") as file:
        file.write(compiled.asm["cubin"])
        file.flush()
        usage = subprocess.check_output([triton.knobs.nvidia.cuobjdump.path, "-res-usage", file.name], text=True)
    registers, stack_bytes = map(int, re.findall(r"REG:(\d+) STACK:(\d+)", usage)[0])
    return {
        "kernel": launch.kernel.fn.__name__,
        "variant": _describe_variant(launch),
        "registers": registers,
        "spilled_bytes": stack_bytes,
        "shared_bytes": compiled.metadata.shared,
    }
