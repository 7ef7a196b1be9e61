"""The expert and attention kernels against dense references, and their compilation for real GPUs."""

import json
import os
import random
import re
import subprocess
from pathlib import Path

import pytest
import torch
from bitsandbytes.functional import get_4bit_type, quantize_4bit
from torch.nn.functional import scaled_dot_product_attention
from triton.runtime import interpreter

from jacrl.models import kernels
from jacrl.models.kernels.experts import dispatch_pairs, multiply_experts, select_experts
from jacrl.models.kernels.tree_attention import TreeMask, attend_in_tree
from jacrl.models.kernels.weight_tiles import build_lookup_ptx
from jacrl.models.moe.triton_routes import TritonRoutes
from jacrl.models.weights import Weights, dequantize
from tests.models.references import compute_relative_error, needs_cuda

DTYPES = [(torch.float32, 1e-5), pytest.param(torch.bfloat16, 1e-2, marks=needs_cuda)]


def run_benchmark(*arguments):
    environment = {name: value for name, value in os.environ.items() if name != "TRITON_INTERPRET"}
    command = ["bash", "scripts/bench", *arguments, "--json"]
    return json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)


def quantize(stack):
    codes, state = quantize_4bit(stack, blocksize=64, quant_type="nf4")
    return Weights(codes.view(*stack.shape[:2], -1), state.absmax.view(*stack.shape[:2], -1).to(stack.dtype))


@pytest.mark.parametrize(("dtype", "tolerance"), DTYPES)
@pytest.mark.parametrize("is_nf4", [False, True], ids=["plain", "nf4"])
@pytest.mark.parametrize(("token_count", "routed_experts"), [(1, 5), (40, 2), (70, 5), (270, 4)])
def test_expert_products_and_gradients_match(triton_device, dtype, tolerance, is_nf4, token_count, routed_experts):
    torch.manual_seed(token_count)
    stack = torch.randn(5, 72, 192 if is_nf4 else 100).to(triton_device, dtype).requires_grad_(not is_nf4)
    weights = quantize(stack) if is_nf4 else Weights(stack)
    index = torch.rand(token_count, routed_experts).topk(2).indices.to(triton_device)
    rows = torch.randn(token_count, stack.shape[-1]).to(stack).requires_grad_()
    routes = TritonRoutes(index, 5)
    actual = routes.collect(routes.multiply(routes.spread(rows), weights))
    matrices = dequantize(*weights) if is_nf4 else stack
    expected = torch.einsum("ti,tkoi->tko", rows.double(), matrices.double()[index])
    leaves, direction = (rows,) if is_nf4 else (rows, stack), torch.randn_like(actual)
    results = [(output, *torch.autograd.grad((output * direction).sum(), leaves)) for output in (actual, expected)]
    assert max(map(compute_relative_error, *results)) < tolerance


def test_pairs_are_sorted_stably_and_inactive_tokens_get_none(triton_device):
    logits = torch.randn(700, 12, generator=torch.Generator().manual_seed(0)).to(triton_device)
    is_active = (torch.arange(700, device=triton_device) % 3).long()
    expert_ids, routing_weights = select_experts(logits, is_active, 3, normalize=True)
    top_logits, expected_ids = logits.topk(3)
    torch.testing.assert_close(routing_weights, top_logits.softmax(-1) * (is_active[:, None] != 0))
    assert torch.equal(expert_ids, expected_ids.masked_fill(is_active[:, None] == 0, 12).int())
    dispatch, (sorted_ids, order) = dispatch_pairs(expert_ids, 12), expert_ids.flatten().sort(stable=True)
    assert dispatch.offsets.tolist() == [int((sorted_ids < expert).sum()) for expert in range(13)]
    assert dispatch.order.tolist()[: dispatch.offsets[-1]] == order.tolist()[: dispatch.offsets[-1]]


@pytest.mark.skipif(torch.cuda.is_available(), reason="it observes the interpreter's loads")
def test_each_byte_of_a_routed_expert_is_loaded_once_and_no_other_expert_is_read(monkeypatch):
    """`scripts/bench decode` counts bytes on this assumption."""
    weights, addresses, load = quantize(torch.randn(6, 256, 128)), [], interpreter.InterpreterBuilder.create_masked_load

    def record_load(builder, pointers, mask, *arguments):
        addresses.extend(pointers.data[mask.data].tolist())
        return load(builder, pointers, mask, *arguments)

    monkeypatch.setattr(interpreter.InterpreterBuilder, "create_masked_load", record_load)
    multiply_experts(torch.randn(3, 128), weights, dispatch_pairs(torch.tensor([[1, 4]] * 3), 6), gated=True)
    for stack in weights:
        start, size = stack.data_ptr(), stack[0].nbytes
        offsets = sorted(address - start for address in addresses if 0 <= address - start < stack.nbytes)
        assert offsets == [*range(size, 2 * size, stack.itemsize), *range(4 * size, 5 * size, stack.itemsize)]


