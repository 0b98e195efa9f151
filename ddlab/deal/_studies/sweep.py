"""A strategy with settings, tried with many values of them on the same deals."""

from __future__ import annotations

import functools
import inspect
import itertools
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

import numpy as np
import pandas as pd

from ddlab._core import checks
from ddlab._core.errors import DdlabError, brief
from ddlab._run.batches import MOST_GAMES
from ddlab._run.progress import showing, stoppable
from ddlab.deal import bankers, players
from ddlab.deal._board.rules import Rules
from ddlab.deal._simulation.matchup import Matchmaker
from ddlab.deal._strategy.calling import check_strategy
from ddlab.deal._studies.experiment import Experiment, Pair
from ddlab.deal._studies.figures import COLUMNS

Settings = Mapping[str, Any]
MOST_SETTINGS = 10_000
_EXAMPLE = 'settings={"share": [0.5, 0.7, 0.9]}'
_RESULTS = ["banker", "player", *COLUMNS]  # Any other column of a sweep's table is a setting.


def sweep(
    rules: Rules | None = None,
    *,
    banker: Callable[..., Any] | None = None,
    player: Callable[..., Any] | None = None,
    settings: Mapping[str, Iterable[Any]] | pd.DataFrame,
    games: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Try a strategy with many settings on the same deals, and return a table with a row for each.

    The table has a column for each setting, and then the columns of `deal.compare`. Each
    `difference` is from the first row. If you interrupt it, you get the rows that have any games.

    Args:
        rules: The board. The default is the standard 26 cases.
        banker: A banker with further parameters, as in `def mine(view, share)`, or a function that
            makes one, such as `bankers.wary`. The default is the classic banker.
        player: Likewise, as in `def mine(view, offer, nerve)`. The default is `players.us`.
        settings: A list of values for each parameter, by name. Every combination is tried, up to
            10,000. A DataFrame, such as some rows of an earlier sweep, gives chosen combinations
            instead. A setting goes to whichever of the banker and the player has a parameter of
            that name.
        games: How many games each setting plays. The default is 10,000.
        precision: Play until every mean prize is known to within this sum, but no more than any
            `games` that you give.
        seed: A whole number that makes the games repeatable. The default is a new one.
        workers: How many threads share the work. It never changes the table.
        executor: A `concurrent.futures.Executor` to play on, such as a pool of processes.
        progress: Whether to show a progress bar after a second.

    Example:
        >>> def mine(view, share):
        ...     return share * view.mean
        >>> table = deal.sweep(banker=mine, settings={"share": [0.4, 0.8]}, seed=1)
        >>> table[["share", "mean_rounds"]].round(1)
           share  mean_rounds
        0    0.4          9.1
        1    0.8          7.7
    """
    games = (MOST_GAMES if precision else 10_000) if games is None else games
    experiment, rows = Experiment(rules, games, precision, seed, workers, executor), _rows(settings)
    sides = Tunable(banker, player, [*rows[0]])
    maker = Matchmaker(experiment.rules, experiment.seed, by_chance=True)
    with showing("Sweeping", progress):
        table = experiment.play([sides.pair(maker, row) for row in stoppable(rows)])
    table.attrs["settings"] = [*rows[0]]
    return table


def settings_in(table: pd.DataFrame) -> list[str]:
    """The settings of a sweep's table, which a file keeps only as its first columns."""
    first = itertools.takewhile(lambda name: name != "banker", table.columns)
    named = [name for name in first if not str(name).startswith("Unnamed: ")]
    return table.attrs.get("settings") or (named if "banker" in table else [])


def _rows(settings: object) -> list[dict[str, Any]]:
    if isinstance(settings, pd.DataFrame) and set(_RESULTS) <= set(settings.columns):
        settings = settings.drop(columns=_RESULTS).filter(regex="^(?!Unnamed: )")
        if settings.columns.empty:
            raise DdlabError(f"This table has only results. Give some settings, as in {_EXAMPLE}.")
    if not isinstance(settings, Mapping | pd.DataFrame) or not len(settings):
        raise DdlabError(f"Give some settings, as in {_EXAMPLE}, not {brief(settings)}.")
    columns = {}
    for name, values in settings.items():
        is_single = isinstance(values, str) or not isinstance(values, Iterable)
        listed = checks.listed(
            f"The setting {name}", [values] if is_single else values, MOST_SETTINGS
        )
        if not listed:
            raise DdlabError(f"The setting {name} has no values. Give some, as in {_EXAMPLE}.")
        columns[str(name)] = [x.item() if isinstance(x, np.generic) else x for x in listed]
    if isinstance(settings, pd.DataFrame):
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    if (count := math.prod(map(len, columns.values()))) > MOST_SETTINGS:
        raise DdlabError(
            f"These settings have {count:,} combinations, and the limit is {MOST_SETTINGS:,}. "
            "Try fewer values, or let deal.design search for the best."
        )
    return [dict(zip(columns, row, strict=True)) for row in itertools.product(*columns.values())]


class Tunable:
    """A banker and a player, and which of some settings each takes."""

    def __init__(self, banker: Any, player: Any, names: Sequence[str]) -> None:
        self._sides = {
            "banker": bankers.classic if banker is None else banker,
            "player": players.us if player is None else player,
        }
        self.parameters = {role: _parameters(role, each) for role, each in self._sides.items()}
        known = [name for each in self.parameters.values() for name in each]
        for name in names:
            if name not in known:
                raise DdlabError(
                    f"Neither the banker nor the player has a parameter called {name}. "
                    f"Add it, as in def mine(view, {name}), or check its spelling."
                )
            if name in ("view", "offer", *_RESULTS):
                raise DdlabError(f"A setting cannot be called {name}. Rename that parameter.")

    def made(self, role: str, settings: Settings) -> Any:
        function, parameters = self._sides[role], self.parameters[role]
        if not (own := {name: value for name, value in settings.items() if name in parameters}):
            return function
        # What takes a view has one first. Anything else is a function that makes a strategy.
        is_maker = parameters[0] in own or function.__module__ == f"ddlab.deal.{role}s"
        try:
            inspect.signature(function).bind(
                *[None] * (0 if is_maker else 1 + (role == "player")), **own
            )
        except TypeError as error:
            name = checks.name_of(function)
            raise DdlabError(f"The {role} {name} cannot take these settings: {error}.") from None
        return function(**own) if is_maker else functools.partial(function, **own)

    def name(self, role: str, settings: Settings) -> str:
        own = [f"{key}={_shown(x)}" for key, x in settings.items() if key in self.parameters[role]]
        return checks.name_of(self._sides[role]) + f"({', '.join(own)})" * bool(own)

    def pair(self, maker: Matchmaker, settings: Settings) -> Pair:
        names = {role: self.name(role, settings) for role in self._sides}
        banker, player = (self.made(role, settings) for role in self._sides)
        return Pair({**settings, **names}, maker.matchup(banker, player, *names.values()), 0)


def _parameters(role: str, function: Any) -> list[str]:
    if not callable(function):
        check_strategy(role, function)
    try:
        return [*inspect.signature(function).parameters]
    except ValueError:  # Some built-in functions do not say.
        return []


def _shown(value: object) -> str:
    if callable(value):
        return checks.name_of(value)
    return f"{value:.6g}" if isinstance(value, float) else brief(value)
