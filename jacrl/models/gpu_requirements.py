"""Check that a GPU machine can run a model. Each error names its fix."""

import os
import shutil
import sysconfig
from pathlib import Path

import torch

from jacrl.errors import JacrlError
from jacrl.models.hardware import get_driver_cuda_version, get_gpu_memory_gib

_MIN_DRIVER_FOR_CUDA = {"12": "525", "13": "580"}


def require_usable_driver() -> None:
    """Raise if the driver reports a GPU that torch cannot use, because a model would then load on the CPU."""
    if get_gpu_memory_gib() is None or torch.cuda.is_available():
        return
    cpu_hint = 'To use the CPU, set CUDA_VISIBLE_DEVICES=""'
    if torch.version.cuda is None:
        raise JacrlError(
            f"this machine has a GPU, but torch {torch.__version__} is built without CUDA; "
            f"install a CUDA build of torch. {cpu_hint}"
        )
    min_driver = _MIN_DRIVER_FOR_CUDA.get(torch.version.cuda.partition(".")[0], "the latest version")
    raise JacrlError(
        f"torch {torch.__version__} cannot use the GPU: it is built for CUDA {torch.version.cuda}, and the NVIDIA "
        f"driver supports CUDA {get_driver_cuda_version()}. Update the driver to {min_driver} or later, or install a "
        f"build of torch for the driver's CUDA version. {cpu_hint}"
    )


def require_bf16_support(device: torch.device) -> None:
    """Raise if ``device`` is older than Ampere."""
    major, minor = torch.cuda.get_device_capability(device)
    if major < 8:
        raise JacrlError(
            f"{torch.cuda.get_device_name(device)} has compute capability {major}.{minor} and no bf16; "
            "use a GPU with 8.0 or later, such as an RTX 3090 or an A100, or set dtype to float32"
        )


def require_build_tools() -> None:
    """Raise if Triton cannot build its launcher. TRL's output head on CUDA also needs Triton."""
    compilers = [os.environ["CC"]] if "CC" in os.environ else ["gcc", "clang"]
    if not any(map(shutil.which, compilers)):
        raise JacrlError(
            f"Triton needs a C compiler, and {' or '.join(compilers)} was not found; "
            "install gcc (`apt-get install gcc libc6-dev`), or set CC to a compiler"
        )
    scheme = sysconfig.get_default_scheme().replace("posix_local", "posix_prefix")  # as Triton does on Debian
    header = Path(sysconfig.get_path("include", scheme), "Python.h")
    if not header.is_file():
        raise JacrlError(
            f"Triton needs {header}, which is missing; install Python's development headers "
            f"(`apt-get install python{sysconfig.get_python_version()}-dev`), or use a Python installed by uv"
        )
