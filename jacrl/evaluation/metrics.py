"""Compute the headline pass rate and its diagnostics from graded answers."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from jacrl.evaluation.answers import OUTCOMES, Answer, BaselineGrade, group_by_task
from jacrl.evaluation.selector import Candidate, select_candidate
from jacrl.evaluation.statistics import compute_pass_interval, estimate_pass_at_k
from jacrl.tasks import TaskSet

NEAR_PASS_THRESHOLD = 0.9


@dataclass(frozen=True)
class Rate:
    """A fraction of tasks, with its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Metrics:
    """The metrics of one read. All but ``pass_at_k`` and ``selector`` describe the greedy answers.

    Rates are between 0 and 1, and ``None`` over zero answers. Answers with status ``grader_error`` are excluded from
    numerator and denominator.
    """

    tasks: int
    """The number of tasks with a judged greedy answer."""
    passed: int
    pass_rate: float | None
    interval: tuple[float, float] | None
    graded_score: float | None
    near_pass: float | None
    avg_osim: float | None
    truncated: int
    truncated_samples: int
    grader_errors: int
    statuses: dict[str, int]
    """The number of answers with each outcome. A truncated failure counts only as ``truncated``."""
    diagnostics: dict[str, float]
    """The mean of each track-specific diagnostic."""
    pass_at_k: dict[int, Rate]
    selector: Rate | None
    baseline_graded_score: float | None
    """The graded score of the do-nothing answer on the same tasks."""
    baseline_near_pass: float | None
    families: dict[str, "Metrics"] = field(default_factory=dict)

    @property
    def headline(self) -> Rate | None:
        return None if self.pass_rate is None or self.interval is None else Rate(self.pass_rate, *self.interval)


def compute_metrics(
    tasks: TaskSet, answers: Iterable[Answer], baseline: Mapping[str, BaselineGrade] | None = None
) -> Metrics:
    """Return the metrics of the ``answers`` that belong to ``tasks``, overall and by family."""
    groups, baseline = group_by_task(answers), baseline or {}
    families = {
        family: _compute_subset_metrics(TaskSet(task for task in tasks if task.family == family), groups, baseline)
        for family in sorted({task.family for task in tasks})
    }
    return replace(_compute_subset_metrics(tasks, groups, baseline), families=families)


def compute_rate(tasks: TaskSet, values: Mapping[str, float]) -> Rate:
    """Return the mean of ``values``, which are keyed by task id, with an interval clustered by source program."""
    clusters = [tasks[task_id].cluster for task_id in values]
    return Rate(fmean(values.values()), *compute_pass_interval(list(values.values()), clusters))


def _compute_subset_metrics(
    tasks: TaskSet, groups: dict[str, list[Answer]], baseline: Mapping[str, BaselineGrade]
) -> Metrics:
    answers = [answer for task in tasks for answer in groups.get(task.id, [])]
    greedy = [answer for answer in answers if not answer.sample]
    grades = [answer.grade for answer in greedy if answer.is_judged]
    samples = group_by_task(answer for answer in answers if answer.sample and answer.is_judged)
    headline = compute_rate(tasks, {grade.task_id: grade.passed for grade in grades}) if grades else None
    outcomes = Counter(answer.outcome for answer in greedy)
    diagnostic_names = sorted({name for grade in grades for name in grade.diagnostics})
    has_baseline = all(grade.task_id in baseline for grade in grades)
    baseline_grades = [baseline[grade.task_id] for grade in grades if has_baseline]
    return Metrics(
        tasks=len(grades),
        passed=outcomes["passed"],
        pass_rate=headline.value if headline else None,
        interval=(headline.low, headline.high) if headline else None,
        graded_score=_compute_mean([grade.reward for grade in grades if grade.reward is not None]),
        near_pass=_compute_mean([grade.osim >= NEAR_PASS_THRESHOLD for grade in grades]),
        avg_osim=_compute_mean([grade.osim for grade in grades]),
        truncated=sum(answer.truncated for answer in greedy),
        truncated_samples=sum(answer.truncated for answer in answers if answer.sample),
        grader_errors=sum(not answer.is_judged for answer in answers),
        statuses={outcome: outcomes[outcome] for outcome in OUTCOMES if outcomes[outcome]},
        diagnostics={name: fmean(grade.diagnostics.get(name, 0.0) for grade in grades) for name in diagnostic_names},
        pass_at_k=_compute_pass_at_k(tasks, samples),
        selector=compute_rate(
            tasks, {task_id: _is_selected_sample_passing(group) for task_id, group in samples.items()}
        )
        if samples
        else None,
        baseline_graded_score=_compute_mean([grade.reward for grade in baseline_grades]),
        baseline_near_pass=_compute_mean([grade.osim >= NEAR_PASS_THRESHOLD for grade in baseline_grades]),
    )


def _compute_pass_at_k(tasks: TaskSet, samples: dict[str, list[Answer]]) -> dict[int, Rate]:
    """Return pass@k for the powers of two and for the sample count. Each task uses only its judged samples."""
    counts = {task_id: (len(group), sum(answer.grade.passed for answer in group)) for task_id, group in samples.items()}
    max_sample_count = max((sample_count for sample_count, _ in counts.values()), default=0)
    return {
        k: compute_rate(
            tasks,
            {
                task_id: estimate_pass_at_k(sample_count, pass_count, min(k, sample_count))
                for task_id, (sample_count, pass_count) in counts.items()
            },
        )
        for k in range(1, max_sample_count + 1)
        if k == max_sample_count or k.bit_count() == 1
    }


def _is_selected_sample_passing(samples: Sequence[Answer]) -> bool:
    index = select_candidate([Candidate.from_grade(answer.grade, answer.truncated, answer.idle) for answer in samples])
    return index is not None and samples[index].grade.passed


def _compute_mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None
