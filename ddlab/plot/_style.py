"""The look that all charts share. It is set on each Axes, never on matplotlib's global style."""

import textwrap
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import NDArray

from ddlab._core import checks
from ddlab._core.errors import DdlabError
from ddlab._text.money import short_money, short_number
from ddlab._text.words import counted
from ddlab.war import Rules
from ddlab.war._full.rules import changed_options

T = TypeVar("T")

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
BLUE, VERMILION, GREEN, ORANGE = "#0072B2", "#D55E00", "#009E73", "#E69F00"
PURPLE, SKY, GREY = "#CC79A7", "#56B4E9", "#777777"
_COLOURS = (BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, GREY)
_MARKERS = "os^Dv<>PX"
_LONGEST_NAME = 40


def axes(ax: Axes | None, *, width: float = 7.5, height: float = 4.2) -> Axes:
    """The Axes given, or a new figure's."""
    if ax is not None:
        return checks.instance("ax", ax, Axes, "the ax from `fig, ax = plt.subplots()`")
    import matplotlib.pyplot as plt

    return plt.subplots(figsize=(width, height), layout="constrained")[1]


def finished(
    ax: Axes, title: str, x: str, y: str, *, grid: Any = "y", legend_room: float = 0
) -> Axes:
    """`legend_room` is in points, for a legend between the title and the chart."""
    # While wrapping, matplotlib ignores parse_math, and may fail on text between dollar signs.
    # Wrapping also wrecks the layout if the title starts out above the figure.
    wrap = title.count("$") < 2 and not legend_room
    ax.set_title(title, parse_math=False, wrap=wrap, pad=6 + legend_room)
    ax.set_xlabel(x, parse_math=False)
    ax.set_ylabel(y, parse_math=False)
    ax.spines[["top", "right"]].set_visible(False)
    if grid:
        ax.grid(axis=grid, alpha=0.25)
        ax.set_axisbelow(True)
    return ax


def wrapped(notes: Iterable[str], inches: float) -> list[str]:
    """The lines of a caption of this width. Each note starts one of its own."""
    return [line for note in notes for line in textwrap.wrap(note, max(int(17 * inches), 30))]


def caption(ax: Axes, *notes: str) -> None:
    """Sentences under the chart."""
    if lines := wrapped(notes, ax.get_position().width * ax.figure.bbox.width / ax.figure.dpi):
        ax.annotate(
            "\n".join(lines),
            (0.5, 0),
            (0, -6),
            xycoords=ax.xaxis.label,
            textcoords="offset points",
            ha="center",
            va="top",
            size="small",
            color="#444444",
            parse_math=False,
        )


def scatter(count: int) -> NDArray[np.float64]:
    """Shifts from −0.5 to 0.5 that keep dots from piling up, the same every time."""
    return np.arange(count) * 0.618034 % 1 - 0.5


def legend(ax: Axes, **options: Any) -> None:
    handles, labels = ax.get_legend_handles_labels()
    options = {"framealpha": 0.85, "edgecolor": "none", "fontsize": "small", **options}
    if handles:
        for text in ax.legend(handles, labels, **options).get_texts():
            text.set_parse_math(False)


def label(name: object) -> str:
    """A user's name for something, short enough for a chart."""
    if isinstance(name, Rules):
        name = changed_options(name) or "default rules"
    text = " ".join(str(name).split())
    if len(text) > _LONGEST_NAME:
        text = f"{text[: _LONGEST_NAME // 2]}…{text[-_LONGEST_NAME // 2 :]}"
    # matplotlib leaves a label out of the legend if it starts with an underscore.
    return f" {text}" if text.startswith("_") else text


def series_style(index: int) -> dict[str, Any]:
    """A colour and a marker, so that lines differ in print as well."""
    return {"color": _COLOURS[index % len(_COLOURS)], "marker": _MARKERS[index % len(_MARKERS)]}


def amount(value: float, currency: str | None) -> str:
    """A tick's text. A currency of None leaves the sign out."""
    return short_number(value) if currency is None else short_money(value, currency)


def money_ticks(axis: Axis, currency: str | None) -> None:
    def tick(value: float, _: object) -> str:
        return amount(value, currency).replace("$", r"\$")

    axis.set_major_formatter(FuncFormatter(tick))


def percent_ticks(axis: Axis) -> None:
    axis.set_major_locator(MaxNLocator(nbins="auto", steps=[1, 2, 5, 10]))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{round(100 * value, 6):g}%"))


def whole_ticks(axis: Axis) -> None:
    axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))


def count_ticks(axis: Axis) -> None:
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.0f}"))


def games(runs: Any) -> str:
    """How many games were played, for a title."""
    count = counted(len(runs), "game")
    return f"{count} (partial)" if runs.partial else count


def checked_table(table: pd.DataFrame, source: str, columns: list[str]) -> pd.DataFrame:
    checks.instance("table", table, pd.DataFrame, f"{source}()")
    if table.empty or not set(columns) <= set(table.columns):
        needed = f"{', '.join(columns[:-1])} and {columns[-1]}"
        raise DdlabError(f"The table needs rows from {source}, with {needed}.")
    return table


def by_name(given: T | Mapping[str, T], kinds: Any, example: str) -> list[tuple[str, T]]:
    """Results with their labels, from one result or a dict of them."""
    named: Any = given if isinstance(given, Mapping) else {"": given}
    if not named:
        raise DdlabError(f"There is nothing to draw. Give the result of {example}.")
    checks.listed("The results to draw", named.values(), 20)
    return [
        (label(name), checks.instance("What to draw", each, kinds, example))
        for name, each in named.items()
    ]
