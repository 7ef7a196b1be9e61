"""Quantize a model's experts as they are read, so that its bf16 weights are never all in memory."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from jacrl.models.moe.experts import is_stock_experts
from jacrl.models.moe.nf4 import NF4Experts
from jacrl.models.storage.checkpoint import build_published_layout, set_parameter


def stream_nf4(model: PreTrainedModel, tensors: Iterable[tuple[str, Tensor]], device: torch.device) -> None:
    """Fill an empty MoE model from all the tensors of its published layout, quantizing each expert as it is read."""
    layout = build_published_layout(model)
    experts = {name: NF4Experts(module, device) for name, module in model.named_modules() if is_stock_experts(module)}
    for name, module in experts.items():
        model.set_submodule(name, module)
    for name, tensor in tensors:
        location = layout[name]
        if location.expert is None:
            set_parameter(model, name, tensor.to(device, model.get_parameter(name).dtype))
        else:
            layer, _, projection = location.parameter.rpartition(".")
            experts[layer].store_quantized(projection, location.expert, location.rows, tensor)
    model.tie_weights()
    nn.Module.to(model, device)  # the rotary tables
