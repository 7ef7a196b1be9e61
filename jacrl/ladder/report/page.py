"""Render the self-contained HTML page. Model and user text is escaped, or embedded as JSON for ``textContent``."""

import base64
import hashlib
import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from typing import Any

import jinja2

from jacrl.evaluation.answers import OUTCOMES, Answer
from jacrl.evaluation.results import READS
from jacrl.grading.display import format_output_diff
from jacrl.grading.grade import TERMS
from jacrl.io.console import escape_controls
from jacrl.ladder.report.analysis import Report
from jacrl.ladder.report.curves import HEADLINE, UNSEEN, compute_curve, compute_truncated_share
from jacrl.ladder.report.results import LABELS, CellResult, Results
from jacrl.ladder.report.tables import build_cells_table, build_detail_tables, build_lifts_table
from jacrl.tasks import Task

_MAX_TEXT_LENGTH = 20_000
_SAMPLED_STEP_COUNT = 10
_OMITTED = "[holdout refbody omitted]"


def render_page(report: Report, curves: bytes | None, training: bytes | None, include_refbodies: bool) -> str:
    results = report.results
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: escape_controls(value) if type(value) is str else value,
    )
    environment.filters["base64"] = lambda content: base64.b64encode(content).decode()
    script = _read_template("page.js")
    return environment.from_string(_read_template("page.html")).render(
        report=report,
        results=results,
        title=results.path.resolve().name,
        version=version("jacrl"),
        curves=curves,
        training=training,
        lifts=build_lifts_table(report, headline=True),
        lifts_with_changes=[
            lift for lift in report.lifts if (lift.before, lift.after) == HEADLINE and (lift.won or lift.lost)
        ],
        tables=[build_cells_table(results), *build_detail_tables(report)],
        key_figures={model: _compute_key_figures(report, model) for model in results.models},
        settings=_collect_common_settings(results),
        samples={result.cell.name: rows for result in results.cells if (rows := _select_samples(result))},
        outcomes=OUTCOMES,
        grid=_build_grid_data(results, include_refbodies),
        include_refbodies=include_refbodies,
        style=_read_template("page.css"),
        script=script,
        script_hash=hashlib.sha256(script.encode()).digest(),
    )


def _read_template(name: str) -> str:
    return (files(__package__) / "templates" / name).read_text(encoding="utf-8")


def _select_samples(result: CellResult) -> list[dict[str, Any]]:
    """Return the saved completions of evenly spaced steps, the first and the last among them."""
    rows = result.cell.outputs.read_samples()
    steps = sorted({row["step"] for row in rows})
    indices = {index * (len(steps) - 1) // (_SAMPLED_STEP_COUNT - 1) for index in range(_SAMPLED_STEP_COUNT)}
    selected_steps = {steps[index] for index in indices} if steps else set()
    return [row for row in rows if row["step"] in selected_steps]


def _compute_key_figures(report: Report, model: str) -> dict[str, Any] | None:
    """Return the held-out pass rates at the largest rung that has a lift."""
    results = report.results
    lifts = [lift for lift in report.lifts if (lift.model, lift.before) == (model, "sft")]
    if not lifts:
        return None
    rung = ([lift for lift in lifts if lift.after == HEADLINE[1]] or lifts)[-1].rung
    rates = {
        name: compute_curve(results, model, name, results.held_out).get(rung) for name in ("base", *HEADLINE, UNSEEN[1])
    }
    figures = {
        LABELS[name]: (rate, compute_truncated_share(results, model, name, rung, results.held_out))
        for name, rate in rates.items()
        if rate
    }
    return {"rung": rung, "rates": figures}


def _collect_common_settings(results: Results) -> dict[str, str]:
    """Return the recorded settings that have the same value in all cells that recorded them."""
    values: dict[str, set[str]] = {}
    for result in results.cells:
        evaluation = result.evaluation
        eval_settings = {**evaluation.model, **vars(evaluation.options), **evaluation.environment} if evaluation else {}
        grader_setting = {"graded with": evaluation.answers[0].grader} if evaluation else {}
        for name, value in ((result.record.settings or eval_settings) | grader_setting).items():
            if not name.startswith("reward."):  # a rescore may have replaced it; "graded with" is current
                values.setdefault(name, set()).add(str(value))
    return {
        name: distinct_values.pop() for name, distinct_values in sorted(values.items()) if len(distinct_values) == 1
    }


def _build_redactor(tasks: Iterable[Task]) -> Callable[[Task, str], str]:
    """Return a function that removes the holdout's refbodies from a text about a task.

    A prompt, and an answer that repeats it, also contains the refbodies of the other tasks of its program.
    """
    refbodies: dict[str, list[str]] = {}
    for task in tasks:
        if task.split == "holdout" and task.refbody.strip():
            refbodies.setdefault(task.cluster, []).append(r"\s*".join(map(re.escape, task.refbody.split())))
    patterns = {
        cluster: re.compile("|".join(sorted(alternatives, key=len, reverse=True)))
        for cluster, alternatives in refbodies.items()
    }
    return lambda task, text: patterns[task.cluster].sub(_OMITTED, text) if task.cluster in patterns else text


def _build_grid_data(results: Results, include_refbodies: bool) -> dict[str, Any]:
    """Return the grid's data: the greedy answers, with each distinct text stored once as an index into ``texts``."""
    texts: dict[str, int] = {}
    redact = _build_redactor(() if include_refbodies else results.tasks)

    def intern_text(text: str) -> int:
        if len(text) > _MAX_TEXT_LENGTH:
            text = (
                f"{text[:_MAX_TEXT_LENGTH]}\n[{len(text) - _MAX_TEXT_LENGTH} more characters are in the eval directory]"
            )
        return texts.setdefault(escape_controls(text), len(texts))

    @cache
    def intern_diff(expected: str, actual: str) -> int:
        return intern_text(format_output_diff(expected, actual))

    def build_entry(answer: Answer) -> list[object]:
        grade = answer.grade
        numbers = [None if value is None else round(value, 3) for value in (grade.reward, *grade.terms.values())]
        output = (
            intern_text(grade.stdout)
            if grade.passed or not grade.compiles
            else intern_diff(grade.expected_stdout, grade.stdout)
        )
        task = results.tasks[answer.task_id]
        completion, body, error = (
            intern_text(redact(task, text)) for text in (answer.completion, grade.body, grade.stderr)
        )
        return [answer.outcome, numbers, completion, body, output, error]

    def build_column(result: CellResult) -> dict[str, Any]:
        cell = result.cell
        answers = result.evaluation.get_greedy_answers() if result.evaluation else []
        return {
            **{name: getattr(cell, name) for name in ("name", "model", "seed", "rung")},
            "label": LABELS[cell.condition] if results.get_rung_sizes(cell.model) else "greedy",
            "state": result.state,
            "answers": [[answer.task_id, build_entry(answer)] for answer in answers],
        }

    read_by_split = {split: read for read, split in READS.items()}
    tasks = [
        {
            **{name: getattr(task, name) for name in ("id", "family", "source", "instruction")},
            "read": read_by_split[task.split],
            "prompt": intern_text(
                redact(task, "\n\n".join(f"[{turn['role']}]\n{turn['content']}" for turn in task.messages))
            ),
            "refbody": intern_text(redact(task, task.refbody)),
        }
        for task in results.tasks
    ]
    cells = [build_column(result) for result in results.cells]
    return {"tasks": tasks, "cells": cells, "terms": ["reward", *TERMS], "texts": list(texts)}
