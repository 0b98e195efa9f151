"""A stand-in for a number that holds one value for each of many games.

A strategy is written for one game. Given `Many` in place of floats, plain arithmetic answers for
all games at once. Anything that could mix games up, such as `if`, `max` or `np.sum`, is refused,
and the caller then asks game by game. A bare array would allow `np.max` and answer wrongly.
"""

import numbers
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import NDArray

_SAFE_FUNCTIONS = {np.where: 3, np.clip: 3, np.round: 1, np.around: 1}  # With the fewest arguments.
_SUMS = (np.add, np.subtract, np.negative)
_LOGIC = (np.bitwise_and, np.bitwise_or, np.bitwise_xor)


class OneGameOnly(BaseException):
    """The strategy needs a real number. Not an Exception, so that `except Exception` lets it by."""


class Many(NDArrayOperatorsMixin):
    __slots__ = ("values",)

    def __init__(self, values: NDArray[Any]) -> None:
        self.values = values

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> "Many":
        options.pop("out", None)  # `x *= 2` must make a new value, as it does for a float.
        # For one game ~True is -2, not False.
        if (
            method != "__call__"
            or options
            or ufunc.signature
            or ufunc.nout > 1
            or ufunc is np.invert
        ):
            raise OneGameOnly
        values = [unwrap(each) for each in inputs]
        if ufunc in _SUMS and all(np.asarray(each).dtype == bool for each in values):
            raise OneGameOnly  # For one game True + True is 2, or with NumPy's own True, True.
        if ufunc not in _LOGIC:  # For one game, integers never overflow.
            values = [np.asarray(each, dtype=float) for each in values]
        return Many(ufunc(*values))

    def __array_function__(
        self, function: Callable[..., Any], types: object, args: Any, options: dict[str, Any]
    ) -> "Many":
        if len(args) < _SAFE_FUNCTIONS.get(function, np.inf) or "out" in options:
            raise OneGameOnly
        named = {name: unwrap(value) for name, value in options.items()}
        return Many(function(*(each if each is None else unwrap(each) for each in args), **named))

    def _refuse(self, *args: object, **options: object) -> NoReturn:
        raise OneGameOnly

    __bool__ = __float__ = __int__ = __index__ = __array__ = _refuse
    __str__ = __repr__ = __format__ = __hash__ = _refuse


def unwrap(value: object) -> Any:
    """The array inside a `Many`, or a single number as it is."""
    if isinstance(value, Many):
        return value.values
    if isinstance(value, numbers.Real | np.bool_ | np.ndarray) and np.ndim(value) == 0:  # type: ignore[arg-type]
        return value
    raise OneGameOnly


def attempt(call: Callable[[], object], count: int) -> NDArray[Any] | None:
    """The `count` answers of a call that is given `Many`, or None if it must go game by game."""
    try:
        # One game raises on 1/0 and the like, so the batch must not carry on with inf or NaN.
        with np.errstate(all="raise", under="ignore"):
            answers = np.asarray(unwrap(call()))
    except (OneGameOnly, Exception):
        return None
    if answers.dtype.kind not in "biuf" or answers.shape not in ((), (count,)):
        return None
    return answers if answers.ndim else np.full(count, answers)
