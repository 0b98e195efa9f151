"""Charts of simulated games of Deal or No Deal."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from ddlab._core import checks
from ddlab._core.errors import DdlabError, warn
from ddlab._core.estimates import Z_95
from ddlab._core.money import money, short_money
from ddlab.deal._offers.table import checked_offers
from ddlab.deal._simulation.results import Results
from ddlab.plot import _style as style

_SIMULATE = "deal.simulate()"
_MOST_REPLAYED = 100_000


def offer_curves(
    runs: Results | Mapping[str, Results],
    *,
    samples: int = 20,
    real: pd.DataFrame | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the banker's offers round by round.

    One simulation gives the expected offer, the median, and bands that hold the middle half and
    the middle 90% of the offers. Several give each one's expected offer and middle half.

    Args:
        runs: The result of `deal.simulate`, or a dict of such results by name.
        samples: How many single games to draw as thin lines. A dict of results gets none.
        real: Offers from `deal.read_offers`, to add as dots.
        ax: The matplotlib Axes to draw on. Left out, the chart gets a new figure.

    Example:
        >>> ax = plot.offer_curves(deal.simulate(games=1_000, seed=1), samples=5)
        >>> [text.get_text() for text in ax.get_legend().get_texts()]
        ['middle 90%', 'middle half', '5 sample games', 'median', 'expected (mean) offer']
    """
    named = style.by_name(runs, Results, _SIMULATE)
    samples = checks.whole_number("samples", samples, 0, 1_000)
    if any(each.rules.rounds == 1 for _, each in named):
        raise DdlabError("This board has one round, so it has no offers to draw. Add a round.")
    real = None if real is None else checked_offers(real)
    ax, first = style.axes(ax), named[0][1]
    if isinstance(runs, Results):
        _one_banker(ax, runs, samples)
        title = f"The banker's offers in {style.games(runs)}"
    else:
        for index, (name, each) in enumerate(named):
            bands, look = each.offer_percentiles([25, 75]), style.series_style(index)
            ax.fill_between(bands.index, bands[25], bands[75], color=look["color"], alpha=0.1, lw=0)
            ax.plot(bands.index, _expected_offers(each), label=name, **look)
        title = "Expected offers, with their middle halves"
    if real is not None:
        spread = (np.arange(len(real)) * 0.618 % 1 - 0.5) * 0.3  # So that dots do not pile up.
        alpha = float(np.clip(150 / len(real), 0.08, 0.6))
        ax.scatter(real["round"] + spread, real["offer"], s=9, c="black", alpha=alpha, lw=0)
        means = real.groupby("round")["offer"].mean()
        ax.plot(means.index, means, "k.:", label="real offers, and their mean")
    ax.set_ylim(bottom=0)
    style.whole_ticks(ax.xaxis)
    style.money_ticks(ax.yaxis, first.rules.currency)
    style.legend(ax, loc="upper left")
    return style.finished(ax, title, "Round", "Offer")


def _expected_offers(runs: Results) -> list[float]:
    return list(runs.summary()["estimate"].filter(like="offer_"))


def _first_games(runs: Results, count: int, ax: Axes) -> Results | None:
    """None, with a word of why, if they were not kept and cannot be played again."""
    try:
        return runs.head(count)
    except DdlabError as error:
        warn(f"The chart shows only the summary. {error}")
        note = "Single games are not shown: they cannot be played again as they were."
        ax.text(0.99, 0.01, note, transform=ax.transAxes, ha="right", va="bottom", size="small")
        return None


