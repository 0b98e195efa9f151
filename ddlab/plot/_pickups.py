"""The chart of pick-ups in full War, head to head."""

from __future__ import annotations

import math

import pandas as pd
from matplotlib.axes import Axes

from ddlab.plot import _style as style
from ddlab.war._wording import PICKUP_WORDS

_MANY_LEFT_OUT = 0.01  # From this share of a pair's games, the chart says so beside its dot.


def pickups(table: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Draw player one's share of the wins for each pair of pick-ups, with 95% intervals.

    Args:
        table: The result of `war.compare_pickups`.
        ax: The matplotlib Axes to draw on. The default is a new figure.

    Example:
        >>> table = war.compare_pickups(one=["high", "low"], games=1_000, seed=3)
        >>> [name.get_text() for name in plot.pickups(table).get_yticklabels()]
        ['highest first', 'lowest first']
    """
    needed = ["one", "two", "one_wins", "two_wins", "one_share", "low", "high", "games"]
    table = style.checked_table(table, "war.compare_pickups", needed).reset_index(drop=True)
    ax = style.axes(ax, height=2.0 + 0.27 * len(table))
    for index, (two, rows) in enumerate(table.groupby("two", sort=False)):
        share, look = rows["one_share"], style.series_style(index)
        margins = [share - rows["low"], rows["high"] - share]
        ax.errorbar(share, rows.index, xerr=margins, ls="", capsize=3, label=_words(two), **look)
    for row, left_out in enumerate(1 - (table["one_wins"] + table["two_wins"]) / table["games"]):
        if left_out >= _MANY_LEFT_OUT:
            words = f" {math.floor(1000 * left_out + 1e-9) / 10:g}% had no winner"
            ax.text(1, row, words, transform=ax.get_yaxis_transform(), va="center", size="small")
    ax.axvline(0.5, color=style.GREY, lw=1, ls=":")
    ax.set_yticks(table.index, table["one"].map(_words), parse_math=False)
    ax.set_ylim(len(table) - 0.5, -0.5)
    style.percent_ticks(ax.xaxis)
    style.legend(ax, title="Two picks up", loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3)
    title = "Head to head, with 95% intervals" + " (partial)" * bool(table.attrs.get("partial"))
    x = "One's share of the games that somebody won"
    room = 22 + 14 * math.ceil(table["two"].nunique() / 3)
    return style.finished(ax, title, x, "One picks up", grid="both", legend_room=room)


def _words(pickup: object) -> str:
    return PICKUP_WORDS.get(str(pickup)) or style.label(pickup)
