"""The default ``ForkServer`` module: replace the fork with the executable ``job["argv"]``."""

import os
import signal
from typing import Any


def run(job: dict[str, Any]) -> None:
    for signal_number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these, and exec would preserve that
        signal.signal(signal_number, signal.SIG_DFL)
    os.execv(job["argv"][0], job["argv"])
