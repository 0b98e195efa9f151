"""Compares a student's answers with the right ones, and quotes them."""

import math
import numbers
from collections import deque
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd

_LONGEST_QUOTE = 300


def quote(value: object) -> str:
    """A value as a message shows it."""
    try:
        return shortened(repr(value.item() if isinstance(value, np.generic) else value))
    except ValueError:  # Python will not write out an int with thousands of digits.
        return "something too long to show"


def shortened(text: str, longest: int = _LONGEST_QUOTE) -> str:
    return text if len(text) <= longest else f"{text[:longest]}…"


def is_number(value: Any) -> bool:
    """Whether this is a real number that a float can hold."""
    if isinstance(value, Decimal):
        value = float(value)
    is_real = isinstance(value, int | float | Fraction | np.integer | np.floating)
    return is_real and bool(abs(value) < 1e300)


def same(given: Any, right: Any) -> bool:
    """Equal as a student would mean it: a tuple does for a list, and rounding errors pass."""
    if isinstance(given, np.ndarray | np.generic | pd.Series):
        given = (
            given.to_dict()
            if isinstance(right, Mapping) and isinstance(given, pd.Series)
            else given.tolist()
        )
    if isinstance(right, Exception):
        return isinstance(given, Exception)
    if isinstance(right, numbers.Real) and not isinstance(right, bool):
        return is_number(given) and math.isclose(given, right, rel_tol=1e-9, abs_tol=1e-10)
    if isinstance(right, Mapping):
        return (
            isinstance(given, Mapping)
            and given.keys() == right.keys()
            and all(same(given[key], right[key]) for key in right)
        )
    if isinstance(right, list | tuple):
        return (
            isinstance(given, list | tuple | deque | range)
            and len(given) == len(right)
            and all(map(same, given, right))
        )
    return not isinstance(given, pd.DataFrame) and bool(given == right)


def general_advice(given: Sequence[Any], right: Sequence[Any]) -> str:
    """Advice for a slip that can happen in any exercise, if it explains every answer."""
    pairs = list(zip(given, right, strict=True))
    if all(isinstance(a, str) and not isinstance(b, str) and _spells(a, b) for a, b in pairs):
        return "That is the answer written as text. Return the value itself, without quotes or str."
    if not (all(map(is_number, given)) and any(isinstance(each, float) for each in right)):
        return ""
    pairs = [(float(a), b) for a, b in pairs]
    if all(0 <= b <= 1 and same(a, 100 * b) for a, b in pairs):
        return "Give a share of 1, not a percentage."
    for digits in range(12):
        if all(a == round(a, digits) and abs(a - b) <= 0.5001 / 10**digits for a, b in pairs):
            return (
                "Your method is right, but the answer is rounded. Return it with all its digits, "
                "since later sums may need them, and round only when you print."
            )
    if all(math.isclose(a, b, rel_tol=0.001, abs_tol=1e-10) for a, b in pairs):
        return "Every answer is very close, but the check wants it exact. Is anything rounded?"
    return ""


def _spells(text: str, value: object) -> bool:
    try:
        return text == str(value) or same(float(text), value)
    except ValueError:
        return False
