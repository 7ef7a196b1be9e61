"""Differentiable routes on the Triton kernels: no dequantized copy, no permuted copy, and one launch per product."""

from typing import Any

import torch
from torch import Tensor

from jacrl.models.kernels.experts import ExpertDispatch, compute_weight_gradient, dispatch_pairs, multiply_experts
from jacrl.models.weights import Weights


class TritonRoutes:
    """Implements `Routes`. The kernels gather a token's row themselves, and return the pairs in the router's order."""

    def __init__(self, index_TK: Tensor, expert_count: int) -> None:
        self._dispatch = dispatch_pairs(index_TK, expert_count)

    def spread(self, hidden_TH: Tensor) -> Tensor:
        return hidden_TH

    def multiply(self, rows: Tensor, weights: Weights) -> Tensor:
        product: Tensor = _ExpertProduct.apply(
            rows.contiguous(), weights.values.contiguous(), weights.scales, self._dispatch
        )
        return product

    def collect(self, rows: Tensor) -> Tensor:
        return rows.view(self._dispatch.token_count, -1, rows.shape[-1])


class _ExpertProduct(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, rows: Tensor, values: Tensor, scales: Tensor | None, dispatch: ExpertDispatch) -> Tensor:
        ctx.save_for_backward(rows if ctx.needs_input_grad[1] else None, values, scales)
        ctx.dispatch, ctx.pairs_per_row = dispatch, dispatch.count_pairs_per_row(rows)
        return multiply_experts(rows, Weights(values, scales), dispatch)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor | None, Tensor | None, None, None]:
        rows, values, scales = ctx.saved_tensors
        gradient, row_gradient = gradient.contiguous(), None
        if ctx.needs_input_grad[0]:
            row_gradient = multiply_experts(gradient, Weights(values, scales), ctx.dispatch, transposed=True)
            if ctx.pairs_per_row > 1:
                row_gradient = row_gradient.view(-1, ctx.pairs_per_row, row_gradient.shape[-1]).sum(dim=1)
        weight_gradient = None if rows is None else compute_weight_gradient(gradient, rows, ctx.dispatch)
        return row_gradient, weight_gradient, None, None
