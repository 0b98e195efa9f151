"""Amounts of money: how many and how large they may be, and their mean."""

from collections.abc import Sequence
from typing import Any

FEWEST_CASES, MOST_CASES = 2, 100
LARGEST_AMOUNT = 10**15
LARGEST_OFFER = 1e100  # Its square must still be a float, or standard errors would overflow.


def mean_of(ascending: Sequence[Any]) -> Any:
    """The mean of floats, or of arrays of them.

    Live play, simulation and the solver all add from the lowest amount up. They therefore round
    alike, and a test such as `offer >= 0.7 * view.mean` falls the same way in each.
    """
    total = 0.0
    for amount in ascending:
        total = total + amount
    return total / len(ascending)
