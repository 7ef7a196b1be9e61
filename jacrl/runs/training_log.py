"""Read metrics from a cell's training log."""

import math
from collections.abc import Sequence
from statistics import fmean, variance
from typing import Any

type Log = Sequence[dict[str, Any]]
type Series = list[tuple[int, float]]
"""(step, value) pairs."""
DEV_PASS_RATE = "dev/pass_rate"
REWARD_ONLY_GAIN = (
    "The reward rose during GRPO while the pass rate did not. The model may be learning to collect partial credit; "
    "read the sampled completions."
)
_MIN_STEP_COUNT, _MIN_REWARD_GAIN = 9, 0.02


def read_series(log: Log, key: str) -> Series:
    """Return the finite values of ``key``, or of a training metric ``PREFIX/key``. A dev curve starts at step 0."""
    names = dict.fromkeys(name for row in log for name in row)
    suffixed = (name for name in names if name.endswith(f"/{key}") and not name.startswith(("dev/", "dev_start/")))
    name = key if key in names else next(suffixed, key)
    points = [(0, row.get(name.replace("dev/", "dev_start/"))) for row in log[:1] if name.startswith("dev/")]
    points += [(row["step"], row.get(name)) for row in log]
    return [(step, value) for step, value in points if value is not None and math.isfinite(value)]


def find_best_step(log: Log) -> int | None:
    """Return the step with the highest dev pass rate; among equals the latest. The graded score can be gamed."""
    rows = [row for row in log if row.get(DEV_PASS_RATE) is not None]
    return int(max(rows, key=lambda row: (row[DEV_PASS_RATE], row["step"]))["step"]) if rows else None


def has_reward_only_gain(log: Log) -> bool:
    """Return whether the reward clearly rose from the first third of the steps to the last, but not the pass rate."""
    rewards, pass_rates = ([value for _, value in read_series(log, key)] for key in ("reward", "pass_rate"))
    if min(len(rewards), len(pass_rates)) < _MIN_STEP_COUNT:
        return False
    (reward_gain, reward_error), (pass_gain, pass_error) = _compute_gain(rewards), _compute_gain(pass_rates)
    return reward_gain > max(2 * reward_error, _MIN_REWARD_GAIN) and pass_gain <= 1.5 * pass_error


def _compute_gain(values: Sequence[float]) -> tuple[float, float]:
    """Return the mean of the last third minus that of the first, and its standard error."""
    count = len(values) // 3
    first, last = values[:count], values[-count:]
    return fmean(last) - fmean(first), math.sqrt((variance(first) + variance(last)) / count)
