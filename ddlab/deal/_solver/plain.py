"""The recurrence behind optimal play, exact figures and the best banker. Read this first.

A position is the round and the amounts left. Its *value* is the mean over the positions that
opening cases might lead to, and each use has its own rule for the value at an offer. The rest of
this folder finds the same values faster, and is tested against this.
"""

import functools
import itertools
from collections.abc import Callable, Sequence
from statistics import fmean

import numpy as np

from ddlab.deal._board.rules import Rules
from ddlab.deal._model.view import View
from ddlab.deal._strategy.by_chance import ByChance
from ddlab.deal._strategy.calling import BankerFunction
from ddlab.deal._strategy.player import Player, questions_for
from ddlab.deal._strategy.utility import UtilityFunction
from ddlab.deal._wager.wheels import mean_payouts, pass_chances, wheels_after

Score = Callable[[float, int], float]  # From the mean prize and the last round.


def recurrence(
    rules: Rules,
    at_end: Callable[[float], float],
    at_offer: Callable[[View, float], float],
    start: View | None = None,
) -> float:
    """The value of the whole game, or from `start`. `at_offer` is told the value of going on."""

    @functools.cache
    def before_opening(left: tuple[float, ...], round: int) -> float:
        """The continuation value: the mean over every set of cases that might stay shut."""
        if round == rules.rounds:
            return fmean(map(at_end, left))  # No offer is to come, so the player wins a case.
        shut = itertools.combinations(left, len(left) - rules.schedule[round - 1])
        return fmean(facing_offer(each, round) for each in shut)

    @functools.cache
    def facing_offer(left: tuple[float, ...], round: int) -> float:
        opens = rules.schedule[round]
        view = View(left, round=round, rounds=rules.rounds, board_mean=rules.mean, opens_next=opens)
        return at_offer(view, before_opening(left, round + 1))

    return before_opening(*((start.remaining, start.round) if start else (rules.amounts, 1)))


def value(
    rules: Rules, banker: BankerFunction, utility: UtilityFunction, skill: float, view: View
) -> float:
    """`deal.solve`: the expected utility of playing in the best way, from this round's start."""

    def best_answer(view: View, going_on: float) -> float:
        offer = banker(view)
        best = max(utility(offer), going_on)
        return max(best, wagering(offer)) if rules.twist else best

    def wagering(offer: float) -> float:
        """The player learns how many challenges they passed, and then spins the best wheel."""
        return sum(
            chance * max(fmean(utility(offer * slot) for slot in wheel) for wheel in wheels)
            for passes, chance in enumerate(pass_chances(skill).tolist())
            for wheels in [wheels_after(passes).values()]
        )

    return recurrence(rules, utility, best_answer, view)


def mean_score(rules: Rules, banker: BankerFunction, player: Player, score: Score) -> float:
    """`deal.exact`: the offer and the answer are both given."""

    def given_offer(view: View, going_on: float) -> float:
        return _answered(player, score, view, banker(view), going_on)

    return recurrence(rules, lambda amount: score(amount, rules.rounds), given_offer)


def least_cost(rules: Rules, grids: Sequence[list[float]], player: Player, price: float) -> float:
    """`deal.best_banker`: the least mean prize, less a price for each round of show."""

    def cost(prize: float, round: int) -> float:
        return prize - price * round

    def best_offer(view: View, going_on: float) -> float:
        offers = (share * view.mean for share in grids[view.round - 1])
        return min(_answered(player, cost, view, offer, going_on) for offer in offers)

    return recurrence(rules, lambda amount: cost(amount, rules.rounds), best_offer)


def _answered(player: Player, score: Score, view: View, offer: float, going_on: float) -> float:
    """p × the score of stopping + (1 − p) × that of going on, where p is the chance of a yes."""
    total = stopped = 0.0
    for action, ask in questions_for(player).items():
        yes = ask.chance(view, offer) if isinstance(ask, ByChance) else bool(ask(view, offer))
        chance = max(yes - stopped, 0)  # One draw of luck answers both questions.
        wagers = np.array([action == "wager"])
        paid = mean_payouts(np.array([offer]), wagers, player.wheels, player.skill).item()
        total, stopped = total + chance * score(paid, view.round), stopped + chance
    return total + (1 - stopped) * going_on
