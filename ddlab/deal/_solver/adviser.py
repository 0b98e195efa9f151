"""Advice on the offer in a live game, by solving only what is left of it."""

import importlib
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from ddlab._core.checks import name_of
from ddlab._core.errors import DdlabError
from ddlab._core.tasks import finish
from ddlab.deal import utilities
from ddlab.deal._board.rules import Rules, offer_stages
from ddlab.deal._engine.game import Game
from ddlab.deal._model.view import View
from ddlab.deal._solver.induction import Induction
from ddlab.deal._solver.solve import Advice, advise
from ddlab.deal._strategy.purity import habits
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
    importlib.import_module("scipy.sparse")


def decisions(game: Game) -> list[tuple[int, float, str]]:
    """The round, offer and answer of each real decision. Playing on after a deal is left out."""
    moves = takewhile(lambda move: move.name != "play_on", game._moves)
    return [
        (move.round, move.offer, move.name.replace("_", " "))
        for move in moves
        if move.name in ("deal", "no_deal", "wager") and move.offer is not None
    ]


def outlook(game: Game, round_number: int, aversion: float) -> Outlook:
    """The advice on the offer that this game had in this round."""
    rules, banker, offer = game.rules, game._banker, game._offers[round_number - 1]
    opened = dict(list(game.opened.items())[: sum(rules.schedule[:round_number])])
    view = View(game._remaining(opened), round=round_number, rounds=rules.rounds)
    later = offer_stages(rules)[round_number:]
    if habits(banker).keeps_state:  # Questions about other positions would change the real game.
        raise DdlabError(
            f"The banker {name_of(banker)} keeps state, so I cannot foresee its offers."
        )
    _check_size(view, _MOST_LEFT)
    utility, skill = Utility(attitude(rules, aversion)), SKILL if rules.twist else None
    rest = Induction(view.remaining, later, banker, utility, skill)
    if not rest._fast:
        _check_size(view, _MOST_LEFT_GAME_BY_GAME)
    finish(rest.backwards(), "Advising", progress=False)
    better = None
    if later:
        offers = np.concatenate([rest.offers(each) for _, each in rest.positions(later[0])])
        better = float(np.mean(offers > offer * (1 + 1e-12)))
    beats = sum(amount > offer for amount in view.remaining) / view.cases_left
    return Outlook(advise(rest, offer, rest.worth), better, beats)


def _check_size(view: View, most: int) -> None:
    if view.cases_left > most:
        raise DdlabError(f"Too many cases are left to work this out. Advice starts at {most}.")
