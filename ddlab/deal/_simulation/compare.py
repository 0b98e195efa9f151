"""Every banker against every player, on the same deals."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from types import FunctionType
from typing import Any, TypeAlias, TypeVar

import pandas as pd

from ddlab._core import checks
from ddlab._core.chance import resolve_seed
from ddlab._core.errors import DdlabError, warn
from ddlab._core.estimates import Estimate
from ddlab._run.batches import Options
from ddlab._run.tasks import Task, finish
from ddlab.deal._board.rules import Rules, resolve_rules
from ddlab.deal._simulation.batched import ExaminedMix
from ddlab.deal._simulation.pairs import Pair, Pairings, pair_by_pair
from ddlab.deal._strategy.calling import BankerFunction, PlayerFunction, check_strategy
from ddlab.deal._strategy.examined import Examined
from ddlab.deal.bankers import classic
from ddlab.deal.players import never

F = TypeVar("F", bound=Callable[..., object])
Strategies: TypeAlias = Mapping[str, F] | Iterable[F] | F
MOST_STRATEGIES = 50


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
    """Play every banker against every player, and return a table with a row for each pair.

    Every pair meets the same amounts in the same cases, so the comparison is fair. The columns are:

    - `winnings`, `winnings_low`, `winnings_high`: the mean prize, and its 95% interval
    - `deal_rate`, `mean_rounds`: how often there was a deal, and the mean last round
    - `saving`: the board's mean minus the mean prize
    - `difference`, `difference_low`, `difference_high`: this row's winnings minus the same player's
      against the first banker
    - `games`: how many games were played
    - `path`, `note`: whether they ran "fast" or "game by game", and what made them slow

    The table's `attrs["seed"]` is the seed, and `attrs["partial"]` is True if you interrupted the
    run. To save memory, no game is kept. To see a pair's games, give `deal.simulate` that seed.

    Args:
        rules: The board. The default is the standard 26 cases.
        bankers: Up to 50 bankers, as a list, or as a dict from names to bankers. The default is the
            classic banker.
        players: Up to 50 players, as a list or a dict. The default player never deals.
        games: How many games each pair plays.
        seed: A whole number that makes the games repeatable. The default is a new one.
        workers: How many threads share the work.
        executor: A `concurrent.futures.Executor` to play on, such as a pool of processes.
        progress: Whether to show a progress bar after a second.
        keep_games: Leave this as False. True is an error, because a comparison keeps no games.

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
    for item in checks.listed(role, given.items() if is_dict else given, MOST_STRATEGIES):
        name, strategy = (str(item[0]), item[1]) if is_dict else (checks.name_of(item), item)
        while name in result:
            name += "′"
        result[name] = strategy
    if not result:
        raise DdlabError(f"{role} is empty. Give at least one.")
    return result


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
    for role, entries in ("banker", by_banker), ("player", by_player):
        for name, strategy in entries.items():
            check_strategy(role, strategy, _quoted(name))
        _warn_of_twins(role, entries)
    pairings = Pairings(
        rules,
        seed,
        [Examined(banker, _quoted(name)) for name, banker in by_banker.items()],
        [ExaminedMix(player, rules, _quoted(name)) for name, player in by_player.items()],
    )

    def present(pairs: Mapping[tuple[int, int], Pair]) -> pd.DataFrame:
        names = list(by_banker), list(by_player)
        table = pd.DataFrame(
            {"banker": names[0][row], "player": names[1][column], **_row(pair, rules)}
            for (row, column), pair in pairs.items()
        )
        partial = table["games"].sum() < options.games * len(by_banker) * len(by_player)
        table.attrs = {"seed": seed, "partial": bool(partial), "currency": rules.currency}
        return table

    if pairings.is_pure:
        return (yield from pairings.all_at_once(options, present))
    return (yield from pair_by_pair(pairings, list(by_player.values()), options, present))


def _warn_of_twins(role: str, entries: Mapping[str, object]) -> None:
    """Functions made in a loop share its variable, and so all use its last value."""
    seen: dict[tuple[int, ...], str] = {}
    for name, each in entries.items():
        if not isinstance(each, FunctionType) or each.__kwdefaults__:
            continue
        cells, defaults = each.__closure__ or (), each.__defaults__ or ()
        parts = each.__code__, each.__globals__, *cells, *defaults
        first = seen.setdefault(tuple(map(id, parts)), name)
        if entries[first] is not each:
            example = "view" if role == "banker" else "view, offer"
            warn(
                f"The {role}s {_quoted(first)} and {_quoted(name)} are the same. Functions made in "
                "a loop all use the last value of its variable. To keep each value, make it a "
                f"default, as in lambda {example}, share=share: ..."
            )
            return


def _quoted(name: str) -> str:
    return f'"{name}"'


def _row(pair: Pair, rules: Rules) -> dict[str, object]:
    note = max(pair["notes"], key=len)
    return {
        **_with_interval("winnings", pair["winnings"]),
        "deal_rate": pair["dealt"].mean,
        "mean_rounds": pair["last_round"].mean,
        "saving": rules.mean - pair["winnings"].mean,
        **_with_interval("difference", pair["difference"]),
        "games": pair["winnings"].count,
        "path": "game by game" if note else "fast",
        "note": note,
    }


def _with_interval(name: str, estimate: Estimate) -> dict[str, float]:
    low, high = estimate.interval
    return {name: estimate.mean, f"{name}_low": low, f"{name}_high": high}
