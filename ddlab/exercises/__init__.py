"""Checks, hints and solutions for the exercises in the notebooks.

exercises.check("banker_offer", banker_offer)
exercises.hint("banker_offer")
exercises.solution("banker_offer")
"""

from __future__ import annotations

import difflib
import importlib
import pkgutil

from ddlab._core.errors import DdlabError, brief
from ddlab.exercises._exercise import Exercise
from ddlab.exercises._marking import mark
from ddlab.exercises._verdict import Verdict

__all__ = ["Verdict", "check", "hint", "solution"]

_LESSONS = [
    importlib.import_module(f"{__name__}.{module.name}")
    for module in pkgutil.iter_modules(__path__)
    if module.name[1].isdigit()  # Each is named after its notebook, as in _01_build_the_game.
]
_BY_NAME: dict[str, Exercise] = {
    exercise.name: exercise for lesson in _LESSONS for exercise in lesson.EXERCISES
}


def check(name: str, attempt: object) -> Verdict:
    """Try your function on many inputs, and say whether it is right.

    A wrong answer is shown with the smallest input that it failed on, and with the first lines
    that it printed there. An endless loop is stopped.

    Args:
        name: The name of the function that the exercise asks for.
        attempt: Your function itself, without brackets after it.

    Example:
        >>> def draw_error(draws, games):
        ...     return (draws / games * (1 - draws / games) / games) ** 0.5
        >>> exercises.check("draw_error", draw_error)
        ✓ Correct.
    """
    return mark(_find(name), attempt)


def hint(name: str) -> None:
    """Print a nudge towards the answer.

    Args:
        name: The name of the function that the exercise asks for.

    Example:
        >>> exercises.hint("draw_error")
        First find share = draws / games. The whole fraction goes under the square root.
    """
    print(_find(name).hint)


def solution(name: str) -> None:
    """Print one right answer. Yours may differ and be just as right.

    Args:
        name: The name of the function that the exercise asks for.

    Example:
        >>> exercises.solution("draw_error")
        def draw_error(draws: int, games: int) -> float:
            ...
            return math.sqrt(share * (1 - share) / games)
    """
    print(_find(name).source)


def _find(name: str) -> Exercise:
    text = str(getattr(name, "__name__", name))  # The function will do for its name.
    if text not in _BY_NAME:
        guess = next(iter(difflib.get_close_matches(text, _BY_NAME)), "banker_offer")
        raise DdlabError(
            f"There is no exercise {brief(name)}. Give the name of the function that it asks "
            f'for, in quotes, such as "{guess}".'
        )
    return _BY_NAME[text]


def __dir__() -> list[str]:
    return __all__
