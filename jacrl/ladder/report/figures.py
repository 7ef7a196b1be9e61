"""Render the ladder figure as PNG."""

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from jacrl.evaluation.display import WARNING_THRESHOLD
from jacrl.ladder.report.analysis import Report
from jacrl.ladder.report.curves import compute_curve, compute_truncated_share
from jacrl.ladder.report.plotting import GRAY, STYLE, TEXT_COLOR, render_png
from jacrl.ladder.report.results import LABELS, TRAINED_CONDITIONS, Results

# Okabe and Ito's palette
_COLORS = {"base": GRAY, "sft": "#0072b2", "sft_grpo": "#d55e00", "sft_grpo_unseen": "#cc79a7", "grpo": "#009e73"}
_MARKERS = {"base": "x", "sft": "o", "sft_grpo": "s", "sft_grpo_unseen": "D", "grpo": "^"}
_X_OFFSETS = {name: 0.06 * (index - 2) for index, name in enumerate(_COLORS)}  # so that equal curves stay visible
_TRUNCATED_MARKER = "1"
_MIN_Y_LIMIT = 0.1  # the ticks of a pass rate axis are whole percents


@matplotlib.rc_context(STYLE)
def render_ladder_figure(report: Report) -> bytes | None:
    """Render a row per model: memorize, the held-out read, and the lift. Return ``None`` for a run without rungs."""
    results = report.results
    models = [model for model in results.models if results.get_rung_sizes(model)]
    if not models:
        return None
    figure, grid = _create_grid(len(models))
    y_limits = {read: _compute_y_limit(results, read) for read in ("memorize", results.held_out)}
    for model, (memorize_axes, held_out_axes, lift_axes) in zip(models, grid, strict=True):
        rungs = results.get_rung_sizes(model)
        for axes, (read, y_limit) in zip((memorize_axes, held_out_axes), y_limits.items(), strict=True):
            _draw_curves(axes, report, model, read, y_limit)
        _draw_lifts(lift_axes, report, model)
        for axes in (memorize_axes, held_out_axes, lift_axes):
            axes.set_xticks(range(len(rungs)), [_format_rung_label(results, model, rung) for rung in rungs])
            axes.set(xlim=(-0.5, len(rungs) - 0.5), xlabel="training tasks")
    planned_conditions = {result.cell.condition for result in results.cells}
    handles = [
        Line2D([], [], color=_COLORS[name], marker=_MARKERS[name], ls="--" if name == "base" else "-", label=label)
        for name, label in LABELS.items()
        if name in planned_conditions
    ]
    if any(flag.kind == "truncated" for flag in report.flags):
        label = f"over {WARNING_THRESHOLD:.0%} truncated"
        handles.append(Line2D([], [], color=TEXT_COLOR, marker=_TRUNCATED_MARKER, ms=11, ls="", label=label))
    if report.shapes:
        handles.append(Line2D([], [], color=TEXT_COLOR, marker="o", ms=11, mfc="none", ls="", label="peak"))
        handles.append(Line2D([], [], color=TEXT_COLOR, ls=":", label="no detectable gain from here on"))
    return render_png(figure, handles)


def _format_rung_label(results: Results, model: str, rung: str) -> str:
    """Return the rung's size, and the number of tasks drawn by each trainer that did not draw them all."""
    size = results.get_rung_sizes(model)[rung]
    drawn_counts = {
        cell.cell.stage.upper(): cell.record.count_tasks_drawn()
        for condition in TRAINED_CONDITIONS
        if condition != "sft_grpo_unseen"
        for cell in results.find_cells(model, condition, rung)
    }
    notes = [f"{stage} drew {count}" for stage, count in drawn_counts.items() if 0 < count < size]
    return "\n".join([rung if rung == str(size) else f"{rung} ({size})", *notes])


def _draw_curves(axes: Axes, report: Report, model: str, read: str, y_limit: float) -> None:
    rungs = list(report.results.get_rung_sizes(model))
    for condition, color in _COLORS.items():
        points = compute_curve(report.results, model, condition, read)
        if not points:
            continue
        x_positions = {rung: rungs.index(rung) + _X_OFFSETS[condition] for rung in points}
        x = np.array(list(x_positions.values()))
        value, low, high = np.array([(point.value, point.low, point.high) for point in points.values()]).T
        if len(x) == 1:
            axes.vlines(x, low, high, color=color, alpha=0.3, lw=5)
        axes.fill_between(x, low, high, color=color, alpha=0.1, lw=0)
        axes.plot(x, value, color=color, marker=_MARKERS[condition], ms=5, ls="--" if condition == "base" else "-")
        for rung, point in points.items():
            if compute_truncated_share(report.results, model, condition, rung, read) > WARNING_THRESHOLD:
                axes.plot(x_positions[rung], point.value, _TRUNCATED_MARKER, color=TEXT_COLOR, ms=11)
        if read != "memorize" and (shape := report.shapes.get((model, condition))):
            axes.plot(x_positions[shape.peak], points[shape.peak].value, "o", color=color, ms=12, mfc="none")
            if shape.flat_from:
                axes.vlines(
                    x_positions[shape.flat_from], -1, points[shape.flat_from].value, color=color, ls=":", lw=1.3
                )
    axes.set(title=f"{model}: {read}, greedy pass rate", ylim=(-0.04 * y_limit, 1.04 * y_limit))
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _compute_y_limit(results: Results, read: str) -> float:
    """Return the y-axis limit shared by all models: the highest interval bound, so that low rates are legible."""
    curves = (compute_curve(results, model, condition, read) for model in results.models for condition in _COLORS)
    return max([_MIN_Y_LIMIT, *(point.high for points in curves for point in points.values())])


def _draw_lifts(axes: Axes, report: Report, model: str) -> None:
    rungs = list(report.results.get_rung_sizes(model))
    lifts = [lift for lift in report.lifts if lift.before == "sft"]
    axes.axhline(0, color=TEXT_COLOR, lw=0.8)
    for lift in (candidate for candidate in lifts if candidate.model == model):
        x, paired = rungs.index(lift.rung) + 0.15 * (lift.after == "sft_grpo_unseen"), lift.paired
        color = _COLORS[lift.after] if lift.verdict in ("lift", "loss") else GRAY
        axes.vlines(x, 100 * paired.low, 100 * paired.high, color=color, lw=2)
        axes.plot(
            x,
            100 * paired.lift,
            _MARKERS[lift.after],
            color=color,
            ms=7,
            mfc="white" if color == GRAY else color,
            mew=1.8,
        )
    y_limit = 110 * max((max(-lift.paired.low, lift.paired.high) for lift in lifts), default=0.1)
    axes.set(title=f"{model}: SFT + GRPO minus SFT, in points", ylim=(-y_limit, y_limit))


def _create_grid(row_count: int) -> tuple[Figure, list[list[Axes]]]:
    # Margins in inches: a layout engine would measure every label, and take most of the report's time.
    figure = Figure(figsize=(12, height := row_count * 3.3 + 0.85))
    margins = {"left": 0.045, "right": 0.99, "top": 1 - 0.7 / height, "bottom": 0.65 / height}
    grid = figure.subplots(row_count, 3, squeeze=False, gridspec_kw=margins | {"wspace": 0.16, "hspace": 0.4})
    return figure, [list(row) for row in grid]
