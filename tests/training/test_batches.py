from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from jacrl.config.schema import GrpoSettings, SftSettings
from jacrl.runs.batches import (
    compute_batch_shape,
    count_grpo_steps,
    count_sft_rows_per_rank,
    count_sft_steps,
    draw_order,
)

quick = settings(max_examples=50, derandomize=True, deadline=None)


@quick
@given(st.integers(1, 30), st.integers(1, 100), st.integers(0, 50), st.integers(0, 9))
def test_draws_are_even_and_a_longer_run_begins_with_the_shorter(count, draws, more, seed):
    order = draw_order(count, draws, seed)
    seen = Counter(order)
    assert len(order) == draws and all(draws // count <= seen[each] <= draws // count + 1 for each in range(count))
    assert draw_order(count, draws + more, seed)[:draws] == order


@quick
@given(st.sets(st.integers(0, 29), min_size=1), st.integers(1, 30), st.integers(0, 9))
def test_draws_among_some_need_only_the_first_of_them_to_be_known(among, draws, seed):
    order = draw_order(30, draws, seed, among)
    assert set(order) <= among and draw_order(30, draws, seed, set(order)) == order


@quick
@given(st.integers(1, 64), st.integers(1, 64))
def test_micro_batches_add_up_to_the_step(rows, limit):
    shape = compute_batch_shape(rows, limit)
    assert shape.micro_batch * shape.accumulation == rows and shape.micro_batch <= limit


def test_sft_length_follows_the_rung():
    sft = SftSettings(epochs=3, min_steps=30, batch_size=4)
    assert [count_sft_steps(sft, examples) for examples in (1, 20, 101)] == [30, 30, 76]
    assert count_sft_steps(SftSettings(max_steps=2), 101) == 2
    assert [count_sft_rows_per_rank(sft, *case) for case in ((1, 1), (1, 2), (3, 2), (101, 2))] == [1, 1, 2, 2]


def test_max_epochs_shortens_grpo_on_small_rungs_to_whole_batches():
    grpo = GrpoSettings(max_steps=40, max_epochs=3, prompts_per_step=2, num_iterations=2)
    assert [count_grpo_steps(grpo, tasks) for tasks in (1, 5, 800)] == [4, 16, 40]
    assert count_grpo_steps(GrpoSettings(max_steps=40), 1) == 40
