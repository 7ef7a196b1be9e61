"""Select this process's device, and query its memory."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

import psutil
import torch

from jacrl.errors import JacrlError
from jacrl.launch import get_local_rank
from jacrl.models.gpu_requirements import require_usable_driver
from jacrl.models.memory_estimate import GIB


class DeviceMemoryError(JacrlError, torch.OutOfMemoryError):
    """The GPU ran out of memory, and the message names the setting to lower."""


def get_local_device() -> torch.device:
    """Return this rank's GPU, or the CPU. Every rank holds a full copy of the model."""
    if not torch.cuda.is_available():
        require_usable_driver()
        return torch.device("cpu")
    rank, gpu_count = get_local_rank(), torch.cuda.device_count()
    if rank >= gpu_count:
        raise JacrlError(
            f"local rank {rank} has no GPU: {gpu_count} visible; launch at most {gpu_count} processes per node"
        )
    return torch.device("cuda", rank)


def get_device_gib(device: torch.device) -> float:
    """Return the total memory. Unlike free memory, it gives every rank and every resume the same decisions."""
    if device.type == "cuda":
        return float(torch.cuda.get_device_properties(device).total_memory / GIB)
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / GIB


def get_free_bytes(device: torch.device) -> int:
    """Return how much more this process can allocate on ``device``, including the blocks that PyTorch has cached."""
    if device.type != "cuda":
        return int(psutil.virtual_memory().available)
    free_bytes, total_bytes = torch.cuda.mem_get_info(device)
    process_limit = int(torch.cuda.get_per_process_memory_fraction(device) * total_bytes)
    return min(free_bytes + torch.cuda.memory_reserved(device), process_limit) - torch.cuda.memory_allocated(device)


def select_device(device: torch.device) -> AbstractContextManager[object]:
    """Make ``device`` current. Triton launches on the current CUDA device, whichever its arguments are on."""
    return torch.cuda.device(device) if device.type == "cuda" else nullcontext()


@contextmanager
def explain_out_of_memory(phase: str, hint: str) -> Iterator[None]:
    """Convert ``torch.OutOfMemoryError`` to `DeviceMemoryError`, unless a nested ``phase`` has already done so."""
    try:
        yield
    except DeviceMemoryError:
        raise
    except torch.OutOfMemoryError as error:
        raise DeviceMemoryError(f"the GPU ran out of memory in {phase}; {hint}") from error
