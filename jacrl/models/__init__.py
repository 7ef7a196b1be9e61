"""Load, quantize, adapt and export models. Names resolve on first use, so importing this loads no torch."""

import importlib
import logging
from typing import TYPE_CHECKING, Any

from jacrl.models.lora.settings import LoraSettings

if TYPE_CHECKING:
    from jacrl.models.loading import get_quantization, load_base, load_model, load_tokenizer
    from jacrl.models.lora.adapters import fresh_adapter, saved_adapter

__all__ = [
    "LoraSettings",
    "fresh_adapter",
    "get_quantization",
    "load_base",
    "load_model",
    "load_tokenizer",
    "saved_adapter",
]

# On import, bitsandbytes warns about an optional CPU kernel that jacrl disables.
logging.getLogger("bitsandbytes.backends.cpu.ops").addFilter(lambda record: "gemm_4bit_forward" not in str(record.msg))


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module_name = "lora.adapters" if name.endswith("_adapter") else "loading"
    return getattr(importlib.import_module(f"{__name__}.{module_name}"), name)
