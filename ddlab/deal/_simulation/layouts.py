"""A batch of shuffled layouts, and the positions that arise in them.

A simulated player keeps case 1 and opens from the highest number down. Every layout is equally
likely, so this loses nothing, and the k cases left are always cases 1 to k.
"""

import functools

import numpy as np
from numpy.typing import NDArray

from ddlab._core.chance import game_keys, shuffle_many
from ddlab._core.kernels import kernel
from ddlab.deal._board.rules import Rules, offer_stages
from ddlab.deal._model import streams
from ddlab.deal._model.view import Floats, Positions, Source, Stage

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


def _sources(cases: Cases, amounts: Floats, left: int) -> dict[str, Source]:
    def mask(_: Positions) -> NDArray[np.int64]:
        """Bit k is set where the k-th lowest amount is in play. Only the solver's player asks."""
        bits = np.array([2.0**rank for rank in range(len(amounts))])
        return np.rint(_mean_in(cases, bits, 0, left) * left).astype(np.int64)

    return {
        "columns": lambda _: _amounts_left(cases, amounts, left),
        "mean": lambda _: _mean_in(cases, amounts, 0, left),
        "mask": mask,
        "board": lambda _: amounts,
    }


class Deals:
    def __init__(self, rules: Rules, seed: int, first: int, count: int) -> None:
        self.rules, self.count = rules, count
        self.keys = game_keys(seed, first, count)
        self._amounts = np.array(rules.amounts)
        self._cases = shuffle_many(self.keys, rules.cases)
        self.stages: list[Stage] = offer_stages(rules)
        self._positions = [
            Positions(stage, (count,), _sources(self._cases, self._amounts, stage.cases_left))
            for stage in self.stages
        ]

    def amount_in(self, case: int) -> Floats:
        return _mean_in(self._cases, self._amounts, case - 1, 1)

    @functools.cached_property
    def traits(self) -> Floats:
        return streams.traits(self.keys)

    def positions(self, index: int, side: int, last_offers: Floats | None) -> Positions:
        """What the banker or the player sees at offer `index`, counted from 0."""
        return self._positions[index].with_sources(
            last_offer=lambda _: np.zeros(self.count) if last_offers is None else last_offers,
            luck=lambda _: streams.luck(self.keys, side, index + 1),
            trait=lambda _: self.traits,
        )
