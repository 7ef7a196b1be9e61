"""Format the report for the terminal, as Markdown and as JSON."""

import re
from dataclasses import asdict
from typing import Any

from jacrl.io.console import escape_controls, print_stdout, print_table
from jacrl.io.records import StoredFormat
from jacrl.ladder.report.analysis import Report
from jacrl.ladder.report.rows import build_cell_rows, build_lift_rows
from jacrl.ladder.report.tables import (
    Table,
    build_cells_table,
    build_detail_tables,
    build_lifts_table,
    build_sampled_table,
)

REPORT_FORMAT = StoredFormat("report", 1, "run `jacrl report` again")
PAGE_FILE, CURVES_FILE, TRAINING_FILE = "report.html", "ladder.png", "training.png"
_MAX_PRINTED_LOCATIONS = 4


def print_report(report: Report) -> None:
    """Print the tables, the flags and, last so that it stays on the screen, the conclusion."""
    results = report.results
    for table in (build_cells_table(results), build_sampled_table(results), build_lifts_table(report, headline=True)):
        if table.rows:
            print_stdout(table.title)
            print_table(table.header, table.rows)
            print_stdout("")
    for flag in report.flags:
        omitted_count = len(flag.places) - _MAX_PRINTED_LOCATIONS
        locations = [
            *flag.places[:_MAX_PRINTED_LOCATIONS],
            *([f"and {omitted_count} more"] if omitted_count > 0 else []),
        ]
        print_stdout("\n  ".join([f"flag: {flag.message}", *locations]) + "\n")
    for conclusion in report.conclusions:
        print_stdout(
            "\n  ".join([f"{conclusion.model}: {conclusion.headline}", *conclusion.evidence, *conclusion.details])
            + "\n"
        )
    print_stdout(report.status + (f" The page is {report.folder / PAGE_FILE}" if report.folder else ""))


def build_json(report: Report) -> dict[str, Any]:
    content = {
        "status": report.status,
        "models": report.results.models,
        "conclusions": [asdict(conclusion) for conclusion in report.conclusions],
        "flags": [asdict(flag) for flag in report.flags],
        "lifts": list(build_lift_rows(report.lifts)),
        "shapes": [{"model": key[0], "condition": key[1], **asdict(shape)} for key, shape in report.shapes.items()],
        "cells": list(build_cell_rows(report.results)),
    }
    return REPORT_FORMAT.add_version(content)


def format_markdown(report: Report, images: list[str]) -> str:
    results = report.results
    blocks = [f"# {_escape_markdown(results.path.resolve().name)}", _escape_markdown(report.status), "## Conclusion"]
    for conclusion in report.conclusions:
        alias, model = _escape_markdown(conclusion.model), _escape_markdown(results.models[conclusion.model])
        blocks.append(f"**{alias}** ({model}): {_escape_markdown(conclusion.headline)}")
        blocks.append(_format_bullets([*conclusion.evidence, *conclusion.details]))
    if report.flags:
        blocks.append("## Flags")
    for flag in report.flags:
        blocks += [flag.message, _format_bullets(flag.places)]
    blocks += [f"![{image.partition('.')[0]}]({image})" for image in images]
    tables = build_lifts_table(report, headline=True), build_cells_table(results), *build_detail_tables(report)
    blocks += [_format_table(table) for table in tables if table.rows]
    return "\n\n".join(block for block in blocks if block) + "\n"


def _escape_markdown(text: str) -> str:
    """Return ``text`` as one line with Markdown escaped, except intraword underscores and brackets outside links."""
    return re.sub(r"[\\`*<>|&~$]|(?<!\w)_|_(?!\w)|\](?=[(\[:])", r"\\\g<0>", " ".join(escape_controls(text).split()))


def _format_bullets(items: list[str]) -> str:
    return "\n".join(f"- {_escape_markdown(item)}" for item in items)


def _format_table(table: Table) -> str:
    rows = [table.header, ["---"] * len(table.header), *table.rows]
    return f"## {table.title}\n\n" + "\n".join(f"| {' | '.join(map(_escape_markdown, row))} |" for row in rows)
