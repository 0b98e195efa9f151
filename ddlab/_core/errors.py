"""The errors that a user can cause."""

import inspect
import reprlib
import warnings
from typing import Any


class DdlabError(ValueError):
    """Something given to ddlab cannot be used. The message says why, and what to do.

    Example:
        >>> deal.Rules([5], [1])
        Traceback (most recent call last):
        ddlab.DdlabError: A board needs at least 2 amounts. Add some.
    """

    __module__ = "ddlab"


class IllegalMove(DdlabError):
    """The rules do not allow this move now. The game is unchanged.

    Example:
        >>> deal.Game().deal()
        Traceback (most recent call last):
        ddlab.IllegalMove: You cannot deal now. Choose your own case.
    """

    __module__ = "ddlab"


class BadFile(DdlabError):
    """A file cannot be read or written.

    Attributes:
        file: The file's name.
        line: The line at fault, or None.
        cause: What is wrong, and how to mend it.

    Example:
        >>> try:
        ...     deal.Rules.parse("1\\n5\\nten\\n\\n1\\n2")
        ... except ddlab.BadFile as error:
        ...     print(error.line, error.cause)
        3 'ten' is not a number. Write its value in digits, like 1000 or 0.50.
    """

    __module__ = "ddlab"

    def __init__(self, cause: str, file: str = "The text", line: int | None = None) -> None:
        super().__init__(cause, file, line)
        self.cause, self.file, self.line = cause, file, line

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}, line {self.line}"
        return f"{place}: {self.cause}"


class ExecutorFailed(DdlabError):
    """The `executor=` of a simulation broke down or was shut down.

    Attributes:
        results: The games that had finished by then, with `partial` set to True, or None.

    Example:
        >>> from concurrent.futures import ThreadPoolExecutor
        >>> (closed := ThreadPoolExecutor()).shutdown()
        >>> try:
        ...     runs = war.simulate(executor=closed)
        ... except ddlab.ExecutorFailed as error:
        ...     print(error.results)
        None
    """

    __module__ = "ddlab"
    results: Any = None

    def __str__(self) -> str:
        kept = (
            " The games finished so far are in this error's `results`. In a notebook, run: "
            "import sys; runs = sys.last_value.results"
        )
        return super().__str__() + ("" if self.results is None else kept)


def warn(message: str) -> None:
    """A warning that points at the user's own line, and not at one inside ddlab."""
    frame, level = inspect.currentframe(), 1
    while frame and str(frame.f_globals.get("__name__")).startswith("ddlab."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def brief(value: object) -> str:
    """A value as it is quoted in a message: its repr, cut short if long."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"
