"""Detect the machine's GPU and bf16 support without importing torch."""

import ctypes
from pathlib import Path

_DRIVER_LIBRARY = "libcuda.so.1"


def get_gpu_memory_gib() -> float | None:
    """Return the memory of the first visible CUDA device according to the driver, or ``None`` without a GPU."""
    try:
        driver = ctypes.CDLL(_DRIVER_LIBRARY)
    except OSError:
        return None
    device, total_bytes = ctypes.c_int(), ctypes.c_size_t()
    error_code = (
        driver.cuInit(0)
        or driver.cuDeviceGet(ctypes.byref(device), 0)
        or driver.cuDeviceTotalMem_v2(ctypes.byref(total_bytes), device)
    )
    return None if error_code else total_bytes.value / 2**30


def get_driver_cuda_version() -> str:
    """Return the latest CUDA version that the installed driver supports, such as ``12.4``."""
    version = ctypes.c_int()
    ctypes.CDLL(_DRIVER_LIBRARY).cuDriverGetVersion(ctypes.byref(version))
    return f"{version.value // 1000}.{version.value % 1000 // 10}"


def resolve_dtype(setting: str) -> str:
    """Resolve ``auto`` to a dtype. A CPU without bf16 instructions emulates them, which is far slower than fp32."""
    if setting != "auto":
        return setting
    return "bfloat16" if get_gpu_memory_gib() or "bf16" in Path("/proc/cpuinfo").read_text() else "float32"
