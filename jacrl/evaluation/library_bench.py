"""Benchmark retrieval: one model answers the same tasks with no hits, all hits, and the hits that pass the gate."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

from jacrl.errors import JacrlError
from jacrl.evaluation.answers import Answer, group_by_task
from jacrl.evaluation.baseline import grade_baseline
from jacrl.evaluation.evaluator import evaluate
from jacrl.evaluation.metrics import Rate, compute_rate
from jacrl.evaluation.results import EvalOptions
from jacrl.evaluation.source import Source
from jacrl.evaluation.statistics import Lift, compute_paired_lift
from jacrl.io.records import StoredFormat
from jacrl.library import Hit, add_hit_notes, retrieve_hits
from jacrl.tasks import TaskSet

if TYPE_CHECKING:
    from jacrl import Grader

_FORMAT = StoredFormat("scoreboard", 1, "run `jacrl library bench` again")


@dataclass(frozen=True)
class Change:
    """A task whose pass rate differs from the blind arm's. Both rates are means over its runs."""

    task_id: str
    blind: float
    passed: float
    leaves: list[str]


@dataclass(frozen=True)
class Arm:
    """The results of one prompt variant. ``pass_rate`` is the mean over single-attempt runs, not their best."""

    name: str
    pass_rate: Rate
    passed_by_run: list[int]
    graded_score: float
    spoke: int
    """The number of tasks whose prompt contained a leaf."""
    outcomes: dict[str, int]
    lift: Lift | None
    """The lift over the blind arm, paired by task."""
    won: list[Change]
    lost: list[Change]


@dataclass(frozen=True)
class Scoreboard:
    model: dict[str, Any]
    options: EvalOptions
    tasks: int
    unjudged: list[str]
    """Ids of tasks excluded from every arm, because the grader failed on one of their answers."""
    arms: list[Arm]
    baseline_graded_score: float
    """The graded score of the do-nothing answer."""

    def to_dict(self) -> dict[str, Any]:
        return _FORMAT.add_version(asdict(self))


def run_bench(source: Source, tasks: TaskSet, directory: Path, grader: "Grader", options: EvalOptions) -> Scoreboard:
    """Evaluate each arm into a subdirectory, and write ``scoreboard.json``. Repeating the call resumes."""
    if not tasks:
        raise JacrlError("there are no tasks to compare on; choose another split or task directory")
    if options.greedy:
        raise JacrlError("the bench compares sampled runs; set greedy=False, and samples to the number of runs")
    no_hits: dict[str, list[Hit]] = {task.id: [] for task in tasks}
    hits = {"blind": no_hits, "ungated": retrieve_hits(tasks, False), "gated": retrieve_hits(tasks)}
    # Each distinct prompt is evaluated once: in another batch, rounding alone could change its result.
    answers_by_prompt: dict[tuple[str, str], list[Answer]] = {}
    answers = {}
    for name, arm_hits in hits.items():
        prompted_tasks = add_hit_notes(tasks, arm_hits)
        if new_tasks := TaskSet(task for task in prompted_tasks if (task.id, task.notes) not in answers_by_prompt):
            groups = group_by_task(evaluate(source, new_tasks, directory / name, grader, options).answers)
            answers_by_prompt |= {(task.id, task.notes): groups[task.id] for task in new_tasks}
        answers[name] = {task.id: answers_by_prompt[task.id, task.notes] for task in prompted_tasks}

    unjudged = sorted(
        {answer.task_id for group in answers_by_prompt.values() for answer in group if not answer.is_judged}
    )
    judged_tasks = TaskSet(task for task in tasks if task.id not in unjudged)
    if not judged_tasks:
        raise JacrlError("the grader failed on every task; run `jacrl doctor`, then the same command again")
    arms = [_build_arm(name, judged_tasks, answers[name], answers["blind"], hits[name]) for name in hits]
    baseline = fmean(grade.reward for grade in grade_baseline(grader, judged_tasks).values())
    scoreboard = Scoreboard(dict(source.identity), options, len(judged_tasks), unjudged, arms, baseline)
    _FORMAT.write(directory / "scoreboard.json", asdict(scoreboard))
    return scoreboard


def _build_arm(
    name: str,
    tasks: TaskSet,
    answers: Mapping[str, list[Answer]],
    blind: Mapping[str, list[Answer]],
    hits: Mapping[str, Sequence[Hit]],
) -> Arm:
    changes = [
        Change(
            task.id,
            _compute_pass_rate(blind[task.id]),
            _compute_pass_rate(answers[task.id]),
            [hit.name for hit in hits[task.id]],
        )
        for task in tasks
    ]
    all_answers = [answer for task in tasks for answer in answers[task.id]]
    pass_counts = Counter(answer.sample for answer in all_answers if answer.grade.passed)
    clusters = [task.cluster for task in tasks]
    lift = compute_paired_lift([change.blind for change in changes], [change.passed for change in changes], clusters)
    return Arm(
        name=name,
        pass_rate=compute_rate(tasks, {change.task_id: change.passed for change in changes}),
        passed_by_run=[pass_counts[run] for run in sorted({answer.sample for answer in all_answers})],
        graded_score=fmean(answer.grade.reward for answer in all_answers if answer.grade.reward is not None),
        spoke=sum(bool(change.leaves) for change in changes),
        outcomes=dict(Counter(answer.outcome for answer in all_answers).most_common()),
        lift=None if answers is blind else lift,
        won=[change for change in changes if change.passed > change.blind],
        lost=[change for change in changes if change.passed < change.blind],
    )


def _compute_pass_rate(answers: Sequence[Answer]) -> float:
    return fmean(answer.grade.passed for answer in answers)
