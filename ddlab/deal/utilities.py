"""Ready-made utilities. A utility says how much a sum of money is worth to someone.

Any increasing function of money will do. One that bends downwards, like the square root, belongs
to someone who prefers a sure sum to a gamble with the same mean.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ddlab._core import checks
from ddlab.deal._strategy.bound import Bound
from ddlab.deal._strategy.utility import UtilityFunction

__all__ = ["cara", "crra", "linear", "log"]


def linear(amount: float) -> float:
    """Every dollar is worth the same: this person cares only about the mean.

    Args:
        amount: A sum of money.

    Example:
        >>> deal.utilities.linear(250)
        250
    """
    return amount


def log(wealth: float = 10_000) -> UtilityFunction:
    """The utility ln(wealth + amount), for which each doubling of wealth feels equally good.

    Args:
        wealth: What the person owns before the game.

    Example:
        >>> utility = deal.utilities.log(10_000)
        >>> print(f'{utility(10_000) - utility(0):.3f} {utility(30_000) - utility(10_000):.3f}')
        0.693 0.693
    """
    wealth = checks.number("wealth", wealth)
    return Bound(_log, wealth, name=f"log({wealth:g})")


def _log(wealth: float, amount: float) -> Any:
    return np.log(wealth + amount)


def crra(aversion: float, *, wealth: float = 0) -> UtilityFunction:
    """The utility of someone who judges a gamble by the share of their wealth at stake.

    This is constant relative risk aversion: (wealth + amount) ** (1 - aversion) / (1 - aversion).

    Args:
        aversion: How much they dislike risk. At 0 only the mean counts, 0.5 acts as the square
            root, and 1 as the logarithm. Below 0 they enjoy risk.
        wealth: What the person owns before the game.

    Example:
        >>> deal.utilities.crra(0.5)(100)
        20.0
    """
    power = 1 - checks.number("aversion", aversion, -10, 20)
    wealth = checks.number("wealth", wealth)
    if abs(power) < 1e-6:  # So close to 1 that the formula would lose all its digits.
        return log(wealth)
    return Bound(_crra, wealth, power, name=f"crra({aversion:g}, wealth={wealth:g})")


def _crra(wealth: float, power: float, amount: float) -> Any:
    return (wealth + amount) ** power / power


def cara(aversion: float) -> UtilityFunction:
    """The utility of someone who fears a gamble equally, however rich they are.

    This is constant absolute risk aversion: -exp(-aversion × amount).

    Args:
        aversion: How much they dislike risk. It multiplies money, so keep it small: 1 / 100_000
            suits the standard boards.

    Example:
        >>> print(round(deal.utilities.cara(1 / 100_000)(100_000), 3))
        -0.368
    """
    aversion = checks.number("aversion", aversion, 0, 1_000)
    if aversion == 0:
        return linear
    return Bound(_cara, aversion, name=f"cara({aversion:g})")


def _cara(aversion: float, amount: float) -> Any:
    return -np.exp(-aversion * amount)


def __dir__() -> list[str]:
    return __all__  # Tab completion offers only what is meant for users.
