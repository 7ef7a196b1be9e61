"""Size the decoding batch and its KV cache from free memory."""

import math
from collections.abc import Sequence

from jacrl.models.devices import get_free_bytes
from jacrl.models.inference.batch import Prompt
from jacrl.models.inference.kv_cache import CacheShape
from jacrl.models.inference.model_runner import ModelRunner
from jacrl.models.inference.sampler import WORKSPACE_BYTES_PER_LOGIT
from jacrl.models.memory_estimate import GIB

# Coarse steps, so that a small change in free memory does not change the batches or their rounding.
_ROW_COUNTS = (256, 192, 128, 96, 64, 48, 32, 16, 8, 4, 2, 1)
_MAX_CPU_ROWS = 64  # beyond this a CPU is compute-bound
_PREFILL_BYTES = GIB
_USABLE_FRACTION = 0.9
_PROMPT_ALIGNMENT = 64  # lets the next GRPO step's prompts reuse the cache


def plan_cache(
    runner: ModelRunner, prompts: Sequence[Prompt], max_new_tokens: int, batch_size: int | None
) -> CacheShape:
    """Return the cache for one sample of each entry of ``prompts``: ``batch_size`` rows, or as many as fit."""
    distinct_prompts = set(prompts)
    prompt_tokens = math.ceil(max(map(len, distinct_prompts)) / _PROMPT_ALIGNMENT) * _PROMPT_ALIGNMENT

    def build_shape(row_count: int) -> CacheShape:
        row_count = min(row_count, len(prompts))
        # Twice the groups that fill the rows, because a group's last sample keeps its prompt cached.
        prompt_slots = 2 * math.ceil(row_count * len(distinct_prompts) / len(prompts))
        return CacheShape(min(prompt_slots, row_count, len(distinct_prompts)), prompt_tokens, row_count, max_new_tokens)

    if batch_size is not None:
        return build_shape(batch_size)
    budget = _USABLE_FRACTION * (get_free_bytes(runner.device) + runner.cache.byte_count) - _PREFILL_BYTES
    for row_count in _ROW_COUNTS:
        shape = build_shape(row_count if runner.device.type == "cuda" else min(row_count, _MAX_CPU_ROWS))
        sampler_bytes = shape.rows * runner.vocabulary_size * WORKSPACE_BYTES_PER_LOGIT
        if shape.token_count * runner.cache.bytes_per_token + sampler_bytes <= budget:
            break
    return shape
