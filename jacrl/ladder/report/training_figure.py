"""Render training logs as curves over steps."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from jacrl.grading.grade import TERMS
from jacrl.ladder.report.plotting import STYLE, TEXT_COLOR, render_png
from jacrl.ladder.report.results import LABELS, Results
from jacrl.runs.training_log import DEV_PASS_RATE, Log, Series, read_series

_TITLES = {
    DEV_PASS_RATE: "dev pass rate",
    "loss": "loss",
    "pass_rate": "pass rate",
    "reward": "reward",
    "all_pass": "all-pass groups",
    "mixed": "mixed groups",
    "all_fail": "all-fail groups",
    "penalized": "penalized answers",
    "mean_length": "answer tokens",
    "entropy": "entropy",
    **{term: term for term in TERMS},
    "zero_variance": "zero variance",
    "inverted": "inverted",
}
_SFT_KEYS = (DEV_PASS_RATE, "loss")
_COLUMN_COUNT, _MAX_POINTS, _ROW_INCHES, _LEGEND_ROW_INCHES = 8, 25, 1.45, 0.22
type Line = tuple[Log, Any]
"""A log and its color."""


def render_training_figure(results: Results) -> bytes | None:
    """Render a block per model and condition, with a line per cell. Return ``None`` before any step."""
    rungs = list(dict.fromkeys(rung for model in results.models for rung in results.get_rung_sizes(model)))
    colors = dict(zip(rungs, matplotlib.colormaps["viridis"](np.linspace(0, 0.85, len(rungs))[::-1]), strict=True))
    blocks: dict[str, list[Line]] = {}
    for result in results.cells:
        if result.log:
            cell = result.cell
            blocks.setdefault(f"{cell.model}\n{LABELS[cell.condition]}", []).append(
                (result.log, colors[str(cell.rung)])
            )
    return _render_blocks(blocks, {f"rung {rung}": color for rung, color in colors.items()}, legend_columns=8)


def render_overlay(logs: Mapping[str, Log]) -> bytes | None:
    """Render the named ``logs`` on common axes, each in its own color."""
    colors = {name: f"C{index}" for index, name in enumerate(logs)}
    return _render_blocks({"": [(log, colors[name]) for name, log in logs.items()]}, colors, legend_columns=2)


@matplotlib.rc_context(STYLE | {"xtick.labelsize": 7.5, "ytick.labelsize": 7.5})
def _render_blocks(
    blocks: Mapping[str, Sequence[Line]], legend: Mapping[str, Any], legend_columns: int
) -> bytes | None:
    """Render a panel for each metric that a block's logs have."""
    panels_by_block = {label: panels for label, lines in blocks.items() if (panels := _collect_panels(lines))}
    if not panels_by_block:
        return None
    row_count = sum(math.ceil(len(panels) / _COLUMN_COUNT) for panels in panels_by_block.values())
    top_inches = 0.45 + _LEGEND_ROW_INCHES * math.ceil(len(legend) / legend_columns)
    figure = Figure(figsize=(12, height := row_count * _ROW_INCHES + top_inches))
    margins = {"left": 0.075, "right": 0.99, "top": 1 - top_inches / height, "bottom": 0.3 / height}
    grid = figure.add_gridspec(row_count, _COLUMN_COUNT, wspace=0.42, hspace=0.55, **margins)
    first_index = 0
    for label, panels in panels_by_block.items():
        for index, (key, curves) in enumerate(panels.items()):
            axes = figure.add_subplot(grid[first_index + index])
            _draw_panel(axes, _TITLES[key], curves)
            axes.set_ylabel("" if index else label, color=TEXT_COLOR)
            axes.xaxis.set_label_coords(0.5, -0.3)  # fixed positions spare matplotlib from measuring the ticks
            axes.yaxis.set_label_coords(-0.4, 0.5)
        first_index += math.ceil(len(panels) / _COLUMN_COUNT) * _COLUMN_COUNT
    return render_png(
        figure, [Line2D([], [], color=color, label=name) for name, color in legend.items()], legend_columns
    )


def _collect_panels(lines: Sequence[Line]) -> dict[str, list[tuple[Series, Any]]]:
    panels: dict[str, list[tuple[Series, Any]]] = {key: [] for key in _TITLES}
    for log, color in lines:
        is_grpo = "reward" in log[0] or "loss" not in log[0]  # GRPO's loss is near zero by construction
        for key in [key for key in _TITLES if key != "loss"] if is_grpo else _SFT_KEYS:
            if series := read_series(log, key):
                panels[key].append((series, color))
    return {key: curves for key, curves in panels.items() if curves}


def _draw_panel(axes: Axes, title: str, curves: Sequence[tuple[Series, Any]]) -> None:
    for series, color in curves:
        steps, values = _smooth_series(series)
        axes.plot(steps, values, color=color, lw=1.2, marker="." if len(steps) < 10 else "")
    low, high = min(0.0, axes.dataLim.y0), max(0.1, axes.dataLim.y1)
    axes.set_ylim(low - 0.05 * high, 1.08 * high)
    axes.set_title(title, fontsize=9, y=1)
    axes.xaxis.set_major_locator(MaxNLocator(2, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(2))


def _smooth_series(series: Series) -> tuple[list[float], list[float]]:
    """Return the steps and the values, those of a long series averaged over equal step ranges."""
    means = [rows.mean(axis=0) for rows in np.array_split(np.array(series), min(len(series), _MAX_POINTS))]
    return [step for step, _ in means], [value for _, value in means]
