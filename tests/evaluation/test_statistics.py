import itertools
import math

import numpy as np
import pytest
from scipy import stats
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

from jacrl.evaluation.power import estimate_detectable_lift
from jacrl.evaluation.statistics import adjust_holm, compute_paired_lift, compute_pass_interval, estimate_pass_at_k


def make_singleton_clusters(size):
    return [str(number) for number in range(size)]


def make_paired_passes(won, lost, unchanged):
    return [0] * won + [1] * lost + [1] * unchanged, [1] * won + [0] * lost + [1] * unchanged


def fit_clustered_mean(values, clusters):
    return OLS(values, np.ones(len(values))).fit(cov_type="cluster", cov_kwds={"groups": clusters}, use_t=True)


def simulate_passes(rng, cluster_count, max_cluster_size, win_rate, loss_rate, shared_fraction):
    """Return before, after and clusters. A ``shared_fraction`` of the tasks uses its cluster's random number."""
    clusters = np.repeat(np.arange(cluster_count), rng.integers(1, max_cluster_size + 1, cluster_count))
    uniforms = np.where(
        rng.random(len(clusters)) < shared_fraction, rng.random(cluster_count)[clusters], rng.random(len(clusters))
    )
    return 1.0 * (uniforms > 1 - loss_rate), 1.0 * (uniforms < win_rate), clusters


@pytest.mark.parametrize(("passed", "size"), [(0, 1), (1, 1), (0, 18), (7, 18), (18, 18), (41, 60)])
def test_interval_of_independent_tasks_matches_scipy_wilson(passed, size):
    expected = stats.binomtest(passed, size).proportion_ci(method="wilson")
    assert compute_pass_interval([1] * passed + [0] * (size - passed), make_singleton_clusters(size)) == pytest.approx(
        tuple(expected)
    )


@pytest.mark.parametrize("passes", [[1, 1, 0, 1, 0, 0, 0, 1, 1, 1], [0] * 10])
def test_copies_of_a_task_do_not_narrow_the_interval(passes):
    expected = compute_pass_interval(passes, make_singleton_clusters(10))
    assert compute_pass_interval(passes * 5, make_singleton_clusters(10) * 5) == pytest.approx(expected, abs=0.012)


@pytest.mark.parametrize(("won", "lost"), [(0, 0), (1, 0), (5, 0), (6, 0), (9, 2), (3, 12), (7, 7)])
def test_exact_test_of_independent_tasks_matches_mcnemar(won, lost):
    lift = compute_paired_lift(*make_paired_passes(won, lost, 20), make_singleton_clusters(won + lost + 20))
    assert (lift.won, lift.lost, lift.lift) == (won, lost, pytest.approx((won - lost) / (won + lost + 20)))
    assert lift.p_value == pytest.approx(mcnemar([[20, won], [lost, 0]], exact=True).pvalue)


@pytest.mark.parametrize("seed", range(5))
def test_exact_test_of_clusters_and_seed_means_matches_scipy_permutation_test(seed):
    rng = np.random.default_rng(seed)
    before, after, clusters = rng.integers(0, 3, 30) / 3, rng.integers(0, 4, 30) / 3, np.arange(30) % 9
    totals = np.bincount(clusters, after - before)
    expected = stats.permutation_test([np.rint(3 * totals)], np.sum, permutation_type="samples", n_resamples=np.inf)
    assert compute_paired_lift(before, after, clusters).p_value == pytest.approx(expected.pvalue)


@pytest.mark.parametrize("seed", range(5))
def test_lift_interval_matches_statsmodels_clustered_interval(seed):
    before, after, clusters = simulate_passes(np.random.default_rng(seed), 20, 5, 0.4, 0.25, 0.5)
    lift = compute_paired_lift(before, after, clusters)
    assert (lift.low, lift.high) == pytest.approx(tuple(fit_clustered_mean(after - before, clusters).conf_int()[0]))


@pytest.mark.parametrize(
    "scenario",
    [
        (60, 1, 0.2, 0.1, 0),
        (60, 1, 0.05, 0, 0),
        (20, 5, 0.2, 0.1, 0.5),
        (30, 4, 0.06, 0, 0.8),
        (40, 3, 0.15, 0.15, 0.5),
    ],
)
def test_lift_interval_has_about_95_percent_coverage(scenario):
    rng = np.random.default_rng(0)
    lifts = [compute_paired_lift(*simulate_passes(rng, *scenario)) for _ in range(600)]
    assert 0.925 <= np.mean([lift.low <= scenario[2] - scenario[3] <= lift.high for lift in lifts]) <= 0.975


def test_identical_results_give_an_interval_of_nonzero_width():
    lift = compute_paired_lift([1, 0] * 9, [1, 0] * 9, make_singleton_clusters(18))
    assert (lift.lift, lift.p_value, lift.verdict) == (0, 1, "no detectable lift")
    assert lift.high == -lift.low > 2 / 18


def test_many_wins_in_one_program_are_no_detectable_lift():
    before, after = make_paired_passes(10, 0, 10)
    assert compute_paired_lift(before, after, make_singleton_clusters(20)).verdict == "lift"
    assert compute_paired_lift(after, before, make_singleton_clusters(20)).verdict == "loss"
    assert (
        compute_paired_lift(before, after, ["one"] * 10 + make_singleton_clusters(10)).verdict == "no detectable lift"
    )


@pytest.mark.parametrize("cluster_count", [1, 5])
def test_five_or_fewer_clusters_detect_no_lift(cluster_count):
    data = [0] * 20, [1] * 20, make_singleton_clusters(cluster_count) * (20 // cluster_count)
    assert (estimate_detectable_lift(*data), compute_paired_lift(*data).verdict) == (None, "no detectable lift")


@pytest.mark.parametrize("seed", range(3))
def test_both_bounds_rise_with_the_count_whichever_tasks_pass(tasks, seed):
    clusters, rng = [task.cluster for task in tasks.split("holdout")], np.random.default_rng(seed)
    bounds = [
        compute_pass_interval(rng.permutation(len(clusters)) < count, clusters) for count in range(len(clusters) + 1)
    ]
    assert (np.diff(bounds, axis=0) > 0).all()


def test_disagreeing_seeds_match_scipy_t_test_and_give_no_verdict():
    after = np.zeros((3, 131))
    after[0, :26], after[1:, :2] = 1, -1
    lift, expected = (
        compute_paired_lift(np.zeros((3, 131)), after, make_singleton_clusters(131)),
        stats.ttest_1samp(after.mean(axis=1), 0),
    )
    assert (lift.p_value, lift.low, lift.high) == pytest.approx((expected.pvalue, *expected.confidence_interval()))
    assert lift.verdict == "no detectable lift"


def test_pass_at_k_equals_the_fraction_of_subsets_with_a_pass():
    for passed, k in itertools.product(range(7), range(1, 7)):
        hits = sum(min(subset) < passed for subset in itertools.combinations(range(6), k))
        assert estimate_pass_at_k(6, passed, k) == pytest.approx(hits / math.comb(6, k))


def test_holm_adjustment_matches_statsmodels():
    p_values = [0.03, 0.001, 0.5, 0.03, 1.0, 0.012]
    assert adjust_holm(p_values) == pytest.approx(list(multipletests(p_values, method="holm")[1]))
    assert adjust_holm([]) == []