@pytest.mark.parametrize(("dtype", "tolerance"), DTYPES)
@pytest.mark.parametrize("seed", range(3))
def test_tree_attention_and_its_gradients_match_a_dense_mask(triton_device, dtype, tolerance, seed):
    rng = random.Random(seed)
    last_descendants, path = [], []
    for node in range(rng.randint(130, 260)):
        path = [*path[: rng.randint(0, len(path)) if rng.random() < 0.05 else None], node]
        last_descendants.append(node)
        for ancestor in path:
            last_descendants[ancestor] = node
    torch.manual_seed(seed)
    nodes = torch.arange(len(last_descendants))
    states = [torch.randn(len(nodes), heads, 24).to(triton_device, dtype).requires_grad_() for heads in (4, 2, 2)]
    is_visible = ((nodes <= nodes[:, None]) & (nodes[:, None] <= torch.tensor(last_descendants))).to(triton_device)
    actual = attend_in_tree(*states, TreeMask(last_descendants, torch.device(triton_device)), 0.3)
    by_head = (tensor.double().transpose(0, 1) for tensor in states)
    expected = scaled_dot_product_attention(*by_head, is_visible, scale=0.3, enable_gqa=True).transpose(0, 1)
    direction = torch.randn_like(actual)
    results = [(output, *torch.autograd.grad((output * direction).sum(), states)) for output in (actual, expected)]
    assert max(map(compute_relative_error, *results)) < tolerance


def emulate_lookup_ptx(packed_word):
    registers = {"$4": packed_word}
    for line in build_lookup_ptx().splitlines()[2:-1]:
        operation, target, *sources = re.split(r"[ ,]+", line.rstrip(";"))
        a, b, c, *_ = [registers[name] if name in registers else int(name, 0) for name in sources] + [0]
        if operation == "prmt.b32":
            assert not c & 0x8888, "the high bit of a selector would replicate the sign"
            table = (a | b << 32).to_bytes(8, "little")
            registers[target] = sum(table[c >> 4 * index & 7] << 8 * index for index in range(4))
        else:
            registers[target] = {"and.b32": a & b, "shr.u32": a >> min(b, 32), "lop3.b32": a & b | c}[operation]
    return b"".join(registers[f"${index}"].to_bytes(4, "little") for index in range(4))


def test_the_lookup_ptx_gives_the_nf4_levels():
    levels = get_4bit_type("nf4", device="cpu").bfloat16()
    for codes in torch.randint(256, (500, 4), generator=torch.Generator().manual_seed(0)):
        expected = levels[torch.cat([codes >> 4, codes & 15])].view(torch.uint8)
        assert emulate_lookup_ptx(int.from_bytes(bytes(codes.tolist()), "little")) == bytes(expected.tolist())


def test_every_kernel_compiles_at_the_real_sizes_within_shared_memory_and_without_spills():
    sources = "".join(path.read_text() for path in Path(kernels.__file__).parent.glob("*.py"))
    targets = run_benchmark("kernels", "--divide")
    assert list(targets) == ["sm_80", "sm_86", "sm_89", "sm_90", "sm_120"]
    for target in targets.values():
        assert {variant["kernel"] for variant in target["variants"]} == set(re.findall(r"def (\w+_kernel)\(", sources))
        for variant in target["variants"]:
            assert variant["spilled_bytes"] == 0 and variant["shared_bytes"] <= target["shared_limit"], variant


def test_a_real_size_decode_step_has_few_launches_no_synchronization_and_nearly_minimal_bytes():
    figures = run_benchmark("decode")
    assert 48 * 10 < figures["kernel_launches"] <= 800
    assert 1 <= figures["bytes_over_minimum"] <= 1.25
    assert {figures[name][rows]["host_syncs"] for name in ("nf4", "bf16") for rows in ("8", "64", "256")} == {0}
    assert figures["nf4"]["8"]["minimum_bytes"] == pytest.approx(8.7e9, rel=0.02)  # 48 layers of 52 experts, by hand


def test_the_trace_counts_reads_and_uploads_by_the_host_as_synchronizations():
    from benchmarks._launch_trace import record_launches

    tensor = torch.empty(4, device="meta")
    with record_launches() as trace:
        tensor.sum().item()
        tensor.copy_(torch.ones(4))
    assert (trace.host_syncs, trace.torch_operations) == (2, ["sum", "copy_"])
