"""The chart of which offers people took."""

from __future__ import annotations

import math
import warnings
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ddlab._core import checks
from ddlab._core.errors import DdlabError
from ddlab._text.words import counted
from ddlab.deal import FittedPlayer, Rules, View, players
from ddlab.deal._contestants.decisions import Decisions, decisions_in
from ddlab.plot import _style as style

_POSITIONS_A_ROUND = 15
_SHARES_TRIED = np.geomspace(0.001, 100, 16)


def decisions(
    offers: pd.DataFrame,
    player: FittedPlayer | None = None,
    *,
    rules: Rules | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw which offers were taken and which refused, by round and by share of the mean.

    A curve shows the share at which the fitted player is as likely to deal as not. That depends on
    the amounts left, so each round shows the median of up to 15 positions, from poor to rich. A
    wager counts as taken. If the decisions cannot settle a curve, a note says so.

    Args:
        offers: A table from `deal.read_offers`, with decisions.
        player: A result of `deal.players.fit`, or `deal.players.us` or `uk`. The default is
            `deal.players.fit(offers)`.
        rules: The board that was played, if the table does not settle it.
        ax: The matplotlib Axes to draw on. The default is a new figure.

    Example:
        >>> with open("offers.csv", "w") as file:
        ...     print("game,round,remaining,offer,decision", file=file)
        ...     print("Ann,8,5 750 200000,38000,no deal", "Ann,9,750 200000,97000,deal",
        ...           sep="\\n", file=file)
        >>> ax = plot.decisions(deal.read_offers("offers.csv"), deal.players.us)
        >>> [text.get_text() for text in ax.get_legend().get_texts()]
        ['refused (1)', 'taken (1)', 'fitted: as likely to deal as not']
    """
    made = decisions_in(offers, rules)
    if player is not None:
        checks.instance("player", player, FittedPlayer, "deal.players.fit(offers)")
    rows, (curve, note) = made.rows, _curve(made, player)
    ax = style.axes(ax, height=4.8)
    # A few freak offers must not squash the rest.
    top = 1.08 * max(1, min(rows["share"].max(), 1.5 * rows["share"].quantile(0.98)))
    size = np.interp(np.log10(len(rows)), [1.5, 3.5], [42, 7])
    dots: dict[str, Any] = {"alpha": np.clip(200 / len(rows), 0.4, 0.9), "lw": 0, "clip_on": False}
    width = 0.34 if len(rows) > 100 else 0.2
    for name, dealt, side, colour, marker in (
        ("refused", False, -1, style.SKY, "o"),
        ("taken", True, 1, style.VERMILION, "D"),
    ):
        these = rows[rows["dealt"] == dealt]
        across = these["round"] + width * (0.6 * side + style.scatter(len(these)))
        heights, label = these["share"].clip(upper=top), f"{name} ({len(these):,})"
        ax.scatter(across, heights, size, colour, marker=marker, label=label, **dots)
    ax.axhline(1, color=style.GREY, lw=0.8, zorder=0.8)
    show = {id(players.us): "US", id(players.uk): "UK"}.get(id(player))
    who = f"a contestant of the {show} show" if show else "the fitted player"
    if (curve <= top).any():
        shape = "k-" if len(curve) > 1 else "k_"
        ax.plot(
            curve.index, curve, shape, lw=2, ms=14, mew=2, label="fitted: as likely to deal as not"
        )
        note = f"With typical amounts left, {who} takes most offers above the black line."
        if (curve > top).any():
            note += " In the other rounds, the line is above the chart."
    elif not note:
        note = f"There is no line, since {who} usually refuses every offer on this chart."
    rounds = range(rows["round"].min(), rows["round"].max() + 1)
    ax.set(xlim=(rounds[0] - 0.6, rounds[-1] + 0.6), ylim=(0, top))
    style.whole_ticks(ax.xaxis)
    if len(rounds) <= 20:
        ax.set_xticks(rounds)
    style.percent_ticks(ax.yaxis)
    style.legend(ax, loc="upper left", markerscale=math.sqrt(42 / size))
    above = int((rows["share"] > top).sum())
    edge = f"The top edge holds {counted(above, 'higher offer')}, up to {rows['share'].max():,.0%}."
    style.caption(ax, note, edge if above else "")
    title = f"{counted(len(rows), 'decision')} in {counted(rows['game'].nunique(), 'game')}"
    return style.finished(ax, title, "Round", "Offer as a share of the mean left")


def _curve(made: Decisions, player: FittedPlayer | None) -> tuple[pd.Series[float], str]:
    """The share at even chances by round, or else why there is none."""
    none = pd.Series(dtype=float)
    if player is None:
        try:
            with warnings.catch_warnings(action="ignore"):  # The chart gives the same reason.
                player = players.fit(made.offers, rules=made.board.rules)
        except DdlabError as error:
            return none, f"No curve is drawn. {error}"
    known = player.parameters["estimate"].notna()
    if not known.any():
        return none, f"No curve is drawn. {player.notes[0]}"
    if not known.get("share", True):
        return none, (
            "No curve is drawn. The banker's share was fixed by the round, so the fit cannot say "
            "what another share would do. Games against deal.bankers.noisy() would settle it."
        )
    views = sorted(made.views(), key=lambda view: view.mean)
    shares = {}
    for round in np.unique(made.rows["round"]).tolist():
        positions = [view for view in views if view.round == round]
        count = min(len(positions), _POSITIONS_A_ROUND)
        chosen = ((np.arange(count) + 0.5) * len(positions) / count).astype(int)
        try:
            shares[round] = np.median([_even_share(player, positions[each]) for each in chosen])
        except DdlabError:
            if lacking := [view.missed[0] for view in positions if view.missed]:
                return none, f"No curve is drawn. The player uses {lacking[0]}."
            raise
    return pd.Series(shares), ""


def _even_share(player: FittedPlayer, view: View) -> float:
    """The lowest share that is taken half of the time, or the highest tried if none is."""
    from scipy.optimize import brentq

    def excess(share: float) -> float:
        return player.chance(view, share * view.mean) - 0.5

    refused = 0.0
    for share in _SHARES_TRIED:
        if excess(share) >= 0:
            return float(brentq(excess, refused, share, xtol=1e-6)) if refused else 0.0
        refused = share
    return float(refused)
