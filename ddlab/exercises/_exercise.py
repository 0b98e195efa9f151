"""What an exercise is, and the inputs that it is checked on.

In a lesson's module, each solution is followed by its slips, which are wrong on purpose. A solution
is printed to be pasted alone into a cell, so it has its own imports and constants.
"""

from __future__ import annotations

import inspect
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

from ddlab.exercises._verdict import Verdict

Function = Callable[..., Any]
Arguments = tuple[Any, ...]
_SIZES, _DRAWS_OF_EACH_SIZE = range(1, 9), 30


@dataclass(frozen=True)
class Exercise:
    """A function for the student to write. The exercise has its solution's name.

    Attributes:
        solution: An attempt must give what this gives, unless there is a `judge`.
        hint: A nudge.
        cases: Tuples of arguments chosen by hand, such as the notebook's own example.
        slips: The usual wrong attempts, each with advice for one that agrees on every input.
        judge: Where many answers are right, tries out the whole attempt, in place of `slips`.
        draw: Makes one more tuple of arguments from a generator and a size, from 1 to 8.
        objection: Says what is wrong with one answer, beyond its differing from the solution's.
        works_in_place: Whether the function is meant to change its arguments.
    """

    solution: Function
    hint: str
    cases: Sequence[Arguments]
    slips: Mapping[Function, str] = field(default_factory=dict)
    judge: Callable[[Function], Verdict] | None = None
    draw: Callable[[Random, int], Arguments] | None = None
    objection: Callable[[Arguments, Any], str | None] | None = None
    works_in_place: bool = False

    @property
    def name(self) -> str:
        return self.solution.__name__

    @property
    def source(self) -> str:
        return textwrap.dedent(inspect.getsource(self.solution))

    @cached_property
    def inputs(self) -> list[Arguments]:
        """The cases and the draws, smallest first. They are the same for every student."""
        found = list(self.cases)
        if self.draw:
            random = Random(self.name)
            found += [self.draw(random, n) for n in _SIZES for _ in range(_DRAWS_OF_EACH_SIZE)]
        return sorted({repr(each): each for each in found}.values(), key=_size)


def _size(arguments: Arguments) -> tuple[int, int, float]:
    """Fewer items come first, then those that are shorter to write, then lower numbers."""
    items = _items(arguments)
    total = sum(abs(item) for item in items if isinstance(item, int | float))
    return len(items), len(repr(arguments)), total


def _items(value: object) -> list[object]:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return [item for each in value for item in _items(each)]
    return [value]
