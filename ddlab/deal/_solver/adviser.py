"""Advice on the offer in a live game, by solving only what is left of it."""

import importlib
from dataclasses import dataclass

import numpy as np

from ddlab._core.errors import DdlabError
from ddlab._core.functions.generators import undisturbed
from ddlab._core.tasks import finish
from ddlab.deal import utilities
from ddlab.deal._board.rules import Rules, offer_stages
from ddlab.deal._engine.record import GameRecord, view_of
from ddlab.deal._model.streams import Stream
from ddlab.deal._model.view import View
from ddlab.deal._solver.choice import Chooser
from ddlab.deal._solver.induction import Induction
from ddlab.deal._solver.offers import PositionalBanker
from ddlab.deal._solver.solution import Advice, advise
from ddlab.deal._strategy.utility import Utility, UtilityFunction

# Beyond these a click would keep the player waiting.
_MOST_LEFT, _MOST_LEFT_GAME_BY_GAME = 22, 20
SKILL = 0.75  # The chance of passing a challenge that the adviser assumes.


@dataclass(frozen=True)
class Outlook:
    advice: Advice
    next_offer_better: float | None  # None at the last offer.
    case_beats_offer: float


def attitude(rules: Rules, aversion: float) -> UtilityFunction:
    """A utility whose wealth is a tenth of the board's mean, so that it suits any board."""
    return utilities.crra(aversion, wealth=rules.mean / 10 or 1)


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
    _check_size(view, _MOST_LEFT)
    chooser = Chooser(Utility(attitude(rules, aversion)), SKILL if rules.twist else None)
    with undisturbed():
        positional = PositionalBanker(banker, view.remaining, later, in_a_game=True)
        if not positional.fast:
            _check_size(view, _MOST_LEFT_GAME_BY_GAME)
        rest = Induction(view.remaining, later, positional, chooser)
        finish(rest.backwards(), "Advising", progress=False)
        better = None
        if later:
            chunks = rest.subsets.chunks(later[0].cases_left)
            offers = np.concatenate([positional.offers(later[0], each) for _, each in chunks])
            better = float(np.mean(offers > offer * (1 + 1e-12)))
    beats = sum(amount > offer for amount in view.remaining) / view.cases_left
    return Outlook(advise(rest, offer, rest.value), better, beats)


def _check_size(view: View, most: int) -> None:
    if view.cases_left > most:
        raise DdlabError(f"Too many cases are left to work this out. Advice starts at {most}.")
