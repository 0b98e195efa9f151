"""Charts of Deal or No Deal, round by round and game by game."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from ddlab._core import checks
from ddlab._core.errors import DdlabError, warn
from ddlab._core.estimates import Z_95
from ddlab._text.money import money
from ddlab._text.words import counted
from ddlab.deal import Results
from ddlab.plot import _style as style
from ddlab.plot._shows import Drawable, RealShow, Show, boards_note, named_shows, shared_currency

_SIMULATE = "deal.simulate()"
_MOST_REPLAYED = 100_000
_SURVIVORS = "Each round has only the games that got that far"
_NEVER_DEALS = (
    "No simulated game ends in a deal, as real ones do. To compare like with like, simulate with a "
    "player such as deal.players.us."
)
_Offers = Results | pd.DataFrame  # A table has a row a game, a column a round, and gaps.


def offer_curves(
    runs: Drawable | Mapping[str, Drawable],
    *,
    samples: int = 20,
    real: pd.DataFrame | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the banker's offers round by round.

    For one simulation or table, it draws the mean offer, the median, and bands that hold the middle
    half and the middle 90% of the offers. For several, it draws each one's mean and middle half. A
    note under the chart says if their boards differ.

    Beside real offers, it draws only the games still in play, since a real show ends at a deal. So
    simulate with a player like the real ones. With `keep_games=False`, the first 100,000 games are
    played again for this.

    Args:
        runs: The result of `deal.simulate` or `deal.read_offers`, or a dict of them by name.
        samples: How many single games to draw as thin lines. None are drawn for a dict.
        real: Offers from `deal.read_offers`, to add as dots.
        ax: The matplotlib Axes to draw on. The default is a new figure.

    Example:
        >>> ax = plot.offer_curves(deal.simulate(games=1_000, seed=1), samples=5)
        >>> [text.get_text() for text in ax.get_legend().get_texts()]
        ['middle 90%', 'middle half', '5 sample games', 'median', 'expected (mean) offer']
    """
    named = named_shows(runs)
    samples = checks.whole_number("samples", samples, 0, 1_000)
    if any(isinstance(each, Results) and each.rules.rounds == 1 for _, each in named):
        raise DdlabError("This board has one round, so it has no offers to draw. Add a round.")
    shows = named if real is None else [*named, ("real offers", RealShow.of(real))]
    simulated = [each for _, each in shows if isinstance(each, Results)]
    in_play = 0 < len(simulated) < len(shows)
    offers = [_offers_of(each, in_play=in_play) for _, each in shows]
    ax, first = style.axes(ax), named[0][1]
    if isinstance(runs, Mapping):
        for index, ((name, show), each) in enumerate(zip(named, offers, strict=False)):
            bands, look = _percentiles(each), style.series_style(index)
            ax.fill_between(bands.index, bands[25], bands[75], color=look["color"], alpha=0.1, lw=0)
            dashes = "-" if isinstance(show, Results) else ":"
            ax.plot(bands.index, _mean_offers(each), ls=dashes, label=name, **look)
        kind = "Expected" if len(simulated) == len(named) else "Mean"
        title = f"{kind} offers, with their middle halves"
    else:
        _one_banker(ax, offers[0], samples, is_simulated=bool(simulated))
        partial = " (partial)" if isinstance(first, Results) and first.partial else ""
        title = f"The banker's offers in {counted(len(offers[0]), 'game')}{partial}"
    if real is not None and isinstance(offers[-1], pd.DataFrame):
        _offer_dots(ax, offers[-1])
    ax.set_ylim(bottom=0)
    style.whole_ticks(ax.xaxis)
    style.money_ticks(ax.yaxis, shared_currency(shows))
    style.legend(ax, loc="upper left")
    style.caption(ax, boards_note(shows), *_in_play_notes(offers, simulated))
    return style.finished(ax, title, "Round", "Offer")


def _offers_of(show: Show, *, in_play: bool) -> _Offers:
    if isinstance(show, RealShow):
        return show.offers(in_play=in_play)
    if not in_play:
        return show
    kept = show if show.keep_games else show.head(_MOST_REPLAYED)
    reached = kept.games[["last_round"]].to_numpy() >= kept.offers.columns.to_numpy()
    return kept.offers.where(reached).dropna(axis=1, how="all")


def _in_play_notes(offers: list[_Offers], simulated: list[Results]) -> list[str]:
    if not any(isinstance(each, pd.DataFrame) and each.isna().any(axis=None) for each in offers):
        return []
    if not simulated:
        return [f"{_SURVIVORS}."]
    never_deals = not any(each.deal_rates().any() for each in simulated)
    return [f"{_SURVIVORS}, both real and simulated.", _NEVER_DEALS if never_deals else ""]


def _offer_dots(ax: Axes, real: pd.DataFrame) -> None:
    games, rounds = np.nonzero(real.notna().to_numpy())
    across = real.columns.to_numpy()[rounds] + 0.3 * style.scatter(len(games))
    alpha = float(np.clip(150 / len(games), 0.08, 0.6))
    ax.scatter(across, real.to_numpy()[games, rounds], s=9, c="black", alpha=alpha, lw=0)
    ax.plot(real.columns, real.mean(), "k.:", label="real offers, and their mean")


def _percentiles(offers: _Offers) -> pd.DataFrame:
    percents = [5, 25, 50, 75, 95]
    if isinstance(offers, Results):
        return offers.offer_percentiles(percents)
    found = np.nanpercentile(offers, percents, axis=0, method="inverted_cdf")
    return pd.DataFrame(found.T, offers.columns, percents)


