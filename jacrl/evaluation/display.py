"""Format metrics as text and tables."""

from collections import Counter
from collections.abc import Iterator

from jacrl.evaluation.metrics import Metrics, Rate
from jacrl.evaluation.results import Evaluation
from jacrl.evaluation.statistics import Lift
from jacrl.io.console import print_stdout, print_table

WARNING_THRESHOLD = 0.1
MISSING = "-"
SCORE_COLUMNS = ("truncated", "graded (do-nothing)", "near-pass (do-nothing)", "avg-osim")
WARNINGS = {
    "grader_error": "had a grader error and are excluded from all rates; run `jacrl doctor`, then repeat the command",
    "truncated": "failed after truncation at the token limit; inspect some of them, and raise max_new_tokens",
    "withheld": "were withheld by the server, which filtered them or sent only reasoning",
    "no_code": "contained no extractable code; inspect some of them",
}


def format_percent(value: float | None) -> str:
    return MISSING if value is None else f"{value:.1%}"


def format_decimal(value: float | None) -> str:
    return MISSING if value is None else f"{value:.3f}"


def format_rate(rate: Rate | None) -> str:
    """Return the rate with its interval, such as ``38.9% [20.3, 61.4]``."""
    return MISSING if rate is None else f"{rate.value:.1%} [{100 * rate.low:.1f}, {100 * rate.high:.1f}]"


def format_points(value: float) -> str:
    """Return a difference of rates in signed percentage points."""
    return f"{100 * value:+z.1f}"


def format_lift(lift: Lift) -> str:
    return f"{format_points(lift.lift)} [{format_points(lift.low)}, {format_points(lift.high)}]"


def _format_outcome_counts(metrics: Metrics) -> str:
    return ", ".join(f"{count} {outcome}" for outcome, count in metrics.statuses.items())


def format_scores(metrics: Metrics) -> list[str]:
    """Return the values of ``SCORE_COLUMNS``."""
    return [
        str(metrics.truncated),
        f"{format_decimal(metrics.graded_score)} ({format_decimal(metrics.baseline_graded_score)})",
        f"{format_percent(metrics.near_pass)} ({format_percent(metrics.baseline_near_pass)})",
        format_decimal(metrics.avg_osim),
    ]


def collect_warnings(evaluation: Evaluation) -> Iterator[tuple[str, str]]:
    """Yield each outcome in ``WARNINGS`` that is too frequent in one read, with a count such as ``3 of 20 dev``."""
    for read in evaluation.reads:
        for name, answers in (
            (read, evaluation.get_greedy_answers(read)),
            (f"sampled {read}", evaluation.get_sampled_answers(read)),
        ):
            counts = Counter(answer.outcome for answer in answers)
            for outcome in WARNINGS:
                if counts[outcome] > (
                    0 if outcome in ("grader_error", "withheld") else WARNING_THRESHOLD * len(answers)
                ):
                    yield outcome, f"{counts[outcome]} of {len(answers)} {name}"


def print_evaluation(evaluation: Evaluation) -> None:
    """Print each read's headline and diagnostics by family, its outcomes, and best-of-k if there are samples."""
    reads = evaluation.summary()
    print_table(
        ("read", "passed", "pass [95% interval]", *SCORE_COLUMNS, "grader errors"),
        (
            _build_row(name, metrics)
            for read, overall in reads.items()
            for name, metrics in [
                (read, overall),
                *((f"  {family}", family_metrics) for family, family_metrics in overall.families.items()),
            ]
            if metrics is overall or len(overall.families) > 1
        ),
    )
    print_stdout("")
    for read, metrics in reads.items():
        details = "".join(f"; {name} {value:.3f}" for name, value in metrics.diagnostics.items())
        details += f"; {metrics.truncated_samples} samples truncated" * bool(evaluation.options.samples)
        print_stdout(f"{read}: {_format_outcome_counts(metrics)}{details}")
    if evaluation.options.samples:
        print_stdout("")
        columns = [_get_best_of_k_rates(metrics, evaluation.options.samples) for metrics in reads.values()]
        names = dict.fromkeys(name for column in columns for name in column)
        print_table(
            ("answer", *reads), ((name, *(format_rate(column.get(name)) for column in columns)) for name in names)
        )
    for outcome, count_text in collect_warnings(evaluation):
        print_stdout(f"warning: {count_text} answers {WARNINGS[outcome]}")


def _build_row(name: str, metrics: Metrics) -> tuple[object, ...]:
    return (
        name,
        f"{metrics.passed}/{metrics.tasks}",
        format_rate(metrics.headline),
        *format_scores(metrics),
        metrics.grader_errors,
    )


def _get_best_of_k_rates(metrics: Metrics, sample_count: int) -> dict[str, Rate | None]:
    pass_at_k_rates = {f"pass@{k}": rate for k, rate in metrics.pass_at_k.items()}
    return {"greedy": metrics.headline, f"selector, best of {sample_count}": metrics.selector, **pass_at_k_rates}
