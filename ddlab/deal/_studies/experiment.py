"""Plays many pairs of a banker and a player on the same deals, a batch at a time."""

import functools
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from typing import NamedTuple

import pandas as pd

from ddlab._core import checks
from ddlab._core.chance import game_keys, resolve_seed
from ddlab._core.errors import DdlabError, ExecutorFailed, warn
from ddlab._run.batches import MOST_GAMES, Options
from ddlab._run.progress import report
from ddlab._run.tally import Tally
from ddlab._run.workers import in_order
from ddlab.deal._board.rules import Rules, resolve_rules
from ddlab.deal._simulation.layouts import Layouts
from ddlab.deal._simulation.matchup import Matchup, allowed_options, best_batch_size
from ddlab.deal._studies import figures
from ddlab.deal._studies.estimator import Expected, expected, fit_shifts

_PAIRS_A_JOB = 50
_FIRST_BATCH = 4_096  # On the way to a precision. Fewer games would misjudge their own spread.
_MOST_GAMES_FOR_A_PRECISION = 10**10


class Pair(NamedTuple):
    labels: dict[str, object]  # The first columns of its row.
    matchup: Matchup
    base: int  # The place of the pair that its difference is taken from.


class Experiment:
    """What `compare`, `sweep` and `design` share."""

    def __init__(
        self,
        rules: Rules | None,
        games: int,
        precision: float | None,
        seed: int | None,
        workers: int | None = None,
        executor: Executor | None = None,
    ) -> None:
        self.rules, self.seed = resolve_rules(rules), resolve_seed(seed)
        self._options = Options(games, workers, executor, keep_games=False).checked()
        self._precision = None if precision is None else checks.positive("precision", precision)

    def play(self, pairs: Sequence[Pair]) -> pd.DataFrame:
        """The table. After an interrupt, each pair's row has the games that it had finished."""
        matchups = [pair.matchup for pair in pairs]
        options = allowed_options(self._options, matchups)
        blocks, size = _blocks(pairs), best_batch_size(matchups)
        jobs = (
            functools.partial(_play, block, self.rules, self.seed, first, count)
            for first, count in self._batches(size)
            for block in blocks
        )
        tallies: dict[int, Tally] = {}
        games, played = options.games, 0
        try:
            with closing(in_order(jobs, options.workers, options.executor)) as results:
                for done, result in enumerate(results, 1):
                    tallies |= {k: tallies[k] + x if k in tallies else x for k, x in result.items()}
                    played += sum(each["moments"].count for each in result.values())
                    if self._precision and not done % len(blocks):
                        games = self._games_needed([*tallies.values()], self._precision)
                    report(played / len(pairs) / games)
                    if played >= games * len(pairs):
                        break
        except KeyboardInterrupt:
            if not tallies:
                raise
        except ExecutorFailed as error:
            error.results = self._table(pairs, tallies, partial=True) if tallies else None
            raise
        return self._table(pairs, tallies, partial=played < games * len(pairs))

    def _batches(self, size: int) -> Iterator[tuple[int, int]]:
        """The same for any workers, and so is the point at which a precision is reached."""
        first = 0
        while (left := self._options.games - first) > 0:
            count = min(size, left, max(first, _FIRST_BATCH) if self._precision else size)
            yield first, count
            first += count

    def _games_needed(self, tallies: Sequence[Tally], precision: float) -> int:
        played, limit = int(tallies[0]["moments"].count), self._options.games
        widest = max(figures.winnings_of(tally, self.rules).margin for tally in tallies)
        if played < min(_FIRST_BATCH, limit):
            return limit
        if widest <= precision:
            return played
        if played == limit:
            warn(f"After games={limit:,}, a mean is known only to ±{widest:,.3g}. Allow more.")
            return limit
        needed = played * min(widest / precision, MOST_GAMES) ** 2
        if min(needed, limit) > _MOST_GAMES_FOR_A_PRECISION:
            raise DdlabError(
                f"precision={precision:g} would take over {_MOST_GAMES_FOR_A_PRECISION:,} games. "
                "It is in money, so precision=100 means ±100. Ask for less, or use deal.exact."
            )
        return min(max(int(needed), played + 1), limit)

    def _table(
        self, pairs: Sequence[Pair], tallies: dict[int, Tally], *, partial: bool
    ) -> pd.DataFrame:
        table = pd.DataFrame(
            pairs[k].labels | figures.row_of(tallies[k], self.rules, is_base=pairs[k].base == k)
            for k in sorted(tallies)
        )
        table.attrs = {"seed": self.seed, "partial": partial, "currency": self.rules.currency}
        return table


class _Block(NamedTuple):
    """The pairs of one job, by place, and the matchups of them and of their bases."""

    bases: dict[int, int]
    matchups: dict[int, Matchup]


def _blocks(pairs: Sequence[Pair]) -> list[_Block]:
    places, blocks = sorted(range(len(pairs)), key=lambda place: pairs[place].base), []
    for start in range(0, len(places), _PAIRS_A_JOB):
        bases = {place: pairs[place].base for place in places[start : start + _PAIRS_A_JOB]}
        needed = sorted({*bases, *bases.values()}, key=lambda k: (pairs[k].base, k))
        blocks.append(_Block(bases, {place: pairs[place].matchup for place in needed}))
    return blocks


def _play(block: _Block, rules: Rules, seed: int, first: int, count: int) -> dict[int, Tally]:
    layouts = Layouts(rules, game_keys(seed, first, count))
    bases: dict[int, Expected] = {}
    tallies = {}
    for place, matchup in block.matchups.items():  # A base comes before those that need it.
        offers, actions = matchup.play_layouts(layouts)
        games = expected(matchup.mix, layouts, offers, actions)
        base = bases.setdefault(block.bases.get(place, place), games)
        if place in block.bases:
            shifts = None if first else fit_shifts(matchup.mix, layouts, offers)
            tallies[place] = figures.tally_of(games, base, shifts, " ".join(matchup.notes.values()))
    return tallies
