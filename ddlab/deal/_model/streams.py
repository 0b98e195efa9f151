"""The random streams of a game: each use of chance has its own, so that none shifts another.

The game's own key shuffles the cases: item k of the shuffle is the case with the k-th amount.
"""

from enum import IntEnum

import numpy as np

from ddlab._core.arrays import Floats
from ddlab._core.chance import Keys, RandomStream, branch, uniform


class Stream(IntEnum):
    """Seeded games depend on these numbers. New chance takes a new one."""

    BANKER = 0
    PLAYER = 1
    GAME_LUCK = 2
    SKILL = 3
    SPIN = 4
    QUESTIONS = 5
    ANSWER_ORDER = 6
    SORTING = 7
    ARITHMETIC = 8

    def draw(self, keys: Keys, number: int) -> Floats:
        """For each game, this draw of the stream: a float from 0 up to 1."""
        return uniform(branch(keys, self.value), number)

    def of(self, key: np.uint64) -> RandomStream:
        """One game's draws, to be taken one after another."""
        return RandomStream(branch(key, self.value))


def game_luck(keys: Keys, side: Stream) -> Floats:
    """The banker's differs from the player's, which would give away who is playing."""
    return Stream.GAME_LUCK.draw(keys, 0 if side is Stream.PLAYER else 1)