def _mean_offers(offers: _Offers) -> list[float]:
    if isinstance(offers, Results):
        return list(offers.summary()["estimate"].filter(like="offer_"))
    return list(offers.mean())


def _first_games(runs: Results, count: int, ax: Axes) -> Results | None:
    """None, with a word of why, if they were not kept and cannot be played again."""
    try:
        return runs.head(count)
    except DdlabError as error:
        warn(f"The chart shows only the summary. {error}")
        note = "Single games are not shown: they cannot be played again as they were."
        ax.text(0.99, 0.01, note, transform=ax.transAxes, ha="right", va="bottom", size="small")
        return None


def _one_banker(ax: Axes, offers: _Offers, samples: int, *, is_simulated: bool) -> None:
    bands = _percentiles(offers)
    rounds = bands.index
    for low, high, alpha, name in (5, 95, 0.13, "middle 90%"), (25, 75, 0.28, "middle half"):
        ax.fill_between(
            rounds, bands[low], bands[high], color=style.BLUE, alpha=alpha, lw=0, label=name
        )
    games = offers if isinstance(offers, pd.DataFrame) else None
    if samples and isinstance(offers, Results) and (first := _first_games(offers, samples, ax)):
        games = first.offers
    if samples and games is not None:
        lines = ax.plot(rounds, games.head(samples).T, color=style.GREY, lw=0.7, alpha=0.55)
        lines[0].set_label(counted(len(lines), "sample game"))
    ax.plot(rounds, bands[50], "o-", color=style.BLUE, lw=2.2, ms=4, label="median")
    name = "expected (mean) offer" if is_simulated else "mean offer"
    ax.plot(rounds, _mean_offers(offers), "s--", color=style.VERMILION, lw=2.2, ms=4, label=name)


def deal_rates(runs: Drawable | Mapping[str, Drawable], *, ax: Axes | None = None) -> Axes:
    """Draw the share of games that ended in a deal in each round.

    The last bar holds the games with no deal. Wagers get their own bar if a simulation has
    `twist=True`, and otherwise count as deals. Games whose end is missing from a table are left
    out. A note under the chart counts them, and says if the boards differ.

    Args:
        runs: The result of `deal.simulate` or `deal.read_offers`, or a dict of them by name.
        ax: The matplotlib Axes to draw on. The default is a new figure.

    Example:
        >>> runs = deal.simulate(player=deal.players.in_round(3), games=1_000, seed=1)
        >>> ax = plot.deal_rates(runs)
        >>> [float(bar.get_height()) for bar in ax.patches]
        [0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
    """
    named = named_shows(runs)
    twist = any(isinstance(each, Results) and each.rules.twist for _, each in named)
    endings = [_ending_shares(each, wagers_apart=twist) for _, each in named]
    ax, width = style.axes(ax), 0.8 / len(named)
    last = 1 + max((way for shares in endings for way in shares if isinstance(way, int)), default=0)
    room = 1 + last // 12  # For the word "wager", when the rounds stand close together.
    places = {"wager": last, "no deal": last + room} if twist else {"no deal": last}
    for index, ((name, _), shares) in enumerate(zip(named, endings, strict=True)):
        centres = np.array([places[way] if isinstance(way, str) else way for way in shares])
        shift, colour = (index - (len(named) - 1) / 2) * width, style.series_style(index)["color"]
        ax.bar(centres + shift, list(shares.values()), width, color=colour, label=name)
    ticks = {str(number): number for number in range(1, last, last // 20 + 1)} | places
    ax.set_xticks(list(ticks.values()), list(ticks))
    style.percent_ticks(ax.yaxis)
    style.legend(ax)
    counts = [_games_note(name, each) for name, each in named if isinstance(each, RealShow)]
    style.caption(ax, boards_note(named), " ".join(counts))
    return style.finished(ax, "When players deal", "Round of the deal", "Share of games")


def _ending_shares(show: Show, *, wagers_apart: bool) -> dict[int | str, float]:
    """The share of games that ended in each round's deal, in a wager and in no deal."""
    shares: dict[int | str, float]
    if isinstance(show, Results):
        shares = dict(enumerate(show.deal_rates(), 1))
        if show.rules.twist:
            shares["wager"] = show.summary()["estimate"]["wagered"]
    else:
        ended = show.endings()
        wagered = (ended["decision"] == "wager") & wagers_apart
        dealt = ended["dealt"] & ~wagered
        rounds = range(1, show.last_offer_round + 1)
        shares = {round: (dealt & (ended["round"] == round)).mean() for round in rounds}
        if wagers_apart:
            shares["wager"] = wagered.mean()
    shares["no deal"] = max(1 - sum(shares.values()), 0)
    return shares


def _games_note(name: str, show: RealShow) -> str:
    ended, games = len(show.endings()), show.table["game"].nunique()
    left_out = f", leaving out {games - ended:,} whose end is not known" if ended < games else ""
    return f"{name.strip() or 'The table'}: {counted(ended, 'game')}{left_out}."


def convergence(runs: Results, *, exact: float | None = None, ax: Axes | None = None) -> Axes:
    """Draw the mean winnings as games are added, with its 95% interval.

    With `keep_games=False` it shows the first 100,000 games, played again, and the final figure.

    Args:
        runs: The result of `deal.simulate`.
        exact: The true mean, if you know it, to add as a level line.
        ax: The matplotlib Axes to draw on. The default is a new figure.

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

    low, high = means - margins, means + margins
    ax.fill_between(counts, low, high, color=style.BLUE, alpha=0.2, lw=0, label="95% interval")
    if len(counts) == 1:  # A band of no width would not show.
        ax.vlines(counts, low, high, color=style.BLUE, alpha=0.2, lw=10)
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
