"""A banker or a player's function, made ready to answer for many games."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ddlab._core.arrays import Flags, Floats
from ddlab._vectorise import Survey, Vector, Vectorised, as_answers, as_numbers, detached
from ddlab.deal._batch.positions import BatchView, Positions
from ddlab.deal._board.amounts import LARGEST_OFFER


class Examined:
    """`function` answers for one game, and `offers` or `answers` for a batch if they can."""

    def __init__(
        self, function: Callable[..., Any], name: str, obstacle: str | None = None
    ) -> None:
        self.name, self.survey = name, Survey(function)
        self.is_pure = not self.survey.why_not_pure
        # A copy takes today's values of its globals with it, also to another process.
        self.function = detached(self.survey) if self.is_pure else function
        self.live = False
        self._vectorised = Vectorised(self.survey)
        self._vectorised.obstacle = self._vectorised.obstacle or obstacle

    def __reduce__(self) -> tuple[Any, ...]:
        return Examined, (self.function, self.name, self.obstacle)

    @property
    def obstacle(self) -> str | None:
        """Why it goes game by game, or None."""
        return self._vectorised.obstacle

    def go_live(self, reason: str) -> None:
        """From now on, ask the real function about each offer as it comes."""
        self.live, self.function = True, self.survey.function
        self._vectorised.obstacle = self.obstacle or reason

    def offers(self, positions: Positions) -> Floats | None:
        everyone = np.ones(positions.count, bool)
        return self._vectorised((BatchView(positions),), everyone, _as_offers)

    def answers(self, positions: Positions, offers: Floats, asked: Flags) -> Flags | None:
        """Whether the player says yes. It means nothing for a game that is not `asked`."""
        return self._vectorised((BatchView(positions), Vector(offers)), asked, as_answers)


def _as_offers(given: object) -> Any:
    return as_numbers(given, 0, LARGEST_OFFER)
