"""Choose a model's forward pass, and keep its KV cache and CUDA graphs from one generation to the next."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import batched
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from jacrl.models.attention import get_causal_lm
from jacrl.models.devices import select_device
from jacrl.models.inference.batch import ForwardPass, PrefillBatch, Prompt, Row
from jacrl.models.inference.decode_step import MAX_BURST_STEPS, DecodeStep
from jacrl.models.inference.kv_cache import KVCache
from jacrl.models.inference.self_check import verify_logits
from jacrl.models.inference.torch_model import TorchModel
from jacrl.models.kernels import is_triton_enabled, try_kernels
from jacrl.models.sampling import Sampling

_MAX_DECODE_STEPS = 32  # cached graphs; a run uses up to 7 row counts for each of a few sampling settings
_idle_runners: WeakKeyDictionary[nn.Module, "ModelRunner"] = WeakKeyDictionary()


class ModelRunner:
    """Prefill and decode for one model. Between `load_weights` and `unload_weights` it references the model."""

    def __init__(self, model: nn.Module) -> None:
        config, backbone = get_causal_lm(model).config, get_causal_lm(model).base_model
        self.device, self.dtype = _get_device_and_dtype(model)
        self.vocabulary_size: int = config.vocab_size
        head_size = backbone.layers[0].self_attn.head_dim
        self.cache = KVCache(len(backbone.layers), config.num_key_value_heads, head_size, self.dtype, self.device)
        self.burst_steps = MAX_BURST_STEPS if self.device.type == "cuda" else 1
        self.fallback_reason: str | None = None
        """Why the Triton kernels were rejected for this model, if they were."""
        self.uses_triton = False
        self.latest_logits = torch.empty(0)
        self._forward: ForwardPass | None = None
        self._buffers: list[Tensor] = []
        self._verified_signature: object = None
        self._steps: dict[tuple[int, Sampling], DecodeStep] = {}
        self._graph_pool: Any = None

    def load_weights(self, model: nn.Module, probe_tokens: Sequence[int]) -> None:
        """Read the model's current weights. New weight tensors are first verified on ``probe_tokens``."""
        if is_triton_enabled(self.device) and self.fallback_reason is None:
            self.fallback_reason = try_kernels("Decoding", lambda: self._load_triton_model(model, probe_tokens))
            if self.fallback_reason is None:
                return
            self.cache.release()  # a faulty kernel may have stored NaN
        self._discard_graphs()
        self._forward, self._buffers, self.uses_triton = TorchModel(model), [], False

    def unload_weights(self) -> None:
        self._forward = None

    def prefill(self, prompts: Sequence[Prompt], first_slot: int) -> Tensor:
        """Cache ``prompts`` in consecutive prompt slots, and return the logits after each."""
        assert self._forward is not None
        logits, chunk_size = [], max(1, self._forward.prefill_tokens // max(map(len, prompts)))
        for index, chunk in enumerate(batched(prompts, chunk_size)):
            batch = PrefillBatch(chunk, first_slot + index * chunk_size, self.device)
            logits.append(self._forward.prefill(batch, self.cache))
        return torch.cat(logits)

    def decode(
        self, rows: Sequence[Row], sampling: Sampling, uniforms_RS: NDArray[np.float64]
    ) -> tuple[list[list[int]], list[list[float]]]:
        """Extend every row by one token for each column of ``uniforms_RS``; see `DecodeStep.run_burst`."""
        assert self._forward is not None
        if self.uses_triton:
            key = _pad_row_count(len(rows)), replace(sampling, max_new_tokens=1, seed=0)
            if key not in self._steps:
                if len(self._steps) >= _MAX_DECODE_STEPS:
                    self._steps, self._graph_pool = {}, None
                if self.device.type == "cuda" and self._graph_pool is None:
                    self._graph_pool = torch.cuda.graph_pool_handle()
                self._steps[key] = DecodeStep(*key, self.device, self._graph_pool)
            step = self._steps[key]
        else:
            step = DecodeStep(len(rows), sampling, self.device)
        outputs = step.run_burst(self._forward, self.cache, rows, uniforms_RS)
        self.latest_logits = step.logits[: len(rows)]
        return outputs

    @contextmanager
    def enter_inference_context(self) -> Iterator[None]:
        """Enter the context in which the methods that compute must be called."""
        with torch.inference_mode(), torch.autocast(self.device.type, enabled=False), select_device(self.device):
            yield

    def _load_triton_model(self, model: nn.Module, probe_tokens: Sequence[int]) -> None:
        from jacrl.models.inference.triton_model import TritonModel

        forward = TritonModel(model, self._buffers)
        self._forward, self._buffers, self.uses_triton = forward, forward.buffers, True
        if forward.signature != self._verified_signature:
            self._discard_graphs()
            verify_logits(self, model, probe_tokens)
            self._verified_signature = forward.signature

    def _discard_graphs(self) -> None:
        self._steps, self._graph_pool, self._verified_signature = {}, None, None


@contextmanager
def acquire_runner(model: nn.Module, probe_tokens: Sequence[int], keep_cache: bool = False) -> Iterator[ModelRunner]:
    """Yield ``model``'s runner with its current weights. A concurrent generation gets a runner of its own."""
    runner = _idle_runners.pop(model, None)
    if runner is None or (runner.device, runner.dtype) != _get_device_and_dtype(model):
        runner = ModelRunner(model)
    is_complete = False
    try:
        with runner.enter_inference_context():
            runner.load_weights(model, probe_tokens)
        yield runner
        is_complete = True
    finally:
        runner.unload_weights()
        if not (keep_cache and is_complete):
            runner.cache.release()
        _idle_runners[model] = runner


def get_idle_runner(model: nn.Module) -> ModelRunner | None:
    """Return the runner that ``model``'s last generation used."""
    return _idle_runners.get(model)


def _get_device_and_dtype(model: nn.Module) -> tuple[torch.device, torch.dtype]:
    weight = get_causal_lm(model).base_model.norm.weight
    return weight.device, weight.dtype


def _pad_row_count(row_count: int) -> int:
    """Return 8, 16, 32, 64 or a multiple of 64, so that a few graphs serve every batch. Padding reads no expert."""
    return next((size for size in (8, 16, 32) if row_count <= size), row_count + -row_count % 64)
