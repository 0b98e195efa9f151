"""The player who looks each position up in a solved game."""

import functools
from typing import Any

import numpy as np

from ddlab._core.errors import DdlabError
from ddlab._text.words import counted
from ddlab._vectorise import Trusted, as_numbers, refuse
from ddlab.deal._batch.positions import BatchView
from ddlab.deal._model.actions import DEAL, WAGER
from ddlab.deal._model.view import View
from ddlab.deal._solver.induction import Induction
from ddlab.deal._strategy.player import Player


def optimal_player(induction: Induction) -> Player:
    chooser = induction.chooser
    name = f"optimal({chooser.utility.name}) against {induction.banker.name}"

    def says(action: int) -> Trusted:
        return Trusted(
            *(functools.partial(form, induction, action) for form in (_one_game, _batch))
        )

    if chooser.skill is None:
        return Player(name, says(DEAL))
    return Player(name, says(DEAL), wagers=says(WAGER), skill=chooser.skill, wheels=chooser.wheels)


def continuation_at(induction: Induction, view: View, masks: Any = None) -> Any:
    """The value of No Deal at this view, or at its stage for the sets with these `masks`."""
    if (stage := induction.stage_of(view)) is None:
        raise DdlabError(
            f"In the game that was solved, no offer comes in round {view.round} of {view.rounds} "
            f"with {counted(view.cases_left, 'case')} left. Solve this board."
        )
    if masks is None and (masks := induction.subsets.mask(view.remaining)) is None:
        raise DdlabError("These amounts are not on the board that was solved. Solve this board.")
    return induction.continuation[stage][induction.subsets.places(masks, stage.cases_left)]


def _one_game(induction: Induction, action: int, view: View, offer: float) -> bool:
    continuation = np.array([continuation_at(induction, view)])
    return bool(induction.chooser.choose(np.array([offer], float), continuation)[0] == action)


def _batch(induction: Induction, action: int, view: BatchView, offer: object) -> Any:
    left: Any = view.batch_positions.amounts
    if not np.array_equal(left.board, induction.amounts):
        refuse("was solved for another board")
    bits = 2.0 ** np.arange(len(left.board))
    masks = np.rint(left.mean_of(bits) * view.cases_left).astype(np.int64)
    offers = np.broadcast_to(as_numbers(offer), masks.shape)
    actions, _ = induction.chooser.choose(offers, continuation_at(induction, view, masks))
    return actions == action
