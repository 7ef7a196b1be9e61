"""The forward pass of a layer of experts, in a number of operations that does not depend on the number of experts."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers.integrations.moe import ExpertsInterface

from jacrl.models.moe.routing import BroadcastRoutes, Routes, SortedRoutes
from jacrl.models.weights import LowRank, Weights

PROJECTIONS = ("gate_up_proj", "down_proj")
TRITON_EXPERTS = "jacrl_triton"
"""The ``experts_implementation`` of a model config that selects the Triton kernels."""
MAX_BROADCAST_TOKENS = 64  # up to here the matmul is memory-bound, so the broadcast's extra products cost nothing
_STOCK_CLASS_NAMES = ("Qwen3MoeExperts", "Qwen3NextExperts", "Qwen3_5MoeExperts")
_ALIGNMENT = 8  # grouped_mm needs rows of a multiple of 16 bytes


class FrozenExperts(nn.Module):
    """Replaces stock experts, sharing their tensors, and adds the updates of a base adapter without merging."""

    def __init__(self, stock: Any) -> None:
        super().__init__()
        self.config, self.num_experts, self.act_fn = stock.config, stock.num_experts, stock.act_fn
        self.frozen_updates: list[LowRank] = []
        for name in PROJECTIONS:
            self.register_parameter(name, stock.get_parameter(name))

    def forward(
        self, hidden_states: Tensor, top_k_index: Tensor, top_k_weights: Tensor, updates: Sequence[LowRank] = ()
    ) -> Tensor:
        return run_experts(self, hidden_states, top_k_index, top_k_weights, [*self.frozen_updates, *updates])


def is_stock_experts(module: nn.Module) -> bool:
    """Return whether ``module`` is one of transformers' expert layers that `run_experts` computes."""
    return type(module).__name__ in _STOCK_CLASS_NAMES


def get_expert_weights(experts: Any, projection: str) -> Weights:
    """Return one projection of stock or NF4 ``experts``."""
    return Weights(getattr(experts, projection), getattr(experts, f"{projection}_scales", None))


def run_experts(
    experts: Any, hidden_TH: Tensor, index_TK: Tensor, weights_TK: Tensor, updates: Sequence[LowRank] = ()
) -> Tensor:
    """Return the gated MLPs of stock or NF4 ``experts``, plus ``updates``, summed with the router's weights."""
    routes: Routes
    if experts.config._experts_implementation == TRITON_EXPERTS:
        from jacrl.models.moe.triton_routes import TritonRoutes

        routes = TritonRoutes(index_TK, experts.num_experts)
    else:
        is_small = len(hidden_TH) <= MAX_BROADCAST_TOKENS
        routes = (BroadcastRoutes if is_small else SortedRoutes)(index_TK, experts.num_experts)

    def project(projection: str, rows: Tensor) -> Tensor:
        branches = (_apply_update(update, rows, routes) for update in updates if update.projection == projection)
        return sum(branches, routes.multiply(rows, get_expert_weights(experts, projection)))

    # Autocast covers bmm but not grouped_mm; without it every layout computes in the model's dtype.
    with torch.autocast(hidden_TH.device.type, enabled=False):
        gate, up = project("gate_up_proj", routes.spread(hidden_TH)).chunk(2, dim=-1)
        outputs_TKH = routes.collect(project("down_proj", experts.act_fn(gate) * up))
        return (outputs_TKH * weights_TK[..., None].to(outputs_TKH.dtype)).sum(1)


def _apply_update(update: LowRank, rows: Tensor, routes: Routes) -> Tensor:
    """Return what ``update`` adds to the product of ``rows`` and the weights, without forming its full matrices."""
    padding = -update.rank % _ALIGNMENT
    a_ERI = functional.pad(update.a_ERI.to(rows.dtype), (0, 0, 0, padding)).contiguous()
    b_EOR = functional.pad(update.b_EOR.to(rows.dtype), (0, padding)).contiguous()
    return routes.multiply(routes.multiply(rows, Weights(a_ERI)), Weights(b_EOR)) * update.scale


ExpertsInterface.register(TRITON_EXPERTS, run_experts)
