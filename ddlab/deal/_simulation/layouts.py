"""A batch of shuffled layouts, and the positions that arise in them.

A simulated player keeps case 1 and opens from the highest number down, so the k cases left are
always cases 1 to k. Every strategy meets the same layouts: these are its common random numbers.
"""

import functools
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from ddlab._core.arrays import Floats, Indexes
from ddlab._core.chance import Keys, shuffle_many
from ddlab._core.kernels import kernel
from ddlab.deal._batch.positions import AmountsLeft, Positions
from ddlab.deal._board.rules import Rules, offer_stages
from ddlab.deal._model.streams import Stream, game_luck

Cases = NDArray[np.uint8]  # By amount and game: the case that holds it, counted from 0.
OffersIn = Callable[[int], Floats]  # From a round, counted from 0, to each game's offer.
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


@kernel
def _last_left(cases: Cases, amounts: Floats, count: int) -> Floats:
    """For each game, the last of these amounts that is in one of the first `count` cases."""
    found, size = np.empty(cases.shape[1]), np.uint8(count)
    for rank in range(len(amounts)):
        holders, amount = cases[rank], amounts[rank]
        for game in range(len(found)):
            found[game] = amount if holders[game] < size else found[game]
    return found


class DealtAmounts(AmountsLeft):
    """The amounts in the first `left` cases. Most figures come straight from the layouts."""

    def __init__(self, cases: Cases, board: Floats, left: int) -> None:
        super().__init__((cases.shape[1],), lambda: _amounts_left(cases, board, left))
        self.board, self._cases, self._left = board, cases, left

    @functools.cached_property
    def mean(self) -> Floats:
        return self.mean_of(self.board)

    @functools.cached_property
    def low(self) -> Floats:
        return _last_left(self._cases[::-1].copy(), self.board[::-1].copy(), self._left)

    @functools.cached_property
    def high(self) -> Floats:
        return _last_left(self._cases, self.board, self._left)

    def mean_of(self, values: Floats) -> Floats:
        return _mean_in(self._cases, values, 0, self._left)


class Layouts:
    def __init__(self, rules: Rules, keys: Keys, cases: Cases | None = None) -> None:
        self.rules, self.keys, self.count = rules, keys, len(keys)
        self.stages = offer_stages(rules)
        self.indexes = range(len(self.stages))
        self._board = np.array(rules.amounts)
        self._cases = shuffle_many(keys, rules.cases) if cases is None else cases
        self.amounts_left = [
            DealtAmounts(self._cases, self._board, stage.cases_left) for stage in self.stages
        ]
        self._held: dict[int, Floats] = {}
        self._splits: dict[tuple[float, ...], list[tuple[Indexes, Layouts]]] = {}

    @functools.cached_property
    def means(self) -> Floats:
        """The mean left, by offer and game."""
        return np.reshape([amounts.mean for amounts in self.amounts_left], (-1, self.count))

    @property
    def last_mean(self) -> Floats:
        """What the player's case is worth to someone who has refused every offer."""
        return self.amounts_left[-1].mean if self.stages else np.full(self.count, self.rules.mean)

    def amount_in(self, case: int) -> Floats:
        if case not in self._held:
            self._held[case] = _mean_in(self._cases, self._board, case - 1, 1)
        return self._held[case]

    def only(self, games: Indexes) -> "Layouts":
        """These games, in this order. One may come several times."""
        return Layouts(self.rules, self.keys[games], self._cases.take(games, axis=1))

    def split(self, boundaries: tuple[float, ...]) -> Sequence[tuple[Indexes | slice, "Layouts"]]:
        """The games whose player's `game_luck` lies below, between and above the boundaries."""
        if not boundaries:
            return [(slice(None), self)]
        if boundaries not in self._splits:
            drawn = np.searchsorted(boundaries, game_luck(self.keys, Stream.PLAYER), side="right")
            groups = [np.flatnonzero(drawn == place) for place in range(len(boundaries) + 1)]
            self._splits[boundaries] = [(games, self.only(games)) for games in groups]
        return self._splits[boundaries]

    def positions(self, index: int, side: Stream, offers_in: OffersIn) -> Positions:
        """What the banker or the player sees at offer `index`, counted from 0."""
        sources: dict[str, Callable[[], object]] = {
            "last_offer": lambda: offers_in(index - 1) if index else np.zeros(self.count),
            "offers": lambda: tuple(map(offers_in, range(index))),
            "means": lambda: tuple(amounts.mean for amounts in self.amounts_left[:index]),
            "luck": lambda: side.draw(self.keys, index + 1),
            "game_luck": lambda: game_luck(self.keys, side),
        }
        return Positions(self.stages[index], self.amounts_left[index], sources)
