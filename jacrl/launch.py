"""Read this process's rank from the variables that `accelerate launch` and `torchrun` set, without importing torch."""

import os


def is_main_process() -> bool:
    return int(os.environ.get("RANK", "0")) == 0


def get_local_rank() -> int:
    """Return the index of this process among the ranks on its machine."""
    return int(os.environ.get("LOCAL_RANK", "0"))


def get_local_world_size() -> int:
    """Return the number of ranks on this machine."""
    return int(os.environ.get("LOCAL_WORLD_SIZE", "1"))
