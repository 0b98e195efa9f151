"""The recurrence of `plain.py`, for every set of one size at a time.

Going backwards finds what is best to do. Going forwards finds what comes of it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ddlab._core.arrays import Floats
from ddlab._run.progress import report
from ddlab.deal._batch.positions import AmountsLeft
from ddlab.deal._board.rules import Stage
from ddlab.deal._model.actions import ACTIONS, DEAL, WAGER
from ddlab.deal._solver.choice import Chooser
from ddlab.deal._solver.positional import PositionalBanker, Stop
from ddlab.deal._solver.subsets import Subsets
from ddlab.deal._wager.wheels import SLOTS, mean_payouts

_OFFER_WORK = 4  # Weighing an offer takes about this many times as long as opening a case.


class Figures(NamedTuple):
    """What a game comes to."""

    winnings: float
    chances: Floats  # Of stopping, by offer and action.

    @property
    def mean_rounds(self) -> float:
        offers = len(self.chances)
        lost = float(self.chances.sum(axis=1) @ np.arange(offers, 0, -1))
        return round(offers + 1 - lost, 12)  # Or a sure deal in round 1 could give 0.999...


def backwards(
    subsets: Subsets,
    stages: Sequence[Stage],
    prizes: Floats,
    weigh: Callable[[Stage, slice, AmountsLeft, Floats], Floats],
) -> float:
    """The value of the game, where `prizes` are the values of ending it with each amount.

    `weigh` is given some sets at an offer and their values if it is refused. It returns their own.
    """
    stage_with = {stage.cases_left: stage for stage in stages}
    done, total = 0, 2 ** len(prizes) + _OFFER_WORK * sum(map(subsets.count, stage_with))
    singles = values = subsets.singles(prizes)
    for size, values in subsets.before_each_opening(singles):
        done += len(values)
        report(done / total)
        for part, left in subsets.chunks(size) if size in stage_with else ():
            values[part] = weigh(stage_with[size], part, left, values[part])
            done += _OFFER_WORK * left.count
            report(done / total)
    return float(values[0])


def forwards(
    subsets: Subsets,
    stages: Sequence[Stage],
    stops: Callable[[Stage, slice, AmountsLeft], Iterable[Stop]],
) -> Figures:
    """Follow the chance of reaching each set. `stops` gives the ways to stop at some of them."""
    chances = np.zeros((len(stages), len(ACTIONS)))
    # The mean left never changes on average, so only offers taken move the expected winnings.
    winnings = float(subsets.amounts.mean())
    for index, stage in enumerate(stages):
        count = subsets.count(stage.cases_left)
        if not chances.any():  # Until someone stops, every set is equally likely.
            reached = np.full(count, 1 / count)
        else:
            for size in range(stages[index - 1].cases_left, stage.cases_left, -1):
                reached = subsets.after_opening(reached, size)
                report(index / len(stages))
        for part, left in subsets.chunks(stage.cases_left):
            here = reached[part].copy()
            for action, chance, paid in stops(stage, part, left) if here.any() else ():
                stopping = here * chance
                chances[index, action] += stopping.sum()
                winnings += float((stopping * (paid - left.mean)).sum())
                reached[part] -= stopping
            report((index + part.stop / count) / len(stages))
    return Figures(winnings, chances)


class Induction:
    """The best play from some position on: with `amounts` left, and offers at these `stages`."""

    def __init__(
        self,
        amounts: Sequence[float],
        stages: Sequence[Stage],
        banker: PositionalBanker,
        chooser: Chooser,
    ) -> None:
        chooser.utility.check_increasing(amounts if chooser.skill is None else [0.0, *amounts])
        self.amounts, self.stages, self.chooser = np.array(amounts), list(stages), chooser
        self.banker = banker
        self.subsets = Subsets(self.amounts)
        # By stage and set of amounts: the value of No Deal, and the best action.
        counts = {stage: self.subsets.count(stage.cases_left) for stage in stages}
        self.continuation = {stage: np.empty(count) for stage, count in counts.items()}
        self.policy = {stage: np.empty(count, np.uint8) for stage, count in counts.items()}
        self._highest_prize = float(amounts[-1])
        self.value = backwards(self.subsets, stages, chooser.utility(self.amounts), self._weigh)
        banker.check_again()

    def _weigh(self, stage: Stage, part: slice, left: AmountsLeft, refusing: Floats) -> Floats:
        offers = self.banker.offers(stage, left)
        self._highest_prize = max(self._highest_prize, SLOTS.max() * offers.max())
        self.continuation[stage][part] = refusing
        self.policy[stage][part], values = self.chooser.choose(offers, refusing)
        return values

    def stops(self, stage: Stage, part: slice, left: AmountsLeft) -> Iterator[Stop]:
        if (policy := self.policy[stage][part]).any():
            offers, wagers = self.banker.offers(stage, left), policy == WAGER
            yield Stop(DEAL, policy == DEAL, offers)
            if self.chooser.skill is not None:
                paid = mean_payouts(offers, wagers, self.chooser.wheels, self.chooser.skill)
                yield Stop(WAGER, wagers, paid)

    def certainty_equivalent(self, value: float) -> float:
        """The sure sum that has this value."""
        return self.chooser.utility.inverse(value, float(self.amounts[0]), self._highest_prize)
