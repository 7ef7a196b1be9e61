"""``jacrl compare``."""

import json
from pathlib import Path
from typing import Annotated

import typer

from jacrl.cli import _options as opt
from jacrl.io.console import print_stderr, print_stdout, print_table
from jacrl.io.files import write_atomic


def command(
    paths: Annotated[list[str], typer.Argument(help="Run, cell or eval directories. The first is the baseline.")],
    output: Annotated[
        Path, typer.Option(*opt.OUTPUT, metavar="DIR", help="Where to write compare.csv and compare.png.")
    ] = Path("runs/compare"),
    as_json: opt.Json = False,
) -> None:
    """Compare runs, cells or evals task by task, and overlay their training curves."""
    from jacrl.evaluation.results import READS
    from jacrl.ladder.report.comparison import compare_results
    from jacrl.ladder.report.rows import format_csv
    from jacrl.ladder.report.tables import build_comparison_table
    from jacrl.ladder.report.training_figure import render_overlay

    comparison = compare_results(paths)
    write_atomic(output / "compare.csv", format_csv(rows := comparison.build_rows()))
    if image := render_overlay(comparison.logs):
        write_atomic(output / "compare.png", image)
    else:
        (output / "compare.png").unlink(missing_ok=True)
    for label in comparison.unpaired:
        print_stderr(f"{label} has no finished eval to pair with one of {paths[0]}")
    if as_json:
        print_stdout(json.dumps({"folder": str(output), "lifts": rows, "unpaired": comparison.unpaired}))
        return
    if comparison.lifts:
        table = build_comparison_table(comparison.lifts, READS[comparison.read])
        print_stdout(table.title)
        print_table(table.header, table.rows)
    print_stdout(f"Wrote {output / 'compare.csv'}" + (f" and {output / 'compare.png'}" if image else ""))
