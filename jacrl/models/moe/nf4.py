"""A layer's experts as two stacks of NF4 weights."""

from collections.abc import Sequence

import torch
from bitsandbytes.functional import quantize_4bit
from torch import Tensor, nn

from jacrl.errors import JacrlError
from jacrl.models.memory_estimate import NF4_BLOCK
from jacrl.models.moe.experts import PROJECTIONS, FrozenExperts
from jacrl.models.weights import LowRank


class NF4Experts(FrozenExperts):
    """Replaces stock experts. The packed stacks have the stock parameter names, which adapters refer to.

    A block's scale is its largest absolute weight, so the model's dtype represents it exactly. The scales are frozen
    parameters because DDP would broadcast buffers at every step.
    """

    def __init__(self, stock: nn.Module, device: torch.device) -> None:
        """Allocate uninitialized stacks with the shapes in ``stock``, which may be on the meta device."""
        super().__init__(stock)
        for name in PROJECTIONS:
            weights = stock.get_parameter(name)
            expert_count, output_size, input_size = weights.shape
            if input_size % NF4_BLOCK:
                raise JacrlError(
                    f"experts of width {input_size}: NF4 needs a multiple of {NF4_BLOCK}; use quantization none"
                )
            packed = torch.empty(expert_count, output_size, input_size // 2, dtype=torch.uint8, device=device)
            scales = torch.empty(expert_count, output_size, input_size // NF4_BLOCK, dtype=weights.dtype, device=device)
            self.register_parameter(name, nn.Parameter(packed, requires_grad=False))
            self.register_parameter(f"{name}_scales", nn.Parameter(scales, requires_grad=False))

    def get_stack(self, name: str) -> tuple[Tensor, Tensor]:
        """Return the packed weights and the scales of the projection ``name``."""
        return getattr(self, name), getattr(self, f"{name}_scales")

    def store_quantized(self, name: str, expert: int, rows: slice, weights: Tensor) -> None:
        """Quantize ``weights`` into ``rows`` of one expert's projection ``name``."""
        packed, scales = (part[expert, rows] for part in self.get_stack(name))
        codes, state = quantize_4bit(weights.to(scales).contiguous(), blocksize=NF4_BLOCK, quant_type="nf4")
        packed.copy_(codes.view_as(packed))
        scales.copy_(state.absmax.view_as(scales))

    def forward(
        self, hidden_states: Tensor, top_k_index: Tensor, top_k_weights: Tensor, updates: Sequence[LowRank] = ()
    ) -> Tensor:
        if hasattr(self, "parametrizations"):  # stock PEFT would add its update to the packed bytes
            raise JacrlError("LoRA on NF4 experts: attach it with jacrl.models.fresh_adapter or saved_adapter")
        return super().forward(hidden_states, top_k_index, top_k_weights, updates)
