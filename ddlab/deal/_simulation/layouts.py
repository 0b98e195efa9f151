"""A batch of shuffled layouts, and the positions that arise in them.

A simulated player keeps case 1 and opens from the highest number down, so the k cases left are
always cases 1 to k. Every strategy meets the same layouts: these are its common random numbers.
"""

import functools

import numpy as np
from numpy.typing import NDArray

from ddlab._core.arrays import Floats
from ddlab._core.chance import Keys, shuffle_many
from ddlab._core.kernels import kernel
from ddlab.deal._board.rules import Rules, offer_stages
from ddlab.deal._model.streams import Stream, game_luck
from ddlab.deal._strategy.positions import AmountsLeft, Positions

Cases = NDArray[np.uint8]  # By amount and game: the case that holds it, counted from 0.
_BLOCK = 1024  # Games whose running totals fit in the fastest cache.


@kernel
def _mean_in(cases: Cases, values: Floats, first: int, count: int) -> Floats:
    """For each game, the mean value in `count` cases from `first`, adding as `mean_of` does."""
    means = np.zeros(cases.shape[1])
    low, size = np.uint8(first), np.uint8(count)
    for start in range(0, len(means), _BLOCK):
        totals = means[start : start + _BLOCK]
        for rank in range(len(values)):
            holders, value = cases[rank, start:], values[rank]
            for game in range(len(totals)):
                # Cases before the first wrap round, so one comparison tests both ends.
                totals[game] += value if np.uint8(holders[game] - low) < size else 0.0
        for game in range(len(totals)):
            totals[game] /= count
    return means


@kernel
def _amounts_left(cases: Cases, amounts: Floats, count: int) -> Floats:
    """Row k holds each game's k-th lowest amount among the first `count` cases."""
    columns = np.empty((count, cases.shape[1]))
    found = np.empty(count + 1)  # One spare place lets the loop write without an `if`.
    for game in range(cases.shape[1]):
        size = 0
        for rank in range(len(amounts)):
            found[size] = amounts[rank]
            size += 1 if cases[rank, game] < count else 0
        for place in range(count):
            columns[place, game] = found[place]
    return columns


class DealtAmounts(AmountsLeft):
    """The amounts in the first `left` cases. Means come straight from the layouts."""

    def __init__(self, cases: Cases, board: Floats, left: int) -> None:
        super().__init__((cases.shape[1],), lambda: _amounts_left(cases, board, left))
        self.board, self._cases, self._left = board, cases, left

    @functools.cached_property
    def mean(self) -> Floats:
        return self.mean_of(self.board)

    def mean_of(self, values: Floats) -> Floats:
        """Given a value for each amount on the board, the mean of those that are left."""
        return _mean_in(self._cases, values, 0, self._left)


class Layouts:
    def __init__(self, rules: Rules, keys: Keys) -> None:
        self.rules, self.keys, self.count = rules, keys, len(keys)
        self.stages = offer_stages(rules)
        self._board, self._cases = np.array(rules.amounts), shuffle_many(keys, rules.cases)
        self.amounts_left = [
            DealtAmounts(self._cases, self._board, stage.cases_left) for stage in self.stages
        ]

    def amount_in(self, case: int) -> Floats:
        return _mean_in(self._cases, self._board, case - 1, 1)

    def positions(self, index: int, side: Stream, last_offers: Floats | None) -> Positions:
        """What the banker or the player sees at offer `index`, counted from 0."""
        sources = {
            "last_offer": lambda: np.zeros(self.count) if last_offers is None else last_offers,
            "luck": lambda: side.draw(self.keys, index + 1),
            "game_luck": lambda: game_luck(self.keys, side),
        }
        return Positions(self.stages[index], self.amounts_left[index], sources)
