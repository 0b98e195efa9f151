"""The best action at an offer, given the value of refusing it."""

from dataclasses import dataclass

import numpy as np

from ddlab._core.arrays import Floats, Indexes
from ddlab.deal._model.actions import DEAL, NO_DEAL, WAGER, ActionCodes
from ddlab.deal._strategy.utility import Utility
from ddlab.deal._wager.wheels import best_wheels, pass_chances, wheel_values

_TIE = 1e-14  # Values closer than this share of their size differ only by rounding.


@dataclass(frozen=True)
class Chooser:
    """A contestant who maximises expected utility. `skill` is None if there is no wager."""

    utility: Utility
    skill: float | None

    def choose(self, offers: Floats, continuation: Floats) -> tuple[ActionCodes, Floats]:
        """The best action at each offer, and its value. A tie goes to No Deal, then to Deal."""
        dealing = self.utility(offers)
        deals = dealing > continuation + _TIE * np.abs(continuation)
        actions = np.where(deals, np.uint8(DEAL), np.uint8(NO_DEAL))
        values = np.maximum(dealing, continuation)
        if self.skill is not None:
            wagering = self.wager_values(offers)
            actions[wagering > values + _TIE * np.abs(values)] = WAGER
            values = np.maximum(values, wagering)
        return actions, values

    def wager_values(self, offers: Floats) -> Floats:
        by_passes = wheel_values(offers, self.utility).max(axis=1)
        # Not `@`, whose threads cost more than they save here.
        return np.asarray(np.einsum("p,pn", pass_chances(self.skill or 0.0), by_passes))

    def wheels(self, offers: Floats) -> Indexes:
        return best_wheels(wheel_values(offers, self.utility))
