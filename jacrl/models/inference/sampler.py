"""Sample next tokens on the device, with random numbers that depend on the sample and not on the batch."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from jacrl.models.sampling import Sampling

INVALID_TOKEN = -1
"""The token of a row whose logits are not finite."""
WORKSPACE_BYTES_PER_LOGIT = 40
"""An upper bound for the temporary tensors of `sample_tokens`, which the sort for ``top_p`` dominates."""
_TOP_CANDIDATE_COUNT = 256


def draw_uniforms(sampling: Sampling, prompt: Sequence[int], index: int) -> NDArray[np.float64]:
    """Return one uniform number for each token of the ``index``-th sample of ``prompt``."""
    return np.random.default_rng([len(prompt), *prompt, index, sampling.seed]).random(sampling.max_new_tokens)


def sample_tokens(sampling: Sampling, logits_RV: Tensor, uniforms_R: Tensor) -> tuple[Tensor, Tensor]:
    """Return each row's token by inverse transform sampling, and its log-probability.

    The log-probability is at the sampling temperature and before ``top_k`` and ``top_p``, as the trainer computes it.
    It is 0 for greedy decoding.
    """
    maximum_R, tokens_R = logits_RV.max(dim=-1)
    maximum_R = maximum_R.float()
    if sampling.temperature < torch.finfo(torch.float32).tiny:
        log_probs_R = torch.zeros_like(maximum_R)
    else:
        weights_RV = (logits_RV - maximum_R[:, None]).div_(sampling.temperature).exp_()
        cumulative_RV = _remove_tail(sampling, weights_RV).cumsum(dim=-1, dtype=torch.float64)
        targets_R1 = uniforms_R[:, None] * cumulative_RV[:, -1:]
        tokens_R1 = torch.searchsorted(cumulative_RV, targets_R1, right=True).clamp_(max=logits_RV.shape[-1] - 1)
        tokens_R, log_probs_R = tokens_R1[:, 0], (weights_RV.gather(1, tokens_R1)[:, 0] / weights_RV.sum(dim=-1)).log()
    return tokens_R.masked_fill(~maximum_R.isfinite(), INVALID_TOKEN), log_probs_R


def _remove_tail(sampling: Sampling, weights_RV: Tensor) -> Tensor:
    vocabulary_size = weights_RV.shape[-1]
    if 0 < sampling.top_k < vocabulary_size:
        weights_RV = weights_RV * (weights_RV >= weights_RV.topk(sampling.top_k).values[:, -1:])
    if sampling.top_p == 1:
        return weights_RV
    nucleus_R1 = sampling.top_p * weights_RV.sum(dim=-1, keepdim=True)
    # The top candidates nearly always contain the nucleus, but on a GPU that test would synchronize with the host.
    ranked_RK = weights_RV.topk(min(_TOP_CANDIDATE_COUNT, vocabulary_size)).values if weights_RV.is_cpu else None
    if ranked_RK is None or (ranked_RK.sum(dim=-1, keepdim=True) < nucleus_R1).any():
        ranked_RK = weights_RV.sort(descending=True).values
    last_R1 = (ranked_RK.cumsum(dim=-1)[:, :-1] < nucleus_R1).sum(dim=-1, keepdim=True)
    return weights_RV * (weights_RV >= ranked_RK.gather(-1, last_R1))
