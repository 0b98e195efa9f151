"""What an exercise is, and how an attempt at one is marked."""

from __future__ import annotations

import copy
import dis
import inspect
import math
import numbers
import textwrap
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from html import escape
from random import Random
from typing import Any, Literal

import numpy as np
import pandas as pd

Function = Callable[..., Any]
Status = Literal["correct", "wrong", "not attempted"]
_LONGEST_QUOTE = 160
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


@dataclass(frozen=True)
class Exercise:
    """A function for the student to write. The exercise has its solution's name.

    An attempt must give what `solution` gives for each tuple of arguments in `cases`, and for
    many more from `draw(random, size)`, where size runs from 1 to 8. `slips` are
    the usual wrong attempts, each with what to tell a student whose answers match it. Where there
    are many right answers, `judge` takes the attempt and returns what is wrong with it, or None.
    """

    solution: Function
    hint: str
    cases: Sequence[tuple[Any, ...]]
    slips: Mapping[Function, str] = field(default_factory=dict)
    judge: Callable[[Function], str | None] | None = None
    draw: Callable[[Random, int], tuple[Any, ...]] | None = None

    @cached_property
    def inputs(self) -> list[tuple[Any, ...]]:
        random = Random(self.name)
        sizes = [size for size in range(1, 9) for _ in range(25)]
        return [*self.cases, *(self.draw(random, size) for size in sizes if self.draw)]

    @property
    def name(self) -> str:
        return self.solution.__name__

    @property
    def source(self) -> str:
        return textwrap.dedent(inspect.getsource(self.solution))

    def mark(self, attempt: object) -> Verdict:
        unfinished = Verdict(
            "not attempted",
            f'Replace the ... with your code. For help: exercises.hint("{self.name}")',
        )
        if attempt is None or attempt is ...:
            return unfinished
        if not callable(attempt):
            return Verdict(
                "wrong",
                f'Give the function itself, without brackets: check("{self.name}", {self.name})',
            )
        given = self._answers(attempt)
        if _is_blank(attempt) or all(a is ... or isinstance(a, NotImplementedError) for a in given):
            return unfinished
        fault = self._fault(attempt, given)
        if fault is None:
            return Verdict("correct", "")
        for slip, advice in self.slips.items():
            if not self.judge and _same(given, self._answers(slip)):
                return Verdict("wrong", f"{fault}\n{advice}")
        return Verdict("wrong", fault)

    def _answers(self, function: Function) -> list[Any]:
        answers = []
        for case in self.inputs:
            try:
                answers.append(function(*copy.deepcopy(case)))
            except Exception as error:
                answers.append(error)
        return answers

    def _fault(self, attempt: Function, given: list[Any]) -> str | None:
        for case, answer, right in zip(
            self.inputs, given, self._answers(self.solution), strict=True
        ):
            call = f"{self.name}({', '.join(map(quote, case))})"
            if isinstance(answer, Exception):
                power = "\nPowers are written with **, not ^." if "for ^" in str(answer) else ""
                return f"{call} raised {type(answer).__name__}: {answer}{power}"
            if answer is None and right is not None:
                return f"{call} returned nothing. Is a `return` missing? Printing is not enough."
            if not self.judge and not _same(answer, right):
                percent = isinstance(right, float) and right < 1 and _same(answer, 100 * right)
                advice = "\nGive a share of 1, not a percentage." if percent else ""
                return f"{call} should give {quote(right)}, and yours gave {quote(answer)}.{advice}"
        try:
            return self.judge(attempt) if self.judge else None
        except Exception as error:
            return f"{self.name} could not be tried out: {error}"


def quote(value: object) -> str:
    """A value as a message shows it."""
    text = repr(value.item() if isinstance(value, np.generic) else value)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"


def _is_blank(function: Function) -> bool:
    """Whether the body is only `...` or `pass`, with or without a docstring."""
    code = getattr(function, "__code__", None)
    if code is None:
        return False
    steps = [
        s for s in dis.get_instructions(code) if s.opname not in ("RESUME", "NOP", "RETURN_VALUE")
    ]
    return len(steps) == 1 and steps[0].opname.endswith("_CONST") and steps[0].argval is None


def _same(given: Any, right: Any) -> bool:
    """Equal as a student would mean it: a tuple does for a list, and rounding errors pass."""
    if isinstance(given, np.ndarray | np.generic | pd.Series):
        given = (
            given.to_dict()
            if isinstance(right, Mapping) and isinstance(given, pd.Series)
            else given.tolist()
        )
    if isinstance(right, Exception):
        return type(given) is type(right)
    if isinstance(right, numbers.Real) and not isinstance(right, bool):
        is_number = isinstance(given, int | float | Fraction) and -1e300 < given < 1e300
        return is_number and math.isclose(given, right, rel_tol=1e-9, abs_tol=1e-12)
    if isinstance(right, Mapping):
        return (
            isinstance(given, Mapping)
            and given.keys() == right.keys()
            and all(_same(given[key], right[key]) for key in right)
        )
    if isinstance(right, list | tuple):
        return (
            isinstance(given, list | tuple | deque | range)
            and len(given) == len(right)
            and all(map(_same, given, right))
        )
    return not isinstance(given, pd.DataFrame) and bool(given == right)
