"""Read the frozen weights and the low-rank updates out of PEFT's and bitsandbytes' layers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from bitsandbytes.nn import Linear4bit
from peft.tuners import lora
from torch import Tensor, nn

from jacrl.models.lora.peft_internals import extract_low_rank
from jacrl.models.memory_estimate import NF4_BLOCK
from jacrl.models.torch_internals import get_forward_hooks, is_patched
from jacrl.models.weights import FrozenUpdateHook, LowRank, Weights


class LinearGroup(NamedTuple):
    """Linear layers on one input, with their outputs concatenated.

    Their updates form one pair of factors. It is not merged, because bf16 weights would round a small update away.
    """

    matrices: list[Weights]
    bias: Tensor | None
    lora: tuple[Tensor, Tensor] | None
    """A (rank, in) and B (out, rank), scaled."""


def read_linear_group(layers: Sequence[nn.Module], dtype: torch.dtype) -> LinearGroup | None:
    """Return ``None`` if a layer computes more than a plain or NF4 product plus low-rank updates.

    The factors are cast to ``dtype``, as autocast does in training.
    """
    matrices, biases, factors = [], [], []
    for layer in layers:
        if (unwrapped := unwrap_adapters(layer)) is None or (matrix := _read_matrix(unwrapped[0])) is None:
            return None
        base, updates = unwrapped
        matrices.append(matrix)
        biases.append(base.bias)
        empty = matrix.values.new_empty
        no_factors = empty(1, 0, matrix.input_size, dtype=dtype), empty(1, matrix.output_size, 0, dtype=dtype)
        factors.append(concatenate_updates(updates, dtype) or no_factors)
    if len({matrix.scales is None for matrix in matrices}) > 1 or len({bias is None for bias in biases}) > 1:
        return None
    a_RI, b_OR = torch.cat([a[0] for a, _ in factors]), torch.block_diag(*(b[0] for _, b in factors))
    bias = None if biases[0] is None else torch.cat(biases).to(dtype)
    return LinearGroup(matrices, bias, (a_RI, b_OR) if len(a_RI) else None)


def unwrap_adapters(layer: Any) -> tuple[Any, list[LowRank]] | None:
    """Return the module under ``layer``'s LoRA wrappers and all updates that it gets, or ``None`` for other changes."""
    if is_patched(layer, allowed_hook=FrozenUpdateHook):
        return None
    updates = [hook.update for hook in get_forward_hooks(layer)]
    if not isinstance(layer, lora.LoraLayer):
        return layer, [*updates, *getattr(layer, "frozen_updates", ())]
    if layer.lora_variant or any(layer.lora_bias.values()) or (layer.merged and layer.disable_adapters):
        return None
    if not (layer.merged or layer.disable_adapters):
        updates += [extract_low_rank(layer, name) for name in layer.active_adapters if name in layer.lora_A]
    inner = unwrap_adapters(layer.base_layer)
    return inner and (inner[0], [*inner[1], *updates])


def concatenate_updates(updates: Sequence[LowRank], dtype: torch.dtype) -> tuple[Tensor, Tensor] | None:
    """Return the contiguous factors A (E, rank, in) and B (E, out, rank) of the sum of ``updates``."""
    if not updates:
        return None
    a_ERI = torch.cat([update.a_ERI.to(dtype) for update in updates], dim=1)
    b_EOR = torch.cat([(update.b_EOR * update.scale).to(dtype) for update in updates], dim=2)
    return a_ERI.contiguous(), b_EOR.contiguous()


def _read_matrix(base: Any) -> Weights | None:
    if type(base) is nn.Linear:
        return Weights(base.weight) if base.weight.is_contiguous() else None
    if type(base) is not Linear4bit:
        return None
    state = base.weight.quant_state
    is_repacked = getattr(state, "packing_format_for_cpu", False)
    if (state.quant_type, state.blocksize) != ("nf4", NF4_BLOCK) or state.nested or is_repacked:
        return None
    if base.in_features % NF4_BLOCK:
        return None
    return Weights(base.weight.data.view(torch.uint8).view(base.out_features, -1), state.absmax)
