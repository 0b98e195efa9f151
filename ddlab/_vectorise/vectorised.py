"""Calls a function written for one game on a whole batch, where that is known to be right."""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ddlab._core.arrays import Flags
from ddlab._vectorise import paths
from ddlab._vectorise.copies import frozen
from ddlab._vectorise.library import is_plain
from ddlab._vectorise.survey import Survey
from ddlab._vectorise.vector import BOOLS, FLOATS, INTS, floats, kinds_of, truths

_MOST_PATHS = 48  # Each takes a call for the whole batch, so many more would be no gain.
_LARGEST = sys.float_info.max


class Vectorised:
    """`obstacle` says why the function must go game by game, once anything shows that it must."""

    def __init__(self, survey: Survey, *, exact: bool = True) -> None:
        self.obstacle, self._exact = survey.why_not_transparent, exact
        self._copy = None if self.obstacle else frozen(survey)

    def __call__(
        self, arguments: tuple[object, ...], games: Flags, read: Callable[[object], Any]
    ) -> NDArray[Any] | None:
        """The answers, which mean something only for `games`; or None if there is an obstacle.

        `read` checks what one call returns, and turns it into an array or a single number.
        """
        answers, waiting = None, [games]
        for _ in range(_MOST_PATHS):
            path = paths.Path(waiting.pop(), exact=self._exact)
            given = self._follow(path, arguments, read)
            if self.obstacle:
                return None
            answers = given if answers is None else _merged(answers, given, path.games)
            waiting += path.not_taken
            if not waiting:
                return answers if np.ndim(answers) else np.full(len(games), answers)
        self.obstacle = f"has over {_MOST_PATHS} ways through its conditions"
        return None

    def _follow(
        self, path: paths.Path, arguments: tuple[object, ...], read: Callable[[object], Any]
    ) -> Any:
        if self.obstacle or self._copy is None:
            return None
        token, given = paths.current.set(path), None
        try:
            with np.errstate(all="ignore"):  # Games that are off the path may divide by zero.
                given = read(self._copy(*arguments))
        except (paths.OneAtATime, Exception) as error:
            # If a real game raises too, going game by game will report it.
            cause = error if is_plain(error.args) else type(error).__name__  # Vectors have no text.
            path.refusal = path.refusal or f"does something that a batch cannot ({cause})"
        finally:
            paths.current.reset(token)
        self.obstacle = self.obstacle or path.refusal
        return given


def as_numbers(given: object, low: float = -_LARGEST, high: float = _LARGEST) -> Any:
    """What a function returned, as floats. One that may be wrong is left for a game to report."""
    values: Any = floats(given) if kinds_of(given) <= INTS | FLOATS else np.nan
    least, most = (values, values) if type(values) is float else (values.min(), values.max())
    if not low <= least <= most <= high:
        paths.require(np.logical_and(values >= low, values <= high), "might return a bad number")
    return values


def as_answers(given: object) -> Any:
    """Likewise, as True or False."""
    if not kinds_of(given) <= BOOLS:
        values = floats(given) if kinds_of(given) <= BOOLS | INTS else np.nan
        paths.require(np.logical_or(values == 0, values == 1), "might not return True or False")
    return truths(given)[()]


def _merged(answers: Any, given: Any, games: Flags) -> Any:
    if np.result_type(answers) == np.bool_:  # Several times faster than np.where.
        return (answers & ~games) | (games if given is np.True_ else given & games)
    return np.where(games, given, answers)
