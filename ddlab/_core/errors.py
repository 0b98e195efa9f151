"""The errors that a user can cause."""

import reprlib


class DdlabError(ValueError):
    """Something given to ddlab cannot be used. The message says why, and what to do."""

    __module__ = "ddlab"


class IllegalMove(DdlabError):
    """The rules do not allow this move now. The game is unchanged."""

    __module__ = "ddlab"


class BadFile(DdlabError):
    """A file cannot be read or written. `file`, `line` (or None) and `cause` give the details."""

    __module__ = "ddlab"

    def __init__(self, cause: str, file: str = "The text", line: int | None = None) -> None:
        super().__init__(cause, file, line)
        self.cause, self.file, self.line = cause, file, line

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}, line {self.line}"
        return f"{place}: {self.cause}"


def brief(value: object) -> str:
    """A value as it is quoted in a message: its repr, cut short if long."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"
