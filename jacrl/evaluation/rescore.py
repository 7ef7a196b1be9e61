"""Regrade saved completions, without a model."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from jacrl.errors import JacrlError
from jacrl.evaluation import storage
from jacrl.evaluation.baseline import grade_baseline
from jacrl.evaluation.grades import parse_reward, regrade_answers
from jacrl.evaluation.results import Evaluation
from jacrl.tasks import Task, TaskSet

if TYPE_CHECKING:
    from jacrl import Grader


@dataclass(frozen=True)
class RescoreResult:
    """The evaluation in one directory, before and after regrading."""

    folder: Path
    before: Evaluation
    after: Evaluation
    archive_directory: Path | None
    """The archive directory of the earlier grades; ``None`` if no grade changed."""

    @property
    def changed(self) -> int:
        """The number of answers whose status or reward changed."""
        pairs = zip(self.before.answers, self.after.answers, strict=True)
        return sum((old.grade.status, old.grade.reward) != (new.grade.status, new.grade.reward) for old, new in pairs)


def find_evaluations(directories: Iterable[Path], run: Path) -> list[Path]:
    """Return the ``directories`` that contain answers. Raise if there are none."""
    eval_directories = [
        directory
        for directory in directories
        if storage.is_started(directory) and storage.read_status(directory).stamps
    ]
    if not eval_directories:
        raise JacrlError(
            f"{run}: has no saved completions; give the output directory of `jacrl eval` or `jacrl ladder`"
        )
    return eval_directories


def read_saved_reward(directories: Iterable[Path], formula: str | None, similarity: str | None) -> tuple[str, str]:
    """Return ``formula`` and ``similarity``, replacing ``None`` with the value in the saved grades."""
    stamps = {stamp for directory in directories for stamp in storage.read_status(directory).stamps}
    rewards = {(formula or saved[0], similarity or saved[1]) for saved in map(parse_reward, stamps)}
    if len(rewards) > 1:
        raise JacrlError(f"the saved grades use several rewards, {sorted(rewards)}; give --formula and --similarity")
    return rewards.pop()


def rescore_all(directories: Sequence[Path], grader: "Grader", tasks: TaskSet | None = None) -> list[RescoreResult]:
    """Regrade eval directories, against ``tasks`` if given. Each archives its previous state in ``earlier/N``.

    Nothing is written unless every directory can be locked and its prompts and splits match ``tasks``.
    """
    with ExitStack() as locks:
        for directory in directories:
            locks.enter_context(storage.lock_directory(directory))
        saved = [storage.load_evaluation(directory) for directory in directories]
        task_sets = [
            before.tasks if tasks is None else TaskSet(_update_task(task, tasks) for task in before.tasks)
            for before in saved
        ]
        return [regrade_and_save(*arguments, grader) for arguments in zip(directories, saved, task_sets, strict=True)]


def regrade_and_save(directory: Path, before: Evaluation, tasks: TaskSet, grader: "Grader") -> RescoreResult:
    """Replace the grades in ``directory``, whose lock the caller holds."""
    answers, baseline = regrade_answers(before.answers, tasks, grader), grade_baseline(grader, tasks)
    after = replace(before, tasks=tasks, answers=answers, baseline=baseline)
    is_unchanged = answers == before.answers and list(tasks) == list(before.tasks)
    archive_directory = None if is_unchanged else storage.archive_evaluation(directory, before)
    storage.write_answers(directory, after)
    storage.write_record(directory, after)
    return RescoreResult(directory, before, after, archive_directory)


def _update_task(saved: Task, tasks: TaskSet) -> Task:
    task = replace(tasks[saved.id], notes=saved.notes, system=saved.system, examples=saved.examples)
    if (task.messages, task.split) != (saved.messages, saved.split):
        raise JacrlError(
            f"{saved.id}: its prompt or split has changed, so the saved completions no longer apply; "
            "evaluate again, or rescore without --tasks"
        )
    return task
