"""Resolve a model name without importing torch or downloading weights."""

from pathlib import Path
from typing import Any

from jacrl.errors import JacrlError
from jacrl.io.files import read_json

ADAPTER_CONFIG = "adapter_config.json"
ADAPTER_WEIGHTS = "adapter_model.safetensors"


def resolve_adapter_chain(name_or_path: str | Path) -> tuple[str, list[Path]]:
    """Return the full base model (a hub id or an absolute path) and the adapter directories, innermost first."""
    name = str(name_or_path)
    if not name.strip():
        raise JacrlError("the model's name is empty; give a hub id, a model directory or an adapter directory")
    adapters: list[Path] = []
    while True:
        directory = Path(name).expanduser()
        if not (directory / ADAPTER_CONFIG).is_file():
            break
        if directory.resolve() in adapters:
            raise JacrlError(f"{directory}: the adapter is its own base; correct base_model_name_or_path in its config")
        adapters.insert(0, directory.resolve())
        config = read_json(directory / ADAPTER_CONFIG)
        if "peft_type" not in config and {"lora_parameters", "fine_tune_type", "lora_layers"} & config.keys():
            raise JacrlError(
                f"{directory}: an MLX adapter, and jacrl reads PEFT's format; merge it with `mlx_lm.fuse --dequantize` "
                "and give the merged model"
            )
        name = config.get("base_model_name_or_path") or ""
        if not name:
            raise JacrlError(f"{directory / ADAPTER_CONFIG}: it names no base model; set base_model_name_or_path")
    if directory.is_dir():
        if not (directory / "config.json").is_file():
            raise JacrlError(f"{name}: has no config.json or {ADAPTER_CONFIG}; give a model or adapter directory")
        return str(directory.resolve()), adapters
    if directory.exists() or name.startswith(("/", ".", "~")) or name.count("/") > 1:
        hint = f"correct base_model_name_or_path in {adapters[0] / ADAPTER_CONFIG}" if adapters else "check the path"
        raise JacrlError(f"{name}: not a directory or a hub id; {hint}")
    return name, adapters


def read_model_config(base: str) -> dict[str, Any]:
    """Return the ``config.json`` of a full, unquantized model. For a hub id, download only this file.

    The keys of a nested ``text_config`` are copied to the top level.
    """
    config = read_json(Path(base) / "config.json" if Path(base).is_dir() else _fetch_config(base))
    if config.get("quantization_config"):
        raise JacrlError(f"{base}: the checkpoint is already quantized; give the bf16 one, with quantization nf4")
    return config | (config.get("text_config") or {})


def _fetch_config(base: str) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(base, "config.json"))
    except (OSError, ValueError) as error:
        raise JacrlError(
            f"{base}: not a directory, and the hub returned no config.json ({str(error).strip().splitlines()[0]}); "
            "check the name, the network and your login. Download an adapter to a directory first"
        ) from None
