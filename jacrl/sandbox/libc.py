"""System calls that Python does not wrap, or that its conda builds omit."""

import ctypes
import os
from typing import BinaryIO

_libc = ctypes.CDLL(None, use_errno=True)


def call_libc(function: str, *arguments: int | bytes | ctypes.Array[ctypes.c_char] | None) -> int:
    """Call a libc function with integers and pointers, and raise ``OSError`` if it fails."""
    result: int = getattr(_libc, function)(*(ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in arguments))
    if result < 0:
        error_number = ctypes.get_errno()
        raise OSError(error_number, f"{function}: {os.strerror(error_number)}")
    return result


def create_memory_file() -> BinaryIO:
    """Return an anonymous in-memory file."""
    return open(call_libc("memfd_create", b"jacrl", 1), "w+b", buffering=0)  # 1: MFD_CLOEXEC
