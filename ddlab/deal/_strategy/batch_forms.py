"""The parts of built-in strategies that are worked out in another way for a batch of games."""

from typing import Any

import numpy as np

from ddlab._vectorise import Trusted, as_numbers
from ddlab.deal._batch.positions import BatchView
from ddlab.deal._board.amounts import mean_of
from ddlab.deal._model.view import View
from ddlab.deal._strategy.utility import UtilityFunction, utility_at


def _mean_utility(utility: UtilityFunction, view: View) -> Any:
    return mean_of([utility_at(utility, amount) for amount in view.remaining])


def _mean_utilities(utility: UtilityFunction, view: BatchView) -> Any:
    """The utility of each amount on the board is worked out once, and not once a game."""
    left = view.batch_positions.amounts
    return left.mean_of(np.array([as_numbers(utility(each)) for each in left.board.tolist()]))


utility_of = Trusted(utility_at, lambda utility, amount: as_numbers(utility(amount)))
mean_utility = Trusted(_mean_utility, _mean_utilities)
