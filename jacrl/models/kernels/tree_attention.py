"""Differentiable attention over a packed forest of token sequences, in one launch forward and two backward.

Tokens are in depth-first order, so query ``q`` sees key ``k`` exactly when ``k <= q <= last_descendant[k]``. Packed
prompts are the special case of trees without branches. Shapes: N tokens, H query heads, G key heads, D head size.
"""

from collections.abc import Sequence
from typing import Any

import torch
import triton
import triton.language as tl
from torch import Tensor

from jacrl.models.kernels.weight_tiles import multiply_add

_BLOCK = 64


class TreeMask:
    """The mask as one integer per token, and for each block of queries the blocks of keys that it sees."""

    def __init__(self, last_descendants: Sequence[int], device: torch.device) -> None:
        block_count = triton.cdiv(len(last_descendants), _BLOCK)
        last_N = torch.tensor([*last_descendants, *[-1] * (-len(last_descendants) % _BLOCK)], dtype=torch.int32)
        last_blocks, blocks = last_N.view(block_count, _BLOCK).amax(dim=1) // _BLOCK, torch.arange(block_count)
        is_visible = (blocks <= blocks[:, None]) & (blocks[:, None] <= last_blocks)
        self.last_descendants = last_N.to(device)
        self.key_blocks = is_visible.nonzero()[:, 1].to(device, torch.int32).contiguous()
        self.key_block_offsets = torch.nn.functional.pad(is_visible.sum(1).cumsum(0), (1, 0)).to(device, torch.int32)
        self.block_count = block_count


def attend_in_tree(query_NHD: Tensor, key_NGD: Tensor, value_NGD: Tensor, mask: TreeMask, scale: float) -> Tensor:
    """Return the (N, H, D) attention output, in the dtype of ``value_NGD``."""
    states = (tensor.to(value_NGD.dtype).contiguous() for tensor in (query_NHD, key_NGD, value_NGD))
    output: Tensor = _TreeAttention.apply(*states, mask, scale)
    return output


def get_head_block(head_size: int) -> int:
    """Return the tile width for ``head_size``: a power of two, and at least the 16 that ``tl.dot`` needs."""
    block: int = max(16, triton.next_power_of_2(head_size))
    return block


class _TreeAttention(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, query: Tensor, key: Tensor, value: Tensor, mask: TreeMask, scale: float) -> Tensor:
        token_count, head_count, head_size = query.shape
        ctx.mask = mask
        ctx.arguments = token_count, scale, head_count, key.shape[1], head_size, _BLOCK, get_head_block(head_size)
        ctx.options = {"num_warps": 8, "num_stages": 1 if query.dtype == torch.float32 else 2}
        output, log_sums = torch.empty_like(query), query.new_empty((head_count, token_count), dtype=torch.float32)
        tree_attention_kernel[(mask.block_count, head_count)](
            query, key, value, output, log_sums, mask.last_descendants, mask.key_blocks, mask.key_block_offsets,
            *ctx.arguments, **ctx.options,
        )  # fmt: skip
        ctx.save_for_backward(query, key, value, output, log_sums)
        return output

    @staticmethod
    def backward(ctx: Any, output_gradient: Tensor) -> tuple[Tensor, Tensor, Tensor, None, None]:
        (query, key, value, output, log_sums), mask = ctx.saved_tensors, ctx.mask
        query_gradient, key_gradient, value_gradient, row_dots = map(torch.empty_like, (query, key, value, log_sums))
        inputs = query, key, value, output_gradient.contiguous(), log_sums, row_dots, mask.last_descendants
        query_gradient_kernel[(mask.block_count, query.shape[1])](
            *inputs, output, query_gradient, mask.key_blocks, mask.key_block_offsets, *ctx.arguments, **ctx.options
        )
        key_value_gradient_kernel[(mask.block_count, key.shape[1])](
            *inputs, key_gradient, value_gradient, *ctx.arguments, **ctx.options
        )
        return query_gradient, key_gradient, value_gradient, None, None


@triton.jit
def update_softmax(
    query: tl.tensor, keys: tl.tensor, values: tl.tensor, is_visible: tl.tensor, scale: tl.tensor,
    maximum: tl.tensor, total: tl.tensor, output: tl.tensor,
) -> tuple[tl.tensor, tl.tensor, tl.tensor]:  # fmt: skip
    """Add one block of keys to an online softmax. ``maximum`` must start finite, since a row may see none of them."""
    scores = tl.where(is_visible, multiply_add(query, tl.trans(keys), None) * scale, float("-inf"))
    new_maximum = tl.maximum(maximum, tl.max(scores, 1))
    weights, decay = tl.exp(scores - new_maximum[:, None]), tl.exp(maximum - new_maximum)
    output = multiply_add(weights.to(values.dtype), values, output * decay[:, None])
    return new_maximum, total * decay + tl.sum(weights, 1), output


