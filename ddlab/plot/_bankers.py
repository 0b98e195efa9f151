"""Charts of comparisons, optimal play and designed bankers."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ddlab import deal
from ddlab._core import checks
from ddlab._text.money import rounded
from ddlab.plot import _costs as costs
from ddlab.plot import _style as style
from ddlab.plot._heat_map import Cell, heat_map

_DOTS_A_ROUND = 300


def comparison(table: pd.DataFrame, *, value: str = "winnings", ax: Axes | None = None) -> Axes:
    """Draw every banker against every player as a grid, with higher numbers darker.

    Under a fitted player's winnings or saving stands the range that the fit leaves open, and a
    question mark follows a guess. A larger table gets a larger chart, unless you give `ax`. If
    there is too little room, the ranges are left out, and then a colour bar replaces the numbers.

    Args:
        table: The result of `deal.compare`.
        value: The column to show: "winnings", "saving", "difference", "deal_rate" or
            "mean_rounds".
        ax: The matplotlib Axes to draw on. The default is a new figure.

    Example:
        >>> bankers = [deal.bankers.classic, deal.bankers.fair]
        >>> table = deal.compare(bankers=bankers, players=deal.players.share(0.7), seed=1)
        >>> ax = plot.comparison(table, value="mean_rounds")
        >>> [cell.get_text() for cell in ax.texts]
        ['7.0', '1.0']
    """
    checks.one_of("value", value, costs.MEASURES)
    rows = costs.rows_of(table, "deal.compare", ["banker", "player", value])
    bankers, players = list(rows["banker"].unique()), list(rows["player"].unique())
    currency = costs.currency_of(table)

    def written(cell: float) -> str:
        text = {"deal_rate": f"{cell:.0%}", "mean_rounds": f"{cell:.1f}"}.get(value)
        return text or costs.written(rounded(cell), currency)

    grid = np.full((len(bankers), len(players)), np.nan)
    cells: dict[tuple[int, int], Cell] = {}
    means = rows.groupby(["banker", "player"], sort=False, as_index=False).mean(numeric_only=True)
    for _, row in means.dropna(subset=value).iterrows():
        at = bankers.index(row["banker"]), players.index(row["player"])
        figure, *ends = _known_of(row, value)
        shown = "({} to {})".format(*(style.amount(end, currency) for end in ends)) if ends else ""
        grid[at], cells[at] = row[value], Cell(written(figure), shown, "?" if row["guess"] else "")
    notes = [
        *_fit_notes(rows, value, currency),
        f"? marks {costs.GUESS}" if rows["guess"].any() else "",
    ]
    ax = heat_map(grid, written, bankers, players, ax, cells=cells, notes=notes)
    title = costs.title(costs.MEASURES[value], table)
    return style.finished(ax, title, "Player", "Banker", grid=None)


def _known_of(row: pd.Series[Any], value: str) -> list[float]:
    """The figure, followed by the ends of the fit's range if it has one."""
    if value == "difference":
        return costs.known_digits(row[value], row["difference_low"], row["difference_high"])[:1]
    if value not in ("winnings", "saving"):
        return [row[value]]
    low, high = costs.widest_range(row)
    if value == "saving":
        mean = row["saving"] + row.get("winnings", np.nan)
        low, high = mean - high, mean - low
    figures = costs.known_digits(row[value], low, high)
    return figures[:1] if pd.isna(row["fit_low"]) or pd.isna(low) else figures


def _fit_notes(rows: pd.DataFrame, value: str, currency: str | None) -> list[str]:
    widths = rows["fit_high"] - rows["fit_low"]
    if widths.isna().all() or "winnings" not in rows:
        return []
    if value not in ("winnings", "saving"):
        return ["These figures take a fitted player to be exactly as modelled."]
    row = rows.iloc[int(widths.argmax())]
    pair = f"{style.label(row['banker'])} against {style.label(row['player'])}"
    return [
        f"In brackets: {costs.FIT}",
        f"The least certain cost: {pair}, at {costs.cost_in_words(row, currency)}.",
    ]


def optimal_play(solution: deal.Solution, *, ax: Axes | None = None) -> Axes:
    """Draw the best answer to the offer, by round and by how risky the amounts left are.

    Each dot is one position. A round with many positions shows an even sample of 300 at most.

    Args:
        solution: The result of `deal.solve`.
        ax: The matplotlib Axes to draw on. The default is a new figure.

    Example:
        >>> best = deal.solve(deal.Rules.standard(16), utility=lambda x: x**0.5)
        >>> ax = plot.optimal_play(best)
        >>> [text.get_text() for text in ax.get_legend().get_texts()]
        ['no deal', 'deal']
    """
    solution = checks.instance("solution", solution, deal.Solution, "deal.solve()")
    ax, dots = style.axes(ax), solution.policy(_DOTS_A_ROUND)
    across = dots["round"] + (np.arange(len(dots)) * 0.7548776662 % 1 - 0.5) * 0.6
    risks = dots["std"] / dots["mean"].clip(lower=1e-300)
    looks = {"no deal": (style.SKY, "o"), "deal": (style.VERMILION, "s"), "wager": ("black", "^")}
    for action, (colour, marker) in looks.items():
        if (these := dots["action"] == action).any():
            place = across[these], risks[these]
            ax.scatter(*place, s=9, c=colour, marker=marker, lw=0, alpha=0.75, label=action)
    style.whole_ticks(ax.xaxis)
    style.legend(ax, loc="upper right", markerscale=2)
    return style.finished(
        ax,
        "Where the optimal player deals",
        "Round",
        "Risk: standard deviation ÷ mean of what is left",
    )


def cost_curve(design: deal.Design, *, ax: Axes | None = None) -> Axes:
    """Draw what the cheapest banker found pays out for each length of show, with its ranges.

    Args:
        design: The result of `deal.design`.
        ax: The matplotlib Axes to draw on. The default is a new figure.

    Example:
        >>> rules = deal.Rules([1, 10, 100, 1000], [1, 1, 1])
        >>> ax = plot.cost_curve(deal.design(rules, least_rounds=2, games=200, seed=1))
        >>> [text.get_text() for text in ax.get_legend().get_texts()]
        ['cheapest found for each length', 'designed banker', 'classic banker', 'US banker']
    """
    design = checks.instance("design", design, deal.Design, "deal.design()")
    ax = style.axes(ax, height=5)
    curve, report = (
        costs.rows_of(each, "deal.design", ["winnings", "mean_rounds"])
        for each in (design.curve, design.report)
    )

    def draw(rows: pd.DataFrame, *, joined: bool, **look: Any) -> None:
        costs.draw_ranges(ax, rows["mean_rounds"], rows, look["color"], "winnings", joined=joined)
        costs.draw_dots(ax, rows["mean_rounds"], rows, "winnings", **look)

    name, joined = "cheapest found for each length", curve["mean_rounds"].nunique() > 1
    curve = curve.sort_values("mean_rounds")
    draw(curve, joined=joined, color=style.GREY, marker="o", ms=4.5, ls="-", label=name)
    for index, (banker, row) in enumerate(report.groupby("banker", sort=False)):
        name = "US banker" if banker == "us" else f"{banker} banker"
        draw(row, joined=False, ms=8, label=name, **style.series_style(index))
    style.money_ticks(ax.yaxis, costs.currency_of(report))
    style.legend(ax, loc="best", edgecolor="0.8")  # Framed, or a point could pass for an entry.
    style.caption(ax, *costs.notes(pd.concat([curve, report])))
    title = costs.title("What a longer show costs", report)
    return style.finished(ax, title, costs.MEASURES["mean_rounds"], costs.PAYOUT)
