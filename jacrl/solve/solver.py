"""Best-of-k for a task that has no known answer, with rounds of repair."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING

from jacrl.errors import JacrlError
from jacrl.evaluation.selector import Candidate, run_empty_body, select_candidate
from jacrl.evaluation.source import Chat, GroupSampling, Source
from jacrl.grading.grade import Grade
from jacrl.tasks import Task

if TYPE_CHECKING:
    from jacrl import Grader

MAX_ROUNDS = 16
_MAX_ERROR_LENGTH = 1500


@dataclass(frozen=True)
class Solution:
    """The selected answer and its statistics. An answer that runs and agrees with others may still be wrong."""

    body: str | None
    """``None`` if no answer ran."""
    truncated: bool
    idle: bool
    """Whether ``stdout`` equals that of the program with an empty hole."""
    stdout: str
    error: str
    """If no answer ran, the error of the one that reached the latest stage."""
    rounds: int
    drawn: int
    """The number of answers in the last round. ``ran`` and ``agreed`` also count that round only."""
    ran: int
    agreed: int


def solve_task(source: Source, task: Task, grader: "Grader", sampling: GroupSampling, rounds: int = 2) -> Solution:
    """Sample ``sampling.n`` answers and select one. While none runs, retry with the errors, up to ``rounds`` in all."""
    if not 1 <= rounds <= MAX_ROUNDS:
        raise JacrlError(f"rounds is {rounds}; choose 1 to {MAX_ROUNDS}")
    task = replace(task, refbody="", expected_stdout="", toolchain="")
    grader.toolchain(task.track)  # report a missing toolchain before the slow loading of a model
    empty_body_stdout, chats = run_empty_body(grader, task), [task.messages]
    for round_number in range(1, rounds + 1):
        round_sampling = replace(sampling, n=sampling.n // len(chats), seed=sampling.seed + round_number - 1)
        completions = [
            completion for _, group in sorted(source.complete(chats, round_sampling)) for completion in group
        ]
        grades = grader.grade_many([(task, completion.text) for completion in completions])
        if failed_grade := next((grade for grade in grades if grade.status == "grader_error"), None):
            raise JacrlError(f"the grader failed ({failed_grade.stderr}); run `jacrl doctor`")
        candidates = [
            Candidate.from_grade(grade, completion.truncated, grade.stdout == empty_body_stdout)
            for grade, completion in zip(grades, completions, strict=True)
        ]
        if (index := select_candidate(candidates)) is not None:
            selected, running = candidates[index], [candidate for candidate in candidates if candidate.ran]
            counts = len(candidates), len(running), sum(candidate.stdout == selected.stdout for candidate in running)
            return Solution(
                selected.body, selected.truncated, selected.idle, selected.stdout, "", round_number, *counts
            )
        failures = _rank_failures(grades)
        chats = [_build_repair_chat(task, grade) for grade in failures]
    return Solution(
        None, False, False, "", _format_error(failures[0])[:_MAX_ERROR_LENGTH], rounds, len(candidates), 0, 0
    )


def _rank_failures(grades: Iterable[Grade]) -> list[Grade]:
    """Return one grade per distinct body: those that compile first, and those without code last."""
    distinct = {grade.body: grade for grade in grades}.values()
    return sorted(distinct, key=lambda grade: (not grade.compiles, grade.status == "no_code"))


def _format_error(grade: Grade) -> str:
    """Return the error text without consecutive duplicate lines, such as those of an infinite recursion."""
    error = "The reply held no code." if grade.status == "no_code" else grade.stderr.strip() or grade.status
    return "\n".join(line for line, _ in groupby(error.split("\n")))


def _build_repair_chat(task: Task, grade: Grade) -> Chat:
    # An error quotes the surrounding source, and a prompt must not contain hidden lines.
    visible_lines = {line.strip() for line in task.visible_template.split("\n")}
    hidden_lines = {line.strip() for line in task.template.split("\n")} - visible_lines
    lines = [
        line
        for line in _format_error(grade).split("\n")
        if not any(hidden_line in line for hidden_line in hidden_lines if hidden_line)
    ]
    error = "\n".join(lines)[:_MAX_ERROR_LENGTH]
    request = f"That failed:\n{error}\n\nReply with the corrected code, in one code block."
    return [
        *task.messages,
        {"role": "assistant", "content": task.as_answer(grade.body)},
        {"role": "user", "content": request},
    ]