def _one_banker(ax: Axes, runs: Results, samples: int) -> None:
    bands = runs.offer_percentiles()
    rounds = bands.index
    for low, high, alpha, name in (5, 95, 0.13, "middle 90%"), (25, 75, 0.28, "middle half"):
        ax.fill_between(
            rounds, bands[low], bands[high], color=style.BLUE, alpha=alpha, lw=0, label=name
        )
    if samples and (first := _first_games(runs, samples, ax)):
        lines = ax.plot(rounds, first.offers.T, color=style.GREY, lw=0.7, alpha=0.55)
        lines[0].set_label("1 sample game" if len(lines) == 1 else f"{len(lines)} sample games")
    ax.plot(rounds, bands[50], "o-", color=style.BLUE, lw=2.2, ms=4, label="median")
    expected = _expected_offers(runs)
    ax.plot(
        rounds, expected, "s--", color=style.VERMILION, lw=2.2, ms=4, label="expected (mean) offer"
    )


def winnings(runs: Results, *, ax: Axes | None = None) -> Axes:
    """Draw how often each amount was won, with the mean and the median.

    Each step of the scale is ten times the one before. Winning nothing has a bar of its own.

    Args:
        runs: The result of `deal.simulate`.
        ax: The matplotlib Axes to draw on. Left out, the chart gets a new figure.

    Example:
        >>> ax = plot.winnings(deal.simulate(games=1_000, seed=1))
        >>> [text.get_text() for text in ax.get_legend().get_texts()]
        ['median $1,000', 'mean $132,672.29']
    """
    runs = checks.instance("runs", runs, Results, _SIMULATE)
    ax, currency = style.axes(ax), runs.rules.currency
    shares, mean = runs.distribution(), runs.summary()["estimate"]["winnings"]
    amounts = shares.index.to_numpy(float)
    paid = amounts[amounts > 0] if amounts.any() else np.ones(1)
    # Bars a third of a decade wide, with powers of ten at their centres. Zero gets its own.
    steps = np.round(3 * np.log10(np.maximum(amounts, paid.min())))
    # It stands to the left of the mean too, which rare prizes can put below every other bar.
    lowest_power = np.floor(min(steps.min() / 3, np.log10(mean or 1)))
    zero = 3 * (lowest_power - 1)
    bars = shares.groupby(np.where(amounts > 0, steps, zero)).sum()
    ax.bar(bars.index / 3, bars, width=0.3, color=style.BLUE)

    median = amounts[np.searchsorted(shares.cumsum(), 0.5 - 1e-12)]
    for name, value, colour, dashes in (
        ("median", median, "black", ":"),
        ("mean", mean, style.VERMILION, "--"),
    ):
        place = np.log10(value) if value > 0 else zero / 3
        ax.axvline(place, color=colour, ls=dashes, lw=2, label=f"{name} {money(value, currency)}")
    powers = np.arange(lowest_power, np.ceil(steps.max() / 3) + 1)
    powers = powers[:: len(powers) // 12 + 1]
    ticks = {power: 10.0**power for power in powers} | ({zero / 3: 0} if not amounts.all() else {})
    ax.set_xticks(list(ticks), [short_money(v, currency) for v in ticks.values()], parse_math=False)
    style.percent_ticks(ax.yaxis)
    style.legend(ax, loc="upper left")
    ax.margins(y=0.2)
    return style.finished(
        ax, f"Winnings in {style.games(runs)}", "Winnings (log scale)", "Share of games"
    )


def deal_rates(runs: Results | Mapping[str, Results], *, ax: Axes | None = None) -> Axes:
    """Draw the share of games that ended in a deal in each round.

    The last bar holds the games with no deal. With the twist on, wagers have a bar too.

    Args:
        runs: The result of `deal.simulate`, or a dict of such results by name.
        ax: The matplotlib Axes to draw on. Left out, the chart gets a new figure.

    Example:
        >>> runs = deal.simulate(player=deal.players.in_round(3), games=1_000, seed=1)
        >>> ax = plot.deal_rates(runs)
        >>> [float(bar.get_height()) for bar in ax.patches]
        [0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
    """
    named = style.by_name(runs, Results, _SIMULATE)
    ax, width = style.axes(ax), 0.8 / len(named)
    last = max(each.rules.rounds for _, each in named)
    twist = any(each.rules.twist for _, each in named)
    room = 1 + last // 12  # For the word "wager", when the rounds stand close together.
    places = {"wager": last, "no deal": last + room} if twist else {"no deal": last}
    for index, (name, each) in enumerate(named):
        shares = each.deal_rates().to_dict()
        if each.rules.twist:
            shares[places["wager"]] = each.summary()["estimate"]["wagered"]
        shares[places["no deal"]] = max(1 - sum(shares.values()), 0)
        centres = np.array(list(shares)) + (index - (len(named) - 1) / 2) * width
        colour = style.series_style(index)["color"]
        ax.bar(centres, list(shares.values()), width, color=colour, label=name)
    ticks = {str(number): number for number in range(1, last, last // 20 + 1)} | places
    ax.set_xticks(list(ticks.values()), list(ticks))
    style.percent_ticks(ax.yaxis)
    style.legend(ax)
    return style.finished(ax, "When players deal", "Round of the deal", "Share of games")


def convergence(runs: Results, *, exact: float | None = None, ax: Axes | None = None) -> Axes:
    """Draw the mean winnings as games are added, with its 95% interval.

    With `keep_games=False` it shows the first 100,000 games, played again, and the final figure.

    Args:
        runs: The result of `deal.simulate`.
        exact: The true mean, if you know it, to add as a level line.
        ax: The matplotlib Axes to draw on. Left out, the chart gets a new figure.

    Example:
        >>> runs = deal.simulate(player=deal.players.never, games=1_000, seed=1)
        >>> ax = plot.convergence(runs, exact=runs.rules.mean)
        >>> [text.get_text() for text in ax.get_legend().get_texts()]
        ['95% interval', 'mean so far', 'exact: $131,478.12']
    """
    runs = checks.instance("runs", runs, Results, _SIMULATE)
    exact = None if exact is None else checks.number("exact", exact)
    if len(runs) < 2:
        raise DdlabError("One game gives no interval. Simulate more games.")
    ax, currency = style.axes(ax), runs.rules.currency
    first = _first_games(runs, len(runs) if runs.keep_games else _MOST_REPLAYED, ax)
    values = np.empty(0) if first is None else first.games["winnings"].to_numpy()
    mean, standard_error = runs.summary().loc["winnings"].to_numpy()
    counts = np.unique(np.geomspace(min(10, len(runs)), len(runs), 400).astype(int))
    counts = counts[counts <= min(len(values), len(runs) - 1)]
    gaps = values - mean  # Sums of small gaps lose fewer digits.
    means = np.cumsum(gaps)[counts - 1] / counts
    variances = np.maximum(np.cumsum(gaps**2)[counts - 1] / counts - means**2, 0)
    margins = Z_95 * np.append(np.sqrt(variances / (counts - 1)), standard_error)
    counts, means = np.append(counts, len(runs)), np.append(means, 0) + mean

    ax.fill_between(
        counts,
        means - margins,
        means + margins,
        color=style.BLUE,
        alpha=0.2,
        lw=0,
        label="95% interval",
    )
    if len(counts) == 1:  # A band of no width would not show.
        ax.vlines(counts, means - margins, means + margins, color=style.BLUE, alpha=0.2, lw=10)
    ax.plot(counts, means, color=style.BLUE, marker="o", markevery=[-1], label="mean so far")
    if exact is not None:
        ax.axhline(exact, color=style.VERMILION, ls="--", label=f"exact: {money(exact, currency)}")
    ax.set_xscale("log")
    ax.set_ylim(bottom=max(ax.get_ylim()[0], 0))
    ax.xaxis.set_minor_locator(NullLocator())
    style.count_ticks(ax.xaxis)
    style.money_ticks(ax.yaxis, currency)
    style.legend(ax, loc="upper right")
    return style.finished(
        ax, "The estimate settles as games are added", "Games (log scale)", "Mean winnings"
    )
