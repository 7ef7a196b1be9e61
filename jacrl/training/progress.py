"""Show a cell's training progress: as a bar on a terminal, and otherwise as a log line every few seconds."""

import math
import sys
import time
from datetime import timedelta
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from jacrl.io.log import get_logger

_LINE_INTERVAL_SECONDS = 5
_FORMATS = {
    "loss": "loss {:.3f}",
    "reward": "reward {:.3f}",
    "pass_rate": "pass rate {:.0%}",
    "groups/mixed": "mixed groups {:.0%}",
}
logger = get_logger(__name__)


class ProgressDisplay:
    """Rates count from this process's first step, so they are right after a resume too."""

    def __init__(self, first_step: int, total_steps: int) -> None:
        self._first_step, self._total_steps = first_step, total_steps
        self._start_time, self._last_line_time, self._token_count = time.monotonic(), -math.inf, 0.0
        self._bar = Progress(
            BarColumn(bar_width=16),
            TextColumn("{task.description}", markup=False),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=sys.stdout.isatty(),
            disable=not sys.stderr.isatty(),
        )
        self._task = self._bar.add_task("", total=total_steps, completed=first_step)
        if not self._bar.disable:
            self._bar.start()

    def update(self, row: dict[str, Any], token_count: float) -> None:
        """Show the log's ``row`` of a step that sampled, or in SFT trained on, ``token_count`` tokens."""
        step, now = row["step"], time.monotonic()
        self._token_count += token_count
        seconds = max(now - self._start_time, 1e-9)
        time_left = timedelta(seconds=round(seconds / (step - self._first_step) * (self._total_steps - step)))
        keys = [key for key in _FORMATS if row.get(key) is not None and (key != "loss" or "reward" not in row)]
        values = [_FORMATS[key].format(row[key]) for key in keys]
        text = "  ".join(
            [
                f"step {step}/{self._total_steps}",
                *values,
                f"{self._token_count / seconds:.0f} tokens/s",
                f"{time_left} left",
            ]
        )
        self._bar.update(self._task, completed=step, description=text)
        is_due = self._bar.disable and now - self._last_line_time >= _LINE_INTERVAL_SECONDS
        if is_due or step == self._total_steps:
            self._last_line_time = now
            logger.info("  %s", text)

    def close(self) -> None:
        if not self._bar.disable:
            self._bar.stop()
