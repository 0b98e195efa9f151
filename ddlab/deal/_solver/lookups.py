"""The player and the banker who look each position up in a solved game."""

import functools
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ddlab._core.arrays import Floats
from ddlab._core.errors import DdlabError
from ddlab._text.words import counted
from ddlab._vectorise import Trusted, as_numbers
from ddlab.deal._batch.positions import BatchView
from ddlab.deal._board.rules import Stage
from ddlab.deal._model.actions import DEAL, WAGER
from ddlab.deal._model.view import View
from ddlab.deal._solver.induction import Induction
from ddlab.deal._solver.subsets import Subsets
from ddlab.deal._strategy.bound import Bound
from ddlab.deal._strategy.calling import BankerFunction
from ddlab.deal._strategy.player import Player

Layers = Mapping[Stage, NDArray[Any]]  # Something for each set of amounts, at each offer.


def stage_of(view: View, stages: Iterable[Stage]) -> Stage | None:
    """The offer that this view is at, if it is at one of these."""
    at = view.round, view.rounds, view.cases_left
    return next((s for s in stages if (s.round, s.rounds, s.cases_left) == at), None)


def look_up(subsets: Subsets, layers: Layers, view: View, mend: str = "Solve this board.") -> Any:
    """What the layers hold for this position, or for each position of a batch."""
    if (stage := stage_of(view, layers)) is None:
        raise DdlabError(
            f"In the game that was solved, no offer comes in round {view.round} of {view.rounds} "
            f"with {counted(view.cases_left, 'case')} left. {mend}"
        )
    masks = (
        subsets.masks(view.batch_positions.amounts, stage.cases_left)
        if isinstance(view, BatchView)
        else subsets.mask(view.remaining)
    )
    if masks is None:
        raise DdlabError(f"These amounts are not on the board that was solved. {mend}")
    return layers[stage][subsets.places(masks, stage.cases_left)]


def optimal_player(induction: Induction) -> Player:
    chooser = induction.chooser
    name = f"optimal({chooser.utility.name}) against {induction.banker.name}"

    def says(action: int) -> Trusted:
        return Trusted(*(functools.partial(form, induction, action) for form in (_says, _all_say)))

    if chooser.skill is None:
        return Player(name, says(DEAL))
    return Player(name, says(DEAL), wagers=says(WAGER), skill=chooser.skill, wheels=chooser.wheels)


def _says(induction: Induction, action: int, view: View, offer: float) -> bool:
    continuation = np.array([look_up(induction.subsets, induction.continuation, view)])
    return bool(induction.chooser.choose(np.array([offer], float), continuation)[0] == action)


def _all_say(induction: Induction, action: int, view: BatchView, offer: object) -> Any:
    continuation = look_up(induction.subsets, induction.continuation, view)
    offers = np.broadcast_to(as_numbers(offer), continuation.shape)
    return induction.chooser.choose(offers, continuation)[0] == action


def chosen_banker(
    name: str, subsets: Subsets, grids: list[Floats], picks: Layers
) -> BankerFunction:
    """`picks` says which share of its round's grid each position is offered."""
    share = functools.partial(_share, subsets, grids, picks)
    return Bound(Trusted(Bound(_offer, share), Bound(_offers, share)), name=name)


def _share(subsets: Subsets, grids: list[Floats], picks: Layers, view: View) -> Any:
    pick = look_up(subsets, picks, view, "Call deal.best_banker with this board.")
    return grids[view.round - 1][pick]


def _offer(share: Callable[[View], Any], view: View) -> float:
    return float(share(view) * view.mean)


def _offers(share: Callable[[View], Any], view: BatchView) -> Any:
    return share(view) * view.batch_positions["mean"]
