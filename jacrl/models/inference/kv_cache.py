"""The KV cache: one slot for each distinct prompt, and one for each row's completion."""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor


class CacheShape(NamedTuple):
    """The slot count and the tokens per slot of both regions."""

    prompt_slots: int
    prompt_tokens: int
    rows: int
    completion_tokens: int

    @property
    def token_count(self) -> int:
        return self.prompt_slots * self.prompt_tokens + self.rows * self.completion_tokens


class CacheRegion:
    """For each layer, a (slot, key head, key or value, token, head size) tensor.

    One allocation per layer still fits when the update has fragmented the allocator's memory.
    """

    def __init__(self, layer_count: int, device: torch.device) -> None:
        self.layers: list[Tensor] = []
        self.descriptors = torch.zeros(layer_count, 2, dtype=torch.int64, device=device)
        """Each layer's address and tokens per slot, for the Triton kernels. It outlives a reallocation."""

    def allocate(self, shape: tuple[int, ...], dtype: torch.dtype) -> None:
        # Zeros, because PyTorch's attention multiplies masked values by 0, which does not remove a NaN.
        self.layers = [self.descriptors.new_zeros(shape, dtype=dtype) for _ in range(len(self.descriptors))]
        self.descriptors.copy_(torch.tensor([[layer.data_ptr(), layer.shape[3]] for layer in self.layers]))

    def move_slots(self, source_of_target: Mapping[int, int], token_count: int) -> None:
        """Copy the first ``token_count`` tokens of each source slot to its target slot."""
        if source_of_target:
            targets, sources = torch.tensor(list(source_of_target.items()), device=self.descriptors.device).T
            for layer in self.layers:
                tokens = layer[:, :, :, :token_count]
                tokens.index_copy_(0, targets, tokens.index_select(0, sources))


class KVCache:
    """Completion slot ``i`` belongs to row ``i`` of the batch. The rows of a group all read one prompt slot."""

    def __init__(
        self, layer_count: int, key_head_count: int, head_size: int, dtype: torch.dtype, device: torch.device
    ) -> None:
        self.prompts, self.completions = CacheRegion(layer_count, device), CacheRegion(layer_count, device)
        self.bytes_per_token = layer_count * key_head_count * 2 * head_size * dtype.itemsize
        self.shape = CacheShape(0, 0, 0, 0)
        self._key_head_count, self._head_size, self._dtype = key_head_count, head_size, dtype

    @property
    def byte_count(self) -> int:
        return self.shape.token_count * self.bytes_per_token

    def reserve(self, shape: CacheShape) -> None:
        """Make the cache at least ``shape``. A cache that is already large enough is kept."""
        if all(current >= required for current, required in zip(self.shape, shape, strict=True)):
            return
        self.release()
        for region, (slot_count, token_count) in ((self.prompts, shape[:2]), (self.completions, shape[2:])):
            region.allocate((slot_count, self._key_head_count, 2, token_count, self._head_size), self._dtype)
        self.shape = shape

    def release(self) -> None:
        """Free the memory."""
        self.prompts.layers, self.completions.layers, self.shape = [], [], CacheShape(0, 0, 0, 0)
