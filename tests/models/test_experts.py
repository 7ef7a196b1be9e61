"""NF4 experts against stock experts that hold the dequantized weights. The CUDA cases skip without a GPU."""

import pytest
import torch
from torch._subclasses import FakeTensorMode
from torch.multiprocessing.reductions import StorageWeakRef
from torch.utils._python_dispatch import TorchDispatchMode
from transformers.models.qwen3_moe.modeling_qwen3_moe import Qwen3MoeExperts

from jacrl.models.moe import routing
from jacrl.models.moe.experts import MAX_BROADCAST_TOKENS, PROJECTIONS
from jacrl.models.moe.nf4 import NF4Experts
from jacrl.models.weights import LowRank
from tests.models.references import compute_relative_error, needs_cuda, round_experts
from tests.tiny_models import build_tiny_config

DEVICES = ["cpu", pytest.param("cuda", marks=needs_cuda)]
TOKEN_COUNTS = [1, 5, MAX_BROADCAST_TOKENS, MAX_BROADCAST_TOKENS + 1]  # some experts broadcast, all broadcast, sorted


def build_expert_layers(expert_count=8, dtype=torch.float32, device="cpu"):
    torch.manual_seed(0)
    config = build_tiny_config("moe", num_experts=expert_count, hidden_size=128, experts_implementation="eager")
    stock = Qwen3MoeExperts(config).to(device, dtype).requires_grad_(False)
    nf4_experts = NF4Experts(stock, torch.device(device))
    for name in PROJECTIONS:
        for expert, matrix in enumerate(stock.get_parameter(name).normal_(0, 0.1)):
            nf4_experts.store_quantized(name, expert, slice(None), matrix)
    round_experts(torch.nn.ModuleDict({"mlp": torch.nn.ModuleDict({"experts": stock})}))
    return nf4_experts, stock


def draw_routed_inputs(token_count, routed_expert_count=8, top_k=2, dtype=torch.float32, device="cpu"):
    weights, index = torch.randn(token_count, routed_expert_count).softmax(-1).topk(top_k)
    hidden = torch.randn(token_count, 128).to(device, dtype).requires_grad_()
    return hidden, index.to(device), weights.to(device, dtype).requires_grad_()


def run_forward_and_backward(layer, hidden, index, weights, **options):
    output = layer(hidden, index, weights, **options)
    return output, *torch.autograd.grad(output.square().sum(), (hidden, weights))


class OperationRecorder(TorchDispatchMode):
    def __init__(self):
        super().__init__()
        self.names = []

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        self.names.append(str(operation))
        return operation(*args, **(kwargs or {}))


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize(("dtype", "tolerance"), [(torch.float32, 1e-5), (torch.bfloat16, 2e-2)])
def test_forward_and_backward_match_the_dequantized_reference(device, dtype, tolerance):
    nf4_experts, stock = build_expert_layers(dtype=dtype, device=device)
    for seed in range(24):
        torch.manual_seed(seed)
        routed_expert_count = int(torch.randint(1, 9, ()))  # the other experts get no token
        inputs = draw_routed_inputs(
            TOKEN_COUNTS[seed % 4],
            routed_expert_count,
            int(torch.randint(1, routed_expert_count + 1, ())),
            dtype,
            device,
        )
        for actual, expected in zip(
            run_forward_and_backward(nf4_experts, *inputs), run_forward_and_backward(stock, *inputs), strict=True
        ):
            assert actual.dtype == dtype
            assert compute_relative_error(actual, expected) < tolerance, seed


@pytest.mark.parametrize("token_count", TOKEN_COUNTS)
def test_an_overflow_in_an_unrouted_expert_does_not_affect_the_output(token_count):
    nf4_experts, _ = build_expert_layers()
    inputs = draw_routed_inputs(token_count, routed_expert_count=7)
    before = nf4_experts(*inputs)
    nf4_experts.gate_up_proj_scales[7] = torch.inf
    assert torch.equal(nf4_experts(*inputs), before)


@pytest.mark.parametrize("token_count", TOKEN_COUNTS)
def test_autocast_changes_nothing(token_count):
    nf4_experts, _ = build_expert_layers()
    inputs = draw_routed_inputs(token_count)
    with torch.autocast("cpu", torch.bfloat16):
        autocast_output = nf4_experts(*inputs)
    assert torch.equal(autocast_output, nf4_experts(*inputs))


