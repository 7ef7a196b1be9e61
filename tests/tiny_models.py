"""Small random dense and Qwen3-MoE checkpoints that need no download."""

import atexit
import functools
import shutil
import tempfile
from pathlib import Path
from typing import Any

from benchmarks._random_models import build_byte_tokenizer as tiny_tokenizer
from benchmarks._random_models import build_tiny_config, save_tiny_model

__all__ = ["build_tiny_config", "get_tiny_checkpoint", "tiny_tokenizer"]


@functools.cache
def get_tiny_checkpoint(kind: str = "dense", **overrides: Any) -> Path:
    """Return the directory of a ``dense`` or ``moe`` model and tokenizer, cached per process. Modify only a copy."""
    directory = Path(tempfile.mkdtemp(prefix=f"tiny-{kind}-")).resolve()
    atexit.register(shutil.rmtree, directory, ignore_errors=True)
    return save_tiny_model(directory, kind, **overrides)
