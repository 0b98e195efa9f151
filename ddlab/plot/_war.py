"""Charts of War."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullLocator

from ddlab import war
from ddlab._core import checks
from ddlab._text.words import counted
from ddlab.plot import _style as style
from ddlab.war import FullGame, FullResults, Game, Results, ShuffleCheck
from ddlab.war._cards.pack import with_pack
from ddlab.war._one_pass.exact import MOST_EXACT_CARDS

_SIMULATE_FULL = "war.simulate_full()"
_MOST_LABELS = 9
_FEWEST_GAMES = 10  # With fewer, an interval covers most of the chart.


def points(runs: Results, *, exact: bool = True, ax: Axes | None = None) -> Axes:
    """Draw player one's points in one-pass War, as bars.

    Args:
        runs: The result of `war.simulate`.
        exact: Whether to lay the exact chances over the bars, for a pack of up to 104 cards.
        ax: The matplotlib Axes to draw on. The default is a new figure.

    Example:
        >>> plot.points(war.simulate(games=1_000, seed=3)).get_title()
        "Player one's points in 1,000 games of War"
    """
    runs = checks.instance("runs", runs, Results, "war.simulate()")
    ax, shares, cards = style.axes(ax), runs.distribution(), len(runs.pack)
    for sign, colour, name in (
        (-1, style.ORANGE, "two wins"),
        (0, style.GREY, "draw"),
        (1, style.BLUE, "one wins"),
    ):
        part = shares[np.sign(2 * shares.index - cards) == sign]  # Of one's lead.
        ax.bar(part.index, part, 0.85, color=colour, label=f"{name}: {part.sum():.1%}")
    if checks.flag("exact", exact) and cards <= MOST_EXACT_CARDS:
        chances = war.exact_points(pack=runs.pack).astype(float)
        ax.plot(
            chances.index, chances, "o", color="black", ms=3.5, mfc="white", label="exact chance"
        )
    elif exact:
        style.caption(ax, f"Exact chances are worked out only for up to {MOST_EXACT_CARDS} cards.")
    step = 1 if cards <= 16 else 2 * math.ceil(cards / 30)
    ax.set_xticks(range(cards // 2 % step, cards + 1, step))  # One of them is at the draw.
    ax.set_xlim(-1, cards + 1)
    style.percent_ticks(ax.yaxis)
    style.legend(ax, loc="upper right")
    title = with_pack(f"Player one's points in {style.games(runs)} of War", runs.pack)
    return style.finished(ax, title, f"Player one's points, out of {cards}", "Share of games")


def wars(runs: Results | FullResults, *, ax: Axes | None = None) -> Axes:
    """Draw how many wars (ties) each game had.

    Args:
        runs: The result of `war.simulate` or `war.simulate_full`.
        ax: The matplotlib Axes to draw on. The default is a new figure.

    Example:
        >>> plot.wars(war.simulate(games=1_000, seed=3)).get_title()
        'Wars per game, in 1,000 games'
    """
    kinds: Any = Results | FullResults
    checks.instance("runs", runs, kinds, f"war.simulate() or {_SIMULATE_FULL}")
    ax, shares = style.axes(ax), runs.distribution("wars")
    ax.bar(shares.index, shares, 0.85, color=style.BLUE)
    if shares.any():
        mean = float(np.dot(shares.index, shares))
        ax.axvline(mean, color=style.VERMILION, ls="--", lw=2, label=f"mean {mean:.2f}")
        ax.set_xlim(-0.7, _percentile(shares, 99.95) + 1.7)
    style.whole_ticks(ax.xaxis)
    style.percent_ticks(ax.yaxis)
    style.legend(ax)
    what = "Share of games" if isinstance(runs, Results) else "Share of the games that ended"
    title = with_pack(f"Wars per game, in {style.games(runs)}", runs.pack)
    return style.finished(ax, title, "Wars in the game", what)


def lead(
    games: Game | FullGame | Results | FullResults, *, samples: int = 5, ax: Axes | None = None
) -> Axes:
    """Draw player one's lead over time.

    Args:
        games: One game of either kind, or the result of a simulation.
        samples: How many of a simulation's games to draw, starting with the first.
        ax: The matplotlib Axes to draw on. The default is a new figure.

    Example:
        >>> ax = plot.lead(war.Game(seed=3).finish())
        >>> int(ax.lines[0].get_ydata()[-1])  # The lead at the end.
        -2
    """
    kinds: Any = Game | FullGame | Results | FullResults
    checks.instance("games", games, kinds, "war.Game() or war.simulate()")
    samples = checks.whole_number("samples", samples, 1, 500)
    if isinstance(games, Results | FullResults):
        shown = [games.replay(row) for row in range(min(samples, len(games)))]
    else:
        shown = [games]
    ax = style.axes(ax)
    for index, game in enumerate(shown):
        leads = _leads(game)
        if len(shown) > 7:
            ax.plot(leads, color=style.BLUE, lw=0.8, alpha=max(0.08, 4 / len(shown)))
        else:
            name = f"game {index}" if len(shown) > 1 else None
            ax.plot(leads, color=style.series_style(index)["color"], lw=1.4, label=name)
    ax.axhline(0, color="black", lw=0.8)
    reach = max(map(abs, ax.get_ylim()))
    ax.set_ylim(-reach, reach)
    style.whole_ticks(ax.xaxis)
    style.whole_ticks(ax.yaxis)
    style.legend(ax, ncols=4)
    x, unit = ("Play", "points") if isinstance(shown[0], Game) else ("Battle", "cards")
    return style.finished(ax, "The lead over time", x, f"One's {unit} less two's")


def lengths(runs: FullResults, *, unit: str = "rounds", ax: Axes | None = None) -> Axes:
    """Draw how long games of full War last. Each bar reaches twice as far as the one before.

    Args:
        runs: The result of `war.simulate_full`.
        unit: What to count: "rounds", "battles" or "plays".
        ax: The matplotlib Axes to draw on. The default is a new figure.

    Example:
        >>> ax = plot.lengths(war.simulate_full(games=1_000, seed=3))
        >>> [line.get_label() for line in ax.lines]
        ['median 182', 'mean 237.6']
    """
    runs = checks.instance("runs", runs, FullResults, _SIMULATE_FULL)
    shares = runs.distribution(checks.one_of("unit", unit, ("rounds", "battles", "plays")))
    ax = style.axes(ax)
    _log_counts(ax)
    if shares.any():
        values = np.maximum(shares[shares > 0].index, 1)
        first, last = int(values.min()).bit_length() - 1, int(values.max()).bit_length()
        edges = 2 ** np.arange(first, last + 1)
        heights = np.histogram(values, edges, weights=shares[shares > 0])[0]
        ax.bar(edges[:-1], heights, np.diff(edges), align="edge", color=style.SKY, ec="white")
        for edge, height in zip(edges, heights, strict=False):
            text = f"{height:.0%}" if height >= 0.01 else "<1%" if height else ""
            look: dict[str, Any] = {
                "ha": "center",
                "size": "small",
                "bbox": {"fc": "white", "lw": 0, "pad": 1},
            }
            ax.annotate(text, (edge * 2**0.5, height), (0, 4), textcoords="offset points", **look)
        ax.set_xticks(edges[:: len(edges) // 12 + 1])
        ax.margins(y=0.12)
        median, mean = _percentile(shares, 50), float(np.dot(shares.index, shares))
        ax.axvline(max(median, 1), color="black", ls=":", lw=2, label=f"median {median:,}")
        ax.axvline(max(mean, 1), color=style.VERMILION, ls="--", lw=2, label=f"mean {mean:,.1f}")
    style.percent_ticks(ax.yaxis)
    style.legend(ax, loc="upper left")
    title = with_pack(f"Length of {style.games(runs)} of full War", runs.pack)
    if unfinished := _unfinished(runs):
        title += f"\nNot shown: {unfinished}"
    style.caption(
        ax, "Each bar holds the games from the number at its left up to twice that number."
    )
    return style.finished(ax, title, f"{unit.title()} (log scale)", "Share of games")


def aces(runs: FullResults, *, ax: Axes | None = None) -> Axes:
    """Draw how player one's chance in full War depends on the aces dealt, with 95% intervals.

    Args:
        runs: The result of `war.simulate_full`.
        ax: The matplotlib Axes to draw on. The default is a new figure.

    Example:
        >>> ax = plot.aces(war.simulate_full(games=1_000, seed=3))
        >>> [text.get_text() for text in ax.texts]  # With 0, 1, 2, 3 and 4 aces.
        ['20.0%', '35.2%', '51.1%', '70.4%', '81.2%']
    """
    table = checks.instance("runs", runs, FullResults, _SIMULATE_FULL).wins_by_aces()
    ax, wins = style.axes(ax), table["one_wins"]
    margins = [wins - table["low"], table["high"] - wins]
    ax.axhline(0.5, color=style.GREY, lw=1, ls=":")
    ax.errorbar(table.index, wins, margins, fmt="o-", color=style.BLUE, capsize=5, ms=5)
    x = "Aces dealt to player one"
    if len(table) <= _MOST_LABELS:
        for count, chance, top in zip(table.index, wins, table["high"], strict=True):
            ax.annotate(
                f"{chance:.1%}", (count, top), (-4, 8), textcoords="offset points", ha="center"
            )
        ax.set_xticks(table.index, [f"{count}\n({n:,})" for count, n in table["games"].items()])
        x += " (and the number of games)"
    else:
        style.whole_ticks(ax.xaxis)
    ax.set_ylim(0, 1.09)
    ax.margins(x=0.1)
    return _as_chances(ax, runs, "aces", x)


def weight(runs: FullResults, *, ax: Axes | None = None) -> Axes:
    """Draw how player one's chance in full War depends on the weight dealt, with 95% intervals.

    A hand's weight is the sum of rank − 8 over its cards. Weights with under 10 games are left
    out, unless they hold most of the games.

    Args:
        runs: The result of `war.simulate_full`.
        ax: The matplotlib Axes to draw on. The default is a new figure.

    Example:
        >>> plot.weight(war.simulate_full(games=1_000, seed=3)).get_title()
        'The chance of winning by weight dealt, with 95% intervals'
    """
    table = checks.instance("runs", runs, FullResults, _SIMULATE_FULL).wins_by_weight()
    notes = ["A hand's weight is the sum of rank − 8: an ace adds 6, and an eight adds nothing."]
    is_rare = table["games"] < _FEWEST_GAMES
    if 0 < (rare := int(table["games"][is_rare].sum())) < table["games"].sum() / 2:
        table = table[~is_rare]
        notes.append(
            f"Not shown: {counted(rare, 'game')}, at weights with under {_FEWEST_GAMES} games each."
        )
    ax = style.axes(ax)
    ax.axhline(0.5, color=style.GREY, lw=1, ls=":")
    ax.vlines(table.index, table["low"], table["high"], color=style.BLUE, lw=1.5, alpha=0.35)
    ax.plot(table.index, table["one_wins"], "o", color=style.BLUE, ms=3.5)
    ax.set_ylim(-0.02, 1.02)
    style.whole_ticks(ax.xaxis)
    style.caption(ax, *notes)
    return _as_chances(ax, runs, "weight", "Weight of player one's first hand")


def variants(runs: Mapping[str, FullResults], *, ax: Axes | None = None) -> Axes:
    """Draw the lengths of full War under different rules, one above another.

    Args:
        runs: A dict from names to results of `war.simulate_full`.
        ax: The matplotlib Axes to draw on. The default is a new figure.

    Example:
        >>> runs = {
        ...     pickup: war.simulate_full(war.Rules(pickup=pickup), games=1_000, seed=3)
        ...     for pickup in ("random", "winner")
        ... }
        >>> [text.get_text() for text in plot.variants(runs).texts]  # The medians.
        ['182', '144']
    """
    named: list[tuple[str, FullResults]] = style.by_name(runs, FullResults, _SIMULATE_FULL)
    ax = style.axes(ax, height=max(2.6, 1.5 + 0.55 * len(named)))
    for row, (_, each) in enumerate(named):
        shares = each.distribution()
        if shares.any():
            low, left, median, right, high = (
                max(_percentile(shares, p), 1) for p in (5, 25, 50, 75, 95)
            )
            ax.plot([low, high], [row, row], color=style.BLUE, lw=1.2)
            ax.plot([left, right], [row, row], color=style.BLUE, lw=9, solid_capstyle="butt")
            ax.plot(median, row, "o", color="white", mec="black")
            ax.annotate(
                f"{median:,}", (median, row), (0, 8), textcoords="offset points", ha="center"
            )
    names = [f"{name}\n{_unfinished(each)}".strip() for name, each in named]
    ax.set_yticks(range(len(names)), names, parse_math=False)
    ax.set_ylim(len(names) - 0.5, -0.7)
    _log_counts(ax)
    title = "Length of full War: median, middle half and middle 90%"
    return style.finished(ax, title, "Rounds, in games that ended (log scale)", "Rules", grid="x")


def shuffle_check(
    check: ShuffleCheck | Callable[[list[int]], object], *, ax: Axes | None = None
) -> Axes:
    """Draw where each card lands after a shuffle, as a heat map.

    Args:
        check: The result of `war.check_shuffle`, or a function that shuffles a list.
        ax: The matplotlib Axes to draw on. The default is a new figure.

    Example:
        >>> check = war.check_shuffle(sorted, cards=5, trials=100)
        >>> print(plot.shuffle_check(check).get_title())
        sorted: biased
        χ² = 1,600; a fair shuffle gives about 16
    """
    if not isinstance(check, ShuffleCheck):
        check = war.check_shuffle(check)
    ax, counts = style.axes(ax, height=5.2), check.counts.to_numpy()
    excess = counts / counts.mean() - 1
    reach = float(np.clip(np.abs(excess).max(), 0.3, 1))  # Mere noise stays pale.
    image = ax.imshow(excess, cmap="PuOr_r", vmin=-reach, vmax=reach)
    extend = "max" if excess.max() > reach else "neither"
    bar = ax.figure.colorbar(
        image, ax=ax, extend=extend, label="More or less often than a fair shuffle"
    )
    style.percent_ticks(bar.ax.yaxis)
    style.whole_ticks(ax.xaxis)
    style.whole_ticks(ax.yaxis)
    verdict = "no sign of bias" if check.passed else "biased"
    title = (
        f"{style.label(check.name)}: {verdict}\n"
        f"χ² = {check.statistic:,.0f}; a fair shuffle gives about {check.expected:,}"
    )
    if check.order_p_value < check.p_value and not check.passed:
        title += "\nThe order of cards 0, 1 and 2 is biased"
    return style.finished(
        ax, title, "Card (its place before the shuffle)", "Place after", grid=None
    )


def _as_chances(ax: Axes, runs: FullResults, dealt: str, x: str) -> Axes:
    style.percent_ticks(ax.yaxis)
    title = f"The chance of winning by {dealt} dealt, with 95% intervals"
    if runs.pack != war.Pack():
        title += f"\n{with_pack('Full War', runs.pack)}"
    return style.finished(ax, title, x, "Player one wins")


def _leads(game: Game | FullGame) -> list[int]:
    """Player one's lead at the start, and after each play or battle."""
    if isinstance(game, Game):
        return [0, *(play.points_one - play.points_two for play in game.record.plays)]
    record = game.record
    one, two = map(len, record.hands)
    return [one - two, *(battle.held_one - battle.held_two for battle in record.battles)]


def _percentile(shares: pd.Series[float], percent: float) -> int:
    return min(int(np.searchsorted(shares.cumsum(), percent / 100)), len(shares) - 1)


def _unfinished(runs: FullResults) -> str:
    chances = runs.summary()["estimate"]
    found = [(chances[name], name) for name in ("cycle", "capped") if chances[name]]
    return ", ".join(f"{100 * chance:.3g}% {name}" for chance, name in found)


def _log_counts(ax: Axes) -> None:
    ax.set_xscale("log")
    ax.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
    ax.xaxis.set_minor_locator(NullLocator())
    style.count_ticks(ax.xaxis)
