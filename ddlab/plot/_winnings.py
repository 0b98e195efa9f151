"""The chart of how much was won."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import NDArray

from ddlab._core.money import money, rounded
from ddlab.deal._simulation.results import Results
from ddlab.plot import _style as style
from ddlab.plot._shows import boards_note, shared_currency

_BANDS_A_DECADE = 3
_THINNEST_BAR = 1 / 120  # As a share of the scale.


def winnings(runs: Results | Mapping[str, Results], *, ax: Axes | None = None) -> Axes:
    """Draw how often each amount was won, with the mean and the median.

    The scale goes 1, 10, 100 and so on. If there is room, every amount has its own bar. Otherwise
    nearby amounts are grouped, in three bars for each step of the scale, and 0 keeps its own bar.

    Args:
        runs: The result of `deal.simulate`, or a dict of such results by name.
        ax: The matplotlib Axes to draw on. The default is a new figure.

    Example:
        >>> ax = plot.winnings(deal.simulate(games=1_000, seed=1))
        >>> [text.get_text() for text in ax.get_legend().get_texts()]
        ['median $1,000', 'mean $132,672.29']
    """
    named: list[tuple[str, Results]] = style.by_name(runs, Results, "deal.simulate()")
    ax = style.axes(ax, height=4.6)
    distributions = [each.distribution() for _, each in named]
    means = [each.summary()["estimate"]["winnings"] for _, each in named]
    amounts = np.unique(np.concatenate([shares.index for shares in distributions]))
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
    for index, ((name, each), shares) in enumerate(zip(named, distributions, strict=True)):
        bars = shares.groupby(centres(places(shares.index))).sum()
        median, mean, currency = _median(shares), means[index], each.rules.currency
        colour, shift = style.series_style(index)["color"], (index - (len(named) - 1) / 2) * width
        drawn = ax.bar(bars.index + shift, bars, width, color=colour)
        if isinstance(runs, Mapping):
            figures = [money(rounded(value), currency) for value in (median, mean)]
            drawn.set_label(f"{name}: median {figures[0]}, mean {figures[1]}")
            ax.axvline(float(places(mean)), color=colour, ls="--", lw=1.5)
        else:
            marks = ("median", median, "black", ":"), ("mean", mean, style.VERMILION, "--")
            for word, value, colour, dashes in marks:
                label = f"{word} {money(value, currency)}"
                ax.axvline(float(places(value)), color=colour, ls=dashes, lw=2, label=label)

    steps = np.arange(lowest, np.ceil(centres(powers).max()) + 1)
    stride = len(steps) // 12 + 1
    ticks = {power: 10.0**power for power in steps[::stride]}
    ticks |= {} if amounts.all() else {lowest - 1: 0}
    labels = [style.amount(value, shared_currency(named)) for value in ticks.values()]
    ax.set_xticks(list(ticks), labels, parse_math=False)
    style.percent_ticks(ax.yaxis)
    style.legend(ax, loc="upper left")
    ax.margins(y=max(0.2, 0.09 * len(named)))
    if isinstance(runs, Results):
        title, reading = f"Winnings in {style.games(runs)}", _in_words(runs)
    else:
        partial = " (partial)" if any(each.partial for _, each in named) else ""
        title, reading = f"Winnings compared{partial}", "The dashed lines mark the means."
    bar = "is one amount" if one_each else "gathers amounts within about a doubling"
    step = f"Each step is {10**stride:,} times the last."
    scale = f"{step} Each bar {bar}."
    style.caption(ax, reading, scale, boards_note(named))
    return style.finished(ax, title, "Winnings (log scale)", "Share of games")


def _median(shares: pd.Series[float]) -> float:
    return float(shares.index[int(np.searchsorted(shares.cumsum(), 0.5 - 1e-12))])


def _in_words(runs: Results) -> str:
    shares, mean = runs.distribution(), runs.summary()["estimate"]["winnings"]
    median = money(_median(shares), runs.rules.currency)
    if len(shares) == 1:
        return f"Every game won {median}."
    below = shares[shares.index < mean].sum()
    percent = "Over 99%" if below > 0.99 else "Under 1%" if below < 0.01 else f"{below:.0%}"
    return f"At least half of the games won {median} or less. {percent} won less than the mean."
