"""ddlab's own functions that bring their form for a batch, so that no survey need look inside."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from ddlab._vectorise.vector import Vector, floats, kinds_of


class Trusted:
    """A pure function. `batch` is given vectors in place of numbers, and returns an array."""

    def __init__(self, one_game: Callable[..., Any], batch: Callable[..., Any]) -> None:
        self._one_game, self._batch = one_game, batch

    def __call__(self, *args: object) -> Any:
        return self._one_game(*args)

    def in_batch(self, *args: object) -> object:
        values = self._batch(*args)
        if not np.ndim(values):  # The same in every game.
            return np.asarray(values).item()
        return Vector(values, kinds_of(True if values.dtype == bool else 0.0))


def elementwise(formula: Callable[..., Any]) -> Trusted:
    """Trust a NumPy formula, which gives each item of an array what it would give it alone."""
    return Trusted(functools.partial(_of_floats, formula), functools.partial(_of_arrays, formula))


def _of_floats(formula: Callable[..., Any], *args: object) -> float:
    return float(formula(*args))


def _of_arrays(formula: Callable[..., Any], *args: object) -> Any:
    return formula(*(floats(each) if isinstance(each, Vector) else each for each in args))
