"""Continuous batching: assign samples to rows, and refill finished rows from the waiting prompts."""

from collections import deque
from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import batched

import numpy as np
import torch
from numpy.typing import NDArray

from jacrl.errors import JacrlError
from jacrl.models.inference.batch import Prompt, Row
from jacrl.models.inference.kv_cache import CacheShape
from jacrl.models.inference.model_runner import ModelRunner
from jacrl.models.inference.sampler import INVALID_TOKEN, sample_tokens
from jacrl.models.sampling import Sampling

_REFILL_FRACTION = 8  # a prefill reads nearly all weights, so it waits until 1/8 of the rows are free


@dataclass(eq=False)
class Request:
    """One sample while it is generated."""

    key: tuple[int, int]
    prompt: Prompt
    uniforms: NDArray[np.float64]
    """One for each token up to ``max_new_tokens``."""
    token_ids: list[int] = field(default_factory=list)
    log_probs: list[float] = field(default_factory=list)
    is_finished: bool = False

    def extend(self, token_ids: Sequence[int], log_probs: Sequence[float], stop_ids: Container[int]) -> None:
        """Append tokens up to the first one that finishes the sample."""
        for token, log_prob in zip(token_ids, log_probs, strict=True):
            if token == INVALID_TOKEN:
                raise JacrlError(
                    "the model's logits are not finite; its weights have diverged, or overflow their dtype"
                )
            self.token_ids.append(token)
            self.log_probs.append(log_prob)
            self.is_finished = token in stop_ids or len(self.token_ids) == len(self.uniforms)
            if self.is_finished:
                return


class Scheduler:
    """Generates ``requests`` within ``shape``. Its decisions depend only on its arguments and the sampled tokens.

    Live rows and cached prompts always occupy the first slots of the cache, so a step costs nothing for finished ones.
    """

    def __init__(
        self,
        runner: ModelRunner,
        requests: Sequence[Request],
        sampling: Sampling,
        stop_ids: Collection[int],
        shape: CacheShape,
    ) -> None:
        self._runner, self._sampling, self._stop_ids, self._shape = runner, sampling, stop_ids, shape
        groups: dict[Prompt, list[Request]] = {}
        for request in requests:
            groups.setdefault(request.prompt, []).append(request)
        self._waiting_groups = deque(groups.values())
        self._prefilled: deque[Request] = deque()
        self._rows: list[Request] = []
        self._prompts: list[Prompt] = []

    def run(self) -> Iterator[Request]:
        """Yield each request when it finishes."""
        with self._runner.enter_inference_context():
            self._runner.cache.reserve(self._shape)
        while self._waiting_groups or self._prefilled or self._rows:
            with self._runner.enter_inference_context():
                finished = self._admit_prompts()
                while self._prefilled and len(self._rows) < self._shape.rows:
                    self._rows.append(self._prefilled.popleft())
                finished += self._decode_burst()
                if finished:
                    self._free_slots()
            yield from finished

    def _admit_prompts(self) -> list[Request]:
        """Prefill waiting prompts, and sample the first token of all their requests. Return those that finish."""
        free_rows = self._shape.rows - len(self._rows) - len(self._prefilled)
        if free_rows < self._shape.rows // _REFILL_FRACTION:
            return []
        first_slot, groups = len(self._prompts), []
        while self._waiting_groups and free_rows > 0 and len(self._prompts) < self._shape.prompt_slots:
            groups.append(self._waiting_groups.popleft())
            self._prompts.append(groups[-1][0].prompt)
            free_rows -= len(groups[-1])
        if not groups:
            return []
        logits = self._runner.prefill(self._prompts[first_slot:], first_slot)
        admitted = [(index, request) for index, group in enumerate(groups) for request in group]
        for chunk in batched(admitted, self._shape.rows):
            uniforms = torch.tensor([request.uniforms[0] for _, request in chunk], device=logits.device)
            tokens, log_probs = sample_tokens(self._sampling, logits[[index for index, _ in chunk]], uniforms)
            for (_, request), token, log_prob in zip(chunk, tokens.tolist(), log_probs.tolist(), strict=True):
                request.extend([token], [log_prob], self._stop_ids)
        self._prefilled += [request for _, request in admitted if not request.is_finished]
        return [request for _, request in admitted if request.is_finished]

    def _decode_burst(self) -> list[Request]:
        """Run the steps up to the next synchronization, and return the requests that finish."""
        if not self._rows:
            return []
        slot_of_prompt = {prompt: slot for slot, prompt in enumerate(self._prompts)}
        rows = [
            Row(request.token_ids[-1], len(request.token_ids) - 1, slot_of_prompt[request.prompt], len(request.prompt))
            for request in self._rows
        ]
        remaining_uniforms = [request.uniforms[len(request.token_ids) :] for request in self._rows]
        step_count = min(self._runner.burst_steps, *map(len, remaining_uniforms))
        uniforms_RS = np.stack([uniforms[:step_count] for uniforms in remaining_uniforms])
        outputs = self._runner.decode(rows, self._sampling, uniforms_RS)
        for request, token_ids, log_probs in zip(self._rows, *outputs, strict=True):
            request.extend(token_ids, log_probs, self._stop_ids)
        return sorted((row for row in self._rows if row.is_finished), key=lambda row: len(row.token_ids))

    def _free_slots(self) -> None:
        cache = self._runner.cache
        moves = _compact_in_place(self._rows, {request for request in self._rows if not request.is_finished})
        cache.completions.move_slots(moves, max((len(self._rows[slot].token_ids) - 1 for slot in moves), default=0))
        moves = _compact_in_place(self._prompts, {request.prompt for request in (*self._rows, *self._prefilled)})
        cache.prompts.move_slots(moves, max((len(self._prompts[slot]) for slot in moves), default=0))


def _compact_in_place[T](items: list[T], retained: Collection[T]) -> dict[int, int]:
    """Replace the items that are not in ``retained`` with the last ones. Return {new index: old index}."""
    targets = [index for index, item in enumerate(items[: len(retained)]) if item not in retained]
    sources = [index for index, item in enumerate(items) if index >= len(retained) and item in retained]
    moves = dict(zip(targets, sources, strict=True))
    items[:] = [items[moves.get(index, index)] for index in range(len(retained))]
    return moves
