"""Charts of comparisons, optimal play and designed bankers."""

from __future__ import annotations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ddlab import deal
from ddlab._core import checks
from ddlab._text.money import money, rounded
from ddlab.plot import _style as style
from ddlab.plot._heat_map import heat_map

_MEASURES = {
    "winnings": "Mean winnings",
    "saving": "The banker's saving against the board's mean",
    "difference": "Mean winnings less those against the first banker",
    "deal_rate": "Share of games that end in a deal",
    "mean_rounds": "Mean number of rounds",
}
_DOTS_A_ROUND = 300


def comparison(table: pd.DataFrame, *, value: str = "winnings", ax: Axes | None = None) -> Axes:
    """Draw every banker against every player as a grid, with higher numbers darker.

    A larger table gets a larger chart, unless you give `ax`. If there are too many players for the
    numbers to fit in their cells, a colour bar replaces them.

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
    checks.one_of("value", value, _MEASURES)
    style.checked_table(table, "deal.compare", ["banker", "player", value])
    grid = table.pivot_table(value, "banker", "player", sort=False)
    currency = table.attrs.get("currency", "")

    def written(cell: float) -> str:
        text = {"deal_rate": f"{cell:.0%}", "mean_rounds": f"{cell:.1f}"}.get(value)
        return text or money(rounded(cell), currency)

    ax = heat_map(grid.to_numpy(), written, list(grid.index), list(grid.columns), ax)
    title = f"{_MEASURES[value]} (partial)" if table.attrs.get("partial") else _MEASURES[value]
    return style.finished(ax, title, "Player", "Banker", grid=None)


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
    """Draw what the cheapest banker found pays out for each length of show.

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
    ax = style.axes(ax)

    def draw(rows: pd.DataFrame, **look: object) -> None:
        margin = rows["winnings_high"] - rows["winnings"]
        ax.errorbar(rows["mean_rounds"], rows["winnings"], margin, **look)  # type: ignore[arg-type]

    draw(design.curve, color=style.GREY, marker=".", label="cheapest found for each length")
    for index, (name, row) in enumerate(design.report.groupby("banker", sort=False)):
        label = "US banker" if name == "us" else f"{name} banker"
        draw(row, ls="none", ms=8, label=label, **style.series_style(index))
    style.money_ticks(ax.yaxis, design.report.attrs.get("currency", ""))
    style.legend(ax, loc="best", edgecolor="0.8")  # Framed, or a point could pass for an entry.
    title = "What a longer show costs, with 95% intervals"
    return style.finished(ax, title, "Mean number of rounds", "Mean payout")
