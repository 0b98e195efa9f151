"""Where a board's prizes end, and the schedule that follows them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NoReturn

from ddlab._core.errors import BadFile
from ddlab._text.words import counted
from ddlab.deal._board.reading.figures import Figure, Role, lines_after_gaps

_LAYOUT = "Put a blank line after the amounts, then the number of rounds, then a count for each."


class Numbers:
    """A file's figures and their values: first the prizes, then any schedule."""

    def __init__(self, figures: Sequence[Figure], values: Sequence[float], name: str) -> None:
        self._figures, self._values, self._name = figures, values, name

    def cases_and_schedule(self, stated: tuple[int, str] | None) -> tuple[int, list[int] | None]:
        """`stated` is a number of cases that was given, and what gave it."""
        roles = [each.role for each in self._figures]
        total = len(roles)
        labelled = (k for k, role in enumerate(roles) if role not in (Role.PRIZE, Role.UNKNOWN))
        cases, advice = next(labelled, total), ""
        if stated:
            if stated[0] > cases or (
                stated[0] < cases and (cases < total or roles[-1] is Role.PRIZE)
            ):
                self._refuse(
                    f"it has {counted(cases, 'amount')}, but {stated[1]} says {stated[0]}.", 0
                )
            cases, advice = stated[0], f" ({stated[1]} says that there are {stated[0]} amounts.)"
        elif cases == total:
            cases, advice = self._unlabelled_cases(), f" {self._if_all_are_amounts()}"
        if cases == total:
            return cases, None
        if fault := self._fault(cases):
            self._refuse(fault[0] + advice, fault[1])
        return cases, [int(count) for count in self._counts(cases)]

    def _unlabelled_cases(self) -> int:
        """From the numbers alone. Those that may be a schedule are never just taken for prizes."""
        values, figures, total = self._values, self._figures, len(self._values)
        first = max([1, *(k for k, each in enumerate(figures) if each.role is Role.PRIZE)]) + 1
        gaps = lines_after_gaps([each.line for each in figures])
        starts = range(first, total)
        at_gaps = [k for k in starts if figures[k].line in gaps - {figures[k - 1].line}]
        for cases in at_gaps:
            # A spreadsheet may show a whole column as money, schedule and all.
            if not self._fault(cases) and (self._is_bare(cases) or self._opens_all(cases)):
                return cases
        if all(a <= b for a, b in pairwise(values)):
            return total
        if broken := [k for k in at_gaps if self._is_bare(k) and self._small_share(k) >= 0.5]:
            return broken[0]
        bare = [k for k in starts if self._is_bare(k)]
        whole = [k for k in bare if self._opens_all(k)]
        if values[0] > values[1] and all(a >= b for a, b in pairwise(values)):
            doubtful = whole
        elif len(whole) == 1 and values[whole[0]] > 1:  # One round alone has no offer.
            return whole[0]
        else:
            stand_out = (k for k in bare if k < total - 1 or values[:k] == sorted(values[:k]))
            doubtful = [k for k in stand_out if self._small_share(k) > 0.5]
        if doubtful := doubtful or [k for k in at_gaps if not self._fault(k)]:
            cause = f"it is unclear whether the last numbers are a schedule. {_LAYOUT}"
            self._refuse(f"{cause} {self._if_all_are_amounts()}", doubtful[-1])
        return total

    def _is_bare(self, start: int) -> bool:
        return not any(re.search(r"[^-+0-9.,\s]", each.cell) for each in self._figures[start:])

    def _small_share(self, cases: int) -> float:
        rest = self._values[cases:]
        return sum(each.is_integer() and 1 <= each <= cases for each in rest) / len(rest)

    def _opens_all(self, cases: int) -> bool:
        """Whether a schedule starts here that leaves just the player's case shut."""
        return not self._fault(cases) and sum(self._counts(cases)) == cases - 1

    def _counts(self, cases: int) -> Sequence[float]:
        """The schedule, without the number of rounds if that comes first."""
        rest, role = self._values[cases:], self._figures[cases].role
        announces = rest[0] == len(rest) - 1 and sum(rest) != cases - 1
        return rest if role is Role.COUNT or (role is Role.SCHEDULE and not announces) else rest[1:]

    def _fault(self, cases: int) -> tuple[str, int] | None:
        """What is wrong with a schedule that starts here, and at which figure."""
        rest, counts = self._values[cases:], self._counts(cases)
        for place, value in enumerate(rest, cases):
            if value < 1 or not value.is_integer():
                return f"the schedule needs whole numbers from 1 up, not {value:.15g}.", place
        if len(counts) < len(rest) and rest[0] != len(counts):
            announced = f"{counted(rest[0], 'round')} {'is' if rest[0] == 1 else 'are'} announced"
            return f"{announced} and {len(counts)} given. Give one count for each round.", cases
        if sum(counts) >= cases:
            opened = f"the schedule opens {sum(counts):.0f} of {cases} cases"
            return f"{opened}, but the player's own stays shut: open at most {cases - 1}.", cases
        return None

    def _if_all_are_amounts(self) -> str:
        return (
            "If every number is an amount, put them in rising order, or add the line "
            f"'# cases: {len(self._values)}'."
        )

    def _refuse(self, cause: str, place: int) -> NoReturn:
        raise BadFile(cause, self._name, self._figures[place].line)
