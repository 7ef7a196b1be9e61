"""``jacrl report``."""

import json
from pathlib import Path
from typing import Annotated

import typer

from jacrl.cli import _options as opt
from jacrl.io.console import print_stdout


def command(
    run: Annotated[Path, typer.Argument(help="A run directory, finished or not, or an eval directory.")],
    output: Annotated[Path | None, typer.Option(*opt.OUTPUT, metavar="DIR", help="By default RUN/report.")] = None,
    include_refbodies: Annotated[
        bool, typer.Option("--include-refbodies", help="Show the holdout's refbodies on the page.")
    ] = False,
    as_json: opt.Json = False,
) -> None:
    """Print what a run shows, and write it as Markdown, CSV, PNG and one HTML page."""
    from jacrl.ladder.report import print_report, text, write_report

    report = write_report(run, output, include_refbodies)
    if as_json:
        print_stdout(json.dumps({"folder": str(report.folder), **text.build_json(report)}))
    else:
        print_report(report)
