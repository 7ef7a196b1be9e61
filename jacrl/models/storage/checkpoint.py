"""Read and write safetensors checkpoints in the published layout, which stores three matrices per expert."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import torch
from accelerate import init_empty_weights
from huggingface_hub import snapshot_download
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor, nn
from transformers import AutoModelForCausalLM, PreTrainedConfig, PreTrainedModel

from jacrl.errors import JacrlError
from jacrl.io.files import read_json

_INDEX_FILE = "model.safetensors.index.json"
_SINGLE_SHARD_FILE = "model.safetensors"
_TEXT_MODEL_PREFIX = "model.language_model."  # in a multimodal checkpoint
_UNUSED_PREFIXES = ("model.visual.", "mtp.")  # the vision tower, and the multi-token prediction head


@dataclass(frozen=True)
class TensorLocation:
    """The destination of a checkpoint tensor: an entire parameter, or ``rows`` of one expert in a stack."""

    parameter: str
    shape: tuple[int, ...]
    expert: int | None = None
    rows: slice = slice(None)


def build_empty_model(config: PreTrainedConfig, dtype: torch.dtype) -> PreTrainedModel:
    """Return the stock model with its parameters on the meta device."""
    with init_empty_weights(include_buffers=False):
        model: PreTrainedModel = AutoModelForCausalLM.from_config(config, dtype=dtype)
    model.tie_weights()
    model.name_or_path = model.config.name_or_path = config.name_or_path  # a nested text_config has none
    return model


def build_published_layout(model: PreTrainedModel) -> dict[str, TensorLocation]:
    """Return the location of every tensor in a checkpoint of ``model``, by name."""
    layout = {}
    for name, parameter in model.named_parameters():
        layer, _, attribute = name.rpartition(".")
        if not layer.endswith(".experts") or parameter.ndim != 3:
            layout[name] = TensorLocation(name, tuple(parameter.shape))
            continue
        parts = attribute.removesuffix("_proj").split("_")  # gate_up_proj is gate_proj above up_proj
        expert_count, output_size, input_size = parameter.shape
        row_count = output_size // len(parts)
        for expert in range(expert_count):
            for number, part in enumerate(parts):
                rows = slice(number * row_count, (number + 1) * row_count)
                layout[f"{layer}.{expert}.{part}_proj.weight"] = TensorLocation(
                    name, (row_count, input_size), expert, rows
                )
    return layout


def require_no_missing_keys(name: str | Path, missing: Iterable[str]) -> None:
    """Raise if ``missing`` names any weight, because transformers would initialize it randomly."""
    if missing_names := sorted(missing):
        raise JacrlError(
            f"{name}: the checkpoint lacks {missing_names[0]} ({len(missing_names)} missing in total); "
            "use a complete checkpoint in the published layout"
        )


class Checkpoint:
    """A reader for the tensors in ``layout``. The constructor validates every name and shape, and reads no weights."""

    def __init__(self, base: str, layout: Mapping[str, TensorLocation]) -> None:
        is_local = Path(base).is_dir()
        self.directory = Path(
            base if is_local else snapshot_download(base, allow_patterns=["*.json", "model*.safetensors"])
        )
        index = self.directory / _INDEX_FILE
        shards = (
            sorted(set(read_json(index).get("weight_map", {}).values())) if index.is_file() else [_SINGLE_SHARD_FILE]
        )
        self._layout = layout
        self._stored_names: dict[Path, dict[str, str]] = {}  # for each shard, the stored name of each layout name
        self._unused: dict[Path, list[str]] = {}
        self._prefix = "model."
        names_of_stack: dict[str, list[str]] = {}
        for name, location in layout.items():
            names_of_stack.setdefault(location.parameter, []).append(name)
        for path in (self.directory / shard for shard in shards):
            if not path.is_file():
                raise JacrlError(f"{path}: missing; this needs the complete checkpoint, in safetensors")
            self._stored_names[path], self._unused[path] = {}, []
            with safe_open(path, framework="pt") as file:
                for stored_name in file.offset_keys():
                    name = stored_name.replace(_TEXT_MODEL_PREFIX, "model.")
                    self._prefix = self._prefix if name == stored_name else _TEXT_MODEL_PREFIX
                    shape = tuple(file.get_slice(stored_name).get_shape())
                    names = [name] if name in layout else names_of_stack.get(name, [])
                    if names and shape == _get_stored_shape(name, [layout[member] for member in names], layout):
                        self._stored_names[path] |= dict.fromkeys(names, stored_name)
                    elif not names and name.startswith(_UNUSED_PREFIXES):
                        self._unused[path].append(stored_name)
                    elif names or name != "lm_head.weight":  # some checkpoints store a second copy of a tied head
                        raise JacrlError(
                            f"{path}: {stored_name} has shape {shape}, and config.json specifies "
                            f"{layout[name].shape if name in layout else 'no such tensor'}; "
                            "use a checkpoint in the published layout, with its own config"
                        )
        require_no_missing_keys(
            self.directory, layout.keys() - {name for names in self._stored_names.values() for name in names}
        )

    def read(self, only: Iterable[str] | None = None) -> Iterator[tuple[str, Tensor]]:
        """Yield the tensors lazily in file order, without memory-mapping or retaining them."""
        requested_names = None if only is None else set(only)
        for path, stored_names in self._stored_names.items():
            if selected_names := [name for name in stored_names if requested_names is None or name in requested_names]:
                with safe_open(path, framework="pt", backend="pread") as file:
                    for stored_name, names in groupby(selected_names, stored_names.__getitem__):
                        tensor = file.get_tensor(stored_name)
                        for name in names:
                            location = self._layout[name]
                            yield (
                                name,
                                tensor if tensor.shape == location.shape else tensor[location.expert, location.rows],
                            )

    def restore_names(self, tensors: Iterable[tuple[str, Tensor]]) -> Iterator[tuple[str, Tensor]]:
        """Yield ``tensors`` under this checkpoint's prefix, and then its tensors that the text model does not use."""
        yield from ((re.sub(r"^model\.", self._prefix, name), tensor) for name, tensor in tensors)
        for path, names in self._unused.items():
            with safe_open(path, framework="pt", backend="pread") as file:
                yield from ((name, file.get_tensor(name)) for name in names)


