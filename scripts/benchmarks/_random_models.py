"""Models with random weights, their configs and a tokenizer, built without any download."""

from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers
from transformers import AutoModelForCausalLM, LlamaConfig, PreTrainedConfig, PreTrainedTokenizerFast, Qwen3MoeConfig

from jacrl.models.memory_estimate import TARGET_CONFIG

_SPECIAL_TOKENS = ("<|endoftext|>", "<|im_start|>", "<|im_end|>")
_CHAT_TEMPLATE = (
    "{% for message in messages %}<|im_start|>{{ message.role }}\n{{ message.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
_TOKEN_IDS: dict[str, Any] = {"pad_token_id": 0, "bos_token_id": None, "eos_token_id": 2}


def build_byte_tokenizer(vocab_size: int = 259) -> PreTrainedTokenizerFast:
    """Return a chat tokenizer with one token per byte. Additional tokens up to ``vocab_size`` decode to numbers."""
    tokens = [*_SPECIAL_TOKENS, *sorted(pre_tokenizers.ByteLevel.alphabet())]
    tokens += map(str, range(len(tokens), vocab_size))
    tokenizer = Tokenizer(models.BPE({token: token_id for token_id, token in enumerate(tokens)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.add_special_tokens(list(_SPECIAL_TOKENS))
    return PreTrainedTokenizerFast(
        tokenizer_object=tokenizer,
        pad_token=_SPECIAL_TOKENS[0],
        eos_token=_SPECIAL_TOKENS[2],
        chat_template=_CHAT_TEMPLATE,
        model_input_names=["input_ids", "attention_mask"],
    )


def build_tiny_config(kind: str, **overrides: Any) -> PreTrainedConfig:
    """Return a two-layer config for `build_byte_tokenizer`. ``kind`` is ``dense`` (Llama) or ``moe`` (Qwen3)."""
    sizes: dict[str, Any] = {
        "vocab_size": 259,
        "hidden_size": 64,
        "intermediate_size": 128,
        "num_hidden_layers": 2,
        "num_attention_heads": 4,
        "num_key_value_heads": 2,
        "head_dim": 16,
        "max_position_embeddings": 8192,
        "initializer_range": 0.1,  # large enough that attention and routing depend on the input
        **_TOKEN_IDS,
    }
    if kind == "dense":
        return LlamaConfig(**sizes | overrides)
    expert_settings: dict[str, Any] = {
        "num_experts": 8,
        "num_experts_per_tok": 2,
        "moe_intermediate_size": 64,
        "norm_topk_prob": True,
    }
    return Qwen3MoeConfig(**sizes | expert_settings | overrides)


def save_tiny_model(directory: Path, kind: str = "dense", **overrides: Any) -> Path:
    """Save a `build_tiny_config` model with seeded weights, and its tokenizer, to ``directory``."""
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(0)
        AutoModelForCausalLM.from_config(build_tiny_config(kind, **overrides)).save_pretrained(directory)
    build_byte_tokenizer().save_pretrained(directory)
    return directory


def build_target_config(layers: int) -> PreTrainedConfig:
    """Return the config of Qwen3-Coder-30B-A3B with ``layers`` layers, at its real width and vocabulary size."""
    sizes: dict[str, Any] = {key: value for key, value in TARGET_CONFIG.items() if key != "model_type"}
    sizes["num_hidden_layers"] = layers
    return Qwen3MoeConfig(**sizes, **_TOKEN_IDS)
