"""Write the report's files."""

import os
from dataclasses import replace
from pathlib import Path

from jacrl.io.files import write_atomic
from jacrl.ladder.report.analysis import Report, analyze_run
from jacrl.ladder.report.rows import build_cell_rows, build_family_rows, build_lift_rows, format_csv
from jacrl.ladder.report.text import CURVES_FILE, PAGE_FILE, REPORT_FORMAT, TRAINING_FILE, build_json, format_markdown


def write_report(
    run: str | os.PathLike[str], output_directory: Path | None = None, include_refbodies: bool = False
) -> Report:
    """Analyze a run or eval directory, and write the report to ``output_directory``, by default ``run/report``."""
    # Imported here because matplotlib is slow to import.
    from jacrl.ladder.report.figures import render_ladder_figure
    from jacrl.ladder.report.page import render_page
    from jacrl.ladder.report.training_figure import render_training_figure

    report = analyze_run(run)
    results, output_directory = report.results, output_directory or report.results.path / "report"
    figures = {CURVES_FILE: render_ladder_figure(report), TRAINING_FILE: render_training_figure(results)}
    images = {name: image for name, image in figures.items() if image}
    files: dict[str, str | bytes] = {
        "report.md": format_markdown(report, list(images)),
        "report.json": REPORT_FORMAT.serialize(build_json(report)),
        "results.csv": format_csv(list(build_cell_rows(results))),
        "families.csv": format_csv(list(build_family_rows(results))),
        "lifts.csv": format_csv(list(build_lift_rows(report.lifts))),
        PAGE_FILE: render_page(report, images.get(CURVES_FILE), images.get(TRAINING_FILE), include_refbodies),
        **images,
    }
    for name, content in files.items():
        write_atomic(output_directory / name, content)
    for name in figures.keys() - images.keys():
        (output_directory / name).unlink(missing_ok=True)
    return replace(report, folder=output_directory)
