"""Advice on the offer in a live game, by solving only what is left of it."""

import importlib
import math
from dataclasses import dataclass

import numpy as np

from ddlab._core.errors import DdlabError
from ddlab._vectorise import undisturbed
from ddlab.deal import utilities
from ddlab.deal._advice.forecast import Forecast
from ddlab.deal._board.rules import Rules, offer_stages
from ddlab.deal._engine.record import GameRecord, view_of
from ddlab.deal._model.actions import ACTIONS
from ddlab.deal._model.streams import Stream
from ddlab.deal._solver.choice import Chooser
from ddlab.deal._solver.solution import Advice
from ddlab.deal._strategy.utility import Utility, UtilityFunction
from ddlab.deal._wager.wheels import SLOTS, WHEELS, pass_chances

# Beyond these a click would keep the player waiting.
_MOST_LEFT, _MOST_LEFT_GAME_BY_GAME = 22, 20
SKILL = 0.75  # The chance of passing a challenge that the adviser assumes.


@dataclass(frozen=True)
class WagerOutlook:
    """A wager on one offer. The chance takes in both the challenges and the spin."""

    worth: float  # The sure sum that is as good.
    wheels: tuple[str, ...]  # The best wheel, by challenges passed.
    less: float  # The chance of winning less than the offer.


@dataclass(frozen=True)
class Outlook:
    advice: Advice  # For someone who will wager, now or later, whenever that is best.
    next_offer_better: float | None  # None at the last offer.
    case_beats_offer: float
    without_wager: Advice  # Deal or No Deal, for someone who will never wager.
    wager: WagerOutlook | None
    estimated: bool  # Whether the banker's luck had to be simulated.


def usual_wealth(rules: Rules) -> float:
    """A tenth of the board's mean, so that one scale of aversion suits any board."""
    return rules.mean / 10 or 1


def attitude(rules: Rules, aversion: float) -> UtilityFunction:
    return utilities.crra(aversion, wealth=usual_wealth(rules))


def example_gamble(rules: Rules, aversion: float) -> tuple[float, float]:
    """A round prize that suits the board, and what a coin toss for it or nothing is worth."""
    prize = 10.0 ** max(round(math.log10(rules.mean or 1)), 0)
    utility = Utility(attitude(rules, aversion))
    return prize, utility.inverse((utility.at(0) + utility.at(prize)) / 2, 0, prize)


def warm_up() -> None:
    """Load what the solver needs now, so that the first advice is as quick as the rest."""
    for library in "scipy.optimize", "scipy.sparse":
        importlib.import_module(library)


def outlook(record: GameRecord, round_number: int, aversion: float) -> Outlook:
    """The advice on the offer that this game had in this round."""
    rules, banker, offer = record.rules, record.banker, record.offers[round_number - 1]
    if not callable(banker):
        raise DdlabError("A person makes these offers, so I cannot foresee them.")
    view = view_of(record, Stream.PLAYER, round_number)
    later = offer_stages(rules)[round_number:]
    check_size(view.cases_left)
    utility = Utility(attitude(rules, aversion))
    utility.check_increasing([0.0, *view.remaining] if rules.twist else view.remaining)
    with undisturbed():
        forecast = Forecast(banker, view.remaining, later)
        check_size(view.cases_left, fast=forecast.fast)
        highest = max([view.high, *(SLOTS.max() * forecast.offers(each).max() for each in later)])

        def advice_for(chooser: Chooser) -> Advice:
            playing_on = forecast.playing_on(chooser)
            actions, _ = chooser.choose(np.array([offer]), np.array([playing_on]))
            return Advice(
                ACTIONS[actions[0]], offer, utility.inverse(playing_on, view.low, highest)
            )

        without_wager = advice_for(Chooser(utility, None))
        advice = advice_for(Chooser(utility, SKILL)) if rules.twist else without_wager
    better = float(np.mean(forecast.offers(later[0]) > offer * (1 + 1e-12))) if later else None
    beats = sum(amount > offer for amount in view.remaining) / view.cases_left
    wager = _wager_outlook(offer, utility) if rules.twist else None
    return Outlook(advice, better, beats, without_wager, wager, forecast.estimated)


def _wager_outlook(offer: float, utility: Utility) -> WagerOutlook:
    chooser, offers = Chooser(utility, SKILL), np.array([offer])
    wheels = chooser.wheels(offers)[:, 0]
    slots = SLOTS[np.arange(len(wheels)), wheels]  # By passes and slot.
    less = float(pass_chances(SKILL) @ (slots < 1).mean(axis=1))
    worth = utility.inverse(chooser.wager_values(offers)[0], 0, SLOTS.max() * offer)
    return WagerOutlook(worth, tuple(list(WHEELS)[each] for each in wheels), less)


def check_size(cases_left: int, *, fast: bool = True) -> None:
    most = _MOST_LEFT if fast else _MOST_LEFT_GAME_BY_GAME
    if cases_left > most:
        raise DdlabError(f"Too many cases are left to work this out. Advice starts at {most}.")
