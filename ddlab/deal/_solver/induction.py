"""Backward induction: the recurrence of `plain.py`, for every set of one size at a time."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from ddlab._core.arrays import Floats
from ddlab._run.tasks import Task
from ddlab.deal._board.rules import Stage
from ddlab.deal._model.actions import ACTIONS, NO_DEAL, ActionCodes
from ddlab.deal._model.view import View
from ddlab.deal._solver.choice import Chooser
from ddlab.deal._solver.offers import PositionalBanker
from ddlab.deal._solver.subsets import Subsets
from ddlab.deal._wager.wheels import SLOTS

_OFFER_WORK = 4  # Weighing an offer takes about this many times as long as opening a case.


class Induction:
    """One game from some position on: `amounts` in play, and the `stages` of the offers to come."""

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
        self.continuation: dict[Stage, Floats] = {}
        self.policy: dict[Stage, ActionCodes] = {}
        self.value = math.nan
        self._highest_prize = float(amounts[-1])

    def backwards(self) -> Task[None]:
        """Fill in `continuation`, `policy` and `value`."""
        offers = sum(self.subsets.count(stage.cases_left) for stage in self.stages)
        done, total = 0, 2 ** len(self.amounts) + _OFFER_WORK * offers
        for work in self._recurrence():
            done += work
            yield done / total

    def _recurrence(self) -> Iterator[int]:
        """From one case left up to all of them. It yields how much work it has just done."""
        stage_with = {stage.cases_left: stage for stage in self.stages}
        singles = values = self.subsets.singles(self.chooser.utility(self.amounts))
        for size, values in self.subsets.before_each_opening(singles):
            yield len(values)
            if size in stage_with:
                yield from self._weigh_offers(stage_with[size], values)
        self.banker.check_again()
        self.value = float(values[0])

    def _weigh_offers(self, stage: Stage, values: Floats) -> Iterator[int]:
        """Turn the values of refusing into those of the best action, in place."""
        continuation = self.continuation[stage] = values.copy()
        policy = self.policy[stage] = np.empty(len(values), np.uint8)
        for part, amounts in self.subsets.chunks(stage.cases_left):
            offers = self.banker.offers(stage, amounts)
            self._highest_prize = max(self._highest_prize, SLOTS.max() * offers.max())
            policy[part], values[part] = self.chooser.choose(offers, continuation[part])
            yield _OFFER_WORK * amounts.count

    def forwards(self) -> Task[tuple[Floats, float]]:
        """The chance of each action by round, and the expected winnings, under the policy."""
        chances = np.zeros((len(self.stages), len(ACTIONS)))
        # The mean left never changes on average, so only offers taken move the expected winnings.
        expected = float(self.amounts.mean())
        reached, size = None, len(self.amounts)
        for index, stage in enumerate(self.stages):
            policy = self.policy[stage]
            while reached is not None and size > stage.cases_left:
                reached, size = self.subsets.after_opening(reached, size), size - 1
                yield index / len(self.stages)
            if reached is None:
                if (policy == NO_DEAL).all():
                    continue  # Until someone stops, every set is equally likely.
                reached, size = np.full(len(policy), 1 / len(policy)), stage.cases_left
            for part, amounts in self.subsets.chunks(stage.cases_left):
                stopping = reached[part] * (policy[part] != NO_DEAL)
                if stopping.any():
                    chances[index] += np.bincount(policy[part], stopping, len(ACTIONS))
                    offers = self.banker.offers(stage, amounts)
                    paid = self.chooser.mean_payouts(offers, policy[part])
                    expected += float((stopping * (paid - amounts.mean)).sum())
                    reached[part] -= stopping
                    yield (index + part.stop / len(policy)) / len(self.stages)
        return chances, expected

    def stage_of(self, view: View) -> Stage | None:
        """The offer that this view is at, if it is at one of this game's."""
        at = view.round, view.rounds, view.cases_left
        return next((s for s in self.stages if (s.round, s.rounds, s.cases_left) == at), None)

    def certainty_equivalent(self, value: float) -> float:
        """The sure sum that has this value."""
        return self.chooser.utility.inverse(value, float(self.amounts[0]), self._highest_prize)
