"""Rotary embedding, KV cache writes, and decode attention over the cache.

A *region* argument is the int64 pair (address, capacity) of a (slot, key head, 2, capacity, head size) cache tensor.
The kernels read it from device memory, so a captured graph stays valid when the cache is reallocated.
Shapes: T tokens, H query heads, G key heads, D head size.
"""

import triton
import triton.language as tl
from torch import Tensor

from jacrl.models.kernels.tree_attention import get_head_block, update_softmax
from jacrl.models.kernels.weight_tiles import MAX_REGISTERS


def rotate_and_store(
    projected: Tensor,
    key_head_count: int,
    norm_weights: tuple[Tensor, Tensor] | None,
    epsilon: float,
    rotation: tuple[Tensor, Tensor],
    region: Tensor,
    slots_T: Tensor,
    cache_positions_T: Tensor,
) -> None:
    """Normalize and rotate the queries and keys of ``projected`` (T, H + 2G, D) in place; cache the keys and values.

    ``rotation`` is the (T, D) cosine and sine. A token with a negative slot is not cached.
    """
    token_count, all_head_count, head_size = projected.shape
    block_d = triton.next_power_of_2(head_size // 2)
    block_rows = max(1, 1024 // block_d)
    rotate_and_store_kernel[(triton.cdiv(token_count * all_head_count, block_rows),)](
        projected, *(norm_weights or (None, None)), *rotation, region, slots_T, cache_positions_T, token_count, epsilon,
        all_head_count - 2 * key_head_count, key_head_count, head_size, block_rows, block_d,
    )  # fmt: skip


def attend_to_cache(
    projected: Tensor,
    key_head_count: int,
    scale: float,
    prompt_region: Tensor,
    completion_region: Tensor,
    prompt_slots_T: Tensor,
    prompt_lengths_T: Tensor,
    completion_lengths_T: Tensor,
) -> Tensor:
    """Return (T, H * D): row ``t`` attends to its prompt slot, and to completion slot ``t`` including its new token.

    A row with prompt length 0 is padding. It reads nothing and returns zeros.
    """
    row_count, all_head_count, head_size = projected.shape
    head_count = all_head_count - 2 * key_head_count
    outputs = projected.new_empty(row_count, head_count * head_size)
    block_d = get_head_block(head_size)
    decode_attention_kernel[(row_count, key_head_count)](
        projected, outputs, prompt_region, completion_region, prompt_slots_T, prompt_lengths_T, completion_lengths_T,
        scale, head_count, key_head_count, head_size, get_head_block(head_count // key_head_count),
        min(256, 16384 // (block_d * projected.itemsize)), block_d, num_stages=3, maxnreg=MAX_REGISTERS,
    )  # fmt: skip
    return outputs


@triton.jit
def load_region(region_ptr: tl.tensor, DTYPE: tl.constexpr) -> tuple[tl.tensor, tl.tensor]:
    cache_ptr = tl.load(region_ptr).to(tl.pointer_type(DTYPE))
    return tl.multiple_of(cache_ptr, 16), tl.load(region_ptr + 1)


@triton.jit(do_not_specialize=["token_count"], do_not_specialize_on_alignment=["slots_ptr", "cache_positions_ptr"])
def rotate_and_store_kernel(
    projected_ptr: tl.tensor, query_norm_ptr: tl.tensor, key_norm_ptr: tl.tensor, cos_ptr: tl.tensor,
    sin_ptr: tl.tensor, region_ptr: tl.tensor, slots_ptr: tl.tensor, cache_positions_ptr: tl.tensor,
    token_count: tl.tensor, epsilon: tl.tensor, HEADS: tl.constexpr, KEY_HEADS: tl.constexpr, HEAD_SIZE: tl.constexpr,
    BLOCK_ROWS: tl.constexpr, BLOCK_D: tl.constexpr,
) -> None:  # fmt: skip
    """A row is one query, key or value head of one token."""
    HALF: tl.constexpr = HEAD_SIZE // 2
    rows, columns = tl.program_id(0) * BLOCK_ROWS + tl.arange(0, BLOCK_ROWS)[:, None], tl.arange(0, BLOCK_D)[None, :]
    tokens, heads = rows // (HEADS + 2 * KEY_HEADS), rows % (HEADS + 2 * KEY_HEADS)
    is_token, is_query, is_value = tokens < token_count, heads < HEADS, heads >= HEADS + KEY_HEADS
    mask, state_ptrs = is_token & (columns < HALF), projected_ptr + rows * HEAD_SIZE + columns
    first, second = tl.load(state_ptrs, mask, 0).to(tl.float32), tl.load(state_ptrs + HALF, mask, 0).to(tl.float32)
    normed_first, normed_second = first, second
    if query_norm_ptr is not None:
        scale = tl.rsqrt(tl.sum(first * first + second * second, 1) / HEAD_SIZE + epsilon)[:, None]
        norm_ptrs = tl.where(is_query, query_norm_ptr, key_norm_ptr) + columns
        normed_first *= scale * tl.load(norm_ptrs, mask, 0).to(tl.float32)
        normed_second *= scale * tl.load(norm_ptrs + HALF, mask, 0).to(tl.float32)
    cos = tl.load(cos_ptr + tokens * HEAD_SIZE + columns, mask, 0).to(tl.float32)
    sin = tl.load(sin_ptr + tokens * HEAD_SIZE + columns, mask, 0).to(tl.float32)
    first = tl.where(is_value, first, normed_first * cos - normed_second * sin)
    second = tl.where(is_value, second, normed_second * cos + normed_first * sin)
    tl.store(state_ptrs, first, mask)
    tl.store(state_ptrs + HALF, second, mask)

    cache_ptr, capacity = load_region(region_ptr, projected_ptr.dtype.element_ty)
    slots, positions = tl.load(slots_ptr + tokens, is_token, -1), tl.load(cache_positions_ptr + tokens, is_token, 0)
    planes = (slots * KEY_HEADS + (heads - HEADS) % KEY_HEADS) * 2 + is_value.to(tl.int64)
    cache_ptrs = cache_ptr + (planes * capacity + positions) * HEAD_SIZE + columns
    mask = mask & (heads >= HEADS) & (slots >= 0)
    tl.store(cache_ptrs, first, mask)
    tl.store(cache_ptrs + HALF, second, mask)


@triton.jit
def attend_to_slot(
    query: tl.tensor, region_ptr: tl.tensor, slot_head: tl.tensor, length: tl.tensor, scale: tl.tensor,
    maximum: tl.tensor, total: tl.tensor, output: tl.tensor, HEAD_SIZE: tl.constexpr, BLOCK: tl.constexpr,
) -> tuple[tl.tensor, tl.tensor, tl.tensor]:  # fmt: skip
    cache_ptr, capacity = load_region(region_ptr, query.dtype)
    key_ptr = cache_ptr + slot_head * 2 * capacity * HEAD_SIZE
    value_ptr = key_ptr + capacity * HEAD_SIZE
    columns = tl.arange(0, query.shape[1])[None, :]
    for start in range(0, length, BLOCK):
        positions = start + tl.arange(0, BLOCK)
        offsets, mask = positions[:, None] * HEAD_SIZE + columns, (positions < length)[:, None] & (columns < HEAD_SIZE)
        keys, values = tl.load(key_ptr + offsets, mask, 0), tl.load(value_ptr + offsets, mask, 0)
        is_visible = (positions < length)[None, :]
        maximum, total, output = update_softmax(query, keys, values, is_visible, scale, maximum, total, output)
    return maximum, total, output


@triton.jit
def decode_attention_kernel(
    projected_ptr: tl.tensor, outputs_ptr: tl.tensor, prompt_region_ptr: tl.tensor, completion_region_ptr: tl.tensor,
    prompt_slots_ptr: tl.tensor, prompt_lengths_ptr: tl.tensor, completion_lengths_ptr: tl.tensor, scale: tl.tensor,
    HEADS: tl.constexpr, KEY_HEADS: tl.constexpr, HEAD_SIZE: tl.constexpr,
    BLOCK_H: tl.constexpr, BLOCK: tl.constexpr, BLOCK_D: tl.constexpr,
) -> None:  # fmt: skip
    """One program per (row, key head), for all the query heads that share the key head."""
    GROUP: tl.constexpr = HEADS // KEY_HEADS
    row, key_head = tl.program_id(0), tl.program_id(1)
    members, columns = tl.arange(0, BLOCK_H)[:, None], tl.arange(0, BLOCK_D)[None, :]
    offsets, mask = (key_head * GROUP + members) * HEAD_SIZE + columns, (members < GROUP) & (columns < HEAD_SIZE)
    query = tl.load(projected_ptr + row * (HEADS + 2 * KEY_HEADS) * HEAD_SIZE + offsets, mask, 0)
    prompt_head = tl.load(prompt_slots_ptr + row) * KEY_HEADS + key_head
    prompt_length = tl.load(prompt_lengths_ptr + row).to(tl.int32)
    completion_length = tl.where(prompt_length > 0, tl.load(completion_lengths_ptr + row).to(tl.int32) + 1, 0)
    maximum, total = tl.full((BLOCK_H,), -1e30, tl.float32), tl.zeros((BLOCK_H,), tl.float32)
    output = tl.zeros((BLOCK_H, BLOCK_D), tl.float32)
    maximum, total, output = attend_to_slot(
        query, prompt_region_ptr, prompt_head, prompt_length, scale, maximum, total, output, HEAD_SIZE, BLOCK
    )
    maximum, total, output = attend_to_slot(
        query, completion_region_ptr, row * KEY_HEADS + key_head, completion_length, scale, maximum, total, output,
        HEAD_SIZE, BLOCK,
    )  # fmt: skip
    total = tl.where(prompt_length > 0, total, 1.0)
    tl.store(outputs_ptr + row * HEADS * HEAD_SIZE + offsets, output / total[:, None], mask)
