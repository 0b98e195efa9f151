"""Every banker against every player, on the same deals."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import numpy as np
import pandas as pd

from ddlab._core import checks
from ddlab._core.batches import Columns, Job, Options, play_all
from ddlab._core.chance import game_keys, resolve_seed
from ddlab._core.errors import DdlabError
from ddlab._core.estimates import Estimate
from ddlab._core.tasks import Task, finish
from ddlab.deal._board.rules import Rules, resolve_rules
from ddlab.deal._model.actions import DEAL
from ddlab.deal._simulation.batched import BatchedBanker, BatchedPlayers
from ddlab.deal._simulation.layouts import Layouts
from ddlab.deal._simulation.matchup import schedule
from ddlab.deal._strategy.calling import BankerFunction, PlayerFunction
from ddlab.deal.bankers import classic
from ddlab.deal.players import never

F = TypeVar("F", bound=Callable[..., object])
Strategies: TypeAlias = Mapping[str, F] | Iterable[F] | F
_MOST_STRATEGIES = 50
_MEASURES = ("winnings", "difference", "dealt", "last_round", "slow")


def compare(
    rules: Rules | None = None,
    *,
    bankers: Strategies[BankerFunction] | None = None,
    players: Strategies[PlayerFunction] | None = None,
    games: int = 100_000,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    keep_games: bool = False,
) -> pd.DataFrame:
    """Play every banker against every player on the same deals. Returns a row for each pair.

    - `winnings`, `winnings_low`, `winnings_high`: the mean, and its 95% interval
    - `deal_rate`, `mean_rounds`: how often there was a deal, and the mean last round
    - `saving`: the board's mean less the mean winnings
    - `difference`, `difference_low`, `difference_high`: winnings less the first banker's
    - `games`, `path`: the games played, and "fast" or "game by game"

    `.attrs` holds the "seed", and whether an interrupt left the result "partial". Memory stays
    flat, since no game is kept; `deal.simulate` with the same seed gives any pair's games.

    Args:
        rules: The board. Left out, the standard 26 cases.
        bankers: Up to 50 bankers, as a list or as a dict by name. Left out, the classic banker.
        players: Up to 50 players, likewise. Left out, one who never deals.
        games: How many games each pair plays.
        seed: A whole number that fixes the deals. Left out, a fresh one.
        workers: A number of threads.
        executor: Any `concurrent.futures.Executor`, such as a pool of processes.
        progress: Whether to show a bar if this takes over a second.
        keep_games: Must be False.

    Example:
        >>> bankers = {"classic": deal.bankers.classic, "US": deal.bankers.us}
        >>> table = deal.compare(bankers=bankers, players=deal.players.share(0.7), seed=1)
        >>> table[["banker", "mean_rounds"]]
            banker  mean_rounds
        0  classic          7.0
        1       US          6.0
    """
    if checks.flag("keep_games", keep_games):
        raise DdlabError(
            "compare keeps no games. For a pair's rows, simulate it with the same seed."
        )
    options = Options(games, workers, executor, keep_games=False)
    return finish(comparison(rules, bankers, players, seed, options), "Comparing", progress)


def named(role: str, strategies: Strategies[F]) -> dict[str, F]:
    """Strategies by name, from a dict, a list or a single function."""
    given: Any = [strategies] if callable(strategies) else strategies
    result: dict[str, F] = {}
    is_dict = isinstance(given, Mapping)
    for item in checks.listed(role, given.items() if is_dict else given, _MOST_STRATEGIES):
        name, strategy = (str(item[0]), item[1]) if is_dict else (checks.name_of(item), item)
        while name in result:
            name += "′"
        result[name] = strategy
    if not result:
        raise DdlabError(f"{role} is empty. Give at least one.")
    return result


@dataclass(frozen=True)
class _Table:
    """An estimate for each measure, banker and player."""

    cells: dict[tuple[str, int, int], Estimate]

    @classmethod
    def of(cls, batch: Columns) -> _Table:
        return cls(
            {
                (measure, banker, player): Estimate.of(batch[measure][banker, player])
                for measure in _MEASURES
                for banker, player in np.ndindex(batch[measure].shape[:2])
            }
        )

    def __add__(self, other: _Table) -> _Table:
        return _Table({key: estimate + other.cells[key] for key, estimate in self.cells.items()})


@dataclass(frozen=True)
class _Grid:
    rules: Rules
    seed: int
    bankers: list[BatchedBanker]
    players: list[BatchedPlayers]

    def play(self, first: int, count: int) -> Columns:
        layouts = Layouts(self.rules, game_keys(self.seed, first, count))
        shape = (len(self.bankers), len(self.players), count)
        winnings, dealt = np.empty(shape), np.empty(shape, bool)
        last_round, slow = np.empty(shape, np.uint8), np.empty((*shape[:2], 1), bool)
        for row, banker in enumerate(self.bankers):
            offers, fast = banker.offers(layouts)
            for column, player in enumerate(self.players):
                endings, pair = player.respond(layouts, offers), (row, column)
                winnings[pair], dealt[pair] = endings.winnings, endings.answer == DEAL
                last_round[pair], slow[pair] = endings.last_round, not (fast and endings.fast)
        measures = (winnings, winnings - winnings[0], dealt, last_round, slow)
        return dict(zip(_MEASURES, measures, strict=True))


def comparison(
    rules: Rules | None,
    bankers: Strategies[BankerFunction] | None,
    players: Strategies[PlayerFunction] | None,
    seed: int | None,
    options: Options,
) -> Task[pd.DataFrame]:
    rules, seed, options = resolve_rules(rules), resolve_seed(seed), options.checked()
    by_banker: dict[str, BankerFunction] = named("bankers", classic if bankers is None else bankers)
    by_player: dict[str, PlayerFunction] = named("players", never if players is None else players)
    grid = _Grid(
        rules,
        seed,
        [BatchedBanker(banker, rules) for banker in by_banker.values()],
        [BatchedPlayers(player, rules) for player in by_player.values()],
    )
    size, options = schedule(rules, [*grid.bankers, *grid.players], options)
    size = max(size // (1 + len(by_banker) * len(by_player) // 8), 100)
    played = yield from play_all(Job(grid.play, _Table.of, size), options)

    rows = []
    for row, banker in enumerate(by_banker):
        for column, player in enumerate(by_player):
            found = {measure: played.tally.cells[measure, row, column] for measure in _MEASURES}
            rows.append(
                {
                    "banker": banker,
                    "player": player,
                    **_with_interval("winnings", found["winnings"]),
                    "deal_rate": found["dealt"].mean,
                    "mean_rounds": found["last_round"].mean,
                    "saving": rules.mean - found["winnings"].mean,
                    **_with_interval("difference", found["difference"]),
                    "games": len(played),
                    "path": "game by game" if found["slow"].mean else "fast",
                }
            )
    table = pd.DataFrame(rows)
    table.attrs = {"seed": seed, "partial": played.partial, "currency": rules.currency}
    return table


def _with_interval(name: str, estimate: Estimate) -> dict[str, float]:
    low, high = estimate.interval
    return {name: estimate.mean, f"{name}_low": low, f"{name}_high": high}
