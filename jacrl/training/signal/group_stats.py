"""Statistics of a step's groups, under the names that the training log uses."""

from collections.abc import Sequence
from itertools import batched
from statistics import fmean
from typing import get_args

from jacrl.training.signal.groups import Group, Outcome

ZERO_VARIANCE, INVERTED = "groups/zero_variance", "groups/inverted"


def compute_zero_variance_share(advantages: Sequence[float], group_size: int) -> float:
    """Return the fraction of groups whose advantages are all equal."""
    groups = list(batched(advantages, group_size))
    return sum(len(set(group)) == 1 for group in groups) / len(groups)


def compute_inverted_share(advantages: Sequence[float], passed: Sequence[bool | None], group_size: int) -> float:
    """Return the fraction of groups that rank a failing completion above a passing one. ``None`` is neither."""
    inverted = [
        any(
            high > low for high, high_passed in group if high_passed is False for low, low_passed in group if low_passed
        )
        for group in batched(zip(advantages, passed, strict=True), group_size)
    ]
    return sum(inverted) / len(inverted)


def compute_outcome_shares(groups: Sequence[Group]) -> dict[str, float]:
    """Return the pass rate and the share of each outcome, without grader errors."""
    outcomes = [group.outcome for group in groups if group.outcome]
    if not outcomes:
        return {}
    verdicts = [rollout.passed for group in groups for rollout in group.rollouts if rollout.passed is not None]
    shares = {f"groups/{name}": outcomes.count(name) / len(outcomes) for name in get_args(Outcome)}
    return shares | {"pass_rate": fmean(verdicts)}
