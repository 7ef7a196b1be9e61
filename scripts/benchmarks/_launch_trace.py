"""Record the kernel launches of the real-size model on the meta device, where tensors have sizes and no data."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from unittest.mock import patch

import torch
from torch import Tensor, nn
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves
from transformers import PreTrainedModel
from triton.runtime.jit import KernelInterface

from benchmarks._random_models import build_target_config
from jacrl.models.storage.checkpoint import build_empty_model
from jacrl.models.storage.streaming import stream_nf4

META = torch.device("meta")
_ALLOCATIONS = ("empty", "empty_like", "empty_strided", "new_empty", "new_empty_strided", "_unsafe_view", "lift_fresh")
_GATHERS = ("embedding", "gather", "index", "index_select", "searchsorted")  # they read about as much as they write
_DATA_DEPENDENT = ("_local_scalar_dense", "nonzero", "masked_select", "equal", "is_nonzero", "_unique2")


@dataclass
class TritonLaunch:
    kernel: Any
    arguments: dict[str, Any]
    """By parameter name, with the launch options."""


@dataclass
class LaunchTrace:
    triton_launches: list[TritonLaunch] = field(default_factory=list)
    torch_operations: list[str] = field(default_factory=list)
    torch_bytes: int = 0
    host_syncs: int = 0


class _TorchRecorder(TorchDispatchMode):
    def __init__(self, trace: LaunchTrace) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._trace = trace

    def __torch_dispatch__(self, operation: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        name = operation.overloadpacket.__name__
        inputs = [leaf for leaf in tree_leaves(args) if isinstance(leaf, Tensor)]
        if name in _DATA_DEPENDENT and any(tensor.is_meta for tensor in inputs):
            self._trace.host_syncs += 1
            return operation(torch.zeros_like(args[0], device="cpu"), *args[1:], **(kwargs or {}))
        result = operation(*args, **(kwargs or {}))
        outputs = [leaf for leaf in tree_leaves(result) if isinstance(leaf, Tensor)]
        devices = {tensor.device for tensor in (*inputs, *outputs) if tensor.is_meta or tensor.ndim}
        if META in devices and not operation.is_view and name not in _ALLOCATIONS:
            self._trace.host_syncs += len(devices) > 1  # a copy from pageable host memory waits for the stream
            self._trace.torch_operations.append(name)
            self._trace.torch_bytes += sum(map(count_bytes, [*(outputs if name in _GATHERS else inputs), *outputs]))
        return result


def count_bytes(tensor: Tensor) -> int:
    """Return the size of ``tensor`` in bytes; a broadcast element counts once."""
    return min(tensor.nbytes, tensor.untyped_storage().nbytes())


@contextmanager
def record_launches() -> Iterator[LaunchTrace]:
    """Record PyTorch's operations on the meta device, and record Triton's launches instead of running them."""
    trace = LaunchTrace()

    def bind_grid(kernel: Any, _grid: Any) -> Any:
        def record_launch(*args: Any, **kwargs: Any) -> None:
            trace.triton_launches.append(TritonLaunch(kernel, dict(zip(kernel.arg_names, args, strict=False)) | kwargs))

        return record_launch

    with patch.object(KernelInterface, "__getitem__", bind_grid), _TorchRecorder(trace):
        yield trace


def build_meta_model(quantization: str, layer_count: int = 48) -> PreTrainedModel:
    """Return Qwen3-Coder-30B-A3B without data."""
    model = build_empty_model(build_target_config(layer_count), torch.bfloat16)
    if quantization == "nf4":
        stream_nf4(model, [], META)
    nn.Module.to(model, META)
    model.requires_grad_(False).eval()
    return model
