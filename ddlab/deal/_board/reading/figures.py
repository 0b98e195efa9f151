"""What a board's file boils down to, whatever its layout."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

ROUNDS = r"(?:(?:the )?number of |no\. of )?rounds"
SCHEDULE_LABEL = re.compile(
    rf'(?i)[\s"]*({ROUNDS}|schedule|cases (?:to open|per round|opened)[a-z ]*|round ?[0-9]+)\b'
    r'(?: ?\([^0-9)]*\))?[\s":=,;|-]*(?:open\b)?'
)


class Role(Enum):
    """What the layout says that a figure is."""

    PRIZE = auto()
    ROUNDS = auto()  # How many there are.
    COUNT = auto()  # Of the cases that a round opens.
    SCHEDULE = auto()  # One of those two.
    UNKNOWN = auto()


class Figure(NamedTuple):
    line: int
    cell: str
    role: Role = Role.UNKNOWN


def lines_after_gaps(lines: Sequence[int]) -> set[int]:
    """In a double-spaced file, only a wider gap means anything."""
    steps = {line: line - above for above, line in pairwise(sorted(set(lines)))}
    usual = min(steps.values()) if len(steps) > 2 else 1
    return {line for line, step in steps.items() if step > usual}
