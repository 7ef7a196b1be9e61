"""All uses of torch's private API: a module's internal dicts, the CPU attention kernel, and oneDNN's linear."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor, nn


def clone_module_sharing_weights(module: nn.Module, **overrides: object) -> nn.Module:
    """Return a second module tree over the same tensors, with ``overrides`` set on each module that has them."""
    state = {name: value.copy() if isinstance(value, dict) else value for name, value in vars(module).items()}
    state |= {name: value for name, value in overrides.items() if name in state}
    state["_modules"] = {
        name: clone_module_sharing_weights(child, **overrides)
        for name, child in module._modules.items()
        if child is not None
    }
    state.pop("forward", None)  # a patched forward is bound to the original
    clone = object.__new__(type(module))
    vars(clone).update(state)
    return clone


def get_forward_hooks(module: nn.Module) -> list[Any]:
    """Return the hooks that run after ``module``'s forward."""
    return list(module._forward_hooks.values())


def is_patched(module: nn.Module, allowed_hook: type | tuple[type, ...] = ()) -> bool:
    """Return whether ``module`` has an instance ``forward``, a pre-hook, or a hook not of type ``allowed_hook``."""
    has_other_hook = any(not isinstance(hook, allowed_hook) for hook in get_forward_hooks(module))
    return bool("forward" in vars(module) or module._forward_pre_hooks or has_other_hook)


def attend_with_log_sums(
    query: Tensor, key: Tensor, value: Tensor, bias: Tensor, scale: float
) -> tuple[Tensor, Tensor]:
    """Return attention's output and each query's log-sum-exp, which ``scaled_dot_product_attention`` discards."""
    if query.is_cpu:
        attend = torch.ops.aten._scaled_dot_product_flash_attention_for_cpu.default
        output, log_sums = attend(query, key, value, attn_mask=bias, scale=scale)
        return output, log_sums
    scores = query.float() @ key.float().mT * scale + bias
    return scores.softmax(dim=-1).to(value.dtype) @ value, scores.logsumexp(dim=-1)


def can_pack(weight: Tensor) -> bool:
    """Return whether `build_packed_linear` supports the device and dtype of ``weight``."""
    is_x86 = weight.is_cpu and torch.backends.cpu.get_cpu_capability().startswith("AVX")
    if not (is_x86 and torch.backends.mkldnn.is_available()):
        return False
    return weight.dtype == torch.float32 or (
        weight.dtype == torch.bfloat16 and torch.ops.mkldnn._is_mkldnn_bf16_supported()
    )


def build_packed_linear(weights: Sequence[Tensor], bias: Tensor | None) -> Callable[[Tensor], Tensor]:
    """Return an inference-only linear function that concatenates the outputs of ``weights``.

    The weights are copied to oneDNN's layout once. A plain matmul of a few rows spends much of its time on that copy.
    """
    concatenated = torch.cat(list(weights)) if len(weights) > 1 else weights[0]
    packed = torch.ops.mkldnn._reorder_linear_weight(concatenated.detach(), 8)
    multiply = torch.ops.mkldnn._linear_pointwise.default
    return lambda x: multiply(x, packed, bias, "none", [], "")
