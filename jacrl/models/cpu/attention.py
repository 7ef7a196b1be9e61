"""Causal attention from plain bf16 matmuls, for SFT on a CPU, where the fused kernel's backward pass is slow."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AttentionInterface

from jacrl.models.attention import get_causal_lm, get_unsupported_reason

_IMPLEMENTATION = "jacrl_cpu_causal"
_QUERY_BLOCK_SIZE = 128  # a block skips the keys after its last query
_MAX_SEQUENCE_LENGTH = 1024  # the attention weights are saved for backward, and are quadratic in the length


@contextmanager
def use_cpu_attention(model: nn.Module, max_length: int) -> Iterator[None]:
    """Enable this attention if it supports ``model`` and rows of ``max_length`` tokens. Rows must be right-padded."""
    causal_lm = get_causal_lm(model)
    previous_implementation = causal_lm.config._attn_implementation
    if (
        causal_lm.device.type == "cpu"
        and causal_lm.dtype == torch.bfloat16
        and max_length <= _MAX_SEQUENCE_LENGTH
        and not get_unsupported_reason(model)
    ):
        causal_lm.config._attn_implementation = _IMPLEMENTATION
    try:
        yield
    finally:
        causal_lm.config._attn_implementation = previous_implementation


def _compute_causal_attention(
    _module: Any, query: Tensor, key: Tensor, value: Tensor, mask: None, *, scaling: float, dropout: float, **_: Any
) -> tuple[Tensor, None]:
    """Fold the query heads of each key head into the token dimension, so that the keys are not copied."""
    row_count, head_count, length, head_size = query.shape
    key, value = (states.to(value.dtype).flatten(0, 1).contiguous() for states in (key, value))
    causal_bias = value.new_full((length, length), -torch.inf).triu(1)
    outputs, end = [], 0
    for block in query.to(value.dtype).split(_QUERY_BLOCK_SIZE, dim=2):
        start, end = end, end + block.shape[2]
        bias = causal_bias[start:end, :end].repeat(row_count * head_count // len(key), 1)
        scores = torch.baddbmm(bias, block.reshape(len(key), -1, head_size), key[:, :end].mT, alpha=scaling)
        weights = nn.functional.dropout(scores.softmax(dim=-1), dropout)
        outputs.append((weights @ value[:, :end]).view(row_count, head_count, -1, head_size).transpose(1, 2))
    return torch.cat(outputs, dim=1), None


AttentionInterface.register(_IMPLEMENTATION, _compute_causal_attention)
