"""A board and the options it is played with."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import NamedTuple

from ddlab._core import checks
from ddlab._core.errors import DdlabError, brief
from ddlab._text import files
from ddlab._text.files import FilePath
from ddlab._text.money import LONGEST_WORD, SIGN, is_word, money
from ddlab._text.resources import shipped
from ddlab._text.sheets import Sheet, read_sheets, sheet_of_text
from ddlab.deal._board.amounts import (
    FEWEST_CASES,
    LARGEST_AMOUNT,
    MOST_CASES,
    mean_of,
)
from ddlab.deal._board.reading.read import read_board
from ddlab.deal._board.saved import board_text

STANDARD_BOARDS = ("16", "18", "20", "22", "24", "26", "us", "uk")


class Stage(NamedTuple):
    """A moment at which the banker calls. These fields of a view are the same in every game."""

    round: int
    rounds: int
    cases_left: int
    opens_next: int
    board_mean: float


class _DefaultSchedule(tuple[int, ...]):
    """A schedule that nobody chose. Being a type, the mark survives `dataclasses.replace`."""

    __slots__ = ()


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """A board: its amounts, and how many cases to open in each round.

    `Rules.standard` gives the usual boards, and `Rules.read` one from a file.

    Args:
        amounts: What the cases hold: 2 to 100 amounts.
        schedule: How many cases to open in each round. Each round but the last ends in an offer. If
            you give none, ddlab chooses one and shows it in `note`.
        swap: Whether the last two cases are offered for exchange.
        twist: Whether the Banker's Wager is allowed.
        currency: A sign such as "£", or a plural such as "sweets". It is only for display, so `==`
            ignores it.
        title: The board's name, also only for display.

    Example:
        >>> rules = deal.Rules([1, 10, 100, 1000], [1, 1, 1])
        >>> rules.cases, rules.rounds, rules.mean
        (4, 3, 277.75)
        >>> deal.Rules([1, 5, 10, 50], currency="sweets").note
        'No schedule was given, so the rounds open 1, 1, 1 cases by default.'
    """

    amounts: tuple[float, ...]
    schedule: tuple[int, ...]
    swap: bool
    twist: bool
    currency: str = field(compare=False)
    title: str = field(compare=False)

    def __init__(
        self,
        amounts: Iterable[float],
        schedule: Iterable[int] | None = None,
        *,
        swap: bool = False,
        twist: bool = False,
        currency: str = "",
        title: str = "",
    ) -> None:
        ascending = sorted(
            checks.number("Each amount", amount, 0, LARGEST_AMOUNT)
            for amount in checks.listed("amounts", amounts, MOST_CASES)
        )
        if len(ascending) < FEWEST_CASES:
            raise DdlabError(f"A board needs at least {FEWEST_CASES} amounts. Add some.")
        if schedule is None:
            schedule = _default_schedule(ascending)
        counts = [
            checks.whole_number("Each count in the schedule", count, 1, MOST_CASES)
            for count in checks.listed("schedule", schedule, MOST_CASES)
        ]
        if not 0 < sum(counts) < len(ascending):
            raise DdlabError(
                f"The schedule opens {sum(counts)} of {len(ascending)} cases. The player's own "
                f"stays shut, so it must open from 1 to {len(ascending) - 1}."
            )
        if not isinstance(currency, str) or not (
            re.fullmatch(f"{SIGN}?", currency) or is_word(currency)
        ):
            raise DdlabError(
                f'currency must be a sign like "$" or "€", or a word like "sweets" of up to '
                f"{LONGEST_WORD} letters, not {brief(currency)}."
            )
        printable = (
            c if c.isprintable() else " "
            for c in checks.instance("title", title, str, '"Quiz night"')
        )
        vars(self).update(  # The dataclass is frozen, so plain assignment is refused.
            amounts=tuple(ascending),
            schedule=schedule if isinstance(schedule, _DefaultSchedule) else tuple(counts),
            swap=checks.flag("swap", swap),
            twist=checks.flag("twist", twist),
            currency=currency,
            title="".join(printable).strip()[:80],
        )

    @classmethod
    def standard(cls, board: int | str = 26, *, swap: bool = False, twist: bool = False) -> Rules:
        """A board that comes with ddlab.

        Args:
            board: 16, 18, 20, 22, 24, 26, "us" or "uk".
            swap: Whether the last two cases are offered for exchange.
            twist: Whether the Banker's Wager is allowed.
        """
        name = board.strip().lower() if isinstance(board, str) else brief(board)
        if checks.is_whole(board) and abs(checks.as_float(board)) <= MOST_CASES:
            name = str(int(board))
        if name not in STANDARD_BOARDS:
            raise DdlabError(
                f'There is no standard board {brief(board)}. Choose 16, 18, 20, 22, 24, 26, "us" '
                'or "uk", or make your own with Rules(amounts=..., schedule=...).'
            )
        return replace(_standard(name), swap=swap, twist=twist)

    @classmethod
    def read(
        cls,
        path: FilePath,
        *,
        cases: int | None = None,
        swap: bool = False,
        twist: bool = False,
    ) -> Rules:
        """Read a board from a text file, a CSV file or an .xlsx workbook.

        Args:
            path: The file's name.
            cases: How many amounts it has, if the file leaves that unclear.
            swap: Whether the last two cases are offered for exchange.
            twist: Whether the Banker's Wager is allowed.
        """
        return replace(rules_from(read_sheets(path), cases), swap=swap, twist=twist)

    @classmethod
    def parse(
        cls, text: str, *, cases: int | None = None, swap: bool = False, twist: bool = False
    ) -> Rules:
        """Like `read`, for the text of a board file.

        Args:
            text: What such a file would hold.
            cases: How many amounts it has, if the text leaves that unclear.
            swap: Whether the last two cases are offered for exchange.
            twist: Whether the Banker's Wager is allowed.
        """
        return replace(rules_from([sheet_of_text(text)], cases), swap=swap, twist=twist)

    def save(self, path: FilePath) -> None:
        """Write the board to a file, replacing any there. `swap` and `twist` are not part of it.

        Args:
            path: The file's name.
        """
        text = board_text(self.amounts, self.schedule, self.currency, self.title, str(path))
        files.write_text(path, text)

    @property
    def cases(self) -> int:
        """How many cases there are."""
        return len(self.amounts)

    @property
    def rounds(self) -> int:
        """How many rounds there are. Each but the last ends in an offer."""
        return len(self.schedule)

    @property
    def mean(self) -> float:
        """The mean of the amounts: what a player who never deals wins on average."""
        return float(mean_of(self.amounts))

    @property
    def note(self) -> str:
        """A sentence that gives the schedule, if ddlab chose it. Otherwise it is empty."""
        if not isinstance(self.schedule, _DefaultSchedule):
            return ""
        counts = ", ".join(map(str, self.schedule))
        opened = f"the rounds open {counts} cases" if self.rounds > 1 else "one case is opened"
        return f"No schedule was given, so {opened} by default."

    def __str__(self) -> str:
        return f"{self!r}\n# {self.note}" if self.note else repr(self)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/plain": str(self)}

    def __repr__(self) -> str:
        amounts = [int(amount) if amount.is_integer() else amount for amount in self.amounts]
        options = "".join(
            f", {name}={getattr(self, name)!r}"
            for name in ("swap", "twist", "currency", "title")
            if getattr(self, name)
        )
        return f"Rules(amounts={amounts}, schedule={list(self.schedule)}{options})"


def _default_schedule(ascending: list[float]) -> _DefaultSchedule:
    """A standard board's, or else one that opens about a quarter of the shut cases each round."""
    if str(len(ascending)) in STANDARD_BOARDS:
        uk = Rules.standard("uk")
        standard = uk if uk.amounts == tuple(ascending) else Rules.standard(len(ascending))
        return _DefaultSchedule(standard.schedule)
    counts: list[int] = []
    while (shut := len(ascending) - sum(counts)) > 1:
        counts.append((shut + 2) // 4)
    return _DefaultSchedule(counts)


def rules_from(sheets: Sequence[Sheet], cases: int | None = None) -> Rules:
    if cases is not None:
        cases = checks.whole_number("cases", cases, FEWEST_CASES, MOST_CASES)
    board = read_board(sheets, cases)
    return Rules(board.amounts, board.schedule, currency=board.currency, title=board.title)


def resolve_rules(rules: Rules | None) -> Rules:
    if rules is None:
        return Rules.standard()
    return checks.instance("rules", rules, Rules, "deal.Rules.standard(26)")


def offer_stages(rules: Rules) -> list[Stage]:
    opened = accumulate(rules.schedule[:-1])
    rounds, mean = rules.rounds, rules.mean
    return [
        Stage(round, rounds, rules.cases - count, rules.schedule[round], mean)
        for round, count in enumerate(opened, 1)
    ]


def offers_swap(rules: Rules) -> bool:
    """Whether refusing the last offer leads to the swap."""
    return rules.swap and rules.rounds > 1 and offer_stages(rules)[-1].cases_left == 2


@functools.cache
def _standard(name: str) -> Rules:
    return Rules.parse((shipped("data") / f"Data{name.upper()}.txt").read_text("utf-8"))


def standard_boards() -> dict[str, Rules]:
    return {name: Rules.standard(name) for name in STANDARD_BOARDS}


def describe(rules: Rules) -> str:
    return (
        rules.title or f"{rules.cases} cases, top prize {money(rules.amounts[-1], rules.currency)}"
    )
