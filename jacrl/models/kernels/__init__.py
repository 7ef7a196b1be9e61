"""Triton kernels for decoding and for the update.

They use no atomics and never synchronize with the host, so they are deterministic and can be captured in a CUDA graph.
Every tile fits the 99 KiB of shared memory of a consumer GPU. This module itself does not import Triton.
"""

import os
from collections.abc import Callable

import torch

from jacrl.errors import JacrlError
from jacrl.io.log import get_logger

# Fused multiply-add is Triton's default up to 3.9, which warns at the first compilation unless this is set.
os.environ.setdefault("TRITON_DEFAULT_FP_FUSION", "1")

_logger = get_logger(__name__)

KERNELS_VARIABLE = "JACRL_KERNELS"
TILE_THRESHOLDS = (64, 256)
"""The largest token counts for which a matmul uses its small and its medium tiles."""


class KernelMismatchError(Exception):
    """A kernel's result differs from PyTorch's by more than rounding."""


def is_triton_enabled(device: torch.device) -> bool:
    """Return whether tensors on ``device`` use these kernels: on CUDA, or in Triton's interpreter."""
    setting = os.environ.get(KERNELS_VARIABLE, "").strip().lower() or "triton"
    if setting not in ("triton", "torch"):
        raise JacrlError(f"{KERNELS_VARIABLE}={setting}: set it to triton or torch")
    return setting == "triton" and (device.type == "cuda" or os.environ.get("TRITON_INTERPRET") == "1")


def try_kernels(phase: str, verify: Callable[[], None]) -> str | None:
    """Run ``verify``. If it fails, warn that ``phase`` falls back to PyTorch, and return the reason."""
    try:
        verify()
    except torch.OutOfMemoryError:
        raise
    except Exception as error:
        is_expected = isinstance(error, KernelMismatchError | NotImplementedError)
        reason = str(error) if is_expected else f"{type(error).__name__}: {' '.join(str(error).split())[-400:]}"
        _logger.warning(
            f"{phase} uses plain PyTorch instead of the Triton kernels, which is slower: {reason}. "
            f"{KERNELS_VARIABLE}=torch skips the attempt."
        )
        return reason
    return None
