"""Read saved adapters as low-rank updates of named weights, to absorb one into a base or to combine several."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from peft.tuners.lora import LoraLayer
from torch import nn
from transformers import PreTrainedModel

from jacrl.errors import JacrlError
from jacrl.models.lora.adapters import read_adapter_config, saved_adapter
from jacrl.models.lora.peft_internals import extract_low_rank
from jacrl.models.moe.experts import FrozenExperts, is_stock_experts
from jacrl.models.weights import FrozenUpdateHook, LowRank

_UNSUPPORTED_SETTINGS = ("use_dora", "modules_to_save", "trainable_token_indices", "lora_bias", "layer_replication")


def require_plain_lora(directory: Path) -> None:
    """Raise if the adapter's config specifies anything other than low-rank updates."""
    config = read_adapter_config(directory)
    for setting in _UNSUPPORTED_SETTINGS:
        if getattr(config, setting):
            raise _build_unsupported_error(directory, f"it sets {setting}")


def read_updates(base: PreTrainedModel, directory: Path) -> dict[str, LowRank]:
    """Return the adapter's update of each weight of ``base``, by parameter name."""
    require_plain_lora(directory)
    head = base.get_output_embeddings()
    with saved_adapter(base, directory):
        layers = {name: layer for name, layer in base.named_modules() if isinstance(layer, LoraLayer)}
        for name, layer in layers.items():
            if layer.lora_variant or "default" not in layer.lora_A or layer.get_base_layer() is head:
                raise _build_unsupported_error(directory, f"its update of {name} is not plain LoRA on a decoder layer")
        return _collect_updates(base)


def absorb_adapter(base: PreTrainedModel, directory: Path) -> None:
    """Make an adapter part of ``base`` exactly: merge it into fp32 weights, and add a frozen branch to others."""
    for name, update in read_updates(base, directory).items():
        owner_name, weights = name.rpartition(".")[0], base.get_parameter(name).data
        owner = base.get_submodule(owner_name)
        if weights.dtype == torch.float32:
            for expert, matrix in enumerate(weights.view(-1, *weights.shape[-2:])):
                matrix += update.compute_delta(expert)
        elif isinstance(owner, nn.Linear):
            owner.register_forward_hook(FrozenUpdateHook(update))
        elif isinstance(owner, FrozenExperts) or is_stock_experts(owner):
            experts = owner if isinstance(owner, FrozenExperts) else FrozenExperts(owner)
            experts.frozen_updates.append(update)
            base.set_submodule(owner_name, experts)
        else:
            raise JacrlError(f"{directory}: bf16 would round away its update of {name}; set dtype to float32")
    base.name_or_path = base.config.name_or_path = str(directory)  # adapters trained from here name it as their base


def combine_adapters(base: PreTrainedModel, adapters: Sequence[Mapping[str, LowRank]]) -> PeftModel:
    """Return ``base`` with one standard adapter that equals the sum of ``adapters``, by concatenating their factors."""
    names = {name for updates in adapters for name in updates}
    linear_names = {name for name in names if isinstance(base.get_submodule(name.rpartition(".")[0]), nn.Linear)}
    rank = sum(max(update.rank for update in updates.values()) for updates in adapters)
    config = LoraConfig(
        task_type="CAUSAL_LM",
        r=rank,
        lora_alpha=rank,
        target_modules=sorted(name.removesuffix(".weight") for name in linear_names),
        target_parameters=sorted(names - linear_names) or None,
    )
    model = get_peft_model(base, config)
    assert isinstance(model, PeftModel)
    with torch.no_grad():
        for name, combined in _collect_updates(base).items():  # views of the new weights, whose B starts at zero
            start = 0
            for update in (updates[name] for updates in adapters if name in updates):
                combined.a_ERI[:, start : start + update.rank] = update.a_ERI
                combined.b_EOR[..., start : start + update.rank] = update.b_EOR * update.scale
                start += update.rank
    return model


def _collect_updates(base: PreTrainedModel) -> dict[str, LowRank]:
    named_updates = (
        (name, extract_low_rank(layer, "default"))
        for name, layer in base.named_modules()
        if isinstance(layer, LoraLayer)
    )
    return {f"{name.replace('.base_layer', '')}.{update.projection}": update for name, update in named_updates}


def _build_unsupported_error(directory: Path, cause: str) -> JacrlError:
    return JacrlError(f"{directory}: {cause}; merge it with PEFT's merge_and_unload and give that model")
