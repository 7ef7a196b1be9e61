"""Fit the update's passes to a GPU's free memory: how many tokens they take, and which layers they recompute."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from torch import nn

from jacrl.models.attention import get_causal_lm, get_unsupported_reason
from jacrl.models.devices import get_free_bytes
from jacrl.models.inference.model_runner import get_idle_runner
from jacrl.models.memory_estimate import GIB, ModelShape

# Coarse steps, so that a small change in free memory does not change the passes or their rounding.
_TOKEN_BUDGETS = (16384, 8192, 4096, 2048)
_DEVICE_TYPES = ("cuda",)  # free host memory is shared with other processes
_USABLE_FRACTION = 0.85  # the rest is lost to fragmentation
_RESERVED_BYTES = GIB // 2


class PassMemory:
    """Memory estimates for one model. It has no effect on a CPU or for an unsupported architecture."""

    def __init__(self, model: nn.Module) -> None:
        causal_lm = get_causal_lm(model)
        self._model, self._device, self._itemsize = model, causal_lm.device, causal_lm.dtype.itemsize
        is_supported = causal_lm.device.type in _DEVICE_TYPES and get_unsupported_reason(model) is None
        self._shape = ModelShape.from_config(causal_lm.config.to_dict()) if is_supported else None
        self._trainable_bytes = sum(weight.nbytes for weight in model.parameters() if weight.requires_grad)

    def choose_token_budget(self, checkpointing: bool) -> int:
        """Return the token limit of a packed pass, or 0. Call it before the optimizer allocates its state."""
        if self._shape is None:
            return 0
        available_bytes = self._get_available_bytes() - 2 * self._trainable_bytes
        for token_count in _TOKEN_BUDGETS:
            retained_layers = 0 if checkpointing else self._shape.layers
            if self._shape.estimate_update_bytes(token_count, self._itemsize, retained_layers) <= available_bytes:
                return token_count
        return 0

    def release_cache_if_needed(self, token_count: int, checkpointing: bool) -> None:
        """Free the KV cache of the last generation if a pass and the optimizer step would not fit beside it."""
        if self._shape is None or (runner := get_idle_runner(self._model)) is None:
            return
        retained_layers = 0 if checkpointing else self._shape.layers
        pass_bytes = self._shape.estimate_update_bytes(token_count, self._itemsize, retained_layers)
        if self._get_available_bytes() < max(pass_bytes, 2 * self._trainable_bytes):
            runner.cache.release()

    @contextmanager
    def keep_activations(self, backbone: Any, token_count: int) -> Iterator[None]:
        """Within one forward pass, turn checkpointing off layer by layer for as long as free memory allows.

        Each decision reads the allocator's state, so an error in the estimate of one layer does not accumulate.
        """
        if self._shape is None:
            yield
            return
        layers = [layer for layer in backbone.layers if layer.gradient_checkpointing]
        required_bytes = self._shape.estimate_update_bytes(token_count, self._itemsize, retained_layers=1)

        def disable_checkpointing_if_possible(index: int, *_: object) -> None:
            if index < len(layers) and self._get_available_bytes() >= required_bytes:
                layers[index].gradient_checkpointing = False
                cleanup.callback(setattr, layers[index], "gradient_checkpointing", True)
                cleanup.enter_context(
                    layers[index].register_forward_hook(partial(disable_checkpointing_if_possible, index + 1))
                )

        with ExitStack() as cleanup:
            disable_checkpointing_if_possible(0)
            yield

    def _get_available_bytes(self) -> float:
        """Return the free memory that is left after the gradients."""
        return _USABLE_FRACTION * get_free_bytes(self._device) - _RESERVED_BYTES - self._trainable_bytes
