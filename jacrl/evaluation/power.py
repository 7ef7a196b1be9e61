"""Estimate by simulation the smallest lift for which `compute_paired_lift` gives the verdict ``lift``."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from jacrl.evaluation.statistics import ALPHA, Floats, build_membership, compute_half_width

# Reports promise 80%. The margin covers the error in the estimated churn, correlation and seed variance.
_TARGET_POWER = 0.85
_MIN_CORRELATION = 0.25
_TRIAL_COUNT = 400
_TOLERANCE = 0.002


def estimate_detectable_lift(
    before: ArrayLike, after: ArrayLike, clusters: Sequence[str], test_count: int = 1
) -> float | None:
    """Return the lift that is detected with 80% power among ``test_count`` Holm-corrected tests, or ``None``.

    Simulated runs have these clusters and seeds, and the churn, correlation and seed variance seen in the data.
    """
    before_ST, after_ST = (np.atleast_2d(np.asarray(values, dtype=float)) for values in (before, after))
    changes_ST, membership_TC = after_ST - before_ST, build_membership(clusters)
    (seed_count, task_count), sizes_C, alpha = changes_ST.shape, membership_TC.sum(axis=0), ALPHA / test_count
    if 2 * 0.5 ** len(sizes_C) >= alpha:
        return None
    churn = float(min(changes_ST.clip(min=0).mean(), (-changes_ST).clip(min=0).mean()))
    correlation = max(
        _MIN_CORRELATION, *(_estimate_correlation(values_ST, membership_TC) for values_ST in (changes_ST, before_ST))
    )

    # Each task uses either its cluster's random number or an independent one.
    rng, shape = np.random.default_rng(0), (_TRIAL_COUNT, seed_count, task_count)
    shared_NST = rng.random((*shape[:2], len(sizes_C)))[..., membership_TC.argmax(axis=1)]
    uniforms_NST = np.where(rng.random(shape) < math.sqrt(correlation), shared_NST, rng.random(shape))
    seed_effects_NS1 = rng.standard_normal((*shape[:2], 1)) * _estimate_seed_deviation(changes_ST)

    def compute_power(lift: float) -> float:
        lifts_NS1 = lift + seed_effects_NS1
        wins_NST, losses_NST = (
            uniforms_NST < churn + lifts_NS1.clip(min=0),
            uniforms_NST > 1 - churn + lifts_NS1.clip(max=0),
        )
        simulated_NST = wins_NST.astype(float) - (losses_NST & ~wins_NST)
        totals_NC, by_seed_NS = simulated_NST.mean(axis=1) @ membership_TC, simulated_NST.mean(axis=2)
        means_N = by_seed_NS.mean(axis=1)
        # The normal approximation of the exact test, with a continuity correction.
        is_detected_N = totals_NC.sum(axis=1) - 1 / seed_count > special.ndtri(1 - alpha / 2) * np.linalg.norm(
            totals_NC, axis=1
        )
        is_detected_N &= means_N > compute_half_width(totals_NC, sizes_C)
        if seed_count > 1:
            errors_N = by_seed_NS.std(axis=1, ddof=1) / math.sqrt(seed_count)
            is_detected_N &= means_N > special.stdtrit(seed_count - 1, 1 - alpha / 2) * errors_N
        return float(is_detected_N.mean())

    low, high = 0.0, 1 - 2 * churn
    if compute_power(high) < _TARGET_POWER:
        return None
    while high - low > _TOLERANCE:
        middle = (low + high) / 2
        low, high = (middle, high) if compute_power(middle) < _TARGET_POWER else (low, middle)
    return high


def _estimate_correlation(values_ST: Floats, membership_TC: Floats) -> float:
    """Return the correlation between two tasks of one cluster, or 0 if it cannot be estimated."""
    residuals_ST, sizes_C = values_ST - values_ST.mean(axis=1, keepdims=True), membership_TC.sum(axis=0)
    squares, pair_count = (residuals_ST**2).sum(), (sizes_C * (sizes_C - 1)).sum()
    if not squares or not pair_count:
        return 0.0
    products = ((residuals_ST @ membership_TC) ** 2).sum() - squares
    return min(1.0, float(products / pair_count / (squares / sizes_C.sum())))


def _estimate_seed_deviation(changes_ST: Floats) -> float:
    """Return the standard deviation of the true lift between seeds, inflated because few seeds understate it."""
    seed_count, task_count = changes_ST.shape
    if seed_count == 1:
        return 0.0
    inflation = (seed_count - 1) / max(seed_count - 2, 0.25)
    task_noise = changes_ST.var(axis=0, ddof=1).mean() / task_count
    return math.sqrt(max(0.0, inflation * changes_ST.mean(axis=1).var(ddof=1) - task_noise))
