"""Compare the Triton forward pass with the model's own, on the user's device and weights."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from jacrl.models.attention import get_causal_lm
from jacrl.models.inference.batch import Row
from jacrl.models.inference.kv_cache import CacheShape
from jacrl.models.kernels import TILE_THRESHOLDS, KernelMismatchError
from jacrl.models.sampling import Sampling
from jacrl.models.torch_internals import clone_module_sharing_weights

_PROMPT_LENGTHS = (TILE_THRESHOLDS[1] + 5, TILE_THRESHOLDS[0] + 5, 21)  # one for each tile size
_PROMPT_SLOTS = (1, 0, 2, 0)  # of each row
_BURSTS = (2, 1)  # the first step runs eagerly, and the others replay its graph
_MEDIAN_TOLERANCE = {torch.float32: 1e-3}
_HALF_PRECISION_TOLERANCE = 0.06
_NOISE_FACTOR = 2.5
_MAX_ERROR_FACTOR = 8  # rounding can change an expert choice, which moves single tokens far more than the median


def verify_logits(runner: Any, model: nn.Module, probe_tokens: Sequence[int]) -> None:
    """Raise `KernelMismatchError` unless the `ModelRunner`'s logits equal ``model``'s up to rounding."""
    prompts = [tuple(islice(cycle(probe_tokens), slot, slot + size)) for slot, size in enumerate(_PROMPT_LENGTHS)]
    runner.cache.reserve(CacheShape(len(prompts), max(_PROMPT_LENGTHS), len(_PROMPT_SLOTS), sum(_BURSTS)))
    prompt_logits = torch.cat([runner.prefill([prompt], slot) for slot, prompt in enumerate(prompts)])
    completions = [[token] for token in islice(cycle(probe_tokens), len(_PROMPT_SLOTS))]
    logits, positions = [prompt_logits[list(_PROMPT_SLOTS)]], [-1]
    for step_count in _BURSTS:
        rows = [
            Row(completion[-1], len(completion) - 1, slot, len(prompts[slot]))
            for completion, slot in zip(completions, _PROMPT_SLOTS, strict=True)
        ]
        tokens, _ = runner.decode(rows, Sampling(), np.zeros((len(rows), step_count)))
        for completion, new_tokens in zip(completions, tokens, strict=True):
            completion += [max(token, 0) for token in new_tokens]
        logits.append(runner.latest_logits.clone())
        positions.append(len(completions[0]) - 2)

    reference: Any = clone_module_sharing_weights(get_causal_lm(model)).eval()

    def compute_reference_logits(embedding_scale: float = 1.0) -> Tensor:
        outputs = []
        for completion, slot in zip(completions, _PROMPT_SLOTS, strict=True):
            token_ids = torch.tensor([[*prompts[slot], *completion]], device=runner.device)
            embeddings = reference.get_input_embeddings()(token_ids) * embedding_scale
            logit_indices = token_ids.new_tensor(positions) + len(prompts[slot])
            outputs.append(reference(inputs_embeds=embeddings, logits_to_keep=logit_indices, use_cache=False).logits[0])
        return torch.stack(outputs)

    expected = compute_reference_logits()
    if not expected.isfinite().all():
        raise KernelMismatchError("the model's own logits are not finite, so the kernels cannot be verified")
    errors = _compute_errors(torch.stack(logits, dim=1), expected)
    # Each position is a different code path (prefill, first burst, later burst), so each must pass by itself.
    median_error, max_error = errors.median(dim=0).values.max().item(), errors.max().item()
    tolerance = _MEDIAN_TOLERANCE.get(runner.dtype, _HALF_PRECISION_TOLERANCE)
    if median_error > tolerance:
        # Some models amplify rounding more. Measure how much, by changing their input in its last bit.
        perturbed = compute_reference_logits(1 + torch.finfo(runner.dtype).eps)
        tolerance = max(tolerance, _NOISE_FACTOR * _compute_errors(perturbed, expected).median().item())
    if not (median_error <= tolerance and max_error <= _MAX_ERROR_FACTOR * tolerance):
        raise KernelMismatchError(
            f"the logits differ from the model's own by {median_error:.2g} in the median and {max_error:.2g} at "
            f"worst, where rounding explains {tolerance:.2g} and {_MAX_ERROR_FACTOR * tolerance:.2g}"
        )


def _compute_errors(actual: Tensor, expected: Tensor) -> Tensor:
    """Return the standard deviation of each logit vector's error, relative to that of the vector."""
    return (actual.float() - expected.float()).std(dim=-1) / expected.float().std(dim=-1).clamp(min=1e-30)
