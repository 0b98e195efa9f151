"""A user's utility function, made safe to apply to arrays and to invert."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ddlab._core import checks
from ddlab._core.arrays import Floats
from ddlab._core.errors import DdlabError, brief
from ddlab._vectorise import Survey, Vector, Vectorised, as_numbers, detached

UtilityFunction = Callable[[float], float]
_LEAST_RISE = 1e-9  # As a share of the utility: any less, and rounding would decide the answers.
_TINY = 1e-300


def check_utility(function: object) -> None:
    if not callable(function):
        raise DdlabError(
            "A utility must be a function of money, such as deal.utilities.log(10_000) or "
            f"lambda x: x ** 0.5, not {brief(function)}."
        )


def utility_at(function: UtilityFunction, amount: float) -> float:
    """The utility of one amount."""
    try:
        with np.errstate(all="ignore"):
            result = function(amount)
    except Exception as error:
        what = f"raised {type(error).__name__} ({error})"
        if isinstance(error, ArithmeticError | ValueError):
            raise _not_finite(function, amount, what) from error
        mend = " Write a power as x ** 0.5, not with ^." if "for ^" in str(error) else ""
        name = checks.name_of(function)
        raise DdlabError(f"The utility {name} {what} for {amount:,.15g}.{mend}") from error
    if callable(result):
        raise DdlabError(
            f"The utility {checks.name_of(function)} returned a function. Call it with its "
            "settings first, like deal.utilities.log(10_000)."
        )
    if not math.isfinite(value := checks.as_float(result)):
        raise _not_finite(function, amount, f"returned {brief(result)}")
    return value


def _not_finite(function: UtilityFunction, amount: float, what: str) -> DdlabError:
    return DdlabError(
        f"The utility {checks.name_of(function)} {what} for {amount:,.15g}, which can be won here. "
        "It must be a finite number for every prize, and a wager can pay 0. With a logarithm or a "
        "negative power, add the player's wealth: deal.utilities.log(10_000)."
    )


class Utility:
    def __init__(self, function: UtilityFunction) -> None:
        check_utility(function)
        survey, self.name = Survey(function), checks.name_of(function)
        # A solution must go on using the globals that it was worked out with.
        self._function = function if survey.why_not_pure else detached(survey)
        # The solver allows for rounding, and takes millions of powers.
        self._vectorised = Vectorised(survey, exact=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return Utility, (self._function,)

    def at(self, amount: float) -> float:
        return utility_at(self._function, amount)

    def __call__(self, amounts: Floats) -> Floats:
        """The utility of each amount."""
        values = self._vectorised((Vector(amounts),), np.ones(len(amounts), bool), as_numbers)
        return self._one_by_one(amounts.tolist()) if values is None else values

    def _one_by_one(self, amounts: list[float]) -> Floats:
        try:
            with np.errstate(all="ignore"):
                values = np.fromiter(map(self._function, amounts), float, len(amounts))
            if np.isfinite(values).all():
                return values
        except Exception:
            pass  # The checked calls below find the amount at fault.
        return np.array([self.at(amount) for amount in amounts])

    def check_increasing(self, ascending: Sequence[float]) -> None:
        # Between prizes it must not fall. Over a quarter of the board it must clearly rise.
        quarters = np.unique(np.linspace(ascending[0], ascending[-1], 5)).tolist()
        steps = [(low, high, 0.0) for low, high in pairwise(ascending)]
        if ascending[-1] - ascending[0] > 1e-3 * ascending[-1]:
            steps += [(low, high, _LEAST_RISE) for low, high in pairwise(quarters)]
        for low, high, least in steps:
            rise = self.at(high) - self.at(low)
            if rise < 0 or (least and rise <= least * abs(self.at(high))):
                raise DdlabError(
                    f"The utility {self.name} does not value {high:,.15g} clearly above "
                    f"{low:,.15g}. Use a function that increases with money. If it does, but "
                    "levels off, leave out any constant that it adds or lower its aversion: a "
                    "computer keeps only about 16 digits."
                )

    def inverse(self, value: float, low: float, high: float) -> float:
        """The least amount from `low` to `high` whose utility reaches `value`."""
        from scipy.optimize import brentq

        def excess(amount: float) -> float:
            # Never 0, so that the search goes on to the low end of a level stretch.
            return self.at(amount) - value or _TINY

        if excess(low) > 0 or excess(high) < 0:
            return low if excess(low) > 0 else float(high)
        return float(brentq(excess, low, high, xtol=_TINY, maxiter=5_000))