def _get_stored_shape(
    name: str, locations: list[TensorLocation], layout: Mapping[str, TensorLocation]
) -> tuple[int, ...]:
    """Return the shape of a tensor of the layout, or of the stack of all experts that contains ``locations``."""
    if name in layout:
        return layout[name].shape
    return len({location.expert for location in locations}), locations[-1].rows.stop, locations[-1].shape[1]


def write_checkpoint(directory: Path, tensors: Iterable[tuple[str, Tensor]], shard_bytes: int = 2**31) -> None:
    """Write ``tensors`` as they are yielded, with about one shard in memory at a time."""
    shard_of: dict[str, str] = {}
    total_bytes = 0
    for number, shard in enumerate(_split_into_shards(tensors, shard_bytes), 1):
        name = f"model-{number:05d}.safetensors"
        save_file(shard, directory / name, metadata={"format": "pt"})
        shard_of |= dict.fromkeys(shard, name)
        total_bytes += sum(tensor.nbytes for tensor in shard.values())
    (directory / _INDEX_FILE).write_text(
        json.dumps({"metadata": {"total_size": total_bytes}, "weight_map": shard_of}, indent=2)
    )


def _split_into_shards(tensors: Iterable[tuple[str, Tensor]], shard_bytes: int) -> Iterator[dict[str, Tensor]]:
    shard: dict[str, Tensor] = {}
    size = 0
    for name, tensor in tensors:
        if shard and size + tensor.nbytes > shard_bytes:
            yield shard
            shard.clear()
            size = 0
        shard[name] = tensor
        size += tensor.nbytes
    yield shard


def set_parameter(model: nn.Module, name: str, value: Tensor) -> None:
    """Set the parameter ``name`` of an empty model to a frozen ``value``."""
    owner, _, attribute = name.rpartition(".")
    model.get_submodule(owner).register_parameter(attribute, nn.Parameter(value, requires_grad=False))
