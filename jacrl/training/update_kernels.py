"""Enable the update's Triton kernels, after comparing their outputs and gradients with PyTorch's."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import torch
from torch import Tensor, nn
from transformers.models.qwen3_moe.modeling_qwen3_moe import Qwen3MoeSparseMoeBlock

from jacrl.models.attention import clone_backbone, get_causal_lm, get_unsupported_reason
from jacrl.models.devices import select_device
from jacrl.models.kernels import TILE_THRESHOLDS, KernelMismatchError, is_triton_enabled, try_kernels
from jacrl.models.moe.experts import TRITON_EXPERTS
from jacrl.training.shared_prefix.prefix_tree import PrefixTree

_TOKEN_COUNTS = (5, *(threshold + 5 for threshold in TILE_THRESHOLDS))  # one for each tile size
_PROBE_ROWS = [((1,) * 70, (2,) * 70), ((1,) * 70, (2, 3, 4)), ((1,) * 70, (5,) * 60), ((6,) * 9, (7,))]


def can_use_update_kernels(model: nn.Module) -> bool:
    """Return whether the kernels are enabled and agree with PyTorch on ``model``'s device, shapes and weights."""
    causal_lm = get_causal_lm(model)
    if not is_triton_enabled(causal_lm.device) or get_unsupported_reason(model):
        return False
    with select_device(causal_lm.device), torch.enable_grad():
        return try_kernels("The update", partial(_verify_kernels, model)) is None


@contextmanager
def use_triton_experts(model: nn.Module) -> Iterator[None]:
    """Run the experts in ``model``'s own forward and backward passes on the Triton kernels, where that is possible."""
    config = get_causal_lm(model).config
    previous = config._experts_implementation
    if config.model_type == "qwen3_moe" and can_use_update_kernels(model):
        config._experts_implementation = TRITON_EXPERTS
    try:
        yield
    finally:
        config._experts_implementation = previous


def _verify_kernels(model: nn.Module) -> None:
    backbone = get_causal_lm(model).base_model
    config, weight = backbone.config, backbone.norm.weight
    generator = torch.Generator().manual_seed(0)

    def draw_normal(*shape: int) -> Tensor:
        return torch.randn(shape, generator=generator).to(weight).requires_grad_()

    actual_tree, expected_tree = (PrefixTree(_PROBE_ROWS, weight.device, use_triton) for use_triton in (True, False))
    head_size, token_count = backbone.layers[0].self_attn.head_dim, len(actual_tree.tokens)
    head_counts = config.num_attention_heads, config.num_key_value_heads, config.num_key_value_heads
    query, key, value = (draw_normal(head_count, token_count, head_size) for head_count in head_counts)
    functions = (partial(tree.attend, 0, query, key, value, head_size**-0.5) for tree in (actual_tree, expected_tree))
    _compare_with_gradients("attention", *functions, leaves=[query, key, value])

    blocks = [
        next((layer.mlp for layer in clone.layers if isinstance(layer.mlp, Qwen3MoeSparseMoeBlock)), None)
        for clone in (clone_backbone(model, triton_experts=True), clone_backbone(model))
    ]
    if blocks[0] is None or blocks[1] is None:
        return
    trainable = [parameter for parameter in blocks[0].experts.parameters() if parameter.requires_grad]
    for token_count in _TOKEN_COUNTS:
        hidden = draw_normal(1, token_count, config.hidden_size)
        _compare_with_gradients(
            "experts", partial(blocks[0], hidden), partial(blocks[1], hidden), leaves=[hidden, *trainable]
        )


def _compare_with_gradients(name: str, *functions: Callable[[], Tensor], leaves: Sequence[Tensor]) -> None:
    """Raise unless both ``functions`` give the same output, and the same gradients for ``leaves``."""
    results = []
    for function in functions:
        output = function()
        gradients = torch.autograd.grad(output.float().square().sum(), leaves, materialize_grads=True)
        results.append([output.detach(), *gradients])
    tolerance = 1e-3 if results[1][0].dtype == torch.float32 else 0.04
    for index, (actual, expected) in enumerate(zip(*results, strict=True)):
        error = ((actual - expected).float().norm() / expected.float().norm().clamp(min=1e-30)).item()
        if not error <= tolerance:
            raise KernelMismatchError(
                f"the {'gradient' if index else 'output'} of {name} differs from PyTorch's by {error:.2g}, "
                f"where rounding explains {tolerance:.2g}"
            )
