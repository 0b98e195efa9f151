"""What the results of both kinds of War share, such as their errors when decks are reused.

The user's decks are then the sample, and the games of one deck are a cluster. Repeats even out the
chance in the rules, if there is any, but say nothing new about other decks.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ddlab._core.estimates import Z_95
from ddlab._run.batches import Played
from ddlab._run.results import Simulated
from ddlab._run.tally import Tally
from ddlab._text.words import counted
from ddlab.war._cards.pack import Pack, with_pack
from ddlab.war._cards.sources import DeckSource

Sums = NDArray[np.int64]  # One for each deck.
LENGTHS = ("rounds", "battles", "plays", "wars")


def sums_by_deck(deck: NDArray[np.int32], measures: Mapping[str, NDArray[Any]]) -> Tally:
    sums = {name: np.bincount(deck, each).astype(np.int64) for name, each in measures.items()}
    return Tally(sums, games=np.bincount(deck))


class WarResults(Simulated):
    def __init__(self, decks: DeckSource, played: Played, *, has_chance: bool = False) -> None:
        super().__init__(played, decks.seed)
        self._decks, self._has_chance = decks, has_chance

    @property
    def pack(self) -> Pack:
        """The pack that was played with. Games from `hands` give the usual one."""
        return self._decks.pack

    def summary(self) -> pd.DataFrame:
        """The chance of each outcome, and some means, with their standard errors."""
        table = super().summary()
        if not (sums := self._clusters):
            return table
        ended = sums.get("ended", sums["games"])  # Only a game that ends has a length.
        between_decks = [
            _standard_error(sums[name], ended if name in LENGTHS else sums["games"])
            for name in table.index
        ]
        # A few decks may agree by luck, but cannot be worth more than a fresh deck for each game.
        return table.assign(standard_error=np.maximum(between_decks, table["standard_error"]))

    @property
    def _clusters(self) -> Tally | None:
        """The sums by deck, if the games cannot be taken as independent.

        Those of a lone deck can, if the rules have chance: the figures are then about that deck.
        """
        sums: Tally | None = self._tally.get("by_deck")
        if not sums or sums["games"].max() == 1 or (len(sums["games"]) == 1 and self._has_chance):
            return None
        return sums

    def _headline(self, game: str, *remarks: str) -> str:
        lines = [self._played.headline(with_pack(game, self.pack), self.seed), *remarks]
        if sums := self._clusters:
            decks = counted(len(sums["games"]), "deck")
            lines.append(f"The games repeat {decks}, so the standard errors are between decks")
        return "\n".join(lines)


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
