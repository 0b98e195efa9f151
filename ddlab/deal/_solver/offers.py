"""Asks a banker about positions outside any game, and refuses one that needs more than that."""

from collections.abc import Sequence
from typing import NoReturn

import numpy as np

from ddlab._core import checks
from ddlab._core.arrays import Floats
from ddlab._core.chance import RandomStream
from ddlab.deal._board.rules import Stage
from ddlab.deal._model.view import View
from ddlab.deal._strategy.calling import BankerFunction, Unavailable, ask_banker, offers_at_once
from ddlab.deal._strategy.positions import AmountsLeft, Positions, Rows, RowView
from ddlab.deal._strategy.purity import habits

_SAMPLE = 6


class _Timeless(Positions):
    """Positions without a past or any luck."""

    def __init__(self, stage: Stage, amounts: AmountsLeft, banker: "PositionalBanker") -> None:
        super().__init__(stage, amounts, {})
        self._banker = banker

    def __missing__(self, name: str) -> object:
        if name in ("luck", "game_luck"):
            self._banker.refuse(f"uses view.{name}")
        if name == "last_offer":
            self._banker.refuse("uses view.last_offer, the game's history")
        return super().__missing__(name)


class PositionalBanker:
    """A banker whose offer depends on nothing but the round and the amounts left."""

    def __init__(
        self, banker: BankerFunction, amounts: Sequence[float], stages: Sequence[Stage]
    ) -> None:
        self.function = banker
        found = habits(banker)
        if found.draws:
            self.refuse("draws its own random numbers")
        self.fast = found.repeatable
        stream = RandomStream(np.uint64(0))
        views: list[View] = []
        for stage in stages:
            sets = [stream.shuffled(amounts)[: stage.cases_left] for _ in range(_SAMPLE)]
            positions = _Timeless(stage, AmountsLeft((_SAMPLE,), np.sort(sets).transpose), self)
            views += [RowView(Rows(positions), game) for game in range(_SAMPLE)]
            self.fast = self.fast and offers_at_once(banker, positions, _SAMPLE) is not None
        first = [ask_banker(banker, view) for view in views]
        if first[::-1] != [ask_banker(banker, view) for view in reversed(views)]:
            self.refuse("remembers earlier offers, or otherwise answers one position in two ways")

    def offers(self, stage: Stage, amounts: AmountsLeft) -> Floats:
        positions = _Timeless(stage, amounts, self)
        if self.fast and (offers := offers_at_once(self.function, positions)) is not None:
            return offers
        rows, games = Rows(positions), range(positions.count)
        return np.array([ask_banker(self.function, RowView(rows, game)) for game in games])

    def refuse(self, reason: str) -> NoReturn:
        raise Unavailable(
            f"The banker {checks.name_of(self.function)} {reason}. Exact play can be worked out "
            "only when the offer depends on nothing but the round and the amounts left. "
            "Study this banker with deal.simulate or deal.compare."
        )
