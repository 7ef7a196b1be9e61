"""Layouts in which one call multiplies all tokens by their experts' weights. None reads a value on the host.

Shapes: T tokens, K experts per token, E experts, H hidden size.
"""

from abc import ABC, abstractmethod
from typing import Any, Protocol

import torch
from torch import Tensor
from torch.nn import functional

from jacrl.models.weights import Weights, dequantize


class Routes(Protocol):
    """The assignment of one batch of tokens to experts."""

    def spread(self, hidden_TH: Tensor) -> Tensor:
        """Return the tokens as the rows that `multiply` takes."""

    def multiply(self, rows: Tensor, weights: Weights) -> Tensor:
        """Return each row times the transpose of its expert's (out, in) matrix."""

    def collect(self, rows: Tensor) -> Tensor:
        """Return the rows in the router's order, as (T, K, H)."""


class TorchRoutes(ABC):
    """Routes on PyTorch's matmuls, which need NF4 weights dequantized first."""

    @abstractmethod
    def select(self, stack: Tensor) -> Tensor:
        """Return the part of a per-expert tensor that `matmul` needs."""

    @abstractmethod
    def matmul(self, rows: Tensor, selected: Tensor) -> Tensor:
        """Return each row times its expert's (in, out) matrix."""

    def multiply(self, rows: Tensor, weights: Weights) -> Tensor:
        if weights.scales is None:
            return self.matmul(rows, self.select(weights.values).mT)
        product: Tensor = _NF4Product.apply(rows, *weights, self)
        return product


class SortedRoutes(TorchRoutes):
    """For many tokens: a row per (token, expert) pair, sorted by expert, and a grouped matmul."""

    def __init__(self, index_TK: Tensor, expert_count: int) -> None:
        self._token_count, self._top_k = index_TK.shape
        sorted_experts, self._order = index_TK.flatten().sort(stable=True)
        experts = torch.arange(expert_count, device=index_TK.device)
        self._ends = torch.searchsorted(sorted_experts, experts, right=True, out_int32=True)

    def select(self, stack: Tensor) -> Tensor:
        return stack

    def spread(self, hidden_TH: Tensor) -> Tensor:
        # Through the expanded view no index repeats, so backward adds in a fixed order and resumes are bit-exact.
        return hidden_TH[:, None].expand(-1, self._top_k, -1)[self._order // self._top_k, self._order % self._top_k]

    def matmul(self, rows: Tensor, selected: Tensor) -> Tensor:
        return functional.grouped_mm(rows.contiguous(), selected, offs=self._ends)

    def collect(self, rows: Tensor) -> Tensor:
        return rows[self._order.argsort()].view(self._token_count, self._top_k, -1)


class BroadcastRoutes(TorchRoutes):
    """For few tokens: every token is multiplied by min(E, T*K) experts, which include all the routed ones.

    That count does not depend on the routing, and a batched matmul is one launch on every GPU.
    """

    def __init__(self, index_TK: Tensor, expert_count: int) -> None:
        self._slot_TK = index_TK
        self._slot_count = min(expert_count, index_TK.numel())
        self._selected_experts: Tensor | None = None
        if self._slot_count < expert_count:
            is_routed = index_TK.new_zeros(expert_count).scatter_(0, index_TK.flatten(), 1)
            self._selected_experts = is_routed.argsort(descending=True, stable=True)[: self._slot_count]
            self._slot_TK = is_routed.cumsum(0)[index_TK] - 1

    def select(self, stack: Tensor) -> Tensor:
        return stack if self._selected_experts is None else stack.index_select(0, self._selected_experts)

    def spread(self, hidden_TH: Tensor) -> Tensor:
        return hidden_TH.expand(self._slot_count, -1, -1)

    def matmul(self, rows: Tensor, selected: Tensor) -> Tensor:
        return torch.bmm(rows, selected)

    def collect(self, rows: Tensor) -> Tensor:
        return rows[self._slot_TK, torch.arange(rows.shape[1], device=rows.device)[:, None]]


class _NF4Product(torch.autograd.Function):
    """Rows times frozen NF4 weights. Backward dequantizes again, so it keeps neither the weights nor the rows."""

    @staticmethod
    def forward(ctx: Any, rows: Tensor, packed: Tensor, scales: Tensor, routes: TorchRoutes) -> Tensor:
        ctx.save_for_backward(packed, scales)
        ctx.routes = routes
        return routes.matmul(rows, dequantize(*map(routes.select, (packed, scales))).mT)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None, None, None]:
        weights = dequantize(*map(ctx.routes.select, ctx.saved_tensors))
        return ctx.routes.matmul(gradient, weights), None, None, None
