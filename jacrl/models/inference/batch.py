"""The inputs of a prefill and of a decode step, as both forward passes take them."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple, Protocol

import torch
from torch import Tensor

from jacrl.models.inference.kv_cache import KVCache

Prompt = tuple[int, ...]


class Row(NamedTuple):
    """One sample's state before a decode step."""

    token: int
    """The last sampled token, whose keys and values are not cached yet."""
    completion_length: int
    """The number of completion tokens in the cache."""
    prompt_slot: int
    prompt_length: int
    """0 marks a padding row."""


class PrefillBatch:
    """Prompts packed into one token sequence, for consecutive prompt slots from ``first_slot``."""

    def __init__(self, prompts: Sequence[Prompt], first_slot: int, device: torch.device) -> None:
        spans = pairwise(accumulate(map(len, prompts), initial=0))
        self.span_of_slot = {slot: slice(*span) for slot, span in enumerate(spans, first_slot)}
        columns = [
            (token, position, slot)
            for slot, prompt in enumerate(prompts, first_slot)
            for position, token in enumerate(prompt)
        ]
        self.tokens, self.positions, self.slots = torch.tensor(columns).T.contiguous().to(device)
        self.last_tokens = torch.tensor([span.stop - 1 for span in self.span_of_slot.values()], device=device)


class DecodeBatch:
    """Device buffers for up to ``row_count`` rows. Their addresses never change, so a CUDA graph can read them."""

    def __init__(self, row_count: int, device: torch.device) -> None:
        self._table = torch.zeros(len(Row._fields) + 1, row_count, dtype=torch.int64, device=device)
        self.tokens, self.completion_lengths, self.prompt_slots, self.prompt_lengths, self.completion_slots = (
            self._table
        )
        """A padding row has completion slot -1."""
        self.rows: Sequence[Row] = ()
        """The rows as they were loaded, without padding."""
        self.step_count = 0
        """The number of decode steps since then."""

    def load_rows(self, rows: Sequence[Row]) -> None:
        padding = [(0, 0, 0, 0, -1)] * (len(self.tokens) - len(rows))
        self._table.copy_(torch.tensor([*((*row, slot) for slot, row in enumerate(rows)), *padding]).T)
        self.rows, self.step_count = rows, 0


class ForwardPass(Protocol):
    """A model's inference forward pass, which writes the keys and values of its tokens to ``cache``."""

    prefill_tokens: int
    """The preferred number of tokens in one prefill."""

    def prefill(self, batch: PrefillBatch, cache: KVCache) -> Tensor:
        """Return the logits after each prompt."""

    def decode(self, batch: DecodeBatch, cache: KVCache) -> Tensor:
        """Return the logits after each row's token."""
