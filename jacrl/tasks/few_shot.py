"""Set the system prompt and the few-shot examples of tasks."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from jacrl.errors import JacrlError
from jacrl.tasks.prompt import DEFAULT_SYSTEM_PROMPT
from jacrl.tasks.task import Task
from jacrl.tasks.taskset import TaskSet


def apply_prompt(
    tasks: Iterable[Task], system: str | None = None, example_count: int = 0, examples_from: Iterable[Task] = ()
) -> TaskSet:
    """Return ``tasks`` with a ``system`` prompt and ``example_count`` solved examples before each request.

    The examples are the first training tasks of ``examples_from``. Those from a task's own source program are skipped,
    since their prompts contain its refbody. ``system=None`` is the default system prompt.
    """
    candidates = [task for task in examples_from if task.split == "train"] if example_count else []

    def select_examples(task: Task) -> tuple[tuple[str, str], ...]:
        others = (other for other in candidates if other.cluster != task.cluster and other.track == task.track)
        examples = tuple((other.request, other.answer) for other in islice(others, example_count))
        if len(examples) < example_count:
            raise JacrlError(
                f"prompt.examples = {example_count}, but only {len(examples)} training tasks come from other "
                f"programs than {task.id}; lower it"
            )
        return examples

    system = DEFAULT_SYSTEM_PROMPT if system is None else system
    return TaskSet(replace(task, system=system, examples=select_examples(task)) for task in tasks)
