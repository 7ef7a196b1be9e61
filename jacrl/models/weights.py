"""Views of a layer's frozen weights and of the low-rank updates added to them."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from bitsandbytes.functional import QuantState, dequantize_4bit
from torch import Tensor, nn
from torch.nn import functional

from jacrl.models.memory_estimate import NF4_BLOCK


class Weights(NamedTuple):
    """A (..., out, in) matrix or stack of matrices. With ``scales``, ``values`` holds two NF4 codes per byte."""

    values: Tensor
    scales: Tensor | None = None

    @property
    def output_size(self) -> int:
        return self.values.shape[-2]

    @property
    def input_size(self) -> int:
        return self.values.shape[-1] * (1 if self.scales is None else 2)


def dequantize(packed: Tensor, scales: Tensor) -> Tensor:
    """Return the (experts, out, in) weights in the dtype of ``scales``."""
    shape = torch.Size((*packed.shape[:-1], packed.shape[-1] * 2))
    state = QuantState(scales.float().flatten(), shape, blocksize=NF4_BLOCK, quant_type="nf4", dtype=scales.dtype)
    weights: Tensor = dequantize_4bit(packed.view(-1, 1), state)
    return weights


@dataclass(frozen=True)
class LowRank:
    """A LoRA update of one projection of every expert. For an ordinary layer, that is ``weight`` and E is 1."""

    projection: str
    a_ERI: Tensor
    b_EOR: Tensor
    scale: float

    @property
    def rank(self) -> int:
        return self.a_ERI.shape[1]

    def compute_delta(self, expert: int, outputs: slice = slice(None)) -> Tensor:
        """Return what merging adds to one expert's matrix."""
        return self.b_EOR[expert, outputs] @ self.a_ERI[expert] * self.scale


@dataclass(frozen=True, eq=False)
class FrozenUpdateHook:
    """A forward hook that adds ``update`` to a linear layer's output."""

    update: LowRank

    def __call__(self, _: nn.Module, inputs: tuple[Tensor], output: Tensor) -> Tensor:
        branch = functional.linear(functional.linear(inputs[0].float(), self.update.a_ERI[0]), self.update.b_EOR[0])
        return (output + branch * self.update.scale).to(output.dtype)
