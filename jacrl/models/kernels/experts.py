"""Route tokens to experts and multiply them by the experts' weights, in one launch for all experts.

A *pair* is one of a token's ``top_k`` expert choices, with index ``token * top_k + rank``. Activations stay in pair
order; the kernels gather them through `ExpertDispatch.order`. An expert without pairs is not read.
Shapes: T tokens, P pairs, E experts, N outputs, K inputs, R LoRA rank.
"""

from typing import NamedTuple

import torch
import triton
import triton.language as tl
from torch import Tensor

from jacrl.models.kernels.weight_tiles import build_launch_options, load_rows, load_weights, multiply_add
from jacrl.models.weights import Weights


class ExpertDispatch(NamedTuple):
    """Expert ``e`` has the pairs ``order[offsets[e]:offsets[e + 1]]``."""

    order: Tensor
    offsets: Tensor
    token_count: int

    def count_pairs_per_row(self, rows: Tensor) -> int:
        """Return ``top_k`` if ``rows`` has one row per token, and 1 if it has one per pair."""
        return len(self.order) // len(rows)


def select_experts(logits_TE: Tensor, is_active_T: Tensor | None, top_k: int, normalize: bool) -> tuple[Tensor, Tensor]:
    """Return each token's ``top_k`` expert ids and routing weights. An inactive token gets id E and weight 0."""
    token_count, expert_count = logits_TE.shape
    expert_ids = logits_TE.new_empty((token_count, top_k), dtype=torch.int32)
    weights = torch.empty_like(expert_ids, dtype=torch.float32)
    block_e = triton.next_power_of_2(expert_count)
    block_t = max(1, 256 // block_e)
    top_k_kernel[(triton.cdiv(token_count, block_t),)](
        logits_TE, is_active_T, expert_ids, weights, token_count, expert_count, top_k, normalize,
        block_t, block_e, triton.next_power_of_2(top_k), num_warps=1,
    )  # fmt: skip
    return expert_ids, weights


def dispatch_pairs(expert_ids: Tensor, expert_count: int) -> ExpertDispatch:
    """Sort the pairs of the (T, top_k) ``expert_ids`` by expert."""
    order = expert_ids.new_empty(expert_ids.numel(), dtype=torch.int32)
    offsets = order.new_empty(expert_count + 1)
    dispatch_kernel[(expert_count,)](expert_ids.contiguous(), order, offsets, len(order), BLOCK=1024)
    return ExpertDispatch(order, offsets, len(expert_ids))


def multiply_experts(
    inputs: Tensor,
    weights: Weights,
    dispatch: ExpertDispatch,
    *,
    transposed: bool = False,
    gated: bool = False,
    lora: tuple[Tensor, Tensor] | None = None,
) -> Tensor:
    """Return a row per pair: its row of ``inputs`` times its expert's matrix.

    ``transposed`` computes ``inputs @ W`` for the backward pass, and the default ``inputs @ W.T``. ``lora`` holds the
    factors A (E, R, K) and B (E, N, R) to add. ``gated`` returns ``silu(gate) * up`` of the output's two halves.
    """
    expert_count, pair_count = len(weights.values), len(dispatch.order)
    output_size = weights.input_size if transposed else weights.output_size // (1 + gated)
    reduced_PR, lora_b_ENR = (multiply_experts(inputs, Weights(lora[0]), dispatch), lora[1]) if lora else (None, None)
    options = build_launch_options("gated_expert" if gated else "expert", inputs, weights, dispatch.token_count)
    outputs = inputs.new_empty(pair_count, output_size)
    max_pair_tiles = min(pair_count, pair_count // options["BLOCK_M"] + expert_count)
    expert_matmul_kernel[(max_pair_tiles * triton.cdiv(output_size, options["BLOCK_N"]),)](
        inputs, outputs, weights.values, weights.scales, dispatch.order, dispatch.offsets, reduced_PR, lora_b_ENR,
        expert_count, triton.next_power_of_2(expert_count), output_size, inputs.shape[1],
        lora[0].shape[1] if lora else 0, dispatch.count_pairs_per_row(inputs), transposed, gated, **options,
    )  # fmt: skip
    return outputs


def compute_weight_gradient(output_gradient_PN: Tensor, inputs: Tensor, dispatch: ExpertDispatch) -> Tensor:
    """Return the (E, N, K) gradient of the weights in `multiply_experts`."""
    shape = len(dispatch.offsets) - 1, output_gradient_PN.shape[1], inputs.shape[1]
    gradient = inputs.new_empty(shape)
    block_n, block_k = (min(64, max(16, triton.next_power_of_2(size))) for size in shape[1:])
    weight_gradient_kernel[(triton.cdiv(shape[1], block_n), triton.cdiv(shape[2], block_k), shape[0])](
        output_gradient_PN, inputs, gradient, dispatch.order, dispatch.offsets, *shape[1:],
        dispatch.count_pairs_per_row(inputs), 64, block_n, block_k, num_stages=2,
    )  # fmt: skip
    return gradient


@triton.jit(do_not_specialize=["token_count"])
def top_k_kernel(
    logits_ptr: tl.tensor, is_active_ptr: tl.tensor, expert_ids_ptr: tl.tensor, weights_ptr: tl.tensor,
    token_count: tl.tensor, EXPERTS: tl.constexpr, TOP_K: tl.constexpr, NORMALIZE: tl.constexpr,
    BLOCK_T: tl.constexpr, BLOCK_E: tl.constexpr, BLOCK_RANK: tl.constexpr,
) -> None:  # fmt: skip
    tokens = tl.program_id(0) * BLOCK_T + tl.arange(0, BLOCK_T)[:, None]
    experts, ranks = tl.arange(0, BLOCK_E)[None, :], tl.arange(0, BLOCK_RANK)[None, :]
    is_token = tokens < token_count
    logits = tl.load(logits_ptr + tokens * EXPERTS + experts, is_token & (experts < EXPERTS), 0).to(tl.float32)
    logits = tl.where(experts < EXPERTS, logits, float("-inf"))
    maximum = tl.max(logits, 1)[:, None]
    total = tl.sum(tl.exp(logits - maximum), 1)[:, None]
    expert_ids, weights = tl.zeros((BLOCK_T, BLOCK_RANK), tl.int32), tl.zeros((BLOCK_T, BLOCK_RANK), tl.float32)
    for rank in tl.static_range(TOP_K):
        best = tl.max(logits, 1)[:, None]
        index = tl.min(tl.where(logits == best, experts, EXPERTS), 1)[:, None]
        expert_ids = tl.where(ranks == rank, index, expert_ids)
        weights = tl.where(ranks == rank, tl.exp(best - maximum), weights)
        logits = tl.where(experts == index, float("-inf"), logits)
    if NORMALIZE:
        total = tl.sum(weights, 1)[:, None]
    if is_active_ptr is not None:
        is_active = tl.load(is_active_ptr + tokens, is_token, 0) != 0
        expert_ids, weights = tl.where(is_active, expert_ids, EXPERTS), tl.where(is_active, weights, 0.0)
    tl.store(expert_ids_ptr + tokens * TOP_K + ranks, expert_ids, is_token & (ranks < TOP_K))
    tl.store(weights_ptr + tokens * TOP_K + ranks, weights / total, is_token & (ranks < TOP_K))


@triton.jit(do_not_specialize=["pair_count"])
def dispatch_kernel(
    expert_ids_ptr: tl.tensor, order_ptr: tl.tensor, offsets_ptr: tl.tensor, pair_count: tl.tensor, BLOCK: tl.constexpr
) -> None:
    """A counting sort with one program per expert."""
    expert = tl.program_id(0)
    counts = tl.zeros((BLOCK,), tl.int32)
    for start in range(0, pair_count, BLOCK):
        pairs = start + tl.arange(0, BLOCK)
        counts += (tl.load(expert_ids_ptr + pairs, pairs < pair_count, expert) < expert).to(tl.int32)
    offset = tl.sum(counts)
    tl.store(offsets_ptr + expert, offset, expert == 0)
    for start in range(0, pair_count, BLOCK):
        pairs = start + tl.arange(0, BLOCK)
        is_routed = tl.load(expert_ids_ptr + pairs, pairs < pair_count, -1) == expert
        ordinals = tl.cumsum(is_routed.to(tl.int32), 0)
        tl.store(order_ptr + offset + ordinals - 1, pairs, is_routed)
        offset += tl.max(ordinals)
    tl.store(offsets_ptr + expert + 1, offset)


@triton.jit
def expert_matmul_kernel(
    inputs_ptr: tl.tensor, outputs_ptr: tl.tensor, values_ptr: tl.tensor, scales_ptr: tl.tensor,
    order_ptr: tl.tensor, offsets_ptr: tl.tensor, reduced_ptr: tl.tensor, lora_b_ptr: tl.tensor,
    EXPERTS: tl.constexpr, BLOCK_E: tl.constexpr, N: tl.constexpr, K: tl.constexpr, RANK: tl.constexpr,
    PAIRS_PER_ROW: tl.constexpr, TRANSPOSED: tl.constexpr, GATED: tl.constexpr, levels_ptr: tl.tensor,
    FORMAT: tl.constexpr, BLOCK_M: tl.constexpr, BLOCK_N: tl.constexpr, BLOCK_K: tl.constexpr,
) -> None:  # fmt: skip
    """One program per (tile of one expert's pairs, output tile).

    The weights are the left operand, because tensor cores need 64 rows there and accept 16 columns on the right.
    """
    OUTPUT_TILES: tl.constexpr = (N + BLOCK_N - 1) // BLOCK_N
    pair_tile, first_output = tl.program_id(0) // OUTPUT_TILES, tl.program_id(0) % OUTPUT_TILES * BLOCK_N
    experts = tl.arange(0, BLOCK_E)
    starts = tl.load(offsets_ptr + experts, experts < EXPERTS, 0)
    ends = tl.load(offsets_ptr + experts + 1, experts < EXPERTS, 0)
    tile_counts = tl.cdiv(ends - starts, BLOCK_M)
    tile_ends = tl.cumsum(tile_counts, 0)
    expert = tl.sum((tile_ends <= pair_tile).to(tl.int32))
    if expert >= EXPERTS:
        return
    first_pair = tl.sum(tl.where(experts == expert, starts + (pair_tile - tile_ends + tile_counts) * BLOCK_M, 0))
    sorted_pairs = first_pair + tl.arange(0, BLOCK_M)
    is_pair = sorted_pairs < tl.load(offsets_ptr + expert + 1)
    pairs = tl.load(order_ptr + sorted_pairs, is_pair, 0).to(tl.int64)
    outputs = first_output + tl.arange(0, BLOCK_N)
    is_output = outputs < N

    MATRIX_ROWS: tl.constexpr = K if TRANSPOSED else 2 * N if GATED else N
    MATRIX_SIZE: tl.constexpr = MATRIX_ROWS * (N if TRANSPOSED else K)
    if FORMAT == "plain":
        values_ptr += expert.to(tl.int64) * MATRIX_SIZE
    else:
        values_ptr += expert.to(tl.int64) * (MATRIX_SIZE // 2)
        scales_ptr += expert.to(tl.int64) * (MATRIX_SIZE // 64)
    total, up = tl.zeros((BLOCK_N, BLOCK_M), tl.float32), tl.zeros((BLOCK_N, BLOCK_M), tl.float32)
    for start in range(0, K, BLOCK_K):
        inputs = tl.trans(load_rows(inputs_ptr, pairs // PAIRS_PER_ROW, is_pair, start, K, BLOCK_K))
        if TRANSPOSED:
            rows = start + tl.arange(0, BLOCK_K)
            weights = tl.trans(
                load_weights(
                    values_ptr, scales_ptr, levels_ptr, rows, rows < K, first_output, N, BLOCK_N, FORMAT, inputs.dtype
                )
            )
        else:
            weights = load_weights(
                values_ptr, scales_ptr, levels_ptr, outputs, is_output, start, K, BLOCK_K, FORMAT, inputs.dtype
            )
        total = multiply_add(weights, inputs, total)
        if GATED:
            weights = load_weights(
                values_ptr, scales_ptr, levels_ptr, outputs + N, is_output, start, K, BLOCK_K, FORMAT, inputs.dtype
            )
            up = multiply_add(weights, inputs, up)
    if RANK > 0:
        lora_b_ptr += expert * (MATRIX_ROWS * RANK)
        for start in range(0, RANK, 16):
            reduced = tl.trans(load_rows(reduced_ptr, pairs, is_pair, start, RANK, 16))
            total = multiply_add(load_rows(lora_b_ptr, outputs, is_output, start, RANK, 16), reduced, total)
            if GATED:
                up = multiply_add(load_rows(lora_b_ptr, outputs + N, is_output, start, RANK, 16), reduced, up)
    if GATED:
        total = total * tl.sigmoid(total) * up
    tl.store(outputs_ptr + pairs[None, :] * N + outputs[:, None], total, is_output[:, None] & is_pair[None, :])


@triton.jit
def weight_gradient_kernel(
    output_gradient_ptr: tl.tensor, inputs_ptr: tl.tensor, gradient_ptr: tl.tensor,
    order_ptr: tl.tensor, offsets_ptr: tl.tensor, N: tl.constexpr, K: tl.constexpr, PAIRS_PER_ROW: tl.constexpr,
    BLOCK_M: tl.constexpr, BLOCK_N: tl.constexpr, BLOCK_K: tl.constexpr,
) -> None:  # fmt: skip
    """One program per (output tile, input tile, expert), which sums over the expert's pairs."""
    first_output, first_input, expert = tl.program_id(0) * BLOCK_N, tl.program_id(1) * BLOCK_K, tl.program_id(2)
    end = tl.load(offsets_ptr + expert + 1)
    total = tl.zeros((BLOCK_N, BLOCK_K), tl.float32)
    for start in range(tl.load(offsets_ptr + expert), end, BLOCK_M):
        is_pair = start + tl.arange(0, BLOCK_M) < end
        pairs = tl.load(order_ptr + start + tl.arange(0, BLOCK_M), is_pair, 0).to(tl.int64)
        output_gradient = load_rows(output_gradient_ptr, pairs, is_pair, first_output, N, BLOCK_N)
        inputs = load_rows(inputs_ptr, pairs // PAIRS_PER_ROW, is_pair, first_input, K, BLOCK_K)
        total = multiply_add(tl.trans(output_gradient), inputs, total)
    rows, columns = first_output + tl.arange(0, BLOCK_N)[:, None], first_input + tl.arange(0, BLOCK_K)[None, :]
    tl.store(gradient_ptr + expert.to(tl.int64) * (N * K) + rows * K + columns, total, (rows < N) & (columns < K))
