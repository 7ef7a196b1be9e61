"""Estimate a GRPO step's memory from a model's config, without importing torch or reading weights."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from jacrl.errors import JacrlError
from jacrl.models.lora.settings import LoraSettings
from jacrl.models.resolution import read_model_config, resolve_adapter_chain

GIB = 2**30
NF4_BLOCK = 64
NF4_EXPERT_MODELS = ("qwen3_moe", "qwen3_next", "qwen3_5_moe")
QUANTIZATIONS = ("auto", "nf4", "none")
DTYPE_BYTES = {"bfloat16": 2, "float32": 4}
TARGET_MODEL = "Qwen/Qwen3-Coder-30B-A3B-Instruct"
TARGET_CONFIG: Mapping[str, Any] = {
    "model_type": "qwen3_moe",
    "num_hidden_layers": 48,
    "hidden_size": 2048,
    "num_attention_heads": 32,
    "num_key_value_heads": 4,
    "head_dim": 128,
    "num_experts": 128,
    "num_experts_per_tok": 8,
    "moe_intermediate_size": 768,
    "norm_topk_prob": True,
    "vocab_size": 151_936,
    "tie_word_embeddings": False,
}
_RUNTIME_BYTES = 1.5 * GIB  # an allowance for the CUDA context, library workspaces and allocator slack
_LOGIT_TILE = (4096, 32768)  # the most tokens and vocabulary that TRL's fused head scores at once


def get_expert_count(config: Mapping[str, Any]) -> int:
    """Return the routed experts per layer, or 0 for a dense model. The config key varies by architecture."""
    return int(config.get("num_experts") or config.get("num_local_experts") or config.get("n_routed_experts") or 0)


def supports_nf4(config: Mapping[str, Any]) -> bool:
    """Return true for dense models and `NF4_EXPERT_MODELS`. Stock 4-bit loading would not quantize other experts."""
    return not get_expert_count(config) or str(config.get("model_type")).removesuffix("_text") in NF4_EXPERT_MODELS


def validate_load_options(quantization: str, dtype: str) -> None:
    if quantization not in QUANTIZATIONS:
        raise JacrlError(f"quantization {quantization!r}: use {', '.join(QUANTIZATIONS)}")
    if dtype not in DTYPE_BYTES:
        raise JacrlError(f"dtype {dtype!r}: use {' or '.join(DTYPE_BYTES)}")


@dataclass(frozen=True)
class ModelShape:
    """The sizes of a Llama-like or Qwen3-MoE-like decoder. Norms and biases are too small to count."""

    layers: int
    hidden: int
    query: int
    key_value: int
    mlp: int
    experts: int
    active: int
    vocabulary: int
    tied: bool

    @classmethod
    def from_config(cls, config: Mapping[str, Any]) -> Self:
        try:
            head_count, experts = config["num_attention_heads"], get_expert_count(config)
            head_size = config.get("head_dim") or config["hidden_size"] // head_count
            return cls(
                layers=config["num_hidden_layers"],
                hidden=config["hidden_size"],
                query=head_count * head_size,
                key_value=(config.get("num_key_value_heads") or head_count) * head_size,
                mlp=config.get("moe_intermediate_size") or config["intermediate_size"],
                experts=experts,
                active=config["num_experts_per_tok"] if experts else 1,
                vocabulary=config["vocab_size"],
                tied=config.get("tie_word_embeddings", False),
            )
        except KeyError as key:
            raise JacrlError(
                f"cannot estimate the memory of a {config.get('model_type')} model: its config has no {key}; "
                "set quantization to none or nf4"
            ) from None

    @property
    def attention_parameters(self) -> int:
        return self.layers * 2 * self.hidden * (self.query + self.key_value)

    @property
    def mlp_parameters(self) -> int:
        return self.layers * max(self.experts, 1) * 3 * self.hidden * self.mlp

    @property
    def parameters(self) -> int:
        embedding_and_router_parameters = self.hidden * (
            self.vocabulary * (1 if self.tied else 2) + self.layers * self.experts
        )
        return self.attention_parameters + self.mlp_parameters + embedding_and_router_parameters

    @property
    def layer_activations(self) -> int:
        """The number of values per token that one layer saves for the backward pass."""
        return self.active * (2 * self.hidden + 5 * self.mlp) + 4 * self.query + 6 * self.hidden

    def estimate_update_bytes(self, token_count: int, itemsize: int, retained_layers: int = 0) -> int:
        """Return the peak activations of a pass in which all layers but ``retained_layers`` are checkpointed."""
        layer_bytes = token_count * self.layer_activations * itemsize
        input_bytes = token_count * self.layers * self.hidden * itemsize  # checkpointing keeps each layer's input
        logit_bytes = min(token_count, _LOGIT_TILE[0]) * min(self.vocabulary, _LOGIT_TILE[1]) * (itemsize + 4)
        return input_bytes + retained_layers * layer_bytes + max(layer_bytes, logit_bytes)

    def estimate_weight_bytes(self, quantization: str, itemsize: int) -> float:
        if quantization == "none":
            return self.parameters * itemsize
        quantized_parameters = self.mlp_parameters + (0 if self.experts else self.attention_parameters)
        scale_bytes = itemsize if self.experts else 4
        return (
            quantized_parameters * (0.5 + scale_bytes / NF4_BLOCK) + (self.parameters - quantized_parameters) * itemsize
        )

    def count_adapter_parameters(self, lora: LoraSettings) -> int:
        layer_parameters = lora.rank * (4 * self.hidden + 2 * (self.query + self.key_value))
        if lora.on_mlp and self.experts:  # an expert's gate and up projections are one matrix, with one adapter
            layer_parameters += (lora.expert_rank or lora.rank) * self.experts * (2 * self.hidden + 3 * self.mlp)
        elif lora.on_mlp:
            layer_parameters += lora.rank * 3 * (self.hidden + self.mlp)
        return self.layers * layer_parameters


@dataclass(frozen=True)
class MemoryPlan:
    """An estimate, in GiB per device, of a GRPO step with gradient checkpointing."""

    quantization: str
    device_gib: float
    parts: dict[str, float]

    @property
    def total_gib(self) -> float:
        return sum(self.parts.values())

    @property
    def fits(self) -> bool:
        return self.total_gib <= self.device_gib

    def to_dict(self) -> dict[str, Any]:
        return {**asdict(self), "total_gib": self.total_gib, "fits": self.fits}


def estimate_memory(
    name_or_path: str | Path, device_gib: float, quantization: str = "auto", **step_options: Any
) -> MemoryPlan:
    """Call `estimate_memory_from_config` for a model name. `TARGET_MODEL` is built in and needs no network."""
    base, _ = resolve_adapter_chain(name_or_path)
    return estimate_memory_from_config(
        TARGET_CONFIG if base == TARGET_MODEL else read_model_config(base), device_gib, quantization, **step_options
    )


def estimate_memory_from_config(
    config: Mapping[str, Any],
    device_gib: float,
    quantization: str = "auto",
    *,
    dtype: str = "bfloat16",
    lora: LoraSettings | None = None,
    prompt_tokens: int = 1536,
    completion_tokens: int = 512,
    group: int = 8,
    decode_rows: int = 8,
    rollouts: int = 8,
) -> MemoryPlan:
    """Plan a step that samples ``rollouts`` completions at once, and updates on ``group`` of one prompt at once.

    Eval decodes ``decode_rows`` different prompts at once.
    ``auto`` resolves to ``none`` when the step fits that way, and to ``nf4`` otherwise.
    """
    validate_load_options(quantization, dtype)
    if not min(device_gib, prompt_tokens, completion_tokens, group, decode_rows, rollouts) > 0:
        raise JacrlError("memory plan: the device's size and every token and row count must be positive")
    shape, itemsize = ModelShape.from_config(config), DTYPE_BYTES[dtype]

    row_tokens, update_tokens = prompt_tokens + completion_tokens, prompt_tokens + group * completion_tokens
    cached_tokens = max(decode_rows * row_tokens, math.ceil(rollouts / group) * update_tokens)
    sampling_bytes = (
        cached_tokens * 2 * shape.layers * shape.key_value + shape.layer_activations * row_tokens
    ) * itemsize
    mask_elements = (
        group * completion_tokens * row_tokens * shape.query // shape.key_value
    )  # only without the Triton kernels
    update_bytes = shape.estimate_update_bytes(update_tokens, itemsize) + mask_elements * itemsize
    working_bytes = {
        # Five fp32 copies: weights, gradients, two Adam moments, and the reference that beta > 0 adds.
        "adapter and optimizer": shape.count_adapter_parameters(lora or LoraSettings()) * 4 * 5,
        "activations or KV cache": max(
            sampling_bytes, update_bytes
        ),  # the cache is freed if the update needs its memory
        "runtime allowance": _RUNTIME_BYTES,
    }

    def build_plan(candidate: str) -> MemoryPlan:
        parts = {"weights": shape.estimate_weight_bytes(candidate, itemsize)}
        if candidate == "nf4":
            parts["dequantized projection"] = max(shape.experts, 1) * 2 * shape.mlp * shape.hidden * itemsize
        return MemoryPlan(candidate, device_gib, {name: size / GIB for name, size in (parts | working_bytes).items()})

    if quantization == "auto":
        quantization = "none" if build_plan("none").fits or not supports_nf4(config) else "nf4"
    return build_plan(quantization)
