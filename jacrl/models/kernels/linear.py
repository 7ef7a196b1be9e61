"""Multiply one input by up to three weight matrices in one launch, without concatenating the weights."""

from collections.abc import Sequence

import torch
import triton
import triton.language as tl
from torch import Tensor

from jacrl.models.kernels.weight_tiles import build_launch_options, load_rows, load_weights, multiply_add
from jacrl.models.weights import Weights


def multiply_linear(inputs_TK: Tensor, matrices: Sequence[Weights]) -> Tensor:
    """Return the products with each of ``matrices``, concatenated. They must all have one format."""
    if len(matrices) == 1 and matrices[0].scales is None:
        return torch.mm(inputs_TK, matrices[0].values.T)
    token_count, sizes = len(inputs_TK), [matrix.output_size for matrix in matrices]
    options = build_launch_options("linear", inputs_TK, matrices[0], token_count)
    outputs_TN = inputs_TK.new_empty(token_count, sum(sizes))
    unused = [None] * (3 - len(matrices))
    grid = triton.cdiv(token_count, options["BLOCK_M"]), sum(triton.cdiv(size, options["BLOCK_N"]) for size in sizes)
    linear_kernel[grid](
        inputs_TK, outputs_TN, token_count,
        *(matrix.values for matrix in matrices), *unused, *(matrix.scales for matrix in matrices), *unused,
        *sizes, *[0] * len(unused), inputs_TK.shape[1], **options,
    )  # fmt: skip
    return outputs_TN


@triton.jit(do_not_specialize=["token_count"])
def linear_kernel(
    inputs_ptr: tl.tensor, outputs_ptr: tl.tensor, token_count: tl.tensor,
    values_ptr: tl.tensor, second_values_ptr: tl.tensor, third_values_ptr: tl.tensor,
    scales_ptr: tl.tensor, second_scales_ptr: tl.tensor, third_scales_ptr: tl.tensor,
    FIRST_N: tl.constexpr, SECOND_N: tl.constexpr, THIRD_N: tl.constexpr, K: tl.constexpr, levels_ptr: tl.tensor,
    FORMAT: tl.constexpr, BLOCK_M: tl.constexpr, BLOCK_N: tl.constexpr, BLOCK_K: tl.constexpr,
) -> None:  # fmt: skip
    """One program per (token tile, output tile). An output tile lies within one matrix."""
    FIRST_TILES: tl.constexpr = (FIRST_N + BLOCK_N - 1) // BLOCK_N
    SECOND_TILES: tl.constexpr = (SECOND_N + BLOCK_N - 1) // BLOCK_N
    tile = tl.program_id(1)
    is_second, is_third = tile >= FIRST_TILES, tile >= FIRST_TILES + SECOND_TILES
    size = tl.where(is_third, THIRD_N, tl.where(is_second, SECOND_N, FIRST_N))
    output_offset = tl.where(is_third, FIRST_N + SECOND_N, tl.where(is_second, FIRST_N, 0))
    tile -= tl.where(is_third, FIRST_TILES + SECOND_TILES, tl.where(is_second, FIRST_TILES, 0))
    if SECOND_N > 0:
        values_ptr = tl.where(is_second, second_values_ptr, values_ptr)
        if FORMAT != "plain":
            scales_ptr = tl.where(is_second, second_scales_ptr, scales_ptr)
    if THIRD_N > 0:
        values_ptr = tl.where(is_third, third_values_ptr, values_ptr)
        if FORMAT != "plain":
            scales_ptr = tl.where(is_third, third_scales_ptr, scales_ptr)

    tokens, rows = tl.program_id(0) * BLOCK_M + tl.arange(0, BLOCK_M), tile * BLOCK_N + tl.arange(0, BLOCK_N)
    is_token, is_row = tokens < token_count, rows < size
    total = tl.zeros((BLOCK_N, BLOCK_M), tl.float32)
    for start in range(0, K, BLOCK_K):
        inputs = load_rows(inputs_ptr, tokens, is_token, start, K, BLOCK_K)
        weights = load_weights(
            values_ptr, scales_ptr, levels_ptr, rows, is_row, start, K, BLOCK_K, FORMAT, inputs.dtype
        )
        total = multiply_add(weights, tl.trans(inputs), total)
    offsets = tokens[None, :].to(tl.int64) * (FIRST_N + SECOND_N + THIRD_N) + output_offset + rows[:, None]
    tl.store(outputs_ptr + offsets, total, is_row[:, None] & is_token[None, :])
