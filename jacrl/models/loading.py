"""Load a model or its tokenizer from a hub id, a model directory or an adapter directory."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from bitsandbytes.nn import Linear4bit
from peft import PeftModel
from safetensors import SafetensorError
from torch import nn
from transformers import (
    AutoConfig,
    AutoModelForCausalLM,
    AutoTokenizer,
    BitsAndBytesConfig,
    GenerationConfig,
    PreTrainedModel,
    PreTrainedTokenizerBase,
)
from transformers.utils.logging import set_tqdm_hook

from jacrl.errors import JacrlError
from jacrl.io.console import track_progress
from jacrl.io.log import get_logger
from jacrl.models.chat_template import adapt_chat_template
from jacrl.models.devices import get_device_gib, get_local_device
from jacrl.models.lora.adapters import attach_saved_adapter, read_adapter_config
from jacrl.models.lora.updates import absorb_adapter, require_plain_lora
from jacrl.models.memory_estimate import (
    GIB,
    NF4_BLOCK,
    NF4_EXPERT_MODELS,
    estimate_memory_from_config,
    get_expert_count,
    supports_nf4,
    validate_load_options,
)
from jacrl.models.moe.experts import is_stock_experts
from jacrl.models.moe.nf4 import NF4Experts
from jacrl.models.resolution import read_model_config, resolve_adapter_chain
from jacrl.models.storage.checkpoint import (
    Checkpoint,
    build_empty_model,
    build_published_layout,
    require_no_missing_keys,
)
from jacrl.models.storage.streaming import stream_nf4

_logger = get_logger(__name__)


def load_model(
    name_or_path: str | Path, quantization: str = "auto", dtype: str | torch.dtype = "bfloat16"
) -> PreTrainedModel | PeftModel:
    """Load a model on this rank's device, in eval mode. An adapter is attached frozen, unmerged and in fp32.

    ``nf4`` quantizes the experts of a Qwen3-MoE, or the linear layers of a dense model. ``auto`` does so only when a
    GRPO step would not fit otherwise, and logs its choice.
    """
    base, adapters = resolve_adapter_chain(name_or_path)
    if not adapters:
        return load_base(base, quantization, dtype)
    read_adapter_config(adapters[-1])  # reject an invalid adapter before the slow load of the base
    model = load_base(adapters[-2] if len(adapters) > 1 else base, quantization, dtype)
    return attach_saved_adapter(model, adapters[-1], trainable=False)


def load_base(
    name_or_path: str | Path, quantization: str = "auto", dtype: str | torch.dtype = "bfloat16"
) -> PreTrainedModel:
    """Load a model for new adapters, like `load_model`. An adapter in ``name_or_path`` becomes part of the base."""
    dtype_name = str(dtype).removeprefix("torch.")
    validate_load_options(quantization, dtype_name)
    base, adapters = resolve_adapter_chain(name_or_path)
    for adapter in adapters:
        require_plain_lora(adapter)
    config, device = read_model_config(base), get_local_device()
    if quantization == "auto":
        plan = estimate_memory_from_config(config, get_device_gib(device), dtype=dtype_name)
        quantization = plan.quantization
        _logger.warning(
            f"{base}: chose {'NF4' if quantization == 'nf4' else f'{dtype_name}, unquantized'}; "
            f"a GRPO step needs about {plan.total_gib:.1f} of the {plan.device_gib:.1f} GiB on {device}"
            + ("" if plan.fits else ", so training may run out of memory")
        )
    with explain_load_errors(base):
        if quantization == "none":
            model = _load_pretrained(base, getattr(torch, dtype_name), device)
        else:
            model = _load_nf4(base, config, getattr(torch, dtype_name), device)
    for adapter in adapters:
        absorb_adapter(model, adapter)
    model.eval()
    return model


def load_tokenizer(name_or_path: str | Path, thinking: bool = False) -> PreTrainedTokenizerBase:
    """Load the tokenizer of the outermost adapter that has one, or else the base model's.

    Its chat template accepts a system message, and opens a reasoning block only with ``thinking``.
    """
    base, adapters = resolve_adapter_chain(name_or_path)
    tokenizer_source = next(
        (str(directory) for directory in reversed(adapters) if (directory / "tokenizer_config.json").is_file()), base
    )
    with explain_load_errors(tokenizer_source):
        tokenizer: PreTrainedTokenizerBase = AutoTokenizer.from_pretrained(tokenizer_source)
    if not tokenizer.chat_template:
        raise JacrlError(
            f"{tokenizer_source}: no tokenizer with a chat template; use an instruct model, saved with its tokenizer"
        )
    adapt_chat_template(tokenizer, thinking)
    if tokenizer.pad_token is None:
        tokenizer.pad_token = tokenizer.eos_token
    return tokenizer


def get_quantization(model: nn.Module) -> str:
    """Return the quantization of a loaded model: ``nf4`` or ``none``."""
    return "nf4" if any(isinstance(module, NF4Experts | Linear4bit) for module in model.modules()) else "none"


def count_weight_bytes(model: nn.Module) -> int:
    """Return the size of ``model``'s parameters, including the scales that `Linear4bit` stores separately."""
    scales = [module.weight.quant_state.absmax for module in model.modules() if isinstance(module, Linear4bit)]
    return sum(tensor.untyped_storage().nbytes() for tensor in (*model.parameters(), *scales))


