"""Regrade saved answers, and build the stamps that record each grade's dependencies."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from jacrl.evaluation.answers import Answer
from jacrl.evaluation.selector import run_empty_body
from jacrl.io.console import track_progress
from jacrl.sandbox.policy import Limits
from jacrl.tasks import Task, TaskSet

if TYPE_CHECKING:
    from jacrl import Grader


def build_grader_stamps(grader: "Grader", tasks: Iterable[Task]) -> dict[str, str]:
    """Return the stamp of each track of ``tasks``: the grader's formula, similarity, toolchain and custom limits."""
    tracks = {task.track for task in tasks}
    limits = "" if grader.limits == Limits() else f", {grader.limits}"
    return {track: f"{grader.formula}, {grader.similarity}, {grader.toolchain(track)}{limits}" for track in tracks}


def parse_reward(stamp: str) -> tuple[str, str]:
    """Return the formula and the similarity in a stamp."""
    formula, similarity, _ = stamp.split(", ", 2)
    return formula, similarity


def regrade_answers(answers: Sequence[Answer], tasks: TaskSet, grader: "Grader") -> list[Answer]:
    """Return ``answers`` with new grades from ``grader``."""
    unique_pairs = list(dict.fromkeys((answer.task_id, answer.completion) for answer in answers))
    grade_stream = grader.stream((tasks[task_id], text) for task_id, text in unique_pairs)
    grades = dict(zip(unique_pairs, track_progress(grade_stream, "grading", len(unique_pairs)), strict=True))
    stamps = build_grader_stamps(grader, (tasks[task_id] for task_id, _ in unique_pairs))
    sampled_task_ids = {answer.task_id for answer in answers if answer.sample}
    empty_body_stdouts = {task_id: run_empty_body(grader, tasks[task_id]) for task_id in sampled_task_ids}

    def replace_grade(answer: Answer) -> Answer:
        grade, stamp = grades[answer.task_id, answer.completion], stamps[tasks[answer.task_id].track]
        is_idle = answer.sample > 0 and grade.stdout == empty_body_stdouts[answer.task_id]
        return replace(answer, grade=grade, grader=stamp, idle=is_idle)

    return [replace_grade(answer) for answer in answers]
