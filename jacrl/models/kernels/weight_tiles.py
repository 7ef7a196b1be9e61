"""Load tiles of unquantized or NF4 weight matrices, and choose the tile sizes of the matmul kernels."""

import functools
import struct
from typing import Any

import torch
import triton
import triton.language as tl
from bitsandbytes.functional import get_4bit_type
from torch import Tensor

from jacrl.models.kernels import TILE_THRESHOLDS
from jacrl.models.memory_estimate import NF4_BLOCK
from jacrl.models.weights import Weights

MAX_REGISTERS = 255
"""Without this ``maxnreg``, ptxas spills a few registers to reach a higher occupancy."""

# (BLOCK_M, BLOCK_N, BLOCK_K, num_warps, num_stages) for small, medium and large token counts.
_TILES = {
    "expert": ((16, 64, 128, 4, 4), (32, 64, 128, 4, 4), (128, 128, 64, 8, 3)),
    "gated_expert": ((16, 64, 128, 4, 3), (32, 64, 64, 4, 4), (128, 64, 64, 8, 3)),
    "nf4_expert": ((16, 64, 128, 4, 4), (32, 64, 128, 4, 4), (128, 128, 64, 8, 3)),
    "nf4_gated_expert": ((16, 64, 128, 4, 3), (32, 64, 128, 4, 3), (64, 64, 64, 4, 3)),
    "linear": ((16, 32, 256, 4, 4), (64, 64, 128, 4, 3), (128, 128, 64, 8, 3)),
    "nf4_linear": ((16, 32, 256, 4, 4), (64, 64, 128, 4, 3), (128, 128, 64, 8, 3)),
}
_FP32_TILES = ((16, 64, 64, 4, 2), (32, 64, 64, 4, 2), (64, 64, 64, 8, 2))


def build_launch_options(kernel_name: str, inputs: Tensor, weights: Weights, token_count: int) -> dict[str, Any]:
    """Return the tile sizes and the weight format arguments of a matmul kernel."""
    is_nf4 = weights.scales is not None
    tiles = _FP32_TILES if inputs.dtype == torch.float32 else _TILES[f"nf4_{kernel_name}" if is_nf4 else kernel_name]
    tile = tiles[sum(token_count > threshold for threshold in TILE_THRESHOLDS)]
    options: dict[str, Any] = dict(zip(("BLOCK_M", "BLOCK_N", "BLOCK_K", "num_warps", "num_stages"), tile, strict=True))
    options["maxnreg"] = MAX_REGISTERS
    if not is_nf4:
        return options | {"FORMAT": "plain", "levels_ptr": None}
    if inputs.dtype == torch.bfloat16 and not inputs.is_cpu:  # the interpreter cannot run PTX
        return options | {"FORMAT": "nf4_ptx", "levels_ptr": None}
    return options | {"FORMAT": "nf4_table", "levels_ptr": _get_nf4_levels(inputs.device)}


@functools.cache
def _get_nf4_levels(device: torch.device) -> Tensor:
    levels: Tensor = get_4bit_type("nf4", device="cpu").to(device)
    return levels


def build_lookup_ptx() -> str:
    """Return PTX that maps 4 packed bytes to the bf16 NF4 levels of their 4 high and 4 low nibbles.

    ``prmt`` selects among 8 bytes, so the table is split into two halves of 8 levels, and each level into two bytes.
    """
    table = struct.pack("<16h", *_get_nf4_levels(torch.device("cpu")).bfloat16().view(torch.int16).tolist())
    byte_planes = {"low": struct.unpack("<4I", table[0::2]), "high": struct.unpack("<4I", table[1::2])}
    lines = [
        ".reg .b32 index, half, first, second, low, high;",
        "and.b32 index, $4, 0x77777777;",
        "shr.u32 half, $4, 1;",
        "lop3.b32 half, half, 0x44444444, 0x32103210, 0xEA;",
    ]
    for pair in range(2):  # prmt reads 4 selector nibbles, which is 2 packed bytes
        if pair:
            lines += ["shr.u32 index, index, 16;", "shr.u32 half, half, 16;"]
        for register, plane in byte_planes.items():
            lines += [
                f"prmt.b32 first, {plane[0]:#x}, {plane[1]:#x}, index;",
                f"prmt.b32 second, {plane[2]:#x}, {plane[3]:#x}, index;",
                f"prmt.b32 {register}, first, second, half;",
            ]
        lines += [f"prmt.b32 ${pair}, low, high, 0x7351;", f"prmt.b32 ${2 + pair}, low, high, 0x6240;"]
    return "\n".join(["{", *lines, "}"])


_LOOKUP_PTX = tl.constexpr(build_lookup_ptx())
_NF4_BLOCK = tl.constexpr(NF4_BLOCK)


@triton.jit
def load_rows(
    matrix_ptr: tl.tensor, rows: tl.tensor, is_row: tl.tensor, first_column: tl.tensor,
    COLUMNS: tl.constexpr, BLOCK: tl.constexpr,
) -> tl.tensor:  # fmt: skip
    """Load ``BLOCK`` columns of ``rows`` from a contiguous matrix. Masked elements are zero."""
    columns = first_column + tl.arange(0, BLOCK)
    mask = is_row[:, None]
    if COLUMNS % BLOCK != 0:
        mask = mask & (columns < COLUMNS)[None, :]
    return tl.load(matrix_ptr + rows[:, None] * COLUMNS + columns[None, :], mask, 0)


@triton.jit
def load_weights(
    values_ptr: tl.tensor, scales_ptr: tl.tensor, levels_ptr: tl.tensor, rows: tl.tensor, is_row: tl.tensor,
    first_column: tl.tensor, COLUMNS: tl.constexpr, BLOCK: tl.constexpr, FORMAT: tl.constexpr, DTYPE: tl.constexpr,
) -> tl.tensor:  # fmt: skip
    """Load a weight tile as ``load_rows`` does, dequantizing NF4 in registers."""
    if FORMAT == "plain":
        weights = load_rows(values_ptr, rows, is_row, first_column, COLUMNS, BLOCK)
    else:
        first_byte = tl.multiple_of(first_column // 2, BLOCK // 2)
        codes = load_rows(values_ptr, rows, is_row, first_byte, COLUMNS // 2, BLOCK // 2)
        first_scale = tl.multiple_of(first_column // _NF4_BLOCK, BLOCK // _NF4_BLOCK)
        scales = load_rows(scales_ptr, rows, is_row, first_scale, COLUMNS // _NF4_BLOCK, BLOCK // _NF4_BLOCK)
        if FORMAT == "nf4_ptx":
            even, odd = tl.inline_asm_elementwise(
                _LOOKUP_PTX, "=&r,=&r,=&r,=&r,r", [codes], (tl.bfloat16, tl.bfloat16), is_pure=True, pack=4
            )
        else:
            even = tl.load(levels_ptr + (codes >> 4).to(tl.int32))
            odd = tl.load(levels_ptr + (codes & 15).to(tl.int32))
        blocks = tl.interleave(even, odd).reshape(rows.shape[0], BLOCK // _NF4_BLOCK, _NF4_BLOCK)
        weights = (blocks * scales[:, :, None]).reshape(rows.shape[0], BLOCK)
    return weights.to(DTYPE)


@triton.jit
def multiply_add(left: tl.tensor, right: tl.tensor, total: tl.tensor) -> tl.tensor:
    """Return ``total + left @ right``. Triton's default would round fp32 operands to tf32."""
    return tl.dot(left, right, total, input_precision="ieee")
