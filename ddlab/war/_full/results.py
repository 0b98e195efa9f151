"""The result of simulating full War."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ddlab._core.estimates import Estimate, add_counts, shares, summary_table, wilson_interval
from ddlab._run.batches import Columns, Played
from ddlab._run.results import Simulated
from ddlab.war._by_deck import DeckTally, effective_games
from ddlab.war._cards.pack import Pack, with_pack
from ddlab.war._cards.sources import Decks
from ddlab.war._full.game import FullGame
from ddlab.war._full.rules import Rules, changed_options, has_chance
from ddlab.war._outcomes import ENDINGS, OUTCOMES, summary_name

LENGTHS = ("rounds", "battles", "plays", "wars")
_DEALT = ("aces_one", "weight_one")
Counts = NDArray[np.int64]


@dataclass(frozen=True)
class Tally:
    """Counts by value. Lengths count only games that ended: a cycle has no length."""

    counts: dict[str, Counts]
    ended_by: dict[str, Counter[int]]
    won_by: dict[str, Counter[int]]
    by_deck: DeckTally

    @classmethod
    def of(cls, batch: Columns) -> Tally:
        outcome = batch["outcome"]
        ended = np.isin(outcome, [OUTCOMES.index(ending) for ending in ENDINGS])
        counts = {name: np.bincount(batch[name][ended]) for name in LENGTHS}
        counts["outcome"] = np.bincount(outcome, minlength=len(OUTCOMES))
        won = outcome == OUTCOMES.index("one")
        ended_by = {name: _counted(batch[name][ended]) for name in _DEALT}
        won_by = {name: _counted(batch[name][won]) for name in _DEALT}
        return cls(counts, ended_by, won_by, _by_deck(batch, ended))

    def __add__(self, other: Tally) -> Tally:
        return Tally(
            {name: add_counts(each, other.counts[name]) for name, each in self.counts.items()},
            {name: self.ended_by[name] + other.ended_by[name] for name in _DEALT},
            {name: self.won_by[name] + other.won_by[name] for name in _DEALT},
            self.by_deck + other.by_deck,
        )


def _counted(values: Counts) -> Counter[int]:
    """How often each value occurs. They lie close together, but may be negative or huge."""
    lowest = int(values.min()) if len(values) else 0
    counts = np.bincount(values - lowest).tolist()
    return Counter({value: count for value, count in enumerate(counts, lowest) if count})


def _by_deck(batch: Columns, ended: NDArray[np.bool_]) -> DeckTally:
    if "deck" not in batch:
        return DeckTally()
    outcomes = {summary_name(name): batch["outcome"] == code for code, name in enumerate(OUTCOMES)}
    lengths = {name: np.where(ended, batch[name], 0) for name in LENGTHS}
    measures = {**outcomes, **lengths, "ended": ended, **{name: batch[name] for name in _DEALT}}
    return DeckTally.of(batch["deck"], measures)


class FullResults(Simulated[Tally]):
    """Simulated games of full War, as returned by `war.simulate_full`.

    Example:
        >>> results = war.simulate_full(games=3, seed=3)
        >>> results.games
             outcome  rounds  battles  plays  wars  aces_one  weight_one
        game
        0        one      94      102    126     8         3          -9
        1        two      39       45     62     6         3          -5
        2        one     116      122    140     6         3          14
        >>> results.replay(2)
        <Full War after 116 rounds: 52 cards to 0; outcome one>
    """

    def __init__(
        self,
        rules: Rules,
        decks: Decks,
        replay: Callable[[Played[Tally], int], FullGame],
        played: Played[Tally],
    ) -> None:
        super().__init__(played, decks.seed)
        self._rules, self._decks, self._replay = rules, decks, replay

    @property
    def rules(self) -> Rules:
        """The rules that were played."""
        return self._rules

    @property
    def pack(self) -> Pack:
        """The pack that was played with. Games from `hands` give the usual one."""
        return self._decks.pack

    @functools.cached_property
    def games(self) -> pd.DataFrame:
        """A table of the games: outcome, rounds, battles, plays, wars, aces_one and weight_one.

        The last two describe the hand dealt to player one. Its weight is the sum of rank − 8 over
        its cards, in any pack, so an ace adds 6, a joker adds 7 and a two takes away 6.
        For a cycle, the counts run up to the first position that repeats.
        """
        rows = self._played.rows()
        outcome = pd.Categorical.from_codes(rows["outcome"], pd.Index(OUTCOMES))
        return self._played.frame(
            {**rows, "outcome": outcome, **self._decks.name_column(len(self))}
        )

    def summary(self) -> pd.DataFrame:
        """The chance of each outcome, and the mean length of the games that ended.

        Games that repeat for ever ("cycle") or reach `max_rounds` ("capped") are not in those
        means.
        """
        counts = self._played.tally.counts
        estimates = {
            summary_name(outcome): Estimate.of_share(counts["outcome"][code], len(self))
            for code, outcome in enumerate(OUTCOMES)
        }
        estimates |= {name: Estimate.of_counts(counts[name]) for name in LENGTHS}
        table, by_deck = summary_table(estimates), self._played.tally.by_deck
        if by_deck.is_clustered(has_chance=has_chance(self._rules)):
            return by_deck.with_errors(table, dict.fromkeys(LENGTHS, "ended"))
        return table

    def distribution(self, column: str = "rounds") -> pd.Series[float]:
        """How often each value of a column came up, as a share of the games that ended.

        Args:
            column: "rounds", "battles", "plays" or "wars".
        """
        return shares({name: self._played.tally.counts[name] for name in LENGTHS}, column)

    def wins_by_aces(self) -> pd.DataFrame:
        """Player one's chance of winning a game that ends, by aces dealt, with its 95% interval.

        If your own decks were reused, the interval depends on the number of decks.
        """
        return self._wins_by("aces_one")

    def wins_by_weight(self) -> pd.DataFrame:
        """Player one's chance of winning a game that ends, by `weight_one`, with its 95% interval.

        If your own decks were reused, the interval depends on the number of decks.
        """
        return self._wins_by("weight_one")

    def replay(self, row: int) -> FullGame:
        """One of the games, played to its end.

        Args:
            row: Its row in `games`, counted from 0.
        """
        return self._replay(self._played, self._played.row_number(row))

    def _wins_by(self, column: str) -> pd.DataFrame:
        ended, won = self._played.tally.ended_by[column], self._played.tally.won_by[column]
        values = sorted(ended)
        games = np.array([ended[value] for value in values], np.int64)
        share = np.array([won[value] for value in values]) / games
        tries = np.array([self._independent_games(column, value) for value in values])
        low, high = wilson_interval(share, tries)
        columns = {"games": games, "one_wins": share, "low": low, "high": high}
        return pd.DataFrame(columns, index=pd.Index(values, dtype=np.int64, name=column))

    def _independent_games(self, column: str, value: int) -> float:
        """What the ended games with this value in a column are worth as evidence."""
        tally, chance = self._played.tally, has_chance(self._rules)
        if not tally.by_deck.is_clustered(has_chance=chance):
            return float(tally.ended_by[column][value])
        sums = tally.by_deck.sums
        decks = sums[column] == value * sums["games"]
        return effective_games(sums["one_wins"][decks], sums["ended"][decks], has_chance=chance)

    def _report(self) -> tuple[str, pd.DataFrame]:
        options = changed_options(self._rules) or "Default rules"
        games = self._played.headline(with_pack("full War", self.pack), self.seed)
        note = self._played.tally.by_deck.note(has_chance=has_chance(self._rules))
        return f"{games}\n{options}; lengths are of the games that ended{note}", self.summary()
