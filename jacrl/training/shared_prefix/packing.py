"""Pack consecutive micro-batches into passes of up to a token budget, so that a pass reads the experts once."""

from collections.abc import Iterable, Sequence

from jacrl.training.shared_prefix.prefix_tree import Tokens


def count_tokens(rows: Iterable[tuple[Tokens, Tokens] | None]) -> int:
    """Return an upper bound for the size of the prefix tree of (prompt, completion) ``rows``; ``None`` is skipped."""
    distinct_rows = {row for row in rows if row is not None}
    return sum(map(len, {prompt for prompt, _ in distinct_rows})) + sum(len(row[1]) for row in distinct_rows)


def plan_passes(token_counts: Sequence[Sequence[int]], token_budget: int) -> list[int]:
    """Return how many micro-batches each pass takes, given ``token_counts[rank][micro_batch]``.

    All ranks get the same passes, because TRL's loss has collectives. A micro-batch over the budget is a pass alone.
    """
    pass_sizes: list[int] = []
    start = 0
    for end in range(1, len(token_counts[0]) + 1):
        if pass_sizes and token_budget and all(sum(counts[start:end]) <= token_budget for counts in token_counts):
            pass_sizes[-1] += 1
        else:
            pass_sizes.append(1)
            start = end - 1
    return pass_sizes
