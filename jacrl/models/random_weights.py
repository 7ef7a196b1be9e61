"""Build a model with random weights directly on its device, without a download."""

from collections.abc import Iterator, Mapping

import torch
from torch import Tensor
from transformers import AutoModelForCausalLM, PreTrainedConfig, PreTrainedModel

from jacrl.models.storage.checkpoint import TensorLocation, build_empty_model, build_published_layout
from jacrl.models.storage.streaming import stream_nf4

# At the default scale all hidden states converge and select the same few experts, which biases kernel timings.
_EMBEDDING_SCALE = 200


def build_random_model(
    config: PreTrainedConfig, device: torch.device, dtype: torch.dtype, quantization: str
) -> PreTrainedModel:
    """Return a frozen model in eval mode, with the routing spread over its experts. The global seed is untouched."""
    model: PreTrainedModel
    if quantization == "nf4":
        model = build_empty_model(config, dtype)
        stream_nf4(model, generate_random_tensors(build_published_layout(model), device), device)
    else:
        with torch.random.fork_rng(devices=[device] if device.type == "cuda" else []), device:
            torch.manual_seed(0)
            model = AutoModelForCausalLM.from_config(config, dtype=dtype)
    model.requires_grad_(False).eval()
    model.get_parameter("model.embed_tokens.weight").mul_(_EMBEDDING_SCALE)
    return model


def generate_random_tensors(layout: Mapping[str, TensorLocation], device: torch.device) -> Iterator[tuple[str, Tensor]]:
    """Yield a checkpoint's bf16 tensors one at a time: ones for the norms, and normal noise for the rest."""
    generator = torch.Generator(device).manual_seed(0)
    for name, location in layout.items():
        tensor = torch.ones(location.shape, dtype=torch.bfloat16, device=device)
        yield name, tensor if tensor.ndim == 1 else tensor.normal_(0, 0.02, generator=generator)
