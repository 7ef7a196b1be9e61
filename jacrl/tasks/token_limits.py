"""Choose and validate completion token limits, so that a correct answer to every task fits."""

import math
from collections.abc import Callable, Iterable
from functools import partial

from jacrl.errors import JacrlError
from jacrl.tasks.task import HOLE, Task

MIN_DEFAULT_LIMIT = 512
REASONING_TOKENS = 4096
_MIN_BYTES_PER_TOKEN, _MAX_BYTES_PER_TOKEN = 3, 5  # in code, for a model whose tokenizer is unknown
type TokenCounter = Callable[[str], int]


def choose_token_limit(tasks: Iterable[Task], count_tokens: TokenCounter | None, thinking: bool = False) -> int:
    """Return a limit that fits each refbody inside its echoed program, plus 25% and 64 tokens of prose."""

    def build_longest_answer(task: Task) -> str:
        is_echoed = task.track == "jac-hole"  # the other tracks show no program
        return task.as_answer(task.visible_template.replace(HOLE, task.refbody) if is_echoed else task.refbody)

    # Tokenizing only the longest texts is enough, given the margin.
    texts = sorted(map(build_longest_answer, tasks), key=len)[-32:]
    max_token_count = max(map(count_tokens or partial(_estimate_tokens, _MIN_BYTES_PER_TOKEN), texts), default=0)
    return max(MIN_DEFAULT_LIMIT, 64 * math.ceil((1.25 * max_token_count + 64) / 64)) + REASONING_TOKENS * thinking


def check_token_limit(tasks: Iterable[Task], count_tokens: TokenCounter | None, limit: int, setting: str) -> None:
    """Raise ``JacrlError`` if ``limit`` would truncate a refbody. ``setting`` is the limit's name in the message."""
    count_tokens = count_tokens or partial(_estimate_tokens, _MAX_BYTES_PER_TOKEN)
    lengths = {task.id: count_tokens(task.answer) for task in tasks if len(task.answer.encode()) >= limit}
    if truncated_ids := [task_id for task_id, length in lengths.items() if length > limit]:
        raise JacrlError(
            f"{setting} = {limit} would cut off the right answer to {truncated_ids[0]} "
            f"({len(truncated_ids)} affected in total); raise it to {max(lengths.values())} or more, "
            "or leave it unset to derive it from the tasks"
        )


def _estimate_tokens(bytes_per_token: int, text: str) -> int:
    return len(text.encode()) // bytes_per_token
