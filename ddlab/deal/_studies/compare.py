"""Every banker against every player, on the same deals."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from typing import Any, TypeAlias, TypeVar

import pandas as pd

from ddlab._core import checks
from ddlab._core.errors import DdlabError
from ddlab._run.batches import MOST_GAMES
from ddlab._run.progress import showing
from ddlab.deal._board.rules import Rules
from ddlab.deal._simulation.matchup import Matchmaker
from ddlab.deal._strategy.calling import BankerFunction, PlayerFunction, check_strategy
from ddlab.deal._strategy.twins import refuse_twins
from ddlab.deal._studies.experiment import Experiment, Pair
from ddlab.deal.bankers import classic
from ddlab.deal.players import us

F = TypeVar("F", bound=Callable[..., object])
Strategies: TypeAlias = Mapping[str, F] | Iterable[F] | F
MOST_STRATEGIES = 50


def compare(
    rules: Rules | None = None,
    *,
    bankers: Strategies[BankerFunction] | None = None,
    players: Strategies[PlayerFunction] | None = None,
    games: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Play every banker against every player, and return a table with a row for each pair.

    Every pair meets the same amounts in the same cases, so the comparison is fair. The columns are:

    - `winnings`, `winnings_low`, `winnings_high`: the mean prize, and its 95% interval
    - `fit_low`, `fit_high`: for a fitted player, the wider 95% range that also allows for how few
      people it was fitted on. More games cannot narrow it.
    - `outside`: the share of the offers put to a fitted player that are unlike any it learned from
    - `deal_rate`: how often there was a deal
    - `mean_rounds`, `mean_rounds_low`, `mean_rounds_high`: the mean last round
    - `saving`: the board's mean minus the mean prize
    - `difference`, `difference_low`, `difference_high`: this row's winnings minus the same player's
      against the first banker
    - `games`: how many games were played
    - `path`, `note`: whether they ran "fast" or "game by game", and what made them slow

    The means are corrected for the luck of the cases, so they are far more precise than those of
    `deal.simulate`, and are rounded to the digits that are known. The table's `attrs["seed"]` is
    the seed, and `attrs["partial"]` is True if you interrupted the run.

    Args:
        rules: The board. The default is the standard 26 cases.
        bankers: Up to 50 bankers, as a list, or as a dict from names to bankers. The default is the
            classic banker.
        players: Up to 50 players, as a list or a dict. The default is `players.us`.
        games: How many games each pair plays. The default is 100,000.
        precision: Play until every mean prize is known to within this sum, but no more than any
            `games` that you give.
        seed: A whole number that makes the games repeatable. The default is a new one.
        workers: How many threads share the work. It never changes the table.
        executor: A `concurrent.futures.Executor` to play on, such as a pool of processes.
        progress: Whether to show a progress bar after a second.

    Example:
        >>> bankers = {"classic": deal.bankers.classic, "US": deal.bankers.us}
        >>> table = deal.compare(bankers=bankers, players=deal.players.share(0.7), seed=1)
        >>> table[["banker", "mean_rounds"]]
            banker  mean_rounds
        0  classic          7.0
        1       US          6.0
    """
    games = (MOST_GAMES if precision else 100_000) if games is None else games
    experiment = Experiment(rules, games, precision, seed, workers, executor)
    sides = classic if bankers is None else bankers, us if players is None else players
    with showing("Comparing", progress):
        return comparison(experiment, *sides)


def named(role: str, strategies: Strategies[F]) -> dict[str, F]:
    """Strategies by name, from a dict, a list or a single function."""
    given: Any = [strategies] if callable(strategies) else strategies
    result: dict[str, F] = {}
    is_dict = isinstance(given, Mapping)
    for item in checks.listed(role, given.items() if is_dict else given, MOST_STRATEGIES):
        name, strategy = (str(item[0]), item[1]) if is_dict else (checks.name_of(item), item)
        while name in result:
            name += "′"
        result[name] = strategy
    if not result:
        raise DdlabError(f"{role} is empty. Give at least one.")
    return result


def comparison(
    experiment: Experiment, bankers: Strategies[BankerFunction], players: Strategies[PlayerFunction]
) -> pd.DataFrame:
    by_banker: dict[str, BankerFunction] = named("bankers", bankers)
    by_player: dict[str, PlayerFunction] = named("players", players)
    for role, entries in ("banker", by_banker), ("player", by_player):
        for name, strategy in entries.items():
            check_strategy(role, strategy, f'"{name}"')
        refuse_twins(role, entries.items())
    maker = Matchmaker(experiment.rules, experiment.seed, by_chance=True)
    pairs = [
        Pair(
            {"banker": one, "player": two}, maker.matchup(banker, player, f'"{one}"', f'"{two}"'), k
        )
        for one, banker in by_banker.items()
        for k, (two, player) in enumerate(by_player.items())
    ]
    return experiment.play(pairs)
