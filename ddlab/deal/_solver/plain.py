"""The recurrence behind optimal play. Read this first.

A position is the round and the amounts left, and its *value* is the expected utility of playing on
in the best way. The rest of this folder finds the same values faster, and is tested against this.
"""

import functools
import itertools
from statistics import fmean

from ddlab.deal._board.rules import Rules
from ddlab.deal._model.view import View
from ddlab.deal._strategy.calling import BankerFunction
from ddlab.deal._strategy.utility import UtilityFunction
from ddlab.deal._wager.wheels import pass_chances, wheels_after


def value(
    rules: Rules, banker: BankerFunction, utility: UtilityFunction, skill: float, view: View
) -> float:
    """The value of the position in `view`, at the start of its round."""

    @functools.cache
    def before_opening(left: tuple[float, ...], round: int) -> float:
        """The continuation value: the mean over every set of cases that might stay shut."""
        if round == rules.rounds:
            return fmean(map(utility, left))  # No offer is to come, so the player wins a case.
        shut = itertools.combinations(left, len(left) - rules.schedule[round - 1])
        return fmean(facing_offer(each, round) for each in shut)

    @functools.cache
    def facing_offer(left: tuple[float, ...], round: int) -> float:
        """The best of Deal, No Deal and, with the twist, the wager."""
        offer = banker(
            View(
                left,
                round=round,
                rounds=rules.rounds,
                board_mean=rules.mean,
                opens_next=rules.schedule[round],
            )
        )
        best = max(utility(offer), before_opening(left, round + 1))
        return max(best, wagering(offer)) if rules.twist else best

    def wagering(offer: float) -> float:
        """The player learns how many challenges they passed, and then spins the best wheel."""
        return sum(
            chance * max(fmean(utility(offer * slot) for slot in wheel) for wheel in wheels)
            for passes, chance in enumerate(pass_chances(skill).tolist())
            for wheels in [wheels_after(passes).values()]
        )

    return before_opening(view.remaining, view.round)
