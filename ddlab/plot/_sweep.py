"""The chart of a sweep of one or two settings."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.cm import ScalarMappable

from ddlab._core import checks
from ddlab._core.arrays import Floats
from ddlab._core.errors import DdlabError
from ddlab.deal._studies.sweep import settings_in
from ddlab.plot import _costs as costs
from ddlab.plot import _style as style

_MOST_LINES = 5
_MOST_NAMES = 25  # Along an axis.
_LETTERS_ACROSS = 70


@dataclass(frozen=True)
class _Setting:
    """Where each row stands on a setting's axis. What is not a number stands at 0, 1, 2, …"""

    name: str
    places: Floats
    labels: dict[float, str]  # By place, in order.
    is_number: bool

    @classmethod
    def of(cls, column: pd.Series[float]) -> _Setting:
        name = str(column.name)
        if column.dtype.kind in "iuf" and np.isfinite(column).all():
            places = np.asarray(column, np.float64)
            return cls(name, places, {x: f"{x:,.6g}" for x in np.unique(places)}, True)
        places = pd.factorize(column.map(repr))[0].astype(np.float64)
        names = [style.label(checks.name_of(x) if callable(x) else x) for x in column]
        return cls(name, places, dict(zip(places, names, strict=True)), False)

    def at(self, row: int) -> str:
        return f"{self.name}={self.labels[self.places[row]]}"

    def mark(self, axis: Axis) -> None:
        if self.is_number:
            if not (self.places % 1).any():
                style.whole_ticks(axis)
            return
        places = [*self.labels][:: len(self.labels) // _MOST_NAMES + 1]
        names = [self.labels[place] for place in places]
        axis.set_ticks(places, names, parse_math=False)
        if axis is axis.axes.xaxis and len(names) * max(map(len, names)) > _LETTERS_ACROSS:
            axis.set_tick_params(labelrotation=90)


def sweep(table: pd.DataFrame, *, value: str = "winnings", ax: Axes | None = None) -> Axes:
    """Draw how a banker's cost changes with one or two settings.

    One setting gives a line, with its ranges as bands. Two give a line for each value of one, if it
    has five values at most, and otherwise a heat map with the cheapest marked. A note under the
    chart explains the ranges, and lists the settings that do not change.

    Args:
        table: The result of `deal.sweep`, or some of its rows.
        value: The column to show: "winnings" or "mean_rounds".
        ax: The matplotlib Axes to draw on. The default is a new figure.

    Example:
        >>> def mine(view, share):
        ...     return share * view.mean
        >>> table = deal.sweep(banker=mine, settings={"share": [0.4, 0.6, 0.8]}, seed=1)
        >>> plot.sweep(table).get_title()
        'Mean payout, by share'
    """
    checks.one_of("value", value, ("winnings", "mean_rounds"))
    rows = costs.rows_of(table, "deal.sweep", ["winnings", "mean_rounds"])
    varying, fixed = _settings(table)
    measure = costs.PAYOUT if value == "winnings" else costs.MEASURES[value]
    currency = costs.currency_of(table)
    held = f"Held fixed: {', '.join(each.at(0) for each in fixed)}." if fixed else ""
    ax = style.axes(ax, height=5)
    few = [each for each in varying[::-1] if len(each.labels) <= _MOST_LINES]
    if len(varying) == 1 or few:
        by = min(few, key=lambda x: (x.is_number, len(x.labels))) if len(varying) == 2 else None
        (across,) = (each for each in varying if each is not by)
        _lines(ax, rows, value, across, by)
        style.caption(ax, *costs.notes(rows, value), held)
        scale, y, grid = ax.yaxis, measure, "y"
    else:
        across, up = varying
        style.caption(ax, *_extremes(rows, varying, currency), held)
        bar = ax.figure.colorbar(_shades(ax, rows, value, across, up), ax=ax, label=measure)
        up.mark(ax.yaxis)
        scale, y, grid = bar.ax.yaxis, up.name, None
    across.mark(ax.xaxis)
    if value == "winnings":
        style.money_ticks(scale, currency)
    title = f"{measure}, by {' and '.join(each.name for each in varying)}"
    return style.finished(ax, costs.title(title, table), across.name, y, grid=grid)


def _settings(table: pd.DataFrame) -> tuple[list[_Setting], list[_Setting]]:
    """The one or two to draw, and those that do not change."""
    if not (names := settings_in(table)):
        raise DdlabError(
            "This table does not say which columns are settings. Give the result of deal.sweep, "
            'or name them, as in table.attrs["settings"] = ["share"].'
        )
    style.checked_table(table, "deal.sweep", [*names, "winnings"])
    settings = [_Setting.of(table[name]) for name in names]
    varying = [each for each in settings if len(each.labels) > 1] or settings[:1]
    if len(varying) > 2:
        last = varying[-1].name
        raise DdlabError(
            f"A chart has room for two settings, and {len(varying)} change here: "
            f"{', '.join(each.name for each in varying)}. Keep the rows with one value of the "
            f"others, as in table[table[{last!r}] == table[{last!r}].iloc[0]], or use "
            "plot.frontier(table), which draws any number."
        )
    if (table["winnings"].groupby([each.places for each in varying]).nunique() > 1).any():
        raise DdlabError(
            "Some rows have the same settings and different costs. Draw one sweep at a time."
        )
    return varying, [each for each in settings if all(each is not x for x in varying)]


def _lines(ax: Axes, rows: pd.DataFrame, value: str, across: _Setting, by: _Setting | None) -> None:
    series = by.labels if by else {0.0: ""}
    order = np.argsort(across.places)
    for index, (place, name) in enumerate(series.items()):
        chosen = order[by.places[order] == place] if by else order
        these, x, look = rows.iloc[chosen], across.places[chosen], style.series_style(index)
        if not across.is_number:
            x = x + 0.12 * (index - (len(series) - 1) / 2)  # Side by side.
        joined = across.is_number and len(set(x)) > 1
        costs.draw_ranges(ax, x, these, look["color"], value, joined=joined)
        look |= {"ls": "-" if joined else "none", "ms": 6 if len(x) <= 40 else 3}
        costs.draw_dots(ax, x, these, value, label=name, **look)
    if not across.is_number:
        ax.set_xlim(-0.5, len(across.labels) - 0.5)
    if by:
        style.legend(ax, title=by.name, loc="upper left", bbox_to_anchor=(1, 1))


def _shades(
    ax: Axes, rows: pd.DataFrame, value: str, across: _Setting, up: _Setting
) -> ScalarMappable:
    x, y, guess = across.places, up.places, rows["guess"].to_numpy()
    shades: ScalarMappable
    if 2 * len(rows) > len(across.labels) * len(up.labels):
        grid = rows[value].groupby([y, x]).first().unstack()
        shades = ax.pcolormesh(grid.columns, grid.index, grid, cmap="Blues", shading="nearest")
    else:  # Scattered rows would make cells too small to see.
        shades = ax.scatter(x, y, s=90, c=rows[value], cmap="Blues", edgecolors="0.6", lw=0.5)
    size = min(4, 80 / len(rows) ** 0.5)
    ax.plot(x[guess], y[guess], "o", ms=size, mfc="white", mec="0.3", mew=size / 7, gid="guess")
    cheapest = rows["winnings"].argmin()
    star: dict[str, Any] = {
        "ms": 17,
        "mfc": style.ORANGE,
        "mec": "black",
        "clip_on": False,
        "zorder": 4,
    }
    ax.plot(x[cheapest], y[cheapest], "*", gid="cheapest", **star)
    return shades


def _extremes(rows: pd.DataFrame, settings: list[_Setting], currency: str | None) -> list[str]:
    """A heat map has no room for ranges, so those of its two ends are put in words."""
    notes = []
    ends = {"★ Cheapest": rows["winnings"].argmin(), "Dearest": rows["winnings"].argmax()}
    for name, at in ends.items():
        row, where = rows.iloc[int(at)], ", ".join(each.at(int(at)) for each in settings)
        doubt = ", which is a guess" if row["guess"] else ""
        notes.append(f"{name}: {where}, at {costs.cost_in_words(row, currency)}{doubt}.")
    fitted = rows["fit_low"].notna().any()
    notes.append(f"In brackets: {costs.FIT if fitted else 'the 95% interval.'}")
    return [*notes, f"Hollow dot: {costs.GUESS}" if rows["guess"].any() else ""]
