"""The lower bound on the bytes that one decode step reads."""

from torch import nn

from jacrl.models.attention import get_causal_lm

GROUP_SIZE = 8


def compute_minimum_bytes(
    model: nn.Module, row_count: int, experts_hit: float, prompt_tokens: int, completion_tokens: float
) -> float:
    """Return the bytes of the weights, with ``experts_hit`` experts per layer, plus the KV cache.

    Each group's prompt and each completion count once.
    """
    causal_lm = get_causal_lm(model)
    config, itemsize = causal_lm.config, causal_lm.dtype.itemsize
    weight_bytes = 0.0
    for name, parameter in causal_lm.named_parameters():
        if "embed_tokens" not in name:
            byte_count = parameter.numel() * min(parameter.itemsize, itemsize)  # LoRA is read in the model's dtype
            weight_bytes += byte_count * (experts_hit / config.num_experts if ".experts." in name else 1)
    cached_tokens = -(-row_count // GROUP_SIZE) * prompt_tokens + row_count * completion_tokens
    token_bytes: int = config.num_hidden_layers * 2 * config.num_key_value_heads * config.head_dim * itemsize
    return weight_bytes + cached_tokens * token_bytes