@pytest.mark.parametrize("token_count", [1, MAX_BROADCAST_TOKENS, MAX_BROADCAST_TOKENS + 1])
def test_the_operations_do_not_depend_on_the_number_of_experts(token_count):
    operation_names = []
    for expert_count in (8, 32):
        nf4_experts, inputs = build_expert_layers(expert_count)[0], draw_routed_inputs(token_count, expert_count)
        with OperationRecorder() as operations:
            run_forward_and_backward(nf4_experts, *inputs)
        operation_names.append(operations.names)
    assert operation_names[0] == operation_names[1]
    assert sum("dequantize_4bit" in name for name in operation_names[0]) == 4


@pytest.mark.parametrize("token_count", TOKEN_COUNTS)
def test_no_value_is_read_on_the_host(token_count):
    """Fake tensors have no values, so `.item()`, `.tolist()`, `nonzero` and boolean indexing all raise."""
    stock = build_expert_layers(dtype=torch.bfloat16)[1]
    with FakeTensorMode():
        nf4_experts = NF4Experts(stock, torch.device("cpu"))
        factors = [torch.empty(shape, requires_grad=True) for shape in ((8, 3, 64), (8, 128, 3))]
        output = nf4_experts(
            *draw_routed_inputs(token_count, dtype=torch.bfloat16), updates=[LowRank("down_proj", *factors, 2.0)]
        )
        output.square().sum().backward()
    assert [factor.grad.shape for factor in factors] == [(8, 3, 64), (8, 128, 3)]


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("token_count", TOKEN_COUNTS)
def test_bf16_lora_gradients_match_a_merged_reference_also_for_idle_experts(device, token_count):
    nf4_experts, stock = build_expert_layers(dtype=torch.bfloat16, device=device)
    hidden, index, weights = draw_routed_inputs(token_count, routed_expert_count=5, dtype=torch.bfloat16, device=device)
    a, b = (torch.randn(shape, device=device).mul(0.1).requires_grad_() for shape in ((8, 3, 128), (8, 128, 3)))
    actual = nf4_experts(hidden, index, weights, updates=[LowRank("gate_up_proj", a, b, 2.0)])
    merged = {"gate_up_proj": stock.gate_up_proj + 2 * b @ a, "down_proj": stock.down_proj.float()}
    expected = torch.func.functional_call(stock, merged, (hidden.float(), index, weights.float()))
    for pair in zip(
        *(torch.autograd.grad(output.square().sum(), (a, b)) for output in (actual, expected)), strict=True
    ):
        assert compute_relative_error(*pair) < 3e-2 and not pair[0][5:].any()


@needs_cuda
@pytest.mark.parametrize("token_count", TOKEN_COUNTS)
def test_forward_and_backward_do_not_synchronize_with_the_gpu(token_count):
    if token_count > MAX_BROADCAST_TOKENS and torch.cuda.get_device_capability()[0] not in (9, 10):
        pytest.skip("here PyTorch's grouped_mm reads the group sizes once per call")
    nf4_experts = build_expert_layers(dtype=torch.bfloat16, device="cuda")[0]
    inputs = draw_routed_inputs(token_count, dtype=torch.bfloat16, device="cuda")
    expected = nf4_experts(*inputs)
    torch.cuda.set_sync_debug_mode("error")
    try:
        output, *_ = run_forward_and_backward(nf4_experts, *inputs)
    finally:
        torch.cuda.set_sync_debug_mode("default")
    assert torch.equal(output, expected)


@pytest.mark.parametrize("token_count", [1, MAX_BROADCAST_TOKENS + 1])
def test_dequantized_weights_are_freed_after_the_forward_pass(token_count, monkeypatch):
    allocations, dequantize = [], routing.dequantize

    def record_dequantize(*stack):
        weights = dequantize(*stack)
        allocations.append((StorageWeakRef(weights.untyped_storage()), len(weights)))
        return weights

    monkeypatch.setattr(routing, "dequantize", record_dequantize)
    output = build_expert_layers()[0](*draw_routed_inputs(token_count))
    assert output.requires_grad
    assert [(storage.expired(), expert_count) for storage, expert_count in allocations] == [
        (True, min(8, 2 * token_count))
    ] * 2