@contextmanager
def explain_load_errors(name: str) -> Iterator[None]:
    """Convert the libraries' exceptions for an invalid checkpoint to a one-line `JacrlError`."""
    try:
        yield
    except torch.OutOfMemoryError as error:
        raise JacrlError(
            f"{name}: the GPU ran out of memory while loading; free it, or use quantization nf4"
        ) from error
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise JacrlError(
            f"{name}: cannot be loaded ({cause}); check that it is a complete causal language model"
        ) from error


def _load_pretrained(base: str, dtype: torch.dtype, device: torch.device, **options: Any) -> PreTrainedModel:
    previous_hook = set_tqdm_hook(lambda bar, args, kwargs: bar(*args, **kwargs | {"disable": None}))  # terminals only
    try:
        loaded: Any = AutoModelForCausalLM.from_pretrained(
            base, dtype=dtype, device_map={"": device}, output_loading_info=True, **options
        )
    finally:
        set_tqdm_hook(previous_hook)
    model: PreTrainedModel = loaded[0]
    loading_info = loaded[1]
    require_no_missing_keys(base, loading_info["missing_keys"])
    if unexpected_keys := sorted(name for name in loading_info["unexpected_keys"] if name.startswith("model.layers.")):
        raise JacrlError(f"{base}: config.json does not define {unexpected_keys[0]}; use the checkpoint's own config")
    return model


def _load_nf4(base: str, config: Mapping[str, Any], dtype: torch.dtype, device: torch.device) -> PreTrainedModel:
    if not supports_nf4(config):
        raise JacrlError(
            f"{base}: NF4 experts exist only for {', '.join(NF4_EXPERT_MODELS)}, not {config.get('model_type')}; "
            "use quantization none"
        )
    model = build_empty_model(AutoConfig.from_pretrained(base), dtype)
    max_bytes = _compute_max_nf4_bytes(model, experts_only=bool(get_expert_count(config)))
    if get_expert_count(config):
        layout = build_published_layout(model)
        checkpoint = Checkpoint(base, layout)
        stream_nf4(model, track_progress(checkpoint.read(), "quantizing", len(layout)), device)
        if (checkpoint.directory / "generation_config.json").is_file():
            model.generation_config = GenerationConfig.from_pretrained(checkpoint.directory)
    else:
        model = _load_dense_nf4(base, dtype, device)
    if (weight_bytes := count_weight_bytes(model)) > max_bytes:
        raise JacrlError(
            f"{base}: uses {weight_bytes / GIB:.3g} GiB after NF4 loading, where {max_bytes / GIB:.3g} was expected: "
            "some weights were not quantized; use quantization none"
        )
    return model


def _load_dense_nf4(base: str, dtype: torch.dtype, device: torch.device) -> PreTrainedModel:
    nf4_config = BitsAndBytesConfig(load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_compute_dtype=dtype)
    model = _load_pretrained(base, dtype, device, quantization_config=nf4_config)
    model.requires_grad_(False)
    del model.is_loaded_in_4bit  # with it, TRL casts adapters to bf16, which rounds small updates to zero
    for module in model.modules():
        if isinstance(module, Linear4bit):
            module.support_avx512bf16_for_cpu = False  # an eval forward would repack it and corrupt later gradients
    return model


def _compute_max_nf4_bytes(unquantized_model: PreTrainedModel, experts_only: bool) -> float:
    """Return the size limit of the model with its experts, or all the matrices of its layers, in NF4."""
    quantized: set[torch.Tensor] = {
        weight for module in unquantized_model.modules() if is_stock_experts(module) for weight in module.parameters()
    }
    if not experts_only:
        quantized = {
            module.weight for module in unquantized_model.base_model.modules() if isinstance(module, nn.Linear)
        }
    return sum(
        parameter.numel() * (0.5 + 4 / NF4_BLOCK) if parameter in quantized else parameter.nbytes
        for parameter in unquantized_model.parameters()
    )
