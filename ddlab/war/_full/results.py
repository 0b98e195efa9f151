"""The result of simulating full War."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ddlab._core.estimates import Estimate, wilson_interval
from ddlab._run.batches import Columns, Played
from ddlab._run.tally import Tally, shares
from ddlab.war._cards.sources import DeckSource
from ddlab.war._full.game import FullGame
from ddlab.war._full.rules import Rules, changed_options, has_chance
from ddlab.war._outcomes import ENDINGS, OUTCOMES, summary_name
from ddlab.war._results import LENGTHS, WarResults, effective_games, sums_by_deck

_DEALT = ("aces_one", "weight_one")


def tally_of(batch: Columns) -> Tally:
    """Counts by value. Lengths count only games that ended: a cycle has no length."""
    outcome = batch["outcome"]
    ended = np.isin(outcome, [OUTCOMES.index(ending) for ending in ENDINGS])
    won = outcome == OUTCOMES.index("one")
    tally = Tally(
        outcome=np.bincount(outcome, minlength=len(OUTCOMES)),
        lengths=Tally({name: np.bincount(batch[name][ended]) for name in LENGTHS}),
        ended_by=Tally({name: _counted(batch[name][ended]) for name in _DEALT}),
        won_by=Tally({name: _counted(batch[name][won]) for name in _DEALT}),
    )
    if "deck" in batch:
        outcomes = {summary_name(name): outcome == code for code, name in enumerate(OUTCOMES)}
        lengths = {name: np.where(ended, batch[name], 0) for name in LENGTHS}
        measures = {**outcomes, **lengths, "ended": ended, **{name: batch[name] for name in _DEALT}}
        tally["by_deck"] = sums_by_deck(batch["deck"], measures)
    return tally


def _counted(values: NDArray[np.int64]) -> Counter[int]:
    """How often each value occurs. They lie close together, but may be negative or huge."""
    lowest = int(values.min()) if len(values) else 0
    counts = np.bincount(values - lowest).tolist()
    return Counter({value: count for value, count in enumerate(counts, lowest) if count})


class FullResults(WarResults):
    """Simulated games of full War, as returned by `war.simulate_full`.

    The lengths in the `summary` are of the games that ended, and not of those that repeat for ever
    ("cycle") or reach `max_rounds` ("capped").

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
        decks: DeckSource,
        replay: Callable[[Played, int], FullGame],
        played: Played,
    ) -> None:
        super().__init__(decks, played, has_chance=has_chance(rules))
        self._rules, self._replay = rules, replay

    @property
    def rules(self) -> Rules:
        """The rules that were played."""
        return self._rules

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

    def _estimates(self) -> dict[str, Estimate]:
        outcomes = zip(map(summary_name, OUTCOMES), self._tally["outcome"], strict=True)
        return {
            **{name: Estimate.of_share(count, len(self)) for name, count in outcomes},
            **{name: Estimate.of_counts(each) for name, each in self._tally["lengths"].items()},
        }

    def distribution(self, column: str = "rounds") -> pd.Series[float]:
        """How often each value of a column came up, as a share of the games that ended.

        Args:
            column: "rounds", "battles", "plays" or "wars".
        """
        return shares(self._tally["lengths"], column)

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
        ended, won = self._tally["ended_by"][column], self._tally["won_by"][column]
        values = sorted(ended)
        games = np.array([ended[value] for value in values], np.int64)
        share = np.array([won[value] for value in values]) / games
        tries = np.array([self._independent_games(column, value) for value in values])
        low, high = wilson_interval(share, tries)
        columns = {"games": games, "one_wins": share, "low": low, "high": high}
        return pd.DataFrame(columns, index=pd.Index(values, dtype=np.int64, name=column))

    def _independent_games(self, column: str, value: int) -> float:
        """What the ended games with this value in a column are worth as evidence."""
        if not (sums := self._clusters):
            return float(self._tally["ended_by"][column][value])
        decks = sums[column] == value * sums["games"]
        wins, ended = sums["one_wins"][decks], sums["ended"][decks]
        return effective_games(wins, ended, has_chance=self._has_chance)

    def _report(self) -> tuple[str, pd.DataFrame]:
        options = changed_options(self._rules) or "Default rules"
        remark = f"{options}; lengths are of the games that ended"
        return self._headline("full War", remark), self.summary()
