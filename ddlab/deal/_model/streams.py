"""Which of a game's random draws serves which purpose. Seeded games depend on these numbers.

The game's own key shuffles the cases: item k of the shuffle is the case with the k-th amount.
"""

import numpy as np
from numpy.typing import NDArray

from ddlab._core.chance import Keys, RandomStream, branch, uniform
from ddlab.deal._model.view import Floats
from ddlab.deal._wager.wheels import CHALLENGES, SLOTS

BANKER, PLAYER, _TRAIT, _SKILL, _SPIN, QUESTIONS, ANSWER_ORDER, SORTING, ARITHMETIC = range(9)


def luck(keys: Keys, side: int, round_number: int) -> Floats:
    return uniform(branch(keys, side), round_number)


def traits(keys: Keys) -> Floats:
    return uniform(branch(keys, _TRAIT), 0)


def passed(keys: Keys, skill: float) -> NDArray[np.bool_]:
    """Whether a simulated player passes, by challenge and game."""
    stream = branch(keys, _SKILL)
    return np.array([uniform(stream, challenge) < skill for challenge in range(CHALLENGES)])


def slots(keys: Keys) -> NDArray[np.intp]:
    """Where the wheel stops."""
    return np.array(uniform(branch(keys, _SPIN), 0) * SLOTS.shape[-1], np.intp)


def stream(key: np.uint64, purpose: int) -> RandomStream:
    return RandomStream(branch(key, purpose))
