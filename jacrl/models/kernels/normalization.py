"""The residual addition and RMS normalization between a layer's blocks, in one launch."""

import torch
import triton
import triton.language as tl
from torch import Tensor


def add_and_normalize(
    residual_TH: Tensor, delta: Tensor | None, delta_weights_TK: Tensor | None, norm_weight_H: Tensor, epsilon: float
) -> Tensor:
    """Add ``delta`` to ``residual_TH`` in place, and return the RMS norm of the sum.

    With ``delta_weights_TK``, ``delta`` has K rows per token, which are summed with those weights. A row of weight 0
    is not read.
    """
    token_count, hidden_size = residual_TH.shape
    outputs_TH = torch.empty_like(residual_TH)
    block_h = triton.next_power_of_2(hidden_size)
    block_t = max(1, 2048 // block_h)
    add_rms_norm_kernel[(triton.cdiv(token_count, block_t),)](
        residual_TH, delta, delta_weights_TK, norm_weight_H, outputs_TH, token_count, epsilon,
        hidden_size, 0 if delta is None else len(delta) // token_count, block_t, block_h, num_warps=8,
    )  # fmt: skip
    return outputs_TH


@triton.jit(do_not_specialize=["token_count"])
def add_rms_norm_kernel(
    residual_ptr: tl.tensor, delta_ptr: tl.tensor, delta_weights_ptr: tl.tensor, norm_weight_ptr: tl.tensor,
    outputs_ptr: tl.tensor, token_count: tl.tensor, epsilon: tl.tensor,
    HIDDEN: tl.constexpr, DELTAS: tl.constexpr, BLOCK_T: tl.constexpr, BLOCK_H: tl.constexpr,
) -> None:  # fmt: skip
    tokens = (tl.program_id(0) * BLOCK_T + tl.arange(0, BLOCK_T)[:, None]).to(tl.int64)
    columns = tl.arange(0, BLOCK_H)[None, :]
    mask = (tokens < token_count) & (columns < HIDDEN)
    hidden = tl.load(residual_ptr + tokens * HIDDEN + columns, mask, 0).to(tl.float32)
    if DELTAS > 0:
        for index in tl.static_range(DELTAS):
            weight = tl.full((BLOCK_T, 1), 1.0, tl.float32)
            if delta_weights_ptr is not None:
                weight = tl.load(delta_weights_ptr + tokens * DELTAS + index, tokens < token_count, 0)
            delta = tl.load(delta_ptr + (tokens * DELTAS + index) * HIDDEN + columns, mask & (weight != 0), 0)
            hidden += weight * delta.to(tl.float32)
        tl.store(residual_ptr + tokens * HIDDEN + columns, hidden, mask)
    scale = tl.rsqrt(tl.sum(hidden * hidden, 1) / HIDDEN + epsilon)[:, None]
    norm_weight = tl.load(norm_weight_ptr + columns, columns < HIDDEN, 0).to(tl.float32)
    tl.store(outputs_ptr + tokens * HIDDEN + columns, hidden * scale * norm_weight, mask)
