"""Best-of-k without a reference: among the answers that run, select by majority vote on stdout."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from jacrl.grading.grade import Grade
from jacrl.languages import Language
from jacrl.languages.jac.snippets import EMPTY_STATEMENT
from jacrl.sandbox.service import LimitExceeded
from jacrl.tasks import Task

if TYPE_CHECKING:
    from jacrl import Grader


@dataclass(frozen=True)
class Candidate:
    """The fields of an answer that the selector may use. None depends on the expected output or the refbody."""

    body: str
    ran: bool
    stdout: str
    truncated: bool = False
    idle: bool = False
    """Whether ``stdout`` equals that of the program with an empty hole."""

    @classmethod
    def from_grade(cls, grade: Grade, truncated: bool, idle: bool) -> "Candidate":
        return cls(grade.body, bool(grade.runs), grade.stdout, truncated, idle)


def run_empty_body(grader: "Grader", task: Task) -> str | None:
    """Return the stdout of the task's program with an empty hole, or ``None`` if that program fails."""

    def run_program(language: Language) -> str | None:
        try:
            outcome = language.run(replace(task, refbody="", expected_stdout=""), EMPTY_STATEMENT).outcome
        except LimitExceeded:
            return None
        return outcome.stdout if outcome.ok else None

    return grader.finish(task.track, run_program)


def select_candidate(candidates: Sequence[Candidate]) -> int | None:
    """Return the index of the selected candidate, or ``None`` if none ran.

    The most common stdout is selected, but idle candidates rank last, because unrelated answers without any effect
    share one stdout. Ties are broken by non-empty stdout, then no truncation, then the most common body, then the
    lowest index.
    """
    running = {index: candidate for index, candidate in enumerate(candidates) if candidate.ran}
    stdout_counts = Counter(candidate.stdout for candidate in running.values())
    body_counts = Counter(candidate.body for candidate in running.values())

    def compute_rank(index: int) -> tuple[int, ...]:
        candidate = running[index]
        tie_breaks = bool(candidate.stdout.strip()), not candidate.truncated, body_counts[candidate.body]
        return not candidate.idle, stdout_counts[candidate.stdout], *tie_breaks

    return max(running, key=compute_rank, default=None)
