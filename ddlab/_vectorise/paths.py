"""Which games of a batch one call of a function is answering for.

When the games disagree about a condition, the call goes on with those that say yes. The others
wait for a later call, in which they take the other branch.
"""

from contextvars import ContextVar
from typing import NoReturn

import numpy as np

from ddlab._core.arrays import Flags


class OneAtATime(BaseException):
    """The function needs real floats. Only `Vectorised` catches this, and it goes no further."""


class Path:
    """The games that have taken the same branches so far. Other games' values mean nothing."""

    def __init__(self, games: Flags, *, exact: bool) -> None:
        self.games, self._count = games, np.count_nonzero(games)
        self.exact = exact  # Whether powers must equal Python's to the last bit.
        self.not_taken: list[Flags] = []
        self.refusal: str | None = None  # Kept, since NumPy swallows some errors.

    def branch(self, condition: Flags) -> bool:
        yes = condition & self.games
        count = np.count_nonzero(yes)
        if 0 < count < self._count:
            self.not_taken.append(self.games ^ yes)
            self.games, self._count = yes, count
        return bool(count)


current: ContextVar[Path] = ContextVar("path")


def refuse(reason: str) -> NoReturn:
    """Give up on this batch. `reason` completes the sentence "It went game by game because it"."""
    path = current.get()
    path.refusal = path.refusal or reason
    raise OneAtATime


def require(holds: Flags | np.bool_, reason: str) -> None:
    """Give up unless this holds in every game on the current path."""
    if not holds.all() and (~holds & current.get().games).any():
        refuse(reason)
