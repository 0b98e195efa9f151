"""The generators of random numbers that users' functions draw from."""

# Users' functions do draw from NumPy's global generator.
# ruff: noqa: NPY002

import contextlib
import pickle
import random
from collections.abc import Iterable, Iterator

import numpy as np


def generator_states(generators: Iterable[object]) -> bytes:
    """Something that changes with each draw from these generators, or from the global ones."""
    own = [each for each in generators if not isinstance(each, random.SystemRandom)]
    return pickle.dumps([random.getstate(), np.random.get_state(), *own])


@contextlib.contextmanager
def undisturbed() -> Iterator[None]:
    """Afterwards the global generators go on as if nothing had been drawn."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)
