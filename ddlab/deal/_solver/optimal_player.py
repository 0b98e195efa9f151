"""The player who looks each position up in a solved game."""

from typing import Any

import numpy as np

from ddlab._core.errors import DdlabError
from ddlab.deal._board.rules import Stage
from ddlab.deal._model.actions import DEAL, WAGER
from ddlab.deal._model.view import View
from ddlab.deal._solver.induction import Induction
from ddlab.deal._strategy.calling import PlayerFunction
from ddlab.deal._strategy.player import Player
from ddlab.deal._strategy.positions import BatchView
from ddlab.deal._strategy.vector import Many, OneGameOnly, unwrap


def continuation_at(induction: Induction, view: View) -> Any:
    """The value of No Deal: a float for one game's view, and an array for a batch's."""
    stage = Stage(view.round, view.rounds, view.cases_left)
    if stage not in induction.continuation:
        raise DdlabError(
            f"In the game that was solved, no offer comes in round {view.round} of {view.rounds} "
            f"with {view.cases_left} cases left. Solve this board."
        )
    masks: Any
    if isinstance(view, BatchView):
        left: Any = view.positions.amounts
        if not np.array_equal(left.board, induction.amounts):
            raise OneGameOnly
        bits = 2.0 ** np.arange(len(left.board))
        masks = np.rint(left.mean_of(bits) * stage.cases_left).astype(np.int64)
    elif (masks := induction.subsets.mask(view.remaining)) is None:
        raise DdlabError("These amounts are not on the board that was solved. Solve this board.")
    return induction.continuation[stage][induction.subsets.places(masks, stage.cases_left)]


def optimal_player(induction: Induction) -> Player:
    chooser = induction.chooser
    name = f"optimal({chooser.utility.name})"

    def says(action: int) -> PlayerFunction:
        def decide(view: View, offer: Any) -> object:
            continuation = np.atleast_1d(continuation_at(induction, view))
            offers = np.broadcast_to(np.asarray(unwrap(offer), float), continuation.shape)
            yes = chooser.choose(offers, continuation)[0] == action
            return Many(yes) if isinstance(view, BatchView) else bool(yes[0])

        decide.__name__ = name
        return decide

    if chooser.skill is None:
        return Player(name, says(DEAL))
    return Player(name, says(DEAL), wagers=says(WAGER), skill=chooser.skill, wheels=chooser.wheels)
