"""Intervals and tests for pass rates. Tasks from one source program are never counted as independent."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

ALPHA = 0.05
_Z = float(special.ndtri(1 - ALPHA / 2))
_MAX_DENOMINATOR = 5040  # every mean over up to ten seeds is a multiple of its inverse; finer totals are rounded

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Lift:
    """The mean of after minus before over the same tasks. Rates are between 0 and 1."""

    lift: float
    low: float
    high: float
    p_value: float
    """The p-value of the exact test over source programs, or of the t-test over seeds if that is larger."""
    won: int
    lost: int
    tasks: int
    clusters: int

    @property
    def verdict(self) -> str:
        """``lift`` or ``loss`` only where the interval and the tests agree."""
        if self.p_value < ALPHA and (self.low > 0 or self.high < 0):
            return "lift" if self.lift > 0 else "loss"
        return "no detectable lift"


def estimate_pass_at_k(sample_count: int, pass_count: int, k: int) -> float:
    """Return the unbiased estimate of the probability that at least one of ``k`` samples passes."""
    return 1 - math.comb(sample_count - pass_count, k) / math.comb(sample_count, k)


def compute_pass_interval(passes: Sequence[float], clusters: Sequence[str]) -> tuple[float, float]:
    """Return Wilson's 95% interval, assuming that the tasks of a cluster are perfectly correlated.

    Kish's effective sample size depends only on ``clusters``, so both bounds rise with the number of passes.
    """
    rate, effective_size = (
        float(np.mean(passes)),
        len(passes) ** 2 / sum(count**2 for count in Counter(clusters).values()),
    )
    center = rate + _Z**2 / (2 * effective_size)
    half_width = _Z * math.sqrt(rate * (1 - rate) / effective_size + (_Z / (2 * effective_size)) ** 2)
    low, high = ((center + sign * half_width) / (1 + _Z**2 / effective_size) for sign in (-1, 1))
    return low if rate > 0 else 0.0, high if rate < 1 else 1.0


def compute_paired_lift(before: ArrayLike, after: ArrayLike, clusters: Sequence[str]) -> Lift:
    """Compare two models task by task. With several training seeds, ``before`` and ``after`` have a row for each.

    A difference must then be significant over both tasks and seeds: the result has the larger of the two p-values and
    the wider of the two intervals.
    """
    changes_ST = np.atleast_2d(np.asarray(after, dtype=float) - np.asarray(before, dtype=float))
    changes_T, membership_TC = changes_ST.mean(axis=0), build_membership(clusters)
    totals_C, lift = changes_T @ membership_TC, float(changes_T.mean())
    half_width, p_value = (
        float(compute_half_width(totals_C, membership_TC.sum(axis=0))),
        _compute_sign_flip_p_value(totals_C),
    )
    if (seed_count := len(changes_ST)) > 1:
        standard_error = float(changes_ST.mean(axis=1).std(ddof=1)) / math.sqrt(seed_count)
        half_width = max(half_width, special.stdtrit(seed_count - 1, 1 - ALPHA / 2) * standard_error)
        p_value = max(
            p_value, float(2 * special.stdtr(seed_count - 1, -abs(lift) / standard_error)) if standard_error else 0.0
        )
    return Lift(
        lift=lift,
        low=float(max(lift - half_width, -1)),
        high=float(min(lift + half_width, 1)),
        p_value=p_value,
        won=int((changes_T > 0).sum()),
        lost=int((changes_T < 0).sum()),
        tasks=len(changes_T),
        clusters=len(totals_C),
    )


def build_membership(clusters: Sequence[str]) -> Floats:
    """Return the 0/1 matrix of tasks by clusters."""
    names, indices = np.unique(clusters, return_inverse=True)
    return np.eye(len(names))[indices]


def compute_half_width(totals_C: Floats, sizes_C: Floats) -> Floats:
    """Return the half-width of the 95% interval of a mean change, from each cluster's total. Keep leading axes.

    It is Student's t on the cluster-robust standard error. That error approaches zero when few tasks changed, so the
    minimum is the normal interval after adding one mean-sized cluster of wins and one of losses.
    """
    task_count, cluster_count = sizes_C.sum(), len(sizes_C)
    if cluster_count == 1:
        return np.full(totals_C.shape[:-1], math.inf)
    squares = ((totals_C - totals_C.sum(axis=-1, keepdims=True) / task_count * sizes_C) ** 2).sum(axis=-1)
    floor = _Z * np.sqrt(squares + 2 * task_count / cluster_count) / (task_count + 2)
    standard_error = np.sqrt(cluster_count / (cluster_count - 1) * squares) / task_count
    half_width: Floats = np.maximum(floor, special.stdtrit(cluster_count - 1, 1 - ALPHA / 2) * standard_error)
    return half_width


def adjust_holm(p_values: Sequence[float]) -> list[float]:
    """Return ``p_values`` adjusted for multiple testing by Holm's method."""
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(np.sort(p_values) * np.arange(len(order), 0, -1)).clip(max=1)
    return [float(value) for value in adjusted]


def _compute_sign_flip_p_value(totals: Floats) -> float:
    """Return the exact two-sided p-value over all swaps of before and after in whole clusters.

    With one task per cluster, this is McNemar's test.
    """
    denominator = math.lcm(*(Fraction(total).limit_denominator(_MAX_DENOMINATOR).denominator for total in totals))
    steps = np.rint(totals * min(denominator, _MAX_DENOMINATOR)).astype(int)
    steps = steps[steps != 0] // max(1, math.gcd(*steps))
    probabilities = np.ones(1)  # the distribution of the sum over clusters with a positive sign
    for step in abs(steps):
        probabilities = (np.pad(probabilities, (0, step)) + np.pad(probabilities, (step, 0))) / 2
    smaller_sum = min(steps[steps > 0].sum(), -steps[steps < 0].sum())
    return min(1.0, 2 * float(probabilities[: smaller_sum + 1].sum()))
