"""The offers that the rest of a game might bring, and what playing on is worth given them.

It is told only which amounts are left, so it cannot know the layout or the game's own luck.
"""

from collections.abc import Sequence

import numpy as np

from ddlab._core.arrays import Floats
from ddlab.deal._batch.positions import AmountsLeft
from ddlab.deal._board.rules import Stage
from ddlab.deal._solver.choice import Chooser
from ddlab.deal._solver.offers import PositionalBanker
from ddlab.deal._solver.subsets import Subsets
from ddlab.deal._strategy.calling import BankerFunction

# A round with few positions draws the banker's luck many times for each.
_DRAWS_IN_A_ROUND, _MOST_DRAWS_FOR_A_POSITION = 40_000, 1_000
_GOLDEN_STEP = (5**0.5 - 1) / 2  # Its multiples cover 0 to 1 more evenly than random numbers do.
_CHUNK = 32_768  # Positions weighed at a time: their arrays stay in cache.


class Forecast:
    """Every position is visited. Only a banker's `view.luck` is simulated, if it reads that."""

    def __init__(
        self, banker: BankerFunction, amounts: Sequence[float], stages: Sequence[Stage]
    ) -> None:
        self.estimated = False
        self._amounts, self._stages = np.array(amounts), {s.cases_left: s for s in stages}
        self._banker = PositionalBanker(banker, amounts, stages, in_a_game=True, luck=self._luck)
        self._subsets = Subsets(self._amounts)
        self._offers: dict[Stage, Floats] = {}

    @property
    def fast(self) -> bool:
        return self._banker.fast

    def offers(self, stage: Stage) -> Floats:
        """The offers of a round, by set of amounts and draw of luck. All are equally likely."""
        if stage not in self._offers:
            offers = self._ask(stage, 1)
            draws = min(_DRAWS_IN_A_ROUND // len(offers), _MOST_DRAWS_FOR_A_POSITION)
            self._offers[stage] = (
                self._ask(stage, draws) if self.estimated and draws > 1 else offers
            )
        return self._offers[stage]

    def playing_on(self, chooser: Chooser) -> float:
        """The expected utility of No Deal, for someone who chooses best from then on."""
        singles = values = self._subsets.singles(chooser.utility(self._amounts))
        for size, values in self._subsets.before_each_opening(singles):
            if size in self._stages:
                _weigh(chooser, self.offers(self._stages[size]), values)
        self._banker.check_again()
        return float(values[0])

    def _ask(self, stage: Stage, draws: int) -> Floats:
        chunks = self._subsets.chunks(stage.cases_left)
        offers = [self._banker.offers(stage, _repeated(left, draws)) for _, left in chunks]
        return np.concatenate(offers).reshape(-1, draws)

    def _luck(self, count: int) -> Floats:
        self.estimated = True
        return np.asarray(np.arange(1, count + 1) * _GOLDEN_STEP % 1, np.float64)


def _repeated(left: AmountsLeft, times: int) -> AmountsLeft:
    if times == 1:
        return left
    return AmountsLeft((left.count * times,), lambda: np.repeat(left.remaining, times, axis=1))


def _weigh(chooser: Chooser, offers: Floats, values: Floats) -> None:
    """Turn the values of refusing into those of the best action, in place."""
    draws = offers.shape[1]
    for start in range(0, len(values), _CHUNK):
        part = slice(start, start + _CHUNK)
        _, best = chooser.choose(offers[part].ravel(), np.repeat(values[part], draws))
        values[part] = best.reshape(-1, draws).mean(axis=1)
