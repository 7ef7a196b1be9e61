"""Attach fp32 LoRA adapters to a loaded base model, and detach them."""

import copy
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from safetensors import SafetensorError, safe_open
from torch import nn
from transformers import PreTrainedModel

from jacrl.errors import JacrlError
from jacrl.io.files import read_json
from jacrl.models.lora.peft_internals import use_expert_layers
from jacrl.models.lora.settings import LoraSettings
from jacrl.models.moe.experts import PROJECTIONS
from jacrl.models.resolution import ADAPTER_CONFIG, ADAPTER_WEIGHTS

_ATTENTION_PATTERN = re.compile(r"\.((?:self|linear)_attn\.\w+)$")
_MLP_PATTERN = re.compile(
    r"\.mlp\.(?:\w+\.)?(\w+_proj|fc\d)$"
)  # a router is called gate or router, so it never matches


@contextmanager
def fresh_adapter(
    base: PreTrainedModel, lora: LoraSettings | None = None, seed: int = 0, like: Path | None = None
) -> Iterator[PeftModel]:
    """Yield ``base`` with a new trainable adapter, identical on every rank for a ``seed``. Restore ``base`` on exit.

    With ``like``, target the modules of that saved adapter, so that a checkpoint can be loaded into the new one.
    """
    with _restore_on_exit(base):
        config = _build_lora_config(base, lora or LoraSettings())
        if like:
            config.target_modules = read_adapter_config(like).target_modules
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(seed)  # PEFT initializes the weights on the CPU
            model = get_peft_model(base, use_expert_layers(config, base))
        assert isinstance(model, PeftModel)
        yield model


@contextmanager
def saved_adapter(base: PreTrainedModel, folder: str | Path, trainable: bool = False) -> Iterator[PeftModel]:
    """Yield ``base`` with the adapter saved in ``folder``. Restore ``base`` on exit."""
    with _restore_on_exit(base):
        yield attach_saved_adapter(base, Path(folder), trainable)


def read_adapter_config(directory: Path) -> LoraConfig:
    """Return a saved adapter's config. Raise unless it is a complete LoRA that does not modify the base's weights."""
    settings = read_json(directory / ADAPTER_CONFIG)
    if settings.get("peft_type") != "LORA":
        raise JacrlError(f"{directory}: a {settings.get('peft_type')} adapter, not LoRA; merge it and give that model")
    initialization = settings.get("init_lora_weights", True)
    if settings.get("bias", "none") != "none" or initialization not in (True, False, "gaussian", "eva", "orthogonal"):
        raise JacrlError(
            f"{directory}: its bias or init_lora_weights setting rewrites the base's weights; "
            "merge it and give that model"
        )
    try:
        safe_open(directory / ADAPTER_WEIGHTS, framework="pt")  # checks the header against the file's length
    except (OSError, SafetensorError) as error:
        raise JacrlError(f"{directory / ADAPTER_WEIGHTS}: cannot be read ({error}); save the adapter again") from None
    config = LoraConfig.from_pretrained(str(directory))
    assert isinstance(config, LoraConfig)
    return config


def attach_saved_adapter(base: PreTrainedModel, directory: Path, trainable: bool) -> PeftModel:
    """Attach an adapter permanently. Raise where PEFT would warn and load only part of it."""
    config = use_expert_layers(read_adapter_config(directory), base)
    config.inference_mode = not trainable
    config.base_model_name_or_path = base.name_or_path
    try:
        with torch.random.fork_rng(devices=[]):
            model = get_peft_model(base, config)
        assert isinstance(model, PeftModel)
        load_result = model.load_adapter(
            str(directory), "default", is_trainable=trainable, torch_device=str(base.device)
        )
    except torch.OutOfMemoryError:
        raise
    except (RuntimeError, ValueError) as error:
        raise _build_mismatch_error(directory, base, " ".join(str(error).split())[:200]) from error
    if load_result.missing_keys:
        raise _build_mismatch_error(directory, base, f"it lacks {load_result.missing_keys[0]}")
    if load_result.unexpected_keys:
        raise _build_mismatch_error(directory, base, f"the model has no parameter {load_result.unexpected_keys[0]}")
    return model


def _build_mismatch_error(directory: Path, base: PreTrainedModel, cause: str) -> JacrlError:
    return JacrlError(
        f"{directory}: the adapter does not fit {base.name_or_path} ({cause}); use the model it was trained on"
    )


def _build_lora_config(base: PreTrainedModel, lora: LoraSettings) -> LoraConfig:
    linear_names = [name for name, module in base.named_modules() if isinstance(module, nn.Linear)]

    def find_module_names(pattern: re.Pattern[str]) -> set[str]:
        return {match[1].rpartition(".")[2] for name in linear_names if (match := pattern.search(name))}

    modules = find_module_names(_ATTENTION_PATTERN)
    adapted_layers = {name.rsplit(".", 2)[0] for name in linear_names if _ATTENTION_PATTERN.search(name)}
    layer_count = getattr(base.config.get_text_config(), "num_hidden_layers", 1)
    if len(adapted_layers) < layer_count:
        raise JacrlError(
            f"{base.name_or_path}: only {len(adapted_layers)} of {layer_count} layers have self_attn or linear_attn "
            "projections to adapt; use a Llama- or Qwen-like model"
        )
    parameters = None
    if lora.on_mlp:
        if any(name.endswith(".experts.down_proj") for name, _ in base.named_parameters()):
            parameters = [f"experts.{name}" for name in PROJECTIONS]
        else:
            modules |= find_module_names(_MLP_PATTERN)
    expert_ranks = dict.fromkeys(parameters or (), lora.expert_rank) if lora.expert_rank else {}
    return LoraConfig(
        task_type="CAUSAL_LM",
        r=lora.rank,
        lora_alpha=lora.alpha,
        target_modules=sorted(modules),
        target_parameters=parameters,
        rank_pattern=expert_ranks,
        alpha_pattern={name: rank * lora.alpha / lora.rank for name, rank in expert_ranks.items()},
    )


@contextmanager
def _restore_on_exit(base: PreTrainedModel) -> Iterator[None]:
    """Undo what PEFT and a trainer do to a model: swapped layers, patched forwards, hooks, flags and config edits."""
    if hasattr(base, "peft_config"):
        raise JacrlError(f"{base.name_or_path}: already has an adapter; load a base for new ones with load_base")
    modules = [
        (
            module,
            {key: copy.copy(value) if isinstance(value, dict | set) else value for key, value in vars(module).items()},
        )
        for module in base.modules()
    ]
    configs = [(config, copy.deepcopy(vars(config))) for config in (base.config, base.generation_config)]
    gradient_flags = [(parameter, parameter.requires_grad) for parameter in base.parameters()]
    try:
        yield
    finally:
        for owner, attributes in (*modules, *configs):
            vars(owner).clear()
            vars(owner).update(attributes)
        for parameter, requires_grad in gradient_flags:
            parameter.requires_grad_(requires_grad)
