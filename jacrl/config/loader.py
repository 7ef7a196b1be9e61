"""Config files: the shipped ones, the one that suits this machine, and a user's YAML."""

import dataclasses
import difflib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from jacrl.config.schema import MANAGED_TRL_FIELDS, Origin, RunConfig, Section
from jacrl.errors import JacrlError
from jacrl.io.files import get_package_path, read_text
from jacrl.io.yaml import parse_yaml
from jacrl.models.hardware import get_gpu_memory_gib

# The minimum GiB of each config. Cards report a little under their nominal size.
_GPU_CONFIGS = ((75, "qwen3-30b-80gb"), (43, "qwen3-30b-48gb"), (0, "qwen3-30b-24gb"))
# Arguments of TRL's scripts, and the settings that do their job here.
_TRL_EQUIVALENTS = {
    **dict.fromkeys(("model_name_or_path", "model_name", "model_id"), "model"),
    **dict.fromkeys(("lora_r", "use_peft"), "lora.rank"),
    "lora_alpha": "lora.alpha",
    **dict.fromkeys(("lora_target_modules", "lora_target_parameters"), "lora.targets"),
    **dict.fromkeys(("load_in_4bit", "load_in_8bit", "bnb_4bit_quant_type"), "quantization"),
    "torch_dtype": "dtype",
    **dict.fromkeys(("dataset_name", "dataset_config", "dataset_train_split"), "tasks"),
    **dict.fromkeys(
        ("per_device_train_batch_size", "gradient_accumulation_steps"), "batch_size prompts_per_step micro_batch_size"
    ),
    "per_device_eval_batch_size": "eval.batch_size",
    "num_train_epochs": "epochs max_steps",
    "max_seq_length": "max_length max_prompt_length",
    "resume_from_checkpoint": "output_dir",
    "reward_funcs": "reward.extra",
    "system_prompt": "prompt.system",
}
_TRL_HINTS = {
    "resume_from_checkpoint": ": the same command again resumes from the last checkpoint there",
    "use_peft": ": LoRA is always on",
    "per_device_train_batch_size": ": the first counts all ranks, and micro_batch_size limits one forward pass",
}


def list_shipped_configs() -> dict[str, Path]:
    """Return the path of each config that ships with jacrl, by name."""
    return {path.stem: path for path in sorted(get_package_path("recipes/configs").glob("*.yaml"))}


def choose_default_config() -> tuple[str, str]:
    """Return the name of the shipped config for this machine, and the reason for the choice."""
    memory = get_gpu_memory_gib()
    if memory is None:
        return "cpu", "no CUDA device"
    return next(name for min_gib, name in _GPU_CONFIGS if memory >= min_gib), f"CUDA device with {memory:.0f} GiB"


def read_config(source: str | Path | None = None, overrides: Mapping[str, Any] | None = None) -> RunConfig:
    """Read a YAML file or a shipped config (by default this machine's), and apply ``overrides``."""
    layers = _read_layers(str(source or choose_default_config()[0]), Path(), ())
    names = {path.resolve(): name for name, path in list_shipped_configs().items()}
    values: dict[str, Any] = {}
    given: dict[str, Any] = {}
    preset = ""
    for path, layer in (*layers, (Path(), overrides or {})):
        values = merge_settings(values, layer)
        if path in names:
            preset = names[path] if source else ""
        else:
            given = merge_settings(given, layer)
    return validate_config(values).with_origin(Origin(preset, given))


def validate_config(values: Mapping[str, Any]) -> RunConfig:
    """Return the config, or raise an error that names each bad setting."""
    try:
        return RunConfig.model_validate(values)
    except ValidationError as error:
        raise JacrlError("; ".join(_explain_errors(error))) from None


def merge_settings(lower: Mapping[str, Any], upper: Mapping[str, Any]) -> dict[str, Any]:
    """Return ``lower`` updated recursively with ``upper``."""
    result = dict(lower)
    for key, value in upper.items():
        below = result.get(key)
        result[key] = (
            merge_settings(below, value) if isinstance(below, Mapping) and isinstance(value, Mapping) else value
        )
    return result


def iterate_setting_fields(section: type[Section] = RunConfig, prefix: str = "") -> Iterator[tuple[str, FieldInfo]]:
    """Yield the dotted name and the pydantic field of every setting."""
    for name, field in section.model_fields.items():
        if isinstance(field.default, Section):
            yield from iterate_setting_fields(type(field.default), f"{prefix}{name}.")
        elif dataclasses.is_dataclass(field.default):
            for member in dataclasses.fields(field.default):
                yield f"{prefix}{name}.{member.name}", FieldInfo(default=member.default, **member.metadata)
        else:
            yield prefix + name, field


def explain_unknown_setting(name: str, prefix: str = "") -> str:
    """Return the error message for ``name``, with the settings that it may mean, each after ``prefix``."""
    section, _, leaf = name.rpartition(".")
    stages = [section] if section in ("sft", "grpo") else ["sft", "grpo"]
    known = [setting for setting, _ in iterate_setting_fields()]
    if equivalents := (MANAGED_TRL_FIELDS | _TRL_EQUIVALENTS).get(leaf) if leaf not in known else leaf:
        options = [f"{stage}.{option}" for option in equivalents.split() for stage in stages] + equivalents.split()
        options = [prefix + option for option in options if option in known]
        hint = f"use {' or '.join(options)}{_TRL_HINTS.get(leaf, '')}"
        return f"{prefix}{leaf} is not a setting of jacrl; {hint}"
    matches = [setting for setting in known if setting.rpartition(".")[2] == leaf]
    matches = matches or difflib.get_close_matches(name, known, n=2, cutoff=0.8)
    if matches:
        return f"{name} is not a setting; did you mean {' or '.join(matches)}?"
    trl_names = " or ".join(f"{prefix}{stage}.trl.{leaf}" for stage in stages)
    return f"{name} is not a setting; if it is a field of TRL's config, use {trl_names}"


def _read_layers(
    source: str, parent_directory: Path, extending_paths: tuple[Path, ...]
) -> list[tuple[Path, dict[str, Any]]]:
    """Return each file with its settings, the one that the others extend first."""
    path = (list_shipped_configs().get(source) or parent_directory / Path(source).expanduser()).resolve()
    if not path.is_file():
        raise JacrlError(f"{source}: no such config; give a YAML file or one of {', '.join(list_shipped_configs())}")
    if path in extending_paths:
        raise JacrlError(f"{path}: extends itself; remove one `extends`")
    values = parse_yaml(read_text(path), str(path))
    if not isinstance(values, dict):
        raise JacrlError(f"{path}: a config is a mapping of settings, such as `model: NAME`")
    parent = values.pop("extends", None)
    return [
        *([] if parent is None else _read_layers(str(parent), path.parent, (*extending_paths, path))),
        (path, values),
    ]


def _explain_errors(error: ValidationError) -> Iterator[str]:
    for problem in error.errors():
        name = ".".join(str(part) for part in problem["loc"] if not isinstance(part, int))
        message = problem["msg"].removeprefix("Value error, ")
        if problem["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
            yield explain_unknown_setting(name)
        elif problem["type"] == "missing":
            yield f"{name} is not set; set it, or build on a shipped config with `extends: cpu`"
        elif isinstance(problem["input"], dict):
            yield f"{name}: {message}" if name else message
        else:
            yield f"{name} = {problem['input']!r}: {message}"
