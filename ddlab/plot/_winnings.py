"""The chart of how much was won."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import NDArray

from ddlab._text.money import money, plain, rounded
from ddlab._text.words import counted
from ddlab.deal import Results
from ddlab.plot import _style as style
from ddlab.plot._shows import Drawable, RealShow, Show, boards_note, named_shows, shared_currency

_BANDS_A_DECADE = 3
_THINNEST_BAR = 1 / 120  # As a share of the scale.


class _Winnings(NamedTuple):
    shares: pd.Series[float]
    median: float
    mean: float
    games: int


def winnings(runs: Drawable | Mapping[str, Drawable], *, ax: Axes | None = None) -> Axes:
    """Draw how often each amount was won, with the mean and the median.

    The scale goes 1, 10, 100 and so on. If there is room, every amount has its own bar. Otherwise
    nearby amounts are grouped, in three bars for each step of the scale, and 0 keeps its own bar.
    Each game of a table counts once. Games with empty `winnings` are left out, and counted.

    Args:
        runs: The result of `deal.simulate` or `deal.read_games`, or a dict of them by name.
        ax: The matplotlib Axes to draw on. The default is a new figure.

    Example:
        >>> ax = plot.winnings(deal.simulate(games=1_000, seed=1))
        >>> [text.get_text() for text in ax.get_legend().get_texts()]
        ['median $1,000', 'mean $132,672.29']
    """
    named = named_shows(runs, "read_games")
    found = [_won(each) for _, each in named]
    ax, in_games = style.axes(ax, height=4.6), isinstance(runs, pd.DataFrame)
    means = [won.mean for won in found]
    amounts = np.unique(np.concatenate([won.shares.index for won in found]))
    powers = np.log10(amounts[amounts > 0] if amounts.any() else np.ones(1))
    gap = np.diff(powers).min(initial=1 / _BANDS_A_DECADE)
    one_each = gap / len(named) >= _THINNEST_BAR * (np.ptp(powers) + 1)

    def centres(powers: NDArray[np.float64]) -> NDArray[np.float64]:
        return powers if one_each else np.round(_BANDS_A_DECADE * powers) / _BANDS_A_DECADE

    # Zero stands to the left of the means too, which rare prizes can put below every other bar.
    lowest = np.floor(min([centres(powers).min(), *(np.log10(mean) for mean in means if mean)]))

    def places(values: object) -> NDArray[np.float64]:
        return np.asarray(np.log10(np.maximum(np.asarray(values, float), 10 ** (lowest - 1))))

    width = 0.9 * (gap if one_each else 1 / _BANDS_A_DECADE) / len(named)
    for index, (name, each) in enumerate(named):
        shares, median, mean, games = found[index]
        bars = shares.groupby(centres(places(shares.index))).sum() * (games if in_games else 1)
        colour, shift = style.series_style(index)["color"], (index - (len(named) - 1) / 2) * width
        drawn = ax.bar(bars.index + shift, bars, width, color=colour)
        if isinstance(runs, Mapping):
            figures = [_money(rounded(value), each) for value in (median, mean)]
            drawn.set_label(f"{name}: median {figures[0]}, mean {figures[1]}")
            ax.axvline(float(places(mean)), color=colour, ls="--", lw=1.5)
        else:
            marks = ("median", median, "black", ":"), ("mean", mean, style.VERMILION, "--")
            for word, value, colour, dashes in marks:
                label = f"{word} {_money(value, each)}"
                ax.axvline(float(places(value)), color=colour, ls=dashes, lw=2, label=label)

    steps = np.arange(lowest, np.ceil(centres(powers).max()) + 1)
    stride = len(steps) // 12 + 1
    ticks = {power: 10.0**power for power in steps[::stride]}
    ticks |= {} if amounts.all() else {lowest - 1: 0}
    labels = [style.amount(value, shared_currency(named)) for value in ticks.values()]
    ax.set_xticks(list(ticks), labels, parse_math=False)
    (style.whole_ticks if in_games else style.percent_ticks)(ax.yaxis)
    style.legend(ax, loc="upper left")
    ax.margins(y=max(0.2, 0.09 * len(named)))
    if isinstance(runs, Mapping):
        title, reading = "Winnings compared", "The dashed lines mark the means."
    else:
        title = f"Winnings in {counted(found[0].games, 'game')}"
        reading = _in_words(found[0], named[0][1])
    if any(isinstance(each, Results) and each.partial for _, each in named):
        title += " (partial)"
    bar = "is one amount" if one_each else "gathers amounts within about a doubling"
    step = f"Each step is {10**stride:,} times the last."
    scale = f"{step} Each bar {bar}."
    counts = [_games_note(name, each) for name, each in named if isinstance(each, RealShow)]
    style.caption(ax, reading, scale, " ".join(counts), boards_note(named))
    heights = "Games" if in_games else "Share of games"
    return style.finished(ax, title, "Winnings (log scale)", heights)


def _won(show: Show) -> _Winnings:
    if isinstance(show, RealShow):
        won = show.winnings().dropna()
        return _Winnings(won.value_counts(normalize=True), won.median(), won.mean(), len(won))
    shares = show.distribution()
    median = float(shares.index[int(np.searchsorted(shares.cumsum(), 0.5 - 1e-12))])
    return _Winnings(shares, median, show.summary()["estimate"]["winnings"], len(show))


def _money(amount: float, show: Show) -> str:
    return money(amount, show.rules.currency) if show.rules else plain(amount, ",")


def _games_note(name: str, show: RealShow) -> str:
    won = show.winnings()
    known = counted(won.count(), "game")
    unknown = f"{counted(len(won) - won.count(), 'game')} whose winnings are not known"
    if not name:  # The title counts the others.
        return f"This leaves out {unknown}." if won.hasnans else ""
    return f"{name.strip()}: {known}" + (f", leaving out {unknown}." if won.hasnans else ".")


def _in_words(won: _Winnings, show: Show) -> str:
    shares, mean, median = won.shares, won.mean, _money(won.median, show)
    if len(shares) == 1:
        return f"Every game won {median}."
    below = shares[shares.index < mean].sum()
    percent = "Over 99%" if below > 0.99 else "Under 1%" if below < 0.01 else f"{below:.0%}"
    return f"At least half of the games won {median} or less. {percent} won less than the mean."
