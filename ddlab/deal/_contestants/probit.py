"""The probit: z = a + b × round + c × ln(offer / mean) + d × ln(offer / the board's mean)."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ddlab._core.arrays import Floats
from ddlab.deal._batch.positions import Positions
from ddlab.deal._board.rules import Stage
from ddlab.deal._model.view import View

NAMES = ("constant", "round", "share", "size")
_TINY = 1e-100  # Stands in for 0 under a logarithm.


@dataclass
class Probit:
    """The chance of a deal is Φ(z) on any board, from a fit to games of so many rounds."""

    rounds: int
    why_slow: str = ""

    def chance(self, settings: Floats, view: View, offer: float) -> float:
        return float(self._formula(settings, view, view.mean, offer))

    def chances(self, settings: Floats, positions: Positions, offers: Floats) -> Floats:
        columns = settings if settings.ndim == 1 else settings.T[..., None]
        return np.asarray(self._formula(columns, positions.stage, positions["mean"], offers))

    def _formula(self, settings: Floats, at: View | Stage, mean: Any, offer: Any) -> Any:
        from scipy.special import ndtr

        a, b, c, d = settings
        offers, fitted_offers = at.rounds - 1, self.rounds - 1
        round: float = fitted_offers
        if offers > 1:  # The first offer counts as the fitted show's first, and so does the last.
            round = 1 + (min(at.round, offers) - 1) * (fitted_offers - 1) / (offers - 1)
        log_offer, log_mean = np.log(np.maximum(offer, _TINY)), np.log(np.maximum(mean, _TINY))
        size = log_offer - np.log(max(at.board_mean, _TINY))
        chance = ndtr(a + b * round + c * (log_offer - log_mean) + d * size)
        if offers > fitted_offers:  # Being asked more often should not make people deal sooner.
            return 1 - np.float_power(1 - chance, fitted_offers / offers)
        return chance
