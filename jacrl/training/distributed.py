"""Run an action on rank 0, and give its result to every rank."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, cast

import torch
from accelerate import PartialState
from torch import distributed

from jacrl.errors import JacrlError
from jacrl.launch import is_main_process

# The other ranks wait at the barrier while rank 0 evaluates, which takes longer than NCCL's timeout.
_BARRIER_TIMEOUT = timedelta(days=7)


class DistributedContext:
    """Joins the launcher's process group. With ``WORLD_SIZE=1``, no process group is created."""

    def __init__(self) -> None:
        self.world_size: int = PartialState(cpu=not torch.cuda.is_available()).num_processes
        self._group: Any = (
            distributed.new_group(backend="gloo", timeout=_BARRIER_TIMEOUT) if self.world_size > 1 else None
        )

    def run_on_main_and_broadcast[T](self, action: Callable[[], T]) -> T:
        """After a barrier, run ``action`` on rank 0. Every rank returns its result, or raises if it failed."""
        if self._group is None:
            return action()
        distributed.barrier(self._group)
        message: list[Any] = [None, "rank 0 was interrupted"]
        try:
            if is_main_process():
                message = [action(), None]
        except Exception as error:
            message = [None, f"on rank 0: {error}"]
            raise
        finally:
            distributed.broadcast_object_list(message, src=0, group=self._group)
        if message[1] is not None:
            raise JacrlError(message[1])
        return cast("T", message[0])

    def close(self) -> None:
        if self._group is not None:
            distributed.destroy_process_group()
