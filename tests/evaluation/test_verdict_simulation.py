"""Simulate ladders on the shipped holdout's clusters, and count the verdicts that the report would print."""

import numpy as np
import pytest

from jacrl.evaluation.power import estimate_detectable_lift
from jacrl.evaluation.statistics import ALPHA, adjust_holm, compute_paired_lift

# (seed_count, churn, fraction of tasks with their cluster's difficulty, standard deviation of the lift between seeds)
SCENARIOS = [
    *((1, churn, shared_fraction, 0) for churn, shared_fraction in ((0, 0.5), (0.02, 0), (0.05, 0.6), (0.1, 1))),
    *(
        (3, churn, shared_fraction, seed_deviation)
        for churn, shared_fraction, seed_deviation in ((0.02, 0, 0), (0.05, 0.6, 0.02), (0.03, 0.5, 0.06))
    ),
]


@pytest.fixture(scope="module")
def clusters(tasks):
    return np.unique([task.cluster for task in tasks.split("holdout")], return_inverse=True)[1]


def simulate_rung(rng, clusters, scenario, lift):
    """Return the passes before and after: tasks in one difficulty range are lost, and those in another are won."""
    seed_count, churn, shared_fraction, seed_deviation = scenario
    shape = seed_count, len(clusters)
    difficulty = np.where(rng.random(shape) < shared_fraction, rng.random(shape)[:, clusters], rng.random(shape))
    lifts = lift + seed_deviation * rng.standard_normal((seed_count, 1))
    before = difficulty < 0.25
    lost, won = difficulty < churn - lifts.clip(max=0), ~before & (difficulty < 0.25 + churn + lifts.clip(min=0))
    return before, (before & ~lost) | won


def simulate_verdicts(rng, clusters, scenario, lifts):
    paired = [compute_paired_lift(*simulate_rung(rng, clusters, scenario, lift), clusters) for lift in lifts]
    adjusted = adjust_holm([lift.p_value for lift in paired])
    return [lift.verdict if p_value < ALPHA else "" for lift, p_value in zip(paired, adjusted, strict=True)]


@pytest.mark.parametrize("rung_count", [1, 6])
@pytest.mark.parametrize("scenario", SCENARIOS, ids=str)
def test_false_verdicts_stay_within_5_percent(clusters, scenario, rung_count):
    rng = np.random.default_rng(0)
    ladders = [simulate_verdicts(rng, clusters, scenario, [0] * rung_count) for _ in range(300)]
    assert np.mean([bool({"lift", "loss"} & set(verdicts)) for verdicts in ladders]) <= 0.05


@pytest.mark.parametrize("rung_count", [1, 6])
@pytest.mark.parametrize("scenario", SCENARIOS, ids=str)
def test_stated_detectable_lift_is_detected_in_at_least_75_percent(clusters, scenario, rung_count):
    rng, detections = np.random.default_rng(1), []
    for _ in range(40):
        detectable_lift = estimate_detectable_lift(*simulate_rung(rng, clusters, scenario, 0), clusters, rung_count)
        if detectable_lift is not None and detectable_lift + scenario[1] <= 0.75:
            lifts = [detectable_lift, *[0] * (rung_count - 1)]
            detections += [simulate_verdicts(rng, clusters, scenario, lifts)[0] == "lift" for _ in range(4)]
    assert len(detections) >= 60 and 0.75 <= np.mean(detections) < 1
