"""Checks on arguments, with messages for people who are new to Python."""

import math
import numbers
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any, TypeVar

import numpy as np

from ddlab._core.errors import DdlabError, brief

T = TypeVar("T")
Word = TypeVar("Word", bound=str)


def as_float(value: object) -> float:
    """Any kind of real number as a float; NaN for everything else, True and text included."""
    if type(value) is float:  # Nearly always, and the tests below are slow.
        return value
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    if isinstance(value, bool | complex) or not isinstance(value, numbers.Number):
        return math.nan
    try:
        return float(value)  # type: ignore[arg-type]
    except (OverflowError, ValueError):
        return math.inf


def is_whole(value: object) -> bool:
    """Whether this is an integer, or a float such as 1e6 that equals one."""
    if isinstance(value, int | numbers.Integral):
        return not isinstance(value, bool)
    return as_float(value).is_integer()


def whole_number(name: str, value: Any, low: int, high: int | None = None) -> int:
    """`value` as an int from `low` to `high`."""
    if is_whole(value) and low <= value and (high is None or value <= high):
        return int(value)
    limits = f"{low:,} or more" if high is None else f"from {low:,} to {high:,}"
    raise DdlabError(f"{name} must be a whole number, {limits}, not {brief(value)}.")


def number(name: str, value: object, low: float = 0, high: float = math.inf) -> float:
    """`value` as a finite float from `low` to `high`."""
    result = as_float(value)
    if math.isfinite(result) and low <= result <= high:
        return result + 0.0  # Turns -0.0 into 0.0.
    limits = f"{low:,.15g} or more" if high == math.inf else f"from {low:,.15g} to {high:,.16g}"
    raise DdlabError(f"{name} must be a number, {limits}, not {brief(value)}.")


def positive(name: str, value: object) -> float:
    """`value` as a finite float above zero."""
    if 0 < as_float(value) < math.inf:
        return as_float(value)
    raise DdlabError(f"{name} must be a number above 0, not {brief(value)}.")


def flag(name: str, value: object) -> bool:
    """`value` as True or False. Text such as "no" would otherwise count as True."""
    if isinstance(value, bool | np.bool_):
        return bool(value)
    raise DdlabError(f"{name} must be True or False, not {brief(value)}.")


def one_of(name: str, value: object, choices: Iterable[Word]) -> Word:
    """`value`, if it is among `choices`."""
    choices = list(choices)
    if isinstance(value, str) and value in choices:
        return value
    raise DdlabError(f"{name} must be one of {', '.join(map(repr, choices))}, not {brief(value)}.")


def listed(name: str, values: Iterable[T], most: int) -> list[T]:
    """`values` as a list. An endless or huge iterable is refused without being read."""
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise DdlabError(f"{name} must be a list, not {brief(values)}.")
    items = list(islice(values, most + 1))
    if len(items) > most:
        raise DdlabError(f"{name} can have at most {most:,} items. Use fewer.")
    return items


def instance(name: str, value: object, kind: type[T], example: str) -> T:
    """`value`, if it is of this kind."""
    if isinstance(value, kind):
        return value
    raise DdlabError(f"{name} must be something like {example}, not {brief(value)}.")


def name_of(function: Callable[..., object]) -> str:
    """What to call a user's function in messages and legends."""
    function = getattr(function, "func", function)  # See through functools.partial.
    return str(getattr(function, "__name__", type(function).__name__))
