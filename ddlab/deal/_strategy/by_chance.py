"""The answer of a fitted player: Deal, with a chance that a model gives."""

import math
from collections.abc import Mapping
from typing import Protocol

import numpy as np

from ddlab._core.arrays import Flags, Floats
from ddlab._vectorise import Trusted, as_numbers, refuse
from ddlab.deal._batch.positions import BatchView, Positions
from ddlab.deal._board.rules import Stage
from ddlab.deal._model.view import View
from ddlab.deal._strategy.banker import stretched

_SLACK = 0.005  # Shares are shown as whole percentages.


class Model(Protocol):
    """The chance of a deal, given some settings."""

    why_slow: str

    def chance(self, settings: Floats, view: View, offer: float) -> float: ...

    def chances(self, settings: Floats, positions: Positions, offers: Floats) -> Floats:
        """With a row of settings for each of several draws, a row of chances for each."""


class ByChance:
    """No model is asked about an offer that cannot lose or cannot win: nobody was ever made one.

    `draws` are other settings that the data allow, if that is known. `seen` has the lowest and
    highest share of the mean in the data, by round, for games of so many `rounds`.
    """

    def __init__(
        self,
        name: str,
        model: Model,
        estimates: Floats,
        draws: Floats | None,
        seen: Mapping[int, tuple[float, float]],
        rounds: int,
    ) -> None:
        self.__name__, self._model, self._estimates, self.draws = name, model, estimates, draws
        self._seen = [seen.get(round, (math.nan, math.nan)) for round in range(1, rounds)]
        self.chance = Trusted(self._in_one_game, self._in_batch)

    def __call__(self, view: View, offer: float) -> object:
        return view.luck < self.chance(view, offer)

    def _in_one_game(self, view: View, offer: float) -> float:
        if not view.low < offer < view.high:
            return float(offer > view.low)
        return self._model.chance(self._estimates, view, offer)

    def _in_batch(self, view: BatchView, offer: object) -> Floats:
        if self.why_slow:
            refuse(self.why_slow)
        positions = view.batch_positions
        return self.chances(positions, np.broadcast_to(as_numbers(offer), positions.count))

    def chances(self, positions: Positions, offers: Floats, draws: Floats | None = None) -> Floats:
        chances = self._model.chances(
            self._estimates if draws is None else draws, positions, offers
        )
        chances[..., offers >= positions["high"]] = 1
        chances[..., offers <= positions["low"]] = 0
        return chances

    @property
    def why_slow(self) -> str:
        return self._model.why_slow

    def shares_seen(self, stage: Stage) -> tuple[float, float]:
        """The lowest and the highest at this stage, or NaN if the data have no such offer."""
        low, high = (
            stretched(end, stage.round, stage.rounds) for end in zip(*self._seen, strict=True)
        )
        return low, high

    def is_outside(self, stage: Stage, means: Floats, offers: Floats) -> Flags:
        low, high = self.shares_seen(stage)
        return np.logical_not(
            (offers >= (low - _SLACK) * means) & (offers <= (high + _SLACK) * means)
        )
