"""The offers that the rest of a game might bring, and what playing on is worth given them.

It is told only which amounts are left, so it cannot know the layout or the game's own luck.
"""

from collections.abc import Sequence

import numpy as np

from ddlab._core.arrays import Floats
from ddlab._run.progress import showing
from ddlab.deal._batch.positions import AmountsLeft
from ddlab.deal._board.rules import Stage
from ddlab.deal._solver.choice import Chooser
from ddlab.deal._solver.induction import backwards
from ddlab.deal._solver.positional import PositionalBanker
from ddlab.deal._solver.subsets import Subsets
from ddlab.deal._strategy.calling import BankerFunction

# A round with few positions draws the banker's luck many times for each.
_DRAWS_IN_A_ROUND, _MOST_DRAWS_FOR_A_POSITION = 40_000, 1_000
_GOLDEN_STEP = (5**0.5 - 1) / 2  # Its multiples cover 0 to 1 more evenly than random numbers do.


class Forecast:
    """Every position is visited. Only a banker's `view.luck` is simulated, if it reads that."""

    def __init__(
        self, banker: BankerFunction, amounts: Sequence[float], stages: Sequence[Stage]
    ) -> None:
        self.estimated = False
        self._amounts, self._stages = np.array(amounts), stages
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

        def weigh(stage: Stage, part: slice, left: AmountsLeft, refusing: Floats) -> Floats:
            offers = self.offers(stage)[part]
            _, best = chooser.choose(offers.ravel(), np.repeat(refusing, offers.shape[1]))
            return np.asarray(best.reshape(offers.shape).mean(axis=1))

        with showing("Advising", progress=False):
            value = backwards(self._subsets, self._stages, chooser.utility(self._amounts), weigh)
        self._banker.check_again()
        return value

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
