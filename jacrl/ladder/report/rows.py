"""The results as flat rows, for CSV, JSON and pandas. Rates are between 0 and 1."""

import csv
import io
import os
from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from jacrl.errors import JacrlError
from jacrl.evaluation.answers import OUTCOMES
from jacrl.evaluation.metrics import Metrics
from jacrl.io.console import escape_controls
from jacrl.ladder.report.lifts import RungLift
from jacrl.ladder.report.results import CellResult, Results, read_results

if TYPE_CHECKING:
    from pandas import DataFrame

Row = dict[str, Any]


def load_results(run: str | os.PathLike[str], by: str = "cell") -> "DataFrame":
    """Return a run as a DataFrame, with a row per read of each ``cell``, per ``family`` or per ``answer``."""
    from pandas import DataFrame

    row_builders: dict[str, Callable[[Results], Iterator[Row]]] = {
        "cell": build_cell_rows,
        "family": build_family_rows,
        "answer": _build_answer_rows,
    }
    if by not in row_builders:
        raise JacrlError(f"results cannot be loaded by {by!r}; choose from {', '.join(row_builders)}")
    return DataFrame(list(row_builders[by](read_results(run))))


def build_cell_rows(results: Results) -> Iterator[Row]:
    """Yield a row for each read of each cell. A cell that is not done has one row, without metrics."""
    for result in results.cells:
        if not result.metrics:
            yield _build_cell_columns(result)
        for read, metrics in result.metrics.items():
            yield _build_cell_columns(result) | {"read": read} | _build_metric_columns(metrics)


def build_family_rows(results: Results) -> Iterator[Row]:
    for result in results.done:
        for read, overall in result.metrics.items():
            for family, metrics in overall.families.items():
                yield _build_cell_columns(result) | {"read": read, "family": family} | _build_metric_columns(metrics)


def build_lift_rows(lifts: list[RungLift]) -> Iterator[Row]:
    for lift in lifts:
        yield {
            **{name: getattr(lift, name) for name in ("model", "rung", "before", "after")},
            **asdict(lift.paired),
            "detectable": lift.detectable,
            "adjusted_p": lift.adjusted_p,
            "verdict": lift.verdict,
            "seeds": len(lift.by_seed),
            **(_build_sampled_columns(lift.sampled) if lift.sampled else {}),
            "tasks_won": " ".join(lift.won),
            "tasks_lost": " ".join(lift.lost),
        }


def _build_sampled_columns(lift: RungLift) -> Row:
    columns = {name: getattr(lift.paired, name) for name in ("lift", "low", "high", "p_value")}
    columns |= {"adjusted_p": lift.adjusted_p, "verdict": lift.verdict}
    return {f"pass_at_1_{name}": value for name, value in columns.items()}


def format_csv(rows: list[Row]) -> str:
    """Return ``rows`` as CSV, escaping text that a spreadsheet would evaluate as a formula."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list({name: None for row in rows for name in row}), lineterminator="\n")
    writer.writeheader()
    writer.writerows({name: _escape_csv_formula(value) for name, value in row.items()} for row in rows)
    return text.getvalue()


def _escape_csv_formula(value: object) -> object:
    if not isinstance(value, str):
        return value
    return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + escape_controls(value)


def _build_cell_columns(result: CellResult) -> Row:
    cell = result.cell
    names = ("model", "seed", "rung", "size", "condition")
    return {
        "cell": cell.name,
        **{name: getattr(cell, name) for name in names},
        "state": result.state,
        "tasks_drawn": result.record.count_tasks_drawn() if result.record.adapter_digest else None,
    }


def _build_metric_columns(metrics: Metrics) -> Row:
    row: Row = {"tasks": metrics.tasks, "passed": metrics.passed}
    sampled = {f"pass_at_{k}": rate for k, rate in metrics.pass_at_k.items()} | {"selector": metrics.selector}
    for name, rate in {"pass_rate": metrics.headline, **sampled}.items():
        if rate:
            row |= {name: rate.value, f"{name}_low": rate.low, f"{name}_high": rate.high}
    for name in (
        "graded_score",
        "baseline_graded_score",
        "near_pass",
        "baseline_near_pass",
        "avg_osim",
        "truncated",
        "truncated_samples",
        "grader_errors",
    ):
        row[name] = getattr(metrics, name)
    return row | {f"n_{name}": metrics.statuses.get(name, 0) for name in OUTCOMES[1:]} | metrics.diagnostics


def _build_answer_rows(results: Results) -> Iterator[Row]:
    for result in results.cells:
        for read in result.metrics:
            assert result.evaluation
            for answer in (*result.evaluation.get_greedy_answers(read), *result.evaluation.get_sampled_answers(read)):
                task = result.evaluation.tasks[answer.task_id]
                answer_columns = {
                    name: getattr(answer, name) for name in ("sample", "completion", "truncated", "outcome")
                }
                task_columns = {"read": read, "family": task.family, "source": task.source}
                yield _build_cell_columns(result) | task_columns | answer_columns | answer.grade.to_dict()
