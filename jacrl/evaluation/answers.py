"""Graded answers and their outcomes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from jacrl.grading.grade import STATUSES, Grade

UNANSWERED = ("truncated", "withheld")
OUTCOMES = (*STATUSES[:-1], *UNANSWERED, STATUSES[-1])


@dataclass(frozen=True)
class Answer:
    """One completion with its grade."""

    task_id: str
    sample: int
    """0 for the greedy answer, then 1 to k."""
    completion: str
    truncated: bool
    grade: Grade
    grader: str
    """The formula, similarity and toolchain that produced ``grade``."""
    idle: bool = False
    """For the selector: whether the sample's stdout equals that of the program with an empty hole."""
    withheld: bool = False

    @property
    def is_judged(self) -> bool:
        """False after a grader error, which is independent of the model."""
        return self.grade.status != "grader_error"

    @property
    def outcome(self) -> str:
        """The grade's status, except that a failure is ``truncated`` or ``withheld`` if the reply was."""
        if not self.is_judged or self.grade.passed:
            return self.grade.status
        return "truncated" if self.truncated else "withheld" if self.withheld else self.grade.status


class BaselineGrade(NamedTuple):
    """The scores of a task's do-nothing answer."""

    reward: float
    osim: float


def group_by_task(answers: Iterable[Answer]) -> dict[str, list[Answer]]:
    """Return the answers keyed by task id, preserving their order."""
    groups: dict[str, list[Answer]] = {}
    for answer in answers:
        groups.setdefault(answer.task_id, []).append(answer)
    return groups
