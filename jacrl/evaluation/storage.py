"""The eval directory: ``eval.json`` (settings and tasks), ``answers.jsonl`` and, once finished, ``summary.json``."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

from jacrl.errors import JacrlError
from jacrl.evaluation.answers import Answer, BaselineGrade
from jacrl.evaluation.results import EvalOptions, Evaluation
from jacrl.grading.grade import GRADER_VERSION, Grade
from jacrl.io.directories import replace_directory
from jacrl.io.files import write_atomic
from jacrl.io.locks import try_acquire
from jacrl.io.records import StoredFormat, format_json_lines, read_complete_lines
from jacrl.tasks import Task, TaskSet

_FORMAT = StoredFormat("eval", 1, "evaluate again into another directory")
RECORD_FILE, ANSWERS_FILE, SUMMARY_FILE = "eval.json", "answers.jsonl", "summary.json"
_ARCHIVE_DIRECTORY = "earlier"


def is_started(directory: Path) -> bool:
    return (directory / RECORD_FILE).is_file()


@dataclass(frozen=True)
class Status:
    """The state of an eval directory, as a scheduler needs it."""

    is_finished: bool = False
    """Whether every answer is saved and judged."""
    stamps: frozenset[str] = frozenset()
    """The formula, similarity and toolchain of the grades."""
    is_outdated: bool = False
    """Whether any grade is from another version of the grader."""
    tasks: TaskSet = field(default_factory=lambda: TaskSet([]))
    """The tasks with the default prompt; empty until the first answer is saved."""


def read_status(directory: Path) -> Status:
    stats = [path.stat() for name in (RECORD_FILE, ANSWERS_FILE, SUMMARY_FILE) if (path := directory / name).is_file()]
    return _read_status(directory.absolute(), tuple((stat.st_ino, stat.st_size, stat.st_ctime_ns) for stat in stats))


@lru_cache(maxsize=512)
def _read_status(directory: Path, file_versions: tuple[tuple[int, int, int], ...]) -> Status:
    if not is_started(directory) or not (evaluation := load_evaluation(directory)).answers:
        return Status()
    return Status(
        evaluation.finished and not evaluation.grader_error_count and (directory / SUMMARY_FILE).is_file(),
        frozenset(answer.grader for answer in evaluation.answers),
        any(answer.grade.grader_version != GRADER_VERSION for answer in evaluation.answers),
        TaskSet(task.reset_prompt() for task in evaluation.tasks),
    )


def is_finished(directory: Path) -> bool:
    return read_status(directory).is_finished


@contextmanager
def lock_directory(directory: Path) -> Iterator[None]:
    """Hold the exclusive write lock of ``directory``. Raise if another process holds it."""
    directory.mkdir(parents=True, exist_ok=True)
    lock = try_acquire(directory / ".lock")
    if lock is None:
        raise JacrlError(f"{directory}: another process is writing here; wait for it, or use another directory")
    try:
        yield
    finally:
        lock.release()


def load_evaluation(directory: str | os.PathLike[str]) -> Evaluation:
    """Read an eval directory, even one that is still being written."""
    path = Path(directory, RECORD_FILE)
    if not path.is_file():
        raise JacrlError(f"{directory}: not an eval directory (it has no {RECORD_FILE}); create one with `jacrl eval`")
    record = _FORMAT.read(path)
    try:
        tasks = TaskSet(
            Task(**row | {key: tuple(map(tuple, row.get(key, ()))) for key in ("files", "examples")})
            for row in record["tasks"]
        )
        baseline = {task_id: BaselineGrade(*values) for task_id, values in record.get("baseline", {}).items()}
        options = EvalOptions(**record["options"])
        evaluation = Evaluation(tasks, options, record["model"], record["environment"], baseline=baseline)
    except (ValueError, KeyError, TypeError) as error:
        raise JacrlError(f"{path}: damaged ({error!r}); {_FORMAT.hint}") from None
    return replace(evaluation, answers=_read_answers(Path(directory, ANSWERS_FILE), evaluation))


def write_record(directory: Path, evaluation: Evaluation) -> None:
    record = {
        "model": evaluation.model,
        "environment": evaluation.environment,
        "options": asdict(evaluation.options),
        "tasks": [asdict(task) for task in evaluation.tasks],
        "baseline": evaluation.baseline,
    }
    _FORMAT.write(directory / RECORD_FILE, record)


def write_answers(directory: Path, evaluation: Evaluation) -> None:
    """Replace the saved answers and their summary."""
    (directory / SUMMARY_FILE).unlink(missing_ok=True)
    write_atomic(directory / ANSWERS_FILE, _format_answers(evaluation.answers))
    if evaluation.finished and not evaluation.grader_error_count:
        _FORMAT.write(directory / SUMMARY_FILE, build_summary(evaluation))


def archive_evaluation(directory: Path, evaluation: Evaluation) -> Path:
    """Save ``evaluation`` as the next ``earlier/N`` of ``directory``, and return that directory."""
    archive_directory = next(
        path for number in count(1) if not (path := directory / _ARCHIVE_DIRECTORY / str(number)).exists()
    )
    with replace_directory(archive_directory) as staging_directory:
        write_answers(staging_directory, evaluation)
        write_record(staging_directory, evaluation)
    return archive_directory


def append_answers(directory: Path, answers: Iterable[Answer]) -> None:
    with (directory / ANSWERS_FILE).open("ab") as file:
        file.write(_format_answers(answers).encode())
        file.flush()
        os.fsync(file.fileno())


def build_summary(evaluation: Evaluation) -> dict[str, Any]:
    """Return the content of ``summary.json``."""
    reads = {read: asdict(metrics) for read, metrics in evaluation.summary().items()}
    return _FORMAT.add_version({"model": evaluation.model, "reads": reads})


def _format_answers(answers: Iterable[Answer]) -> str:
    return format_json_lines({**vars(answer), "grade": answer.grade.to_dict()} for answer in answers)


def _read_answers(path: Path, evaluation: Evaluation) -> list[Answer]:
    """Return the answers in task order.

    Data from an interrupted write is ignored: an unterminated last line, and an incomplete group of samples.
    """
    draws = evaluation.options.plan_draws()
    answers: dict[tuple[str, int], Answer] = {}
    for number, line in read_complete_lines(path):
        try:
            row = json.loads(line)
            answer = Answer(**row | {"grade": Grade.from_dict(row["grade"])})
            key = answer.task_id, answer.sample
            is_requested = answer.task_id in evaluation.tasks and any(answer.sample in samples for samples in draws)
            if key in answers or not is_requested:
                raise ValueError(f"sample {answer.sample} of {answer.task_id} is repeated or was not requested")
        except (ValueError, KeyError, TypeError) as error:
            raise JacrlError(f"{path}:{number}: not an answer ({error!r}); delete the line and run again") from None
        answers[key] = answer
    groups = ([(task.id, sample) for sample in samples] for task in evaluation.tasks for samples in draws)
    return [answers[key] for keys in groups if all(key in answers for key in keys) for key in keys]
