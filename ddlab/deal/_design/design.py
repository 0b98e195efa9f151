"""Designs a banker, then tests it on deals that the search never saw."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ddlab._core import checks
from ddlab._core.arrays import Floats
from ddlab._core.chance import game_keys, resolve_seed
from ddlab._core.errors import DdlabError
from ddlab._run.batches import MOST_GAMES, Options
from ddlab._run.results import Report
from ddlab._run.tasks import Task, between, finish, part
from ddlab._text.words import counted
from ddlab.deal import bankers, players
from ddlab.deal._board.rules import Rules, resolve_rules
from ddlab.deal._design.cautions import cautions
from ddlab.deal._design.search import Search
from ddlab.deal._simulation.compare import comparison
from ddlab.deal._simulation.layouts import Layouts
from ddlab.deal._strategy.calling import BankerFunction, PlayerFunction
from ddlab.deal._strategy.player import Population

_MOST_OFFERS = 20
_MOST_SEARCH_GAMES = 200_000
_TEST_GAMES_FOR_EACH = 10
_CURVE_POINTS = 6
# What a round of show might be worth, as shares of the board's mean.
_PRICES = (0, 0.01, 0.02, 0.035, 0.05, 0.075, 0.1, 0.15, 0.25, 1)
_REPORTED = ["winnings", "winnings_low", "winnings_high", "mean_rounds", "deal_rate", "saving"]


@dataclass(frozen=True, repr=False, eq=False)
class Design(Report):
    """A designed banker, as returned by `deal.design`.

    Attributes:
        banker: The banker that was found.
        shares: Its share of the mean in each round.
        report: A table from `deal.compare` that sets it beside the classic and US bankers, on games
            that the search never saw.
        curve: The cheapest banker found for each length of show, tested on those games.
        least_rounds: The mean number of rounds that you asked for.
        seed: The seed that gives this design again.
        audiences: How it and the US banker do on those games against `players.us`, `players.uk` and
            `players.mixed()`, except the one that it was designed for.
        warnings: The rounds whose offers are unlike any that a fitted player learned from.

    Example:
        >>> rules = deal.Rules([1, 20, 100, 400, 1000], [1, 1, 1, 1])
        >>> found = deal.design(rules, player=deal.players.share(0.5), games=500, seed=1)
        >>> found.report["banker"].tolist()
        ['designed', 'classic', 'us']
    """

    banker: BankerFunction
    shares: list[float]
    report: pd.DataFrame
    curve: pd.DataFrame
    least_rounds: float
    seed: int
    audiences: pd.DataFrame = field(default_factory=pd.DataFrame)
    warnings: list[str] = field(default_factory=list)

    def _report(self) -> tuple[str, pd.DataFrame]:
        length = counted(self.least_rounds, "round")
        headline = (
            f"The cheapest banker found for a show of at least {length} "
            f"on average (seed {self.seed})\nShares of the mean: "
            f"{', '.join(f'{share:.0%}' for share in self.shares)}\n"
            + "".join(textwrap.fill(f"Warning: {each}", 96) + "\n" for each in self.warnings)
            + f"On {counted(self.report['games'].iloc[0], 'fresh deal')}, first against the player "
            "that it was designed for:"
        )
        rows = pd.concat([self.report, self.audiences])
        return headline, rows.set_index(["player", "banker"])[_REPORTED]


def design(
    rules: Rules | None = None,
    *,
    player: PlayerFunction | None = None,
    least_rounds: float = 1,
    step: float = 0.05,
    games: int = 10_000,
    seed: int | None = None,
    progress: bool = True,
    rising: bool = False,
    least_share: float = 0,
) -> Design:
    """Search for the banker who pays `player` least, while keeping the show long enough.

    The search chooses the share of the mean to offer in each round. It then tests the banker on ten
    times as many new games, where the show may be a little longer or shorter than you asked. The
    cheapest banker may offer nothing in most rounds, so use `rising` and `least_share` to keep it
    believable.

    Args:
        rules: The board. The default is the standard 26 cases.
        player: Who the banker faces. The default, `players.mixed()`, is invented. For real
            contestants, give `players.us`, `players.uk` or a fit of your own.
        least_rounds: How many rounds the show must last, on average.
        step: Shares go from 0 to 1 in steps of this size.
        games: How many games each banker is tried on.
        seed: A whole number that makes the games repeatable. The default is a new one.
        progress: Whether to show a progress bar after a second.
        rising: Whether each round's share must be at least that of the round before.
        least_share: The lowest share allowed in any round. 0.1 is 10%.

    Example:
        >>> rules = deal.Rules([1, 20, 100, 400, 1000], [1, 1, 1, 1])
        >>> deal.design(rules, player=deal.players.share(0.5), least_rounds=3, seed=1).shares
        [0.15, 0.3, 0.5]
        >>> deal.design(rules, player=deal.players.share(0.5), least_share=0.6, seed=1).shares[0]
        0.6
    """
    rules = resolve_rules(rules)
    if not 1 <= rules.rounds - 1 <= _MOST_OFFERS:
        raise DdlabError(
            f"A design needs a board with 1 to {_MOST_OFFERS} offers. Change the schedule."
        )
    task = _designing(
        rules,
        players.mixed() if player is None else player,
        checks.number("least_rounds", least_rounds, 1, rules.rounds),
        _grid(
            checks.number("step", step, 0.01, 1), checks.number("least_share", least_share, 0, 1)
        ),
        checks.flag("rising", rising),
        checks.whole_number("games", games, 1, _MOST_SEARCH_GAMES),
        resolve_seed(seed),
    )
    return finish(task, "Designing", progress)


def _grid(step: float, least_share: float) -> Floats:
    """The least share, and the multiples of `step` above it."""
    steps = np.round(np.arange(0, 1 + 1e-9, step), 10)
    return np.append(least_share, steps[steps > least_share + 1e-9])


def _designing(
    rules: Rules,
    player: PlayerFunction,
    least_rounds: float,
    grid: Floats,
    rising: bool,
    games: int,
    seed: int,
) -> Task[Design]:
    # No simulation reaches these game numbers, so every later test is on fresh deals.
    search = Search(Layouts(rules, game_keys(seed, MOST_GAMES, games)), player, grid, rising)
    found = yield from part(_searching(search, rules, least_rounds), 0, 2)

    options = Options(games * _TEST_GAMES_FOR_EACH, keep_games=False)
    curve = {counted(length, "round"): bankers.shares(shares) for length, shares in found.items()}
    designed = bankers.shares(found[least_rounds])
    rivals: dict[str, BankerFunction] = {
        "designed": designed,
        "classic": bankers.classic,
        "us": bankers.us,
    }
    table = yield from between(comparison(rules, rivals | curve, player, seed, options), 0.5, 0.8)
    if len(table) < len(rivals) + len(curve):  # Stopped before every banker had been tried.
        raise KeyboardInterrupt
    audiences = pd.DataFrame()
    if not table.attrs["partial"]:
        others = _against_others(rules, designed, player, seed, options)
        audiences = yield from between(others, 0.8, 1)
    points = table[len(rivals) :][_REPORTED].assign(
        shares=pd.Series(list(found.values()), dtype=object).to_numpy()
    )
    points.index = pd.Index(list(found), name="least_rounds")
    shares, report = found[least_rounds], table[: len(rivals)]
    warnings = cautions(player, shares)
    return Design(designed, shares, report, points, least_rounds, seed, audiences, warnings)


def _against_others(
    rules: Rules, designed: BankerFunction, player: PlayerFunction, seed: int, options: Options
) -> Task[pd.DataFrame]:
    known: list[PlayerFunction] = [players.us, players.uk, players.mixed()]
    others = [each for each in known if not _same_audience(each, player)]
    rivals: dict[str, BankerFunction] = {"designed": designed, "us": bankers.us}
    table = yield from comparison(rules, rivals, others, seed, options)
    if table.attrs["partial"]:  # Fewer deals than the report's could not be set beside it.
        return pd.DataFrame()
    # Each player's rows go together.
    order = np.argsort(pd.factorize(table["player"])[0], kind="stable")
    return table.iloc[order].reset_index(drop=True)


def _same_audience(known: PlayerFunction, player: PlayerFunction) -> bool:
    # Every call of mixed() makes a new mix, and its printed form lists who is in it.
    return known is player or (isinstance(player, Population) and repr(known) == repr(player))


def _searching(search: Search, rules: Rules, least_rounds: float) -> Task[dict[float, list[float]]]:
    """The best shares found for `least_rounds` and for a range of other lengths."""
    steps = len(_PRICES) + _CURVE_POINTS + 1
    for done, price in enumerate(_PRICES, 1):
        search.explore(price * rules.mean)
        yield done / steps
    shortest = max(search.tried.values()).length
    longest = max(result.length for result in search.tried.values())
    if longest < least_rounds:
        raise DdlabError(
            f"No shares were found that keep these players for {counted(least_rounds, 'round')} "
            f"on average: the longest show had {longest:.2f}. Lower least_rounds"
            + (" or least_share." if search.grid[0] else ".")
        )
    spread = np.floor(np.linspace(shortest, longest, _CURVE_POINTS) * 100) / 100
    lengths = sorted({*spread.tolist(), least_rounds})
    for done, length in enumerate(reversed(lengths), len(_PRICES) + 1):
        search.cheapest(length)
        yield done / steps
    # A plan met on the way to one length may be the best for another, so choose only now.
    plans = {length: search.cheapest(length) for length in lengths}
    return {length: search.grid[list(plan)].tolist() for length, plan in plans.items() if plan}
