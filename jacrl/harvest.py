"""Build verified training data: a model's distinct passing answers to training tasks."""

import json
import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jacrl.errors import JacrlError
from jacrl.evaluation import Answer, EvalOptions, Evaluation, evaluate
from jacrl.evaluation.answers import group_by_task
from jacrl.evaluation.source import Source
from jacrl.evaluation.storage import is_started
from jacrl.io.files import write_atomic
from jacrl.io.records import StoredFormat, format_json_lines, read_numbered_lines
from jacrl.tasks import Task, TaskSet

if TYPE_CHECKING:
    from jacrl import Grader

_FORMAT = StoredFormat("harvest", 1, "harvest again")
ROWS_FILE, SAMPLES_DIRECTORY = "train.jsonl", "samples"
_DATASET_CARD = f"""---
configs:
- config_name: default
  data_files: {ROWS_FILE}
---
Model-written answers that passed the jacrl grader, made by `jacrl harvest`. Each row names its origin.
"""


@dataclass(frozen=True)
class HarvestResult:
    """The counts of a harvest's tasks, samples and written rows."""

    tasks: int
    solved: int
    """The number of tasks with at least one row."""
    samples: int
    passed: int
    grader_errors: int
    rows: int


def harvest_answers(
    source: Source,
    tasks: TaskSet,
    directory: str | os.PathLike[str],
    grader: "Grader",
    options: EvalOptions,
    per_task: int = 4,
) -> HarvestResult:
    """Sample ``source`` and write a dataset with at most ``per_task`` answers per task. Repeating the call resumes.

    The prompts sent to ``source`` include the tasks' library notes, if any; the prompts in the rows do not.
    """
    tasks.require_trainable()
    directory = Path(directory)
    if per_task < 1:
        raise JacrlError(f"per_task is {per_task}; it must be 1 or more")
    if not is_started(directory / SAMPLES_DIRECTORY) and any(
        path.name != SAMPLES_DIRECTORY for path in directory.glob("[!.]*")
    ):
        raise JacrlError(f"{directory}: contains other files and no harvest to resume; use an empty or new directory")
    evaluation = evaluate(source, tasks, directory / SAMPLES_DIRECTORY, grader, options, check_endpoint=False)
    candidates = [
        (tasks[task_id], answer)
        for task_id, answers in group_by_task(evaluation.answers).items()
        for answer in _select_distinct_passing(answers)
    ]
    # A row stores the extracted body in the prompt's answer format, without prose, so that text must also pass.
    candidate_grades = grader.grade_many([(task, task.as_answer(answer.grade.body)) for task, answer in candidates])
    passing_by_task = group_by_task(
        answer for (_, answer), grade in zip(candidates, candidate_grades, strict=True) if grade.passed
    )
    rows = [_build_row(evaluation, answer) for answers in passing_by_task.values() for answer in answers[:per_task]]
    write_atomic(directory / ROWS_FILE, format_json_lines(rows))
    write_atomic(directory / "README.md", _DATASET_CARD)
    grades = [answer.grade for answer in evaluation.answers]
    grader_error_count = sum(grade.status == "grader_error" for grade in (*grades, *candidate_grades))
    return HarvestResult(
        len(tasks),
        len(passing_by_task),
        len(grades),
        sum(grade.passed for grade in grades),
        grader_error_count,
        len(rows),
    )


def load_harvest(directory: str | os.PathLike[str], tasks: TaskSet) -> list[tuple[Task, str]]:
    """Return each row's task and answer. Raise unless every row belongs to an unchanged training task of ``tasks``."""
    path = Path(directory).expanduser() / ROWS_FILE
    if not path.is_file():
        raise JacrlError(
            f"{directory}: not a finished harvest (it has no {ROWS_FILE}); run `jacrl harvest` to completion"
        )
    examples = []
    for number, line in read_numbered_lines(path):
        try:
            examples.append(_parse_row(json.loads(line), tasks))
        except JacrlError as error:
            raise JacrlError(f"{path}:{number}: {error}") from None
        except (ValueError, LookupError, TypeError) as error:
            raise JacrlError(f"{path}:{number}: not a harvested row ({error!r}); {_FORMAT.hint}") from None
    if not examples:
        raise JacrlError(
            f"{path}: no answer passed, so there is nothing to train on; use more samples or another model"
        )
    return examples


def require_passing(examples: Iterable[tuple[Task, str]], grader: "Grader", directory: str) -> None:
    """Raise if a harvested answer now fails, because its row was edited or the grader has changed."""
    for grade in grader.stream(dict.fromkeys(examples)):
        if not grade.passed:
            raise JacrlError(
                f"{Path(directory, ROWS_FILE)}: an answer to {grade.task_id} is graded {grade.status}, "
                "so it must not be trained on; delete its row, or repeat `jacrl harvest` to rewrite the file"
            )


def _select_distinct_passing(answers: list[Answer]) -> list[Answer]:
    """Return the first passing answer with each body, ignoring whitespace, by descending frequency of the body."""
    passing = [(" ".join(answer.grade.body.split()), answer) for answer in answers if answer.grade.passed]
    first_by_body = dict(reversed(passing))
    return [first_by_body[body] for body, _ in Counter(body for body, _ in passing).most_common()]


def _compute_fingerprint(task: Task) -> str:
    return TaskSet([task.reset_prompt()]).fingerprint()


def _build_row(evaluation: Evaluation, answer: Answer) -> dict[str, Any]:
    task = evaluation.tasks[answer.task_id]
    return {
        "task_id": task.id,
        "prompt": task.reset_prompt().messages,
        "completion": [{"role": "assistant", "content": task.as_answer(answer.grade.body)}],
        "origin": {
            **evaluation.model,
            "sample": answer.sample,
            "seed": evaluation.options.seed,
            "temperature": evaluation.options.temperature,
            "library": bool(task.notes),
            "grader": answer.grader,
            "source": task.source,
            "task_fingerprint": _compute_fingerprint(task),
        },
        "format_version": _FORMAT.version,
    }


def _parse_row(row: dict[str, Any], tasks: TaskSet) -> tuple[Task, str]:
    _FORMAT.check_version(row["format_version"])
    task, answer = tasks[str(row["task_id"])], row["completion"][0]["content"]
    TaskSet([task]).require_trainable()
    if row["origin"]["task_fingerprint"] != _compute_fingerprint(task):
        raise JacrlError(f"{task.id} has changed since this answer passed; harvest again")
    if not isinstance(answer, str):
        raise TypeError("the completion is not text")
    return task, answer
