"""The look of the report's plots, and their way into the page."""

import base64
import io
from collections.abc import Callable
from typing import Any, NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

# Okabe and Ito's colours, which people with colour blindness can tell apart.
BLUE, SKY, GREEN, AMBER = "#0072b2", "#56b4e9", "#009e73", "#e69f00"
RED, PURPLE, GREY = "#d55e00", "#cc79a7", "#7a8194"

_INCHES = (5.6, 3.1)
_STYLE: Any = {
    "font.size": 9,
    "text.parse_math": False,  # a label may be a URL
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e6e9f0",
    "legend.frameon": False,
    "lines.markersize": 4,
}


class Plot(NamedTuple):
    title: str
    caption: str
    image: str  # a data URL


def plot(title: str, caption: str, draw: Callable[[Axes], None]) -> Plot:
    image = io.BytesIO()
    with matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=_INCHES, layout="constrained")
        axes = figure.subplots()
        draw(axes)
        if labels := axes.get_legend_handles_labels()[1]:
            columns = 4 if max(map(len, labels)) < 20 else 1
            figure.legend(loc="outside upper left", ncols=columns, columnspacing=1.2)
        figure.savefig(image, format="svg", metadata={"Date": None, "Creator": None})
    encoded = base64.b64encode(image.getvalue()).decode()
    return Plot(title, caption, f"data:image/svg+xml;base64,{encoded}")


def gaps(values: list[float | None]) -> list[float]:
    """A line is broken where there was nothing to measure."""
    return [float("nan") if value is None else value for value in values]


def milliseconds(axes: Axes, limits: dict[str, float]) -> None:
    """A logarithmic axis of times, with a dotted line of each colour at its limit."""
    for colour, limit in limits.items():
        axes.axhline(limit, color=colour, linestyle=":", linewidth=1)
    axes.set_yscale("log")
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 3)))
    axes.yaxis.set_major_formatter("{x:,g}")
    axes.minorticks_off()
    axes.set_ylabel("ms")
