"""Compute a report's content, independent of the output format."""

import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from jacrl.io.console import format_count
from jacrl.ladder.report.conclusion import Conclusion, build_conclusion
from jacrl.ladder.report.curves import COMPARISONS, Shape, compute_rung_lifts, compute_shape
from jacrl.ladder.report.flags import Flag, find_flags
from jacrl.ladder.report.lifts import RungLift
from jacrl.ladder.report.results import TRAINED_CONDITIONS, Results, read_results


@dataclass(frozen=True)
class Report:
    """The results of a run, and the conclusions derived from them."""

    results: Results
    conclusions: list[Conclusion]
    flags: list[Flag]
    lifts: list[RungLift]
    shapes: dict[tuple[str, str], Shape]
    """Keyed by model and condition."""
    folder: Path | None = None
    """The directory that the report's files were written to."""

    @property
    def status(self) -> str:
        """A sentence with the number of cells in each state."""
        results = self.results
        state_counts = Counter(result.state for result in results.cells if result.state != "done")
        text = f"{len(results.done)} of {format_count(len(results.cells), 'cell')} done"
        if state_counts:
            text = f"Partial run: {text}, {', '.join(f'{count} {state}' for state, count in state_counts.items())}"
        return text + "".join(f"; model {name} was not supplied" for name in results.skipped_models) + "."


def analyze_run(run: str | os.PathLike[str]) -> Report:
    """Analyze a run directory or an eval directory, without writing any file."""
    results = read_results(run)
    models = results.models
    lifts = [lift for pair in COMPARISONS for model in models for lift in compute_rung_lifts(results, model, *pair)]
    shapes = {
        (model, condition): shape
        for model in models
        for condition in TRAINED_CONDITIONS
        if (shape := compute_shape(results, model, condition))
    }
    conclusions = [build_conclusion(results, model, lifts, shapes) for model in models]
    return Report(results, conclusions, find_flags(results), lifts, shapes)
