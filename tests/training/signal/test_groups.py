"""The outcome_first advantage and the task history, without a model."""

import json
import random
from collections import Counter
from statistics import fmean, stdev

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jacrl.training.signal.group_stats import compute_outcome_shares
from jacrl.training.signal.groups import Group, Rollout, compute_advantages, has_signal
from jacrl.training.signal.history import TaskHistory

PASS, FAIL, ERROR = "passed", "wrong_output", "grader_error"


def build_group(*rows, task_id="task"):
    return Group(tuple(Rollout(task_id, "", *row) for row in rows))


def test_passing_decides_in_a_mixed_group_even_against_the_reward():
    group = build_group((PASS, 0.76), (FAIL, 0.87), (FAIL, 0.0), (PASS, 1.0))
    expected = 0.5 / stdev([1, 0, 0, 1])
    assert compute_advantages([group], 1.0) == [pytest.approx([expected, -expected, -expected, expected])]


def test_a_group_that_all_passed_gives_no_update():
    assert compute_advantages([build_group((PASS, 0.76), (PASS, 1.0), (ERROR, 0.0))], 1.0) == [[0.0] * 3]


def test_the_dense_reward_ranks_a_group_without_a_pass_and_tiny_differences_stay_tiny():
    large, tiny = build_group((FAIL, 0.7), (FAIL, 0.1)), build_group((FAIL, 0.601), (FAIL, 0.6))
    large_advantages, tiny_advantages = compute_advantages([large, tiny], 1.0)
    assert large_advantages == pytest.approx([0.5**0.5, -(0.5**0.5)]) and has_signal(large_advantages)
    assert tiny_advantages == pytest.approx([0.002, -0.002]) and not has_signal(tiny_advantages)
    assert compute_advantages([large], 0.5)[0] == pytest.approx([value / 2 for value in large_advantages])
    assert compute_advantages([large], 1.0, "none")[0] == pytest.approx([0.3, -0.3])


def test_extra_rewards_count_in_every_kind_of_group():
    assert compute_advantages([build_group((PASS, 1.0, -0.1), (PASS, 1.0, 0.0))], 0.0)[0] == pytest.approx([-0.2, 0.2])


@given(
    st.lists(st.tuples(st.sampled_from([PASS, FAIL, ERROR]), st.floats(0, 1)), min_size=2, max_size=16),
    st.floats(0, 1),
    st.sampled_from(["group", "batch", "none"]),
)
def test_advantages_sum_to_zero_ignore_grader_errors_and_never_rank_a_failure_above_a_pass(rows, weight, scaling):
    (advantages,) = compute_advantages([build_group(*rows)], weight, scaling)
    by_status = {
        status: [a for (s, _), a in zip(rows, advantages, strict=True) if s == status] for status in (PASS, FAIL, ERROR)
    }
    assert sum(advantages) == pytest.approx(0, abs=1e-9) and not any(by_status[ERROR])
    assert all(passing > failing for passing in by_status[PASS] for failing in by_status[FAIL])


def test_outcome_shares_exclude_grader_errors():
    groups = [
        build_group((PASS, 1), (ERROR, 0)),
        build_group((PASS, 1), (FAIL, 0)),
        build_group((ERROR, 0), (ERROR, 0)),
    ]
    expected = {"groups/all_pass": 0.5, "groups/mixed": 0.5, "groups/all_fail": 0.0, "pass_rate": 2 / 3}
    assert compute_outcome_shares(groups) == expected


def test_the_dense_weight_yields_to_mixed_groups_and_returns_without_them():
    history, failed, mixed = TaskHistory({}), build_group((FAIL, 0), (FAIL, 1)), build_group((PASS, 1), (FAIL, 0))
    weights = []
    for groups in ([failed] * 40, [mixed], [mixed, failed] * 30, [failed] * 400):
        history.record_groups(groups)
        weights.append(history.dense_weight)
    assert weights[0] == 1 and 0.5 < weights[1] < 1 and weights[2] == 0 and weights[3] > 0.99


def test_tasks_without_signal_are_drawn_less_but_never_dropped_and_the_state_survives_json():
    state, pool = {}, ["always", "never", "mixed", "new"]
    rows = {"always": [(PASS, 1)] * 2, "never": [(FAIL, 0)] * 2, "mixed": [(PASS, 1), (FAIL, 0)]}
    TaskHistory(state).record_groups([build_group(*rows[name], task_id=name) for name in rows] * 5)
    history, rng = TaskHistory(json.loads(json.dumps(state))), random.Random(0)
    counts = Counter(task_id for _ in range(2000) for task_id in history.draw_tasks(pool, 1, (), rng))
    assert 0 < max(counts["always"], counts["never"]) < min(counts["mixed"], counts["new"]) / 10
    replaced = [history.replace_tasks(["new", "never"], pool, rng) for _ in range(500)]
    assert all(first == "new" and second != "new" for first, second in replaced)
    assert 0 < fmean(second == "never" for _, second in replaced) < 0.2
    assert (history.rollout_count, history.task_count) == (30, 3)
