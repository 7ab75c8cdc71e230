"""Figures. matplotlib is imported only by a notebook that draws one."""

import warnings
from collections.abc import Mapping
from io import BytesIO
from itertools import cycle
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from IPython.display import display

from bench_core.text import printable
from effector_bench.report.show.markup import note

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Okabe and Ito's palette, which people with any common colour blindness can tell apart.
COLOURS = ("#0072B2", "#E69F00", "#8C8C8C", "#009E73", "#CC79A7", "#56B4E9", "#D55E00")
_MARKERS = "os^Dv<>"


def axes(height: float = 3.2) -> "Axes":
    """A figure narrow enough to read on a phone, on which `$` in a label is not maths."""
    import matplotlib
    from matplotlib.figure import Figure

    matplotlib.rcParams.update({"text.parse_math": False, "font.size": 11, "legend.frameon": False})
    plot = Figure(figsize=(6, height), layout="constrained").subplots()
    plot.set_prop_cycle(color=COLOURS)
    plot.spines[["top", "right"]].set_visible(False)
    plot.set_axisbelow(True)
    return plot


def bar_chart(values: "pd.Series[Any] | pd.DataFrame", xlabel: str) -> "Axes":
    """A row of bars per entry of the index, with a colour per column."""
    frame = values.to_frame() if isinstance(values, pd.Series) else values
    abreast = len(frame.columns)
    plot = _rows_plot(frame.index, abreast, xlabel)
    handles = []
    for place, (_, column) in enumerate(frame.items()):
        lengths = column.astype(float).fillna(0).to_numpy()
        handles.append(plot.barh(_positions(len(frame), place, abreast), lengths, 0.75 / abreast))
    if isinstance(values, pd.DataFrame):
        legend(plot, handles, list(frame.columns))
    return plot


def dot_chart(estimates: Mapping[str, pd.DataFrame], value: str, xlabel: str) -> "Axes":
    """A dot at the column `value` and a line from `low` to `high`. The frames share an index, and each has a colour."""
    names = next(iter(estimates.values())).index
    plot = _rows_plot(names, len(estimates), xlabel)
    handles = []
    for place, (frame, colour, marker) in enumerate(zip(estimates.values(), cycle(COLOURS), cycle(_MARKERS))):
        rows = frame[[value, "low", "high"]].reindex(names).astype(float)
        positions = _positions(len(names), place, len(estimates))
        plot.hlines(positions, rows.low, rows.high, color=colour)
        handles += plot.plot(rows[value], positions, marker, color=colour, markersize=5, clip_on=False)
    plot.axvline(0, color="black", linewidth=0.8)
    if len(estimates) > 1:
        legend(plot, handles, list(estimates))
    return plot


def matrix_chart(counts: pd.DataFrame) -> "Axes":
    """Counts as shaded squares, such as a confusion matrix. The names of the two axes label them."""
    plot = axes(1.0 + 0.6 * len(counts))
    # The darkest shade stays light enough for black figures.
    plot.imshow(counts, cmap="Blues", vmin=0, vmax=1.8 * max(counts.to_numpy().max(), 1), aspect="auto")
    for (row, column), number in np.ndenumerate(counts.to_numpy()):
        plot.text(column, row, f"{number:,}", ha="center", va="center", fontsize=14)
    plot.set_xticks(range(len(counts.columns)), map(label, counts.columns))
    plot.set_yticks(range(len(counts)), map(label, counts.index))
    plot.set(xlabel=counts.columns.name, ylabel=counts.index.name)
    return plot


def legend(plot: "Axes", handles: list[Any], names: list[str]) -> None:
    """Above the plot. Explicit names keep one that starts with `_`."""
    labels = [label(name) for name in names]
    columns = 3 if len(labels) != 4 and max(map(len, labels)) <= 17 else 2
    plot.figure.legend(handles, labels, loc="outside upper center", ncols=min(columns, len(labels)))


def label(name: object) -> str:
    """A user's name, short enough for a figure."""
    line = printable(str(name))
    return line if len(line) <= 30 else f"{line[:29]}…"


def figure(plot: "Axes", takeaway: str) -> None:
    """Show the figure, with what it says as its caption and alt text."""
    image = BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        plot.figure.figure.savefig(image, format="png", dpi=150, metadata={"Software": None})
    bundle = {"image/png": image.getvalue(), "text/plain": takeaway}
    display(bundle, raw=True, metadata={"image/png": {"width": 640, "alt": takeaway}})
    note("{}", takeaway)


def _rows_plot(names: "pd.Index[Any]", marks_per_row: int, xlabel: str) -> "Axes":
    """A plot with a row per name, from the top down."""
    plot = axes(1.1 + len(names) * (0.16 + 0.11 * marks_per_row))
    plot.set_yticks(range(len(names)), map(label, names))
    plot.set(xlabel=xlabel, ylim=(len(names) - 0.5, -0.5))
    return plot


def _positions(rows: int, place: int, marks_per_row: int) -> "np.ndarray[Any, Any]":
    """Where one of the marks that share each row stands."""
    return np.arange(rows) + 0.75 * ((place + 0.5) / marks_per_row - 0.5)
