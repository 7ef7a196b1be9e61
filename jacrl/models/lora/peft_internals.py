"""All uses of PEFT's private API (0.22): LoRA on experts that never materializes a full-size update.

PEFT's own layer adds the update to the entire stack on each forward pass. That cannot work on packed weights, and on
bf16 weights it rounds small updates to zero and allocates a stack-sized gradient. Names and shapes here are PEFT's, so
the saved adapter has the standard format.
"""

from collections.abc import Sequence
from typing import Any

from peft import LoraConfig
from peft.tuners.lora import layer
from torch import Tensor, nn

from jacrl.errors import JacrlError
from jacrl.models.moe.experts import FrozenExperts, is_stock_experts, run_experts
from jacrl.models.moe.nf4 import NF4Experts
from jacrl.models.weights import LowRank


class ParamWrapper(layer.ParamWrapper):
    """LoRA on one projection of the experts. PEFT finds these layers by class name, so do not rename it."""

    def _get_in_out_features(self, module: nn.Module) -> tuple[int, int]:
        output_size, input_size = super()._get_in_out_features(module)
        assert output_size is not None and input_size is not None
        return output_size, input_size * (2 if isinstance(self.get_base_layer(), NF4Experts) else 1)

    def merge(self, *args: Any, **kwargs: Any) -> None:
        if isinstance(self.get_base_layer(), NF4Experts):
            raise JacrlError("merging into 4-bit weights would erase the training; use jacrl export --merge")
        super().merge(*args, **kwargs)

    def forward(self, x: Tensor, *routing: Tensor, updates: Sequence[LowRank] = (), **kwargs: Any) -> Tensor:
        self._check_forward_args(x, *routing, **kwargs)  # type: ignore[no-untyped-call]
        if self.disable_adapters and self.merged:
            self.unmerge()
        if not (self.disable_adapters or self.merged):
            updates = [
                *updates,
                *(extract_low_rank(self, name) for name in self.active_adapters if name in self.lora_A),
            ]
        base_experts = self.base_layer
        if not is_stock_experts(base_experts):  # jacrl's experts, or the wrapper of the other projection
            result: Tensor = base_experts(x, *routing, updates=updates)
            return result
        index_TK, weights_TK = routing
        return run_experts(base_experts, x, index_TK, weights_TK, updates)


def extract_low_rank(lora_layer: layer.LoraLayer, adapter: str) -> LowRank:
    """Return views of a layer's factors. PEFT stores the experts' A in expert-major and B in rank-major order."""
    a, b = lora_layer.lora_A[adapter].weight, lora_layer.lora_B[adapter].weight
    assert isinstance(a, Tensor) and isinstance(b, Tensor)
    name, expert_count = (
        (lora_layer.parameter_name, lora_layer.num_experts)
        if isinstance(lora_layer, layer.ParamWrapper)
        else ("weight", 1)
    )
    a_ERI, b_EOR = a.unflatten(0, (expert_count, -1)), b.unflatten(1, (-1, expert_count)).permute(2, 0, 1)
    return LowRank(name, a_ERI, b_EOR, lora_layer.scaling[adapter])


def use_expert_layers(config: LoraConfig, base: nn.Module) -> LoraConfig:
    """Make ``config`` adapt experts with `ParamWrapper`. This is not saved with the adapter."""
    classes: set[type[nn.Module]] = {
        FrozenExperts,
        *(type(module) for module in base.modules() if is_stock_experts(module)),
    }
    config._register_custom_module(dict.fromkeys(classes, ParamWrapper))
    return config
