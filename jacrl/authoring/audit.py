"""Check whether each task can be passed without solving it, and whether tasks leak between splits."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from jacrl.authoring.overlap import find_overlaps, is_answer_in_prompt
from jacrl.grading.grader import Grader
from jacrl.languages import Language
from jacrl.tasks import Task, TaskSet

# Non-terminating mutants would dominate the run time, so the mutants of a fast refbody get a lower CPU limit.
_FAST_REFBODY_SECONDS, _MUTANT_CPU_SECONDS = 0.1, 0.5


@dataclass(frozen=True)
class TaskAudit:
    task_id: str
    refbody_passes: bool
    brittle: bool
    """The refbody passes, but a semantically equivalent body fails."""
    shortcuts: dict[str, str]
    """One passing body for each shortcut kind (``empty``, ``constant``, ``replay``, ``exiting``) that has one."""
    answer_in_prompt: bool
    mutants: int
    """The number of refbody mutants that compile."""
    survivors: list[str]
    """The mutants that still pass."""

    @property
    def faults(self) -> list[str]:
        flags = {
            "refbody fails": not self.refbody_passes,
            "brittle": self.brittle,
            "answer in prompt": self.answer_in_prompt,
        }
        return [
            *(name for name, is_set in flags.items() if is_set),
            *(f"{kind} body passes" for kind in self.shortcuts),
        ]


@dataclass(frozen=True)
class Audit:
    tasks: list[TaskAudit]
    leaks: list[str]
    """Sources, answers and near-duplicates that cross a split."""

    @property
    def mutants(self) -> int:
        return sum(task.mutants for task in self.tasks)

    @property
    def caught(self) -> int:
        return self.mutants - sum(len(task.survivors) for task in self.tasks)

    @property
    def sound(self) -> bool:
        return not self.leaks and not any(task.faults for task in self.tasks)


def audit_tasks(grader: Grader, tasks: TaskSet, only: Iterable[Task] | None = None) -> Audit:
    """Audit the tasks in ``only`` (by default all ``tasks``), and search all ``tasks`` for leaks."""
    selected = list(tasks if only is None else only)
    shortcut_results = grader.call_all_and_wait(
        [(task.track, partial(_run_shortcuts, task)) for task in selected], "Trying shortcuts"
    )
    fast_ids = {audit.task_id for audit, seconds in shortcut_results if seconds < _FAST_REFBODY_SECONDS}
    mutant_results: dict[str, tuple[int, list[str]]] = {}
    with grader.variant(replace(grader.limits, cpu_seconds=_MUTANT_CPU_SECONDS)) as short_timeout_grader:
        for group_grader, is_fast in ((short_timeout_grader, True), (grader, False)):
            group = [task for task in selected if (task.id in fast_ids) == is_fast]
            results = group_grader.call_all_and_wait(
                [(task.track, partial(_run_mutants, task)) for task in group], "Trying mutants"
            )
            mutant_results |= {task.id: result for task, result in zip(group, results, strict=True)}
    audits = []
    for audit, _ in shortcut_results:
        mutant_count, survivors = mutant_results[audit.task_id]
        audits.append(replace(audit, mutants=mutant_count, survivors=survivors))
    return Audit(audits, find_leaks(tasks))


def find_leaks(tasks: Iterable[Task]) -> list[str]:
    tasks = list(tasks)
    first_by_source: dict[str, Task] = {}
    pairs = [(task, first_by_source.setdefault(task.source, task), "shares its source with") for task in tasks]
    cross_split_pairs = ((a, b, relation) for a, b, relation in [*pairs, *find_overlaps(tasks)] if a.split != b.split)
    return sorted({f"{a.id} ({a.split}): {relation} {b.id} ({b.split})" for a, b, relation in cross_split_pairs})


def _run_shortcuts(task: Task, language: Language) -> tuple[TaskAudit, float]:
    """Return the audit without mutant results, and the run time of the refbody in seconds."""

    def is_passing(body: str) -> bool:
        return language.run(task, body).matches_stdout(task.expected_stdout)

    passing_bodies = {
        kind: next(filter(is_passing, bodies), None) for kind, bodies in language.build_shortcuts(task).items()
    }
    start_time = time.monotonic()
    refbody_passes = is_passing(task.refbody)
    seconds = time.monotonic() - start_time
    shortcuts = {kind: body for kind, body in passing_bodies.items() if body is not None}
    paraphrase_runs = (language.run(task, body) for body in language.build_paraphrases(task))
    brittle = refbody_passes and any(
        run.compiled and not run.matches_stdout(task.expected_stdout) for run in paraphrase_runs
    )
    return TaskAudit(task.id, refbody_passes, brittle, shortcuts, is_answer_in_prompt(task), 0, []), seconds


def _run_mutants(task: Task, language: Language) -> tuple[int, list[str]]:
    """Return the number of mutants that compile, and the mutants that pass."""
    runs = {mutant: language.run(task, mutant) for mutant in language.build_mutants(task)}
    survivors = [mutant for mutant, run in runs.items() if run.matches_stdout(task.expected_stdout)]
    return sum(run.compiled for run in runs.values()), survivors