@triton.jit
def locate_head(
    tokens: tl.tensor, head: tl.tensor, token_count: tl.tensor,
    HEADS: tl.constexpr, HEAD_SIZE: tl.constexpr, BLOCK_D: tl.constexpr,
) -> tuple[tl.tensor, tl.tensor]:  # fmt: skip
    """Return the offsets and the mask of one head of ``tokens`` in a contiguous (N, HEADS, D) tensor."""
    columns = tl.arange(0, BLOCK_D)[None, :]
    offsets = (tokens[:, None] * HEADS + head) * HEAD_SIZE + columns
    return offsets, (tokens < token_count)[:, None] & (columns < HEAD_SIZE)


@triton.jit(do_not_specialize=["token_count"])
def tree_attention_kernel(
    query_ptr: tl.tensor, key_ptr: tl.tensor, value_ptr: tl.tensor, output_ptr: tl.tensor, log_sums_ptr: tl.tensor,
    last_descendants_ptr: tl.tensor, key_blocks_ptr: tl.tensor, key_block_offsets_ptr: tl.tensor,
    token_count: tl.tensor, scale: tl.tensor,
    HEADS: tl.constexpr, KEY_HEADS: tl.constexpr, HEAD_SIZE: tl.constexpr, BLOCK: tl.constexpr, BLOCK_D: tl.constexpr,
) -> None:  # fmt: skip
    """One program per (query block, query head)."""
    block, head = tl.program_id(0), tl.program_id(1)
    rows = block * BLOCK + tl.arange(0, BLOCK)
    row_offsets, row_mask = locate_head(rows, head, token_count, HEADS, HEAD_SIZE, BLOCK_D)
    query = tl.load(query_ptr + row_offsets, row_mask, 0)
    maximum, total = tl.full((BLOCK,), -1e30, tl.float32), tl.zeros((BLOCK,), tl.float32)
    output = tl.zeros((BLOCK, BLOCK_D), tl.float32)
    for index in range(tl.load(key_block_offsets_ptr + block), tl.load(key_block_offsets_ptr + block + 1)):
        columns = tl.load(key_blocks_ptr + index) * BLOCK + tl.arange(0, BLOCK)
        offsets, mask = locate_head(columns, head // (HEADS // KEY_HEADS), token_count, KEY_HEADS, HEAD_SIZE, BLOCK_D)
        keys, values = tl.load(key_ptr + offsets, mask, 0), tl.load(value_ptr + offsets, mask, 0)
        last = tl.load(last_descendants_ptr + columns)
        is_visible = (columns[None, :] <= rows[:, None]) & (rows[:, None] <= last[None, :])
        maximum, total, output = update_softmax(query, keys, values, is_visible, scale, maximum, total, output)
    total = tl.where(rows < token_count, total, 1.0)
    tl.store(output_ptr + row_offsets, output / total[:, None], row_mask)
    tl.store(log_sums_ptr + head * token_count + rows, maximum + tl.log(total), rows < token_count)


@triton.jit(do_not_specialize=["token_count"])
def query_gradient_kernel(
    query_ptr: tl.tensor, key_ptr: tl.tensor, value_ptr: tl.tensor, output_gradient_ptr: tl.tensor,
    log_sums_ptr: tl.tensor, row_dots_ptr: tl.tensor, last_descendants_ptr: tl.tensor, output_ptr: tl.tensor,
    query_gradient_ptr: tl.tensor, key_blocks_ptr: tl.tensor, key_block_offsets_ptr: tl.tensor,
    token_count: tl.tensor, scale: tl.tensor,
    HEADS: tl.constexpr, KEY_HEADS: tl.constexpr, HEAD_SIZE: tl.constexpr, BLOCK: tl.constexpr, BLOCK_D: tl.constexpr,
) -> None:  # fmt: skip
    """One program per (query block, query head). Also writes each row's dot product of output and output gradient."""
    block, head = tl.program_id(0), tl.program_id(1)
    rows = block * BLOCK + tl.arange(0, BLOCK)
    row_offsets, row_mask = locate_head(rows, head, token_count, HEADS, HEAD_SIZE, BLOCK_D)
    query = tl.load(query_ptr + row_offsets, row_mask, 0)
    output_gradient = tl.load(output_gradient_ptr + row_offsets, row_mask, 0)
    output = tl.load(output_ptr + row_offsets, row_mask, 0)
    row_dots = tl.sum(output.to(tl.float32) * output_gradient.to(tl.float32), 1)
    tl.store(row_dots_ptr + head * token_count + rows, row_dots, rows < token_count)
    log_sums = tl.load(log_sums_ptr + head * token_count + rows, rows < token_count, 0)
    gradient = tl.zeros((BLOCK, BLOCK_D), tl.float32)
    for index in range(tl.load(key_block_offsets_ptr + block), tl.load(key_block_offsets_ptr + block + 1)):
        columns = tl.load(key_blocks_ptr + index) * BLOCK + tl.arange(0, BLOCK)
        offsets, mask = locate_head(columns, head // (HEADS // KEY_HEADS), token_count, KEY_HEADS, HEAD_SIZE, BLOCK_D)
        keys, values = tl.load(key_ptr + offsets, mask, 0), tl.load(value_ptr + offsets, mask, 0)
        last = tl.load(last_descendants_ptr + columns)
        is_visible = (columns[None, :] <= rows[:, None]) & (rows[:, None] <= last[None, :])
        scores = tl.where(is_visible, multiply_add(query, tl.trans(keys), None) * scale, float("-inf"))
        weight_gradient = multiply_add(output_gradient, tl.trans(values), None)
        score_gradient = tl.exp(scores - log_sums[:, None]) * (weight_gradient - row_dots[:, None])
        gradient = multiply_add(score_gradient.to(keys.dtype), keys, gradient)
    tl.store(query_gradient_ptr + row_offsets, gradient * scale, row_mask)


@triton.jit(do_not_specialize=["token_count"])
def key_value_gradient_kernel(
    query_ptr: tl.tensor, key_ptr: tl.tensor, value_ptr: tl.tensor, output_gradient_ptr: tl.tensor,
    log_sums_ptr: tl.tensor, row_dots_ptr: tl.tensor, last_descendants_ptr: tl.tensor,
    key_gradient_ptr: tl.tensor, value_gradient_ptr: tl.tensor, token_count: tl.tensor, scale: tl.tensor,
    HEADS: tl.constexpr, KEY_HEADS: tl.constexpr, HEAD_SIZE: tl.constexpr, BLOCK: tl.constexpr, BLOCK_D: tl.constexpr,
) -> None:  # fmt: skip
    """One program per (key block, key head), which sums over its descendants and its query heads."""
    GROUP: tl.constexpr = HEADS // KEY_HEADS
    STEP: tl.constexpr = BLOCK // 2
    first_key, key_head = tl.program_id(0) * BLOCK, tl.program_id(1)
    rows = first_key + tl.arange(0, BLOCK)
    row_offsets, row_mask = locate_head(rows, key_head, token_count, KEY_HEADS, HEAD_SIZE, BLOCK_D)
    keys, values = tl.load(key_ptr + row_offsets, row_mask, 0), tl.load(value_ptr + row_offsets, row_mask, 0)
    last = tl.load(last_descendants_ptr + rows)
    key_gradient, value_gradient = tl.zeros((BLOCK, BLOCK_D), tl.float32), tl.zeros((BLOCK, BLOCK_D), tl.float32)
    for index in range(tl.cdiv(tl.max(last) + 1 - first_key, STEP) * GROUP):
        columns, head = first_key + index // GROUP * STEP + tl.arange(0, STEP), key_head * GROUP + index % GROUP
        offsets, mask = locate_head(columns, head, token_count, HEADS, HEAD_SIZE, BLOCK_D)
        query, output_gradient = tl.load(query_ptr + offsets, mask, 0), tl.load(output_gradient_ptr + offsets, mask, 0)
        log_sums = tl.load(log_sums_ptr + head * token_count + columns, columns < token_count, 0)
        row_dots = tl.load(row_dots_ptr + head * token_count + columns, columns < token_count, 0)
        is_visible = (rows[:, None] <= columns[None, :]) & (columns[None, :] <= last[:, None])
        scores = tl.where(is_visible, multiply_add(keys, tl.trans(query), None) * scale, float("-inf"))
        weights = tl.exp(scores - log_sums[None, :])
        value_gradient = multiply_add(weights.to(query.dtype), output_gradient, value_gradient)
        score_gradient = weights * (multiply_add(values, tl.trans(output_gradient), None) - row_dots[None, :])
        key_gradient = multiply_add(score_gradient.to(query.dtype), query, key_gradient)
    tl.store(key_gradient_ptr + row_offsets, key_gradient * scale, row_mask)
    tl.store(value_gradient_ptr + row_offsets, value_gradient, row_mask)
