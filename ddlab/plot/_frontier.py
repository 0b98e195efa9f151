"""The chart of what bankers cost against how long their shows last."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from ddlab import deal
from ddlab._core import checks
from ddlab._core.errors import DdlabError
from ddlab.deal._studies.sweep import settings_in
from ddlab.plot import _costs as costs
from ddlab.plot import _style as style

_MOST_PLAYERS = 6
_MOST_IN_FULL = 20  # With more rows, only the unbeaten get ranges and names.
_MOST_NAMED_OF_MANY = 8
_PICK_ONE = 'Keep one player\'s rows, as in table[table["player"] == {!r}].'
_SIDES = [(7, -3, "left", "top"), (-7, 3, "right", "bottom")]  # In points, in order of choice.
_SIDES += [(7, 3, "left", "bottom"), (-7, -3, "right", "top")]


def frontier(
    table: pd.DataFrame,
    *,
    best: deal.BestBanker | Iterable[deal.BestBanker] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw each banker's cost against the length of its show, and join those that none beats.

    A banker is beaten by one that is cheaper and whose show is at least as long. Bankers are
    compared only against the same player, so each player, up to six, gets a line of its own. Points
    are named where there is room.

    Args:
        table: The result of `deal.compare` or `deal.sweep`.
        best: A result of `deal.best_banker`, or a list of them, for the table's board and player.
        ax: The matplotlib Axes to draw on. The default is a new figure.

    Example:
        >>> bankers = [deal.bankers.classic, deal.bankers.us, deal.bankers.fair]
        >>> ax = plot.frontier(deal.compare(bankers=bankers, games=2_000, seed=1))
        >>> [text.get_text() for text in ax.get_legend().get_texts()]
        ['beaten by none', 'beaten']
    """
    rows = costs.rows_of(table, "deal.compare", ["banker", "player", "winnings", "mean_rounds"])
    players, stars = rows["player"].unique(), _checked_best(best, rows)
    possible = sorted((each.mean_rounds, each.expected_winnings) for each in stars)
    if len(players) > (1 if possible else _MOST_PLAYERS):
        limit = "best= is for one" if possible else f"a chart has room for {_MOST_PLAYERS}"
        raise DdlabError(
            f"This table has {len(players)} players, and {limit}. {_PICK_ONE.format(players[0])}"
        )
    rows = rows.sort_values(["mean_rounds", "winnings"], ascending=[False, True])
    rows["unbeaten"] = rows["winnings"] == rows.groupby("player")["winnings"].cummin()
    rows["in_full"] = rows["unbeaten"] | (len(rows) <= _MOST_IN_FULL)

    ax, alone = style.axes(ax, height=5.2), len(players) == 1
    for index, player in enumerate(players):
        name = None if alone else f"player: {style.label(player)}"
        _draw_bankers(ax, rows[rows["player"] == player], name, style.series_style(index))
    if possible:
        look: dict[str, Any] = {"color": "black", "mfc": style.ORANGE, "ms": 13, "mew": 0.7}
        ax.plot(*np.transpose(possible), "*--", lw=1, label="best possible", **look)
    ax.margins(0.1)
    style.money_ticks(ax.yaxis, costs.currency_of(table))
    columns = 3 if alone else 2
    style.legend(ax, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=columns, borderaxespad=0)
    style.caption(
        ax,
        "Large dots: no other banker is cheaper with a show at least as long."
        + ("" if rows["in_full"].all() else " Only they have ranges."),
        *costs.notes(rows),
        *dict.fromkeys(f"Stars: the cheapest of {each.family}." for each in stars),
    )
    title = costs.title("What bankers cost, and how long their shows last", table)
    room = 4 + 14 * math.ceil(len(players) / columns)
    style.finished(ax, title, costs.MEASURES["mean_rounds"], costs.PAYOUT, legend_room=room)
    _name_points(ax, rows, possible, is_sweep=bool(settings_in(table)))
    return ax


def _checked_best(best: object, rows: pd.DataFrame) -> list[deal.BestBanker]:
    listed = [] if best is None else best if isinstance(best, Iterable) else [best]
    found = [checks.instance("best", x, deal.BestBanker, "deal.best_banker()") for x in listed]
    # A cost and its saving add up to the board's mean, as nearly as they are rounded.
    mean = (rows["winnings"] + rows.get("saving", np.nan)).mean()
    rounding = np.nansum((rows["winnings_high"] - rows["winnings"]).max())
    if any(abs(each.rules.mean - mean) > rounding + 1e-3 * mean for each in found):
        raise DdlabError("best= is for another board than this table. Give both the same rules.")
    return found


def _draw_bankers(ax: Axes, rows: pd.DataFrame, name: str | None, look: dict[str, Any]) -> None:
    """A `name` tells one player's rows from the others'."""
    front = look | {"ls": "-", "ms": 7.5, "zorder": 4, "label": name or "beaten by none"}
    behind = (
        look | {"alpha": 0.6, "ms": 4.5}
        if name
        else look | {"color": style.GREY, "label": "beaten"}
    )
    if len(rows) > _MOST_IN_FULL:
        behind |= {"ms": 3.5, "alpha": 0.45}
    for these, each in (rows[rows["unbeaten"]], front), (rows[~rows["unbeaten"]], behind):
        if len(these):
            costs.draw_dots(ax, these["mean_rounds"], these, "winnings", **each)
        if len(full := these[these["in_full"]]):
            colour, is_crowded = str(each["color"]), len(full) > _MOST_IN_FULL
            costs.draw_ranges(ax, full["mean_rounds"], full, colour, "winnings", joined=is_crowded)
            ends = full["mean_rounds_low"], full["mean_rounds_high"]
            ax.hlines(full["winnings"], *ends, color=colour, lw=1.2, gid="mean_rounds")


def _name_points(
    ax: Axes, rows: pd.DataFrame, others: Sequence[tuple[float, float]], *, is_sweep: bool
) -> None:
    """Each name takes the first side of its point that is free, and is left out if none is."""
    named = rows[rows["in_full"]].sort_values("unbeaten", ascending=False, kind="stable")
    if len(named) > _MOST_IN_FULL:
        named = named.iloc[np.linspace(0, len(named) - 1, _MOST_NAMED_OF_MANY).astype(int)]
    ax.figure.figure.draw_without_rendering()  # Settles where everything stands.
    points = ax.transData.transform([*rows[["mean_rounds", "winnings"]].to_numpy(), *others])
    gap = 3 * ax.figure.dpi / 72
    taken: list[Bbox] = []
    for banker, x, y in named[["banker", "mean_rounds", "winnings"]].to_numpy():
        name = (is_sweep and banker.partition("(")[2][:-1]) or banker  # Only its settings.
        for right, up, ha, va in _SIDES:
            look: dict[str, Any] = {"ha": ha, "va": va, "size": 8, "parse_math": False, "zorder": 5}
            look["bbox"] = {"fc": "white", "alpha": 0.7, "lw": 0, "pad": 0.5}  # Over any line.
            text = ax.annotate(
                style.label(name), (x, y), (right, up), textcoords="offset points", **look
            )
            box = text.get_window_extent().padded(gap)
            is_inside = all(ax.bbox.contains(*corner) for corner in box.corners())
            if is_inside and not box.count_contains(points) and not box.count_overlaps(taken):
                taken.append(box)
                break
            text.remove()
