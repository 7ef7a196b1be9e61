"""Clone a model's backbone with a caller-supplied attention function, so that sequences can share their prompt.

A cloned backbone is a second module tree over the same tensors. The model itself is never modified, so an error needs
no cleanup, and gradient checkpointing uses the same attention function when it recomputes a layer.
"""

import copy
from contextlib import nullcontext
from typing import Any, Protocol

import torch
from peft import LoraConfig, PeftModel
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface

from jacrl.models.moe.experts import TRITON_EXPERTS
from jacrl.models.torch_internals import clone_module_sharing_weights

# These have rotary embeddings, softmax attention in every layer, and a linear head. Each has a test.
ARCHITECTURES = ("llama", "mistral", "mixtral", "qwen2", "qwen2_moe", "qwen3", "qwen3_moe")
_IMPLEMENTATION = "jacrl_shared_prompt"
# cuDNN's kernel builds a graph for each new shape, and nearly every call here has a new shape.
_SDPA_BACKENDS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


class Attend(Protocol):
    """One layer's attention over N packed tokens, for H query heads and G key heads of size D."""

    def __call__(self, layer: int, query_HND: Tensor, key_GND: Tensor, value_GND: Tensor, scale: float) -> Tensor:
        """Return the attention output, of shape (N, H, D)."""


def get_causal_lm(model: nn.Module) -> Any:
    """Return the transformers model inside a PEFT wrapper. It still contains the adapter's layers."""
    return model.get_base_model() if isinstance(model, PeftModel) else model


def get_unsupported_reason(model: nn.Module) -> str | None:
    """Return why sequences cannot share a prompt in ``model``, or ``None`` if they can."""
    config = get_causal_lm(model).config
    if config.model_type not in ARCHITECTURES:
        return f"the architecture {config.model_type} is not one of {', '.join(ARCHITECTURES)}"
    if getattr(config, "sliding_window", None):
        return "the model has sliding-window attention"
    if config.rope_parameters["rope_type"] in ("dynamic", "longrope"):
        return "the model's rotary positions depend on the length of the batch"
    if len({parameter.device for parameter in model.parameters()}) > 1:
        return "the model is split over several devices"
    adapters = model.peft_config.values() if isinstance(model, PeftModel) else ()
    if any(not isinstance(adapter, LoraConfig) or adapter.alora_invocation_tokens for adapter in adapters):
        return "the adapter is not a LoRA that applies to every token"
    return None


def clone_backbone(model: nn.Module, triton_experts: bool = False) -> Any:
    """Return a clone of ``model``'s backbone that shares its weights.

    Call the clone with ``input_ids`` and ``position_ids`` of shape (1, N), and an `Attend` function as ``attend``.
    """
    backbone = get_causal_lm(model).base_model
    config = copy.copy(backbone.config)
    config._attn_implementation = _IMPLEMENTATION
    if triton_experts and config.model_type == "qwen3_moe":
        config._experts_implementation = TRITON_EXPERTS
    return clone_module_sharing_weights(backbone, config=config)


def compute_attention(query: Tensor, key: Tensor, value: Tensor, scale: float, bias: Tensor | None = None) -> Tensor:
    """Compute grouped-query attention over (batch, heads, tokens, head size): causal, or with an additive ``bias``.

    ``bias`` has one row for each query token of each head in a group, in head-major order.
    """
    if bias is None:
        return _run_sdpa(query, key, value, is_causal=True, scale=scale, enable_gqa=True)
    # Fold the query heads of each key head into the token dimension, so that a masked kernel need not copy the keys.
    folded = query.reshape(*key.shape[:2], -1, query.shape[-1])
    return _run_sdpa(folded, key, value, attn_mask=bias, scale=scale).reshape(query.shape)


def build_attention_bias(is_visible: Tensor, query_HND: Tensor, key_GND: Tensor) -> Tensor:
    """Return the ``bias`` for `compute_attention` from a boolean (batch, query token, key token) mask."""
    bias = query_HND.new_zeros(is_visible.shape).masked_fill_(~is_visible, -torch.inf)
    return bias.repeat(1, len(query_HND) // len(key_GND), 1).unsqueeze(1)


def _run_sdpa(query: Tensor, key: Tensor, value: Tensor, **options: Any) -> Tensor:
    with sdpa_kernel(_SDPA_BACKENDS) if query.is_cuda else nullcontext():
        return scaled_dot_product_attention(query, key, value, **options)


def _delegate_attention(
    module: Any, query: Tensor, key: Tensor, value: Tensor, mask: None, *, attend: Attend, scaling: float, **_: Any
) -> tuple[Tensor, None]:
    return attend(module.layer_idx, query.squeeze(0), key.squeeze(0), value.squeeze(0), scaling), None


AttentionInterface.register(_IMPLEMENTATION, _delegate_attention)
