"""Find tasks that leak each other's answers."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rapidfuzz import process
from rapidfuzz.distance import Indel

from jacrl.tasks import Task

_MIN_DISTINCTIVE_TOKENS = 12
"""A shorter body, such as ``visit [-->];``, is a common idiom and not specific to one task."""
_NEAR_DUPLICATE_SIMILARITY = 0.9


def _split_tokens(text: str) -> list[str]:
    return re.findall(r"\w+|[^\w\s]+", text)


def is_answer_in_prompt(task: Task) -> bool:
    """Return whether the instruction contains the refbody, or the visible template contains a distinctive refbody."""
    answer = " ".join(_split_tokens(task.refbody.rstrip("; ")))
    if len(_split_tokens(task.refbody)) > 3 and f" {answer} " in f" {' '.join(_split_tokens(task.instruction))} ":
        return True
    return len(_split_tokens(task.refbody)) >= _MIN_DISTINCTIVE_TOKENS and answer in " ".join(
        _split_tokens(task.visible_template)
    )


def find_overlaps(tasks: Sequence[Task]) -> Iterator[tuple[Task, Task, str]]:
    """Yield (task, other task, relation) for each overlapping pair from different sources.

    Two tasks overlap if the refbody of one is in the prompt of the other, or if they are near-duplicates.
    """
    bodies = [_split_tokens(task.refbody) for task in tasks]
    bodies_by_prefix = defaultdict(list)
    for task, body in zip(tasks, bodies, strict=True):
        if len(body) >= _MIN_DISTINCTIVE_TOKENS:
            bodies_by_prefix[tuple(body[:_MIN_DISTINCTIVE_TOKENS])].append((task, body))
    for task in tasks:
        prompt = _split_tokens(task.visible_template)
        for start, window in enumerate(
            zip(*(prompt[offset:] for offset in range(_MIN_DISTINCTIVE_TOKENS)), strict=False)
        ):
            for other, body in bodies_by_prefix.get(window, ()):
                if other.source != task.source and prompt[start : start + len(body)] == body:
                    yield other, task, "its answer is in the prompt of"
    texts = [
        " ".join(body) if len(body) >= _MIN_DISTINCTIVE_TOKENS else f"{task.instruction} {' '.join(body)}"
        for task, body in zip(tasks, bodies, strict=True)
    ]
    for task_index, (task, text) in enumerate(zip(tasks, texts, strict=True)):
        matches = process.extract(
            text,
            texts[:task_index],
            scorer=Indel.normalized_similarity,
            score_cutoff=_NEAR_DUPLICATE_SIMILARITY,
            limit=None,
        )
        for _, _, match_index in matches:
            if tasks[match_index].source != task.source:
                yield task, tasks[match_index], "is a near-duplicate of"
