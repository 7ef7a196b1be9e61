"""Run a model a layer at a time, so that its bf16 weights are never all in memory."""

from collections.abc import Callable, Iterable, Iterator, Mapping

import torch
from torch import Tensor
from transformers import GradientCheckpointingLayer, PreTrainedModel

from jacrl.models.storage.checkpoint import TensorLocation, build_published_layout, set_parameter

type Reader = Callable[[Iterable[str]], Iterator[tuple[str, Tensor]]]


def page_layers(model: PreTrainedModel, read: Reader) -> None:
    """Make an empty model load each decoder layer before its forward pass and unload it after. Inference only."""
    layout = build_published_layout(model)
    for name, parameter in list(model.named_parameters()):
        set_parameter(model, name, _build_placeholder(parameter))
    model.tie_weights()
    for prefix, layer in model.named_modules():
        if isinstance(layer, GradientCheckpointingLayer):
            names = [name for name in layout if name.startswith(f"{prefix}.")]
            page = _Page(model, {name: layout.pop(name) for name in names}, read)
            layer.register_forward_pre_hook(page.load)
            layer.register_forward_hook(page.unload)
    _Page(model, layout, read).load()
    model.eval()


class _Page:
    """A group of parameters, referenced by identity because an adapter changes their names."""

    def __init__(self, model: PreTrainedModel, locations: Mapping[str, TensorLocation], read: Reader) -> None:
        self._locations, self._read = locations, read
        self._parameters = {
            location.parameter: model.get_parameter(location.parameter) for location in locations.values()
        }

    def load(self, *_: object) -> None:
        for parameter in self._parameters.values():
            parameter.data = parameter.new_empty(parameter.shape)
        for name, tensor in self._read(self._locations):
            location = self._locations[name]
            data = self._parameters[location.parameter].data
            (data if location.expert is None else data[location.expert, location.rows]).copy_(tensor)

    def unload(self, *_: object) -> None:
        for parameter in self._parameters.values():
            parameter.data = _build_placeholder(parameter)


def _build_placeholder(template: Tensor) -> Tensor:
    """Return a scalar expanded to ``template``'s shape. With a meta tensor, PEFT would allocate no adapter weights."""
    return torch.full((), torch.nan, dtype=template.dtype).expand(template.shape)
