"""A user's utility function, made safe to apply to arrays and to invert."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ddlab._core import checks
from ddlab._core.arrays import Floats
from ddlab._core.errors import DdlabError, brief
from ddlab.deal._strategy.vector import Many, attempt

UtilityFunction = Callable[[float], float]
_LEAST_RISE = 1e-9  # As a share of the utility: any less, and rounding would decide the answers.
_TINY = 1e-300


class Utility:
    def __init__(self, function: UtilityFunction) -> None:
        if not callable(function):
            raise DdlabError(
                "A utility must be a function of money, such as deal.utilities.log(10_000) or "
                f"lambda x: x ** 0.5, not {brief(function)}."
            )
        self.function = function
        self.name = checks.name_of(function)

    def at(self, amount: float) -> float:
        """The utility of one amount."""
        try:
            with np.errstate(all="ignore"):
                result = self.function(amount)
        except Exception as error:
            raise self._not_finite(amount, f"raised {type(error).__name__} ({error})") from error
        if callable(result):
            raise DdlabError(
                f"The utility {self.name} returned a function. Call it with its settings first, "
                "like deal.utilities.log(10_000)."
            )
        if not math.isfinite(value := checks.as_float(result)):
            raise self._not_finite(amount, f"returned {brief(result)}")
        return value

    def __call__(self, amounts: Floats) -> Floats:
        """The utility of each amount."""
        many: Any = Many(amounts)
        values = attempt(lambda: self.function(many), len(amounts))
        if values is None or not self._trusts(amounts, values):
            values = self._one_by_one(amounts.tolist())
        return values.astype(float, copy=False)

    def of(self, amount: Any) -> Any:
        """The utility of a float or a `Many`, whichever a strategy was given."""
        return Many(self(amount.values)) if isinstance(amount, Many) else self.at(float(amount))

    def _trusts(self, amounts: Floats, values: Floats) -> bool:
        ends = [0, -1] if len(amounts) else []
        agrees = all(math.isclose(values[end], self.at(amounts.item(end))) for end in ends)
        return agrees and bool(np.isfinite(values).all())

    def _one_by_one(self, amounts: list[float]) -> Floats:
        try:
            with np.errstate(all="ignore"):
                values = np.fromiter(map(self.function, amounts), float, len(amounts))
            if np.isfinite(values).all():
                return values
        except Exception:
            pass  # The checked calls below find the amount at fault.
        return np.array([self.at(amount) for amount in amounts])

    def _not_finite(self, amount: float, what: str) -> DdlabError:
        return DdlabError(
            f"The utility {self.name} {what} for {amount:,.15g}, which can be won here. It must be "
            "a finite number for every prize, and a wager can pay 0. With a logarithm or a "
            "negative power, add the player's wealth: deal.utilities.log(10_000)."
        )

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
