"""Build the report's tables as text, shared by the terminal, Markdown and HTML output."""

from dataclasses import dataclass

from jacrl.evaluation.answers import OUTCOMES
from jacrl.evaluation.display import MISSING, SCORE_COLUMNS, format_decimal, format_lift, format_rate, format_scores
from jacrl.evaluation.metrics import Metrics
from jacrl.ladder.report.analysis import Report
from jacrl.ladder.report.curves import HEADLINE
from jacrl.ladder.report.lifts import RungLift
from jacrl.ladder.report.results import LABELS, Results


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]


def build_cells_table(results: Results) -> Table:
    reads = ("memorize", results.held_out)
    rows = []
    for result in results.cells:
        scores = [text for read in reads for text in _format_read_scores(result.metrics.get(read))]
        drawn = f"{result.record.count_tasks_drawn()}/{result.task_count}" if result.record.adapter_digest else MISSING
        rows.append([result.cell.name, *(scores if result.evaluation else [result.state, *scores[1:]]), drawn])
    header = ["cell", *(name for read in reads for name in (f"{read} [95%]", *SCORE_COLUMNS)), "tasks drawn"]
    return Table("Cells", header, rows)


def build_lifts_table(report: Report, headline: bool) -> Table:
    """Return the comparisons with SFT if ``headline``, otherwise those with the base."""
    lifts = [lift for lift in report.lifts if (lift.before == "sft") == headline]
    title = f"SFT + GRPO minus SFT on the {report.results.split} set" if headline else "Against the base"
    if all((lift.before, lift.after) == HEADLINE for lift in lifts):
        return _build_lift_table(title, ["model", "rung"], [[lift.model, lift.rung] for lift in lifts], lifts)
    names = [[lift.model, LABELS[lift.after], lift.rung] for lift in lifts]
    return _build_lift_table(title, ["model", "condition", "rung"], names, lifts)


def build_comparison_table(lifts: list[RungLift], split: str) -> Table:
    names = [[lift.before, lift.after] for lift in lifts]
    return _build_lift_table(
        f"After minus before on the {split} set, paired by task", ["before", "after"], names, lifts
    )


def _build_lift_table(title: str, name_columns: list[str], names: list[list[str]], lifts: list[RungLift]) -> Table:
    header = [*name_columns, "points [95%]", "won", "lost", "p", "corrected p", "seeds", "detectable", "verdict"]
    rows = [
        [
            *lift_names,
            format_lift(lift.paired),
            str(lift.paired.won),
            str(lift.paired.lost),
            f"{lift.paired.p_value:.2g}",
            f"{lift.adjusted_p:.2g}",
            str(len(lift.by_seed)),
            "none" if lift.detectable is None else f"{100 * lift.detectable:.1f}",
            lift.verdict,
        ]
        for lift_names, lift in zip(names, lifts, strict=True)
    ]
    if any(lift.sampled for lift in lifts):
        header += ["pass@1 points [95%]", "pass@1 verdict"]
        for row, sampled in zip(rows, (lift.sampled for lift in lifts), strict=True):
            row += [format_lift(sampled.paired), sampled.verdict] if sampled else [MISSING, MISSING]
    return Table(title, header, rows)


def build_sampled_table(results: Results) -> Table:
    """Return the held-out greedy, selector and pass@k rates of the cells that have samples."""
    cells = {
        result.cell.name: result.metrics[results.held_out]
        for result in results.done
        if results.held_out in result.metrics
    }
    k_values = sorted({k for metrics in cells.values() for k in metrics.pass_at_k})
    rows = [
        [
            name,
            *map(format_rate, (metrics.headline, metrics.selector, *map(metrics.pass_at_k.get, k_values))),
            str(metrics.truncated_samples),
        ]
        for name, metrics in cells.items()
        if metrics.selector
    ]
    return Table(
        "Best of k", ["cell", "greedy", "selector", *(f"pass@{k}" for k in k_values), "truncated samples"], rows
    )


def build_detail_tables(report: Report) -> list[Table]:
    """Return the non-empty detail tables."""
    results = report.results
    tables = [build_lifts_table(report, headline=False), build_sampled_table(results)]
    for read in (results.held_out, "memorize"):
        cells = {result.cell.name: result.metrics[read] for result in results.done if read in result.metrics}
        tables += [
            _build_outcomes_table(read, cells),
            _build_families_table(read, cells),
            _build_track_table(read, cells),
        ]
    return [table for table in tables if table.rows]


def _format_read_scores(metrics: Metrics | None) -> list[str]:
    if metrics is None:
        return [MISSING] * (1 + len(SCORE_COLUMNS))
    return [format_rate(metrics.headline), *format_scores(metrics)]


def _build_outcomes_table(read: str, cells: dict[str, Metrics]) -> Table:
    rows = [[name, *(str(metrics.statuses.get(outcome, 0)) for outcome in OUTCOMES)] for name, metrics in cells.items()]
    return Table(f"Outcomes, {read}", ["cell", *(outcome.replace("_", " ") for outcome in OUTCOMES)], rows)


def _build_track_table(read: str, cells: dict[str, Metrics]) -> Table:
    names = sorted({name for metrics in cells.values() for name in metrics.diagnostics})
    rows = [
        [cell, *(format_decimal(metrics.diagnostics.get(name, 0.0)) for name in names)]
        for cell, metrics in cells.items()
    ]
    return Table(f"Measures of the track, {read}", ["cell", *names], rows if names else [])


def _build_families_table(read: str, cells: dict[str, Metrics]) -> Table:
    families = sorted({family for metrics in cells.values() for family in metrics.families})
    rows = [
        [
            name,
            *(
                f"{family_metrics.passed}/{family_metrics.tasks}" if family_metrics else MISSING
                for family_metrics in map(metrics.families.get, families)
            ),
        ]
        for name, metrics in cells.items()
    ]
    return Table(f"Passed by family, {read}", ["cell", *families], rows)
