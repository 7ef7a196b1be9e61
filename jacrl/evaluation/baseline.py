"""The do-nothing baseline: the grade of a trivial answer, such as ``return;``."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from jacrl.evaluation.answers import BaselineGrade
from jacrl.grading.exploits import build_do_nothing_answer
from jacrl.tasks import Task

if TYPE_CHECKING:
    from jacrl import Grader


def grade_baseline(grader: "Grader", tasks: Iterable[Task]) -> dict[str, BaselineGrade]:
    """Return the baseline by task id, without the tasks on which the grader failed."""
    tasks = list(tasks)
    answers = grader.call_all_and_wait(
        [(task.track, partial(build_do_nothing_answer, task)) for task in tasks], "baseline"
    )
    grades = grader.stream(zip(tasks, answers, strict=True))
    return {grade.task_id: BaselineGrade(grade.reward, grade.osim) for grade in grades if grade.reward is not None}
