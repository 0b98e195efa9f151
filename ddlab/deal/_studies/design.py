"""Designs a banker, then tests it on deals that the search never saw."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ddlab._core import checks
from ddlab._core.arrays import Floats
from ddlab._core.chance import game_keys
from ddlab._core.errors import DdlabError
from ddlab._run.batches import MOST_GAMES
from ddlab._run.progress import part, report, showing, stretch
from ddlab._run.results import Report
from ddlab._text.words import counted
from ddlab.deal import bankers, players
from ddlab.deal._board.rules import Rules
from ddlab.deal._simulation.layouts import Layouts
from ddlab.deal._strategy.calling import BankerFunction, PlayerFunction
from ddlab.deal._strategy.player import is_unsolved
from ddlab.deal._strategy.seen import cautions, share_grids, shares_seen
from ddlab.deal._studies.compare import comparison
from ddlab.deal._studies.experiment import Experiment
from ddlab.deal._studies.figures import FIT_RANGE
from ddlab.deal._studies.search import Search, Trial
from ddlab.deal._studies.tuning import Tuning

_MOST_OFFERS = 20
_MOST_SEARCH_GAMES = 200_000
_TEST_GAMES_FOR_EACH = 10
_CURVE_POINTS = 6
_REPORTED = ["winnings", "winnings_low", "winnings_high", "mean_rounds", "deal_rate", "saving"]
_SHOWN = ["winnings", "winnings_low", "winnings_high", "fit_low", "fit_high", "outside"]
_SHOWN += ["mean_rounds", "saving"]


@dataclass(frozen=True, repr=False, eq=False)
class Design(Report):
    """A designed banker, as returned by `deal.design`.

    Attributes:
        banker: The banker that was found.
        shares: Its share of the mean in each round. This is empty for a formula of your own.
        settings: The best settings found for your formula, by name. Otherwise this is empty.
        family: Which bankers were searched, in words. Others may be cheaper.
        report: A table from `deal.compare` that sets it beside the classic and US bankers, on games
            that the search never saw.
        curve: The cheapest banker found for each length of show, tested on those games.
        least_rounds: The mean number of rounds that you asked for.
        seed: The seed that gives this design again.
        audiences: How it and the US banker do on those games against `players.us`, `players.uk` and
            `players.mixed()`, except the one that it was designed for.
        warnings: The rounds whose offers are unlike any that a fitted player learned from, or in
            which your formula's offers were changed so that they are not.

    Example:
        >>> rules = deal.Rules([1, 20, 100, 400, 1000], [1, 1, 1, 1])
        >>> found = deal.design(rules, player=deal.players.share(0.5), games=500, seed=1)
        >>> found.report["banker"].tolist()
        ['designed', 'classic', 'us']
    """

    banker: BankerFunction
    shares: list[float]
    settings: dict[str, float]
    family: str
    report: pd.DataFrame
    curve: pd.DataFrame
    least_rounds: float
    seed: int
    audiences: pd.DataFrame
    warnings: list[str]

    def _report(self) -> tuple[str, pd.DataFrame]:
        rows = pd.concat([self.report, self.audiences]).set_index(["player", "banker"])[_SHOWN]
        shares = f"Shares of the mean: {', '.join(f'{share:.0%}' for share in self.shares)}"
        settings = f"Settings: {', '.join(f'{k}={x:g}' for k, x in self.settings.items())}"
        length = counted(self.least_rounds, "round")
        lines = [
            f"The cheapest banker found for a show of at least {length} on average "
            f"(seed {self.seed})",
            settings if self.settings else shares,
            f"The search tried only {self.family}. deal.best_banker may find a cheaper one.",
            *(f"Warning: {each}" for each in self.warnings),
            FIT_RANGE,
            f"On {counted(self.report['games'].iloc[0], 'fresh deal')}, first against the player "
            "that it was designed for:",
        ]
        table = rows.map(lambda figure: "" if pd.isna(figure) else f"{figure:,.15g}")
        return "\n".join(textwrap.fill(line, 96) for line in lines), table


def design(
    rules: Rules | None = None,
    *,
    player: PlayerFunction | None = None,
    banker: Callable[..., Any] | None = None,
    settings: Mapping[str, tuple[float, float]] | None = None,
    least_rounds: float = 1,
    step: float = 0.05,
    games: int = 10_000,
    seed: int | None = None,
    progress: bool = True,
    rising: bool = False,
    least_share: float = 0,
    extrapolate: bool = False,
) -> Design:
    """Search for the banker who pays `player` least, while keeping the show long enough.

    The search chooses the share of the mean to offer in each round, or else the `settings` of your
    own `banker`. It then tests the result on ten times as many new games, where the show may be a
    little longer or shorter than you asked.

    Args:
        rules: The board. The default is the standard 26 cases.
        player: Who the banker faces. The default is `players.us`.
        banker: A formula of your own with further parameters, as for `deal.sweep`.
        settings: The lowest and highest value of each parameter, as in `{"share": (0.2, 1)}`.
        least_rounds: How many rounds the show must last, on average.
        step: Shares go from 0 to 1 in steps of this size.
        games: How many games each banker is tried on.
        seed: A whole number that makes the games repeatable. The default is a new one.
        progress: Whether to show a progress bar after a second.
        rising: Whether each round's share must be at least that of the round before.
        least_share: The lowest share allowed in any round. 0.1 is 10%.
        extrapolate: Whether to try offers unlike any that a fitted player learned from. Otherwise
            each offer, also of your own formula, is held within the shares that it saw.

    Example:
        >>> rules = deal.Rules([1, 20, 100, 400, 1000], [1, 1, 1, 1])
        >>> deal.design(rules, player=deal.players.share(0.5), least_rounds=3, seed=1).shares
        [0.15, 0.3, 0.5]
        >>> deal.design(rules, player=deal.players.share(0.5), least_share=0.6, seed=1).shares[0]
        0.6
    """
    games = checks.whole_number("games", games, 1, _MOST_SEARCH_GAMES)
    experiment = Experiment(rules, games * _TEST_GAMES_FOR_EACH, None, seed)
    rules, player = experiment.rules, players.us if player is None else player
    if not 1 <= rules.rounds - 1 <= _MOST_OFFERS:
        raise DdlabError(
            f"A design needs a board with 1 to {_MOST_OFFERS} offers. Change the schedule."
        )
    least_rounds = checks.number("least_rounds", least_rounds, 1, rules.rounds)
    step, rising = checks.number("step", step, 0.01, 1), checks.flag("rising", rising)
    least_share = checks.number("least_share", least_share, 0, 1)
    seen = None if checks.flag("extrapolate", extrapolate) else shares_seen(player, rules)
    # No simulation reaches these game numbers, so every later test is on fresh deals.
    layouts = Layouts(rules, game_keys(experiment.seed, MOST_GAMES, games))
    search: Search | Tuning
    if banker is None and settings is None:
        if is_unsolved(player):
            raise DdlabError("Against players.optimal, give a banker= and its settings= to tune.")
        search = Search(layouts, player, _grids(rules, step, least_share, seen), rising)
        family = f"bankers with one share of the mean a round, in steps of {step:g}"
    elif banker is None or rising or least_share:
        raise DdlabError("settings= goes with banker=, and rising= and least_share= without it.")
    else:
        search = Tuning(layouts, banker, player, settings, seen)
        family = f"the settings of {checks.name_of(banker)}"
    family += "" if seen is None else ", with offers held to those that the player was fitted on"
    with showing("Designing", progress):
        return _design(experiment, search, family, player, least_rounds)


def _grids(rules: Rules, step: float, least_share: float, seen: Floats | None) -> list[Floats]:
    bounds = np.tile([0.0, 1.0], (rules.rounds - 1, 1)) if seen is None else np.minimum(seen, 1)
    if (bounds[:, 1] < least_share).any():
        raise DdlabError(
            f"The player was fitted on no offer of over {bounds[:, 1].min():.0%} in round "
            f"{bounds[:, 1].argmin() + 1}. Lower least_share, or pass extrapolate=True."
        )
    grids = share_grids(step, bounds)
    return [np.unique(np.maximum(grid, least_share)) for grid in grids]


def _design(
    experiment: Experiment,
    search: Search | Tuning,
    family: str,
    player: PlayerFunction,
    least_rounds: float,
) -> Design:
    with part(0, 2):
        found = _cheapest_by_length(search, least_rounds)
    best = found[least_rounds]
    designed = search.banker(best)
    rivals = {"designed": designed, "classic": bankers.classic, "us": bankers.us}
    others = {counted(length, "round"): search.banker(each) for length, each in found.items()}
    with stretch(0.5, 0.8):
        table = comparison(experiment, rivals | others, player)
    audiences = pd.DataFrame()
    if not table.attrs["partial"]:
        with stretch(0.8, 1):
            audiences = _against_others(experiment, designed, player)
    curve = table[len(rivals) :][_REPORTED]
    curve.index = pd.Index([*found], name="least_rounds")
    if isinstance(search, Tuning):
        curve = curve.join(pd.DataFrame(map(search.settings, found.values()), curve.index))
        shares, settings, warnings = [], search.settings(best), search.cautions(best)
    else:
        curve["shares"] = pd.Series(map(search.shares, found.values()), curve.index, object)
        shares, settings = search.shares(best), {}
        warnings = cautions(player, experiment.rules, shares)
    ranges = table[len(rivals) :].loc[:, "mean_rounds_low":].set_axis(curve.index)
    curve, rows, seed = curve.join(ranges), table[: len(rivals)], experiment.seed
    return Design(
        designed, shares, settings, family, rows, curve, least_rounds, seed, audiences, warnings
    )


def _against_others(
    experiment: Experiment, designed: BankerFunction, player: PlayerFunction
) -> pd.DataFrame:
    known: list[PlayerFunction] = [players.us, players.uk, players.mixed()]
    # Every call of mixed() makes a new mix, and its printed form lists who is in it.
    others = [each for each in known if repr(each) != repr(player)]
    rivals: dict[str, BankerFunction] = {"designed": designed, "us": bankers.us}
    table = comparison(experiment, rivals, others)
    if table.attrs["partial"]:  # Fewer deals than the report's could not be set beside it.
        return pd.DataFrame()
    # Each player's rows go together.
    order = np.argsort(pd.factorize(table["player"])[0], kind="stable")
    return table.iloc[order].reset_index(drop=True)


def _cheapest_by_length(search: Search | Tuning, least_rounds: float) -> dict[float, Any]:
    """The best that was found for `least_rounds`, and for a range of other lengths."""
    with part(0, 2):
        search.explore(least_rounds)
    tried: Mapping[Any, Trial] = search.tried
    longest = max((each.length for each in tried.values()), default=0)
    if longest < least_rounds - 1e-9:
        raise DdlabError(
            f"No banker was found who keeps these players for {counted(least_rounds, 'round')} "
            f"on average: the longest show had {longest // 0.01 / 100:g}. Lower least_rounds, "
            "or allow lower offers, with least_share=, settings= or extrapolate=True."
        )
    spread = np.floor(np.linspace(max(tried.values()).length, longest, _CURVE_POINTS) * 100) / 100
    lengths = sorted({*spread.tolist(), least_rounds})
    for done, length in enumerate(reversed(lengths), 1):
        if isinstance(search, Search):
            search.cheapest(length)
        report(0.5 + done / len(lengths) / 2)
    # A banker met on the way to one length may be the best for another, so choose only now.
    return {length: search.cheapest(length) for length in lengths}
