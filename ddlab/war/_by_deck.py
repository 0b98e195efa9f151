"""Standard errors and intervals when the user's decks are played more than once.

The decks are the sample, and the games of one deck are a cluster. Repeats even out the chance in
the rules, if there is any, but say nothing new about other decks.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ddlab._core.estimates import Z_95, add_counts
from ddlab._text.words import counted

Sums = NDArray[np.int64]  # One for each deck.


@dataclass(frozen=True)
class DeckTally:
    """The sum of each measure over each deck's games. It is empty if every game was shuffled."""

    sums: dict[str, Sums] = field(default_factory=dict)

    @classmethod
    def of(cls, deck: NDArray[np.int32], measures: Mapping[str, NDArray[Any]]) -> "DeckTally":
        sums = {name: np.bincount(deck, each).astype(np.int64) for name, each in measures.items()}
        return cls({"games": np.bincount(deck), **sums})

    def __add__(self, other: "DeckTally") -> "DeckTally":
        return DeckTally(
            {name: add_counts(each, other.sums[name]) for name, each in self.sums.items()}
        )

    def is_clustered(self, *, has_chance: bool) -> bool:
        """Whether the games cannot be taken as independent.

        Those of a lone deck can, if the rules have chance: the figures are then about that deck.
        """
        if not self.sums or self.sums["games"].max() == 1:
            return False
        return len(self.sums["games"]) > 1 or not has_chance

    def with_errors(self, summary: pd.DataFrame, counted_over: Mapping[str, str]) -> pd.DataFrame:
        """The summary with errors between decks. `counted_over` names rows that skip some games."""
        between_decks = [
            _standard_error(self.sums[name], self.sums[counted_over.get(name, "games")])
            for name in summary.index
        ]
        # A few decks may agree by luck, but cannot be worth more than a fresh deck for each game.
        return summary.assign(standard_error=np.maximum(between_decks, summary["standard_error"]))

    def note(self, *, has_chance: bool) -> str:
        """A line for under the headline, if the errors need one."""
        if not self.is_clustered(has_chance=has_chance):
            return ""
        decks = counted(len(self.sums["games"]), "deck")
        return f"\nThe games repeat {decks}, so the standard errors are between decks"


def effective_games(wins: Sums, games: Sums, *, has_chance: bool) -> float:
    """How many independent games would tell as much about the chance of a win."""
    decks, fewest = np.count_nonzero(games), _effective_decks(games)
    error = _standard_error(wins, games)
    if not (has_chance and error > 0):
        return fewest
    from scipy.special import stdtrit

    # Korn and Graubard (1998). Student's t allows for an error that rests on only a few decks.
    share, widened = wins.sum() / games.sum(), error * stdtrit(decks - 1, 0.975) / Z_95
    return float(np.clip(share * (1 - share) / widened**2, fewest, games.sum()))


def _standard_error(totals: Sums, games: Sums) -> float:
    means = totals[games > 0] / games[games > 0]
    if len(means) < 2:
        return math.nan
    return math.sqrt(means.var(ddof=1) / _effective_decks(games))


def _effective_decks(games: Sums) -> float:
    """Kish's effective sample size: the number of decks, or less if some were played more often."""
    return float(1 / np.square(games / games.sum()).sum())
