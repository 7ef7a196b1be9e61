"""The style and the PNG output that all figures share."""

import io
from typing import Any

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

TEXT_COLOR, GRAY = "#1f2937", "#6b7280"
STYLE: dict[Any, object] = {
    "text.parse_math": False,
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#9ca3af",
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "grid.color": "#e5e7eb",
    "text.color": TEXT_COLOR,
    "xtick.color": GRAY,
    "ytick.color": GRAY,
    "axes.labelcolor": GRAY,
    "legend.frameon": False,
}


def render_png(figure: Figure, legend: list[Line2D], column_count: int | None = None) -> bytes:
    figure.legend(handles=legend, loc="upper center", ncols=column_count or len(legend))
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=180)
    return image.getvalue()
