"""Validate the grader: every refbody must pass in every answer form that a model might produce."""

from collections.abc import Iterable
from functools import partial

from jacrl.errors import JacrlError
from jacrl.grading.grader import Grader, iterate_results
from jacrl.languages import Language
from jacrl.tasks import Task


def check_answer_forms(grader: Grader, tasks: Iterable[Task]) -> int:
    """Grade every answer form of ``tasks`` and return their count. Raise ``JacrlError`` if any fails."""
    tasks = list(tasks)
    forms_per_task = iterate_results(grader.call(task.track, partial(_build_answer_forms, task)) for task in tasks)
    cases = [
        (task, name, text) for task, forms in zip(tasks, forms_per_task, strict=True) for name, text in forms.items()
    ]
    grades = grader.stream((task, text) for task, _, text in cases)
    failures = [
        f"{task.id} ({name}: {grade.status})"
        for (task, name, _), grade in zip(cases, grades, strict=True)
        if not grade.passed
    ]
    if failures:
        raise JacrlError(
            f"the grader fails {len(failures)} gold answers, so results would be invalid: {', '.join(failures[:10])}; "
            "run `jacrl doctor`, or rebuild the tasks"
        )
    return len(cases)


def _build_answer_forms(task: Task, language: Language) -> dict[str, str]:
    return language.build_answer_forms(task)
