"""What a check says, and how it looks in a notebook."""

from dataclasses import dataclass
from html import escape
from typing import Literal

Status = Literal["correct", "wrong", "not attempted"]
_LOOKS = {"correct": ("✓", "#1a7f4b"), "wrong": ("✗", "#c4381c"), "not attempted": ("○", "#888888")}


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of `exercises.check`. In an `if`, it is true only when correct.

    Attributes:
        status: "correct", "wrong" or "not attempted".
        message: What went wrong, or what to do next.

    Example:
        >>> exercises.check("play_winner", lambda card_one, card_two: "one").status
        'wrong'
    """

    status: Status
    message: str

    def __bool__(self) -> bool:
        return self.status == "correct"

    def __repr__(self) -> str:
        return f"{_LOOKS[self.status][0]} {self.status.capitalize()}. {self.message}".strip()

    def _repr_html_(self) -> str:
        style = (
            f"border-left:5px solid {_LOOKS[self.status][1]};padding:4px 10px;white-space:pre-wrap"
        )
        return (
            f'<div class="mathjax_ignore tex2jax_ignore" style="{style}">{escape(repr(self))}</div>'
        )
