"""Generate through transformers' own loop, which works for every architecture, with the same sampler."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from transformers import GenerationConfig, LogitsProcessorList

from jacrl.models.attention import get_causal_lm
from jacrl.models.inference.sampler import sample_tokens
from jacrl.models.inference.scheduler import Request
from jacrl.models.sampling import Sampling


def complete_with_transformers(
    model: Any, requests: Sequence[Request], sampling: Sampling, stop_ids: Collection[int]
) -> None:
    """Finish ``requests`` as one left-padded batch."""
    causal_lm, prompts = get_causal_lm(model), [request.prompt for request in requests]
    width, pad_id = max(map(len, prompts)), min(stop_ids, default=0)
    ids_RP = torch.tensor([(pad_id,) * (width - len(prompt)) + prompt for prompt in prompts], device=causal_lm.device)
    mask_RP = ids_RP.new_tensor([[0] * (width - len(prompt)) + [1] * len(prompt) for prompt in prompts])
    uniforms_RT = torch.from_numpy(np.stack([request.uniforms for request in requests])).to(causal_lm.device)

    def force_sampled_tokens(ids: Tensor, logits_RV: Tensor) -> Tensor:
        tokens_R, log_probs_R = sample_tokens(sampling, logits_RV, uniforms_RT[:, ids.shape[1] - width])
        for request, token, log_prob in zip(requests, tokens_R.tolist(), log_probs_R.tolist(), strict=True):
            if not request.is_finished:
                request.extend([token], [log_prob], stop_ids)
        return torch.full_like(logits_RV, -torch.inf).scatter_(1, tokens_R.clamp(min=0)[:, None], 0)

    was_training, saved_config = model.training, causal_lm.generation_config
    # Otherwise the checkpoint's settings, such as a repetition penalty, would be the defaults.
    causal_lm.generation_config = GenerationConfig(
        max_new_tokens=sampling.max_new_tokens,
        eos_token_id=sorted(stop_ids) or None,
        pad_token_id=pad_id,
        use_cache=True,
    )
    try:
        processors = LogitsProcessorList([force_sampled_tokens])
        model.eval().generate(input_ids=ids_RP, attention_mask=mask_RP, logits_processor=processors)
    finally:
        causal_lm.generation_config = saved_config
        model.train(was_training)
