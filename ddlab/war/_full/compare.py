"""Each of one's ways of picking up against each of two's, on the same deals."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import replace

import pandas as pd

from ddlab._core import checks
from ddlab._core.chance import resolve_seed
from ddlab._core.errors import DdlabError
from ddlab._core.estimates import wilson_interval
from ddlab._run.batches import Options
from ddlab._run.progress import part, showing, stoppable
from ddlab.war._cards.pack import Pack
from ddlab.war._cards.sources import DeckSource
from ddlab.war._full.pickups import Picker
from ddlab.war._full.results import FullResults
from ddlab.war._full.rules import Rules, pickups_of, resolve_rules
from ddlab.war._full.simulate import full_simulation
from ddlab.war._outcomes import OUTCOMES, summary_name

_MOST_PICKUPS = 12
_Pair = tuple[str, str]  # The names of one's pick-up and two's.


def compare_pickups(
    rules: Rules | None = None,
    *,
    one: Iterable[Picker] | Picker | None = None,
    two: Iterable[Picker] | Picker | None = None,
    games: int = 10_000,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    pack: Pack | None = None,
) -> pd.DataFrame:
    """Play full War with each of player one's pick-ups against each of two's, on the same deals.

    The table has a row for each pair. Its columns are:

    - `one`, `two`: how each player picks up
    - `one_wins`, `two_wins`, `draw`, `cycle`, `capped`: how many games came out each way
    - `one_share`, `low`, `high`: one's share of the games that somebody won, and its 95% interval
    - `games`: how many games were played

    The table's `attrs["seed"]` is the seed. If you interrupt the run, `attrs["partial"]` is True,
    and you get the pairs that had finished, or else what there is of the first.

    Args:
        rules: A `war.Rules`, for the other options. The default is `war.Rules()`.
        one: A list of up to 12 pick-ups for player one: names such as "high", or your own
            functions. The default is the pick-up in `rules`.
        two: The same for player two.
        games: How many games each pair plays.
        seed: A whole number. The same seed always gives the same games.
        workers: How many threads to use. It never changes the games.
        executor: A `concurrent.futures.Executor` to play the games on, such as other processes.
        progress: Whether a long run shows how far it has got.
        pack: A `war.Pack`. The default is the usual 52 cards.

    Example:
        >>> table = war.compare_pickups(one=["high", "low"], two="random", games=1_000, seed=3)
        >>> table[["one", "two", "one_share"]].round(2)
            one     two  one_share
        0  high  random       0.60
        1   low  random       0.51
    """
    rules = resolve_rules(rules)
    ones = _by_name("one", pickups_of(rules)[0] if one is None else one)
    twos = _by_name("two", pickups_of(rules)[1] if two is None else two)
    pairs = {(a, b): replace(rules, pickup=(ones[a], twos[b])) for b in twos for a in ones}
    decks = DeckSource(resolve_seed(seed), None, pack)
    options = Options(games, workers, executor, keep_games=False)
    with showing("Comparing", progress):
        runs = _play(pairs, decks, options)
    table = _table(runs)
    partial = table["games"].sum() < games * len(pairs)
    table.attrs = {"seed": decks.seed, "partial": bool(partial)}
    return table


def _by_name(player: str, given: Iterable[Picker] | Picker) -> dict[str, Picker]:
    several = [given] if isinstance(given, str) or callable(given) else given
    pickups = checks.listed(player, several, _MOST_PICKUPS)
    named = {checks.name_of(each) if callable(each) else str(each): each for each in pickups}
    if not named:
        raise DdlabError(f'{player} is empty. Give at least one pick-up, such as ["high"].')
    if len(named) < len(pickups):
        raise DdlabError(
            f"Two of player {player}'s pick-ups have the same name. List each once, and give each "
            "function a name of its own with def."
        )
    return named


def _play(
    pairs: dict[_Pair, Rules], decks: DeckSource, options: Options
) -> dict[_Pair, FullResults]:
    runs: dict[_Pair, FullResults] = {}
    try:
        for place, (pair, rules) in enumerate(stoppable(pairs.items())):
            with part(place, len(pairs)):
                run = full_simulation(rules, decks, None, options)
            if not (run.partial and runs):  # Every row must rest on the same deals.
                runs[pair] = run
            if run.partial:
                break
    except KeyboardInterrupt:
        if not runs:
            raise
    return runs


def _table(runs: dict[_Pair, FullResults]) -> pd.DataFrame:
    outcomes = [*map(summary_name, OUTCOMES)]
    counts = [run.summary()["estimate"][outcomes] * len(run) for run in runs.values()]
    index = pd.MultiIndex.from_tuples(list(runs), names=["one", "two"])
    table = pd.DataFrame(counts, index).round().astype(int).reset_index()
    won = table["one_wins"] + table["two_wins"]
    share = table["one_wins"] / won  # With no winner at all, the share and its interval are NaN.
    low, high = wilson_interval(share.to_numpy(), won.to_numpy())
    return table.assign(one_share=share, low=low, high=high, games=[*map(len, runs.values())])
