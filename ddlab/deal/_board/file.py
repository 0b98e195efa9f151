"""The board file: N amounts, the number of rounds, then the cases to open in each round."""

import re
from dataclasses import dataclass
from decimal import Decimal
from pathlib import PurePath

from ddlab._core.errors import BadFile, brief
from ddlab._core.words import counted
from ddlab.deal._board.amounts import FEWEST_CASES, LARGEST_AMOUNT, MOST_CASES
from ddlab.deal._board.lines import Found, find_numbers
from ddlab.deal._board.numerals import decimal_mark

_LAYOUT = "A board file has the amounts, a blank line, the number of rounds, then a count a round."


@dataclass(frozen=True)
class BoardFile:
    amounts: list[float]
    schedule: list[int]
    currency: str
    title: str


def parse_board(text: str, name: str, cases: int | None) -> BoardFile:
    found = find_numbers(text, name)
    if not found.numerals:
        raise BadFile(f"there are no numbers in it. {_LAYOUT}", name)
    mark = decimal_mark(found.numerals, name)
    values = [each.values[mark] for each in found.numerals]
    for each, value in zip(found.numerals, values, strict=True):
        if not 0 <= value <= LARGEST_AMOUNT:
            what = "negative" if value < 0 else "too large"
            cause = f"{brief(each.text)} is {what}. Use amounts from 0 to {LARGEST_AMOUNT:,}."
            raise BadFile(cause, name, each.line)
    cases, source = _count_cases(found, values, name, cases)
    if fault := _fault(values, cases):
        cause, index = fault
        line = found.numerals[min(index, len(values) - 1)].line
        there_are = f"there {'is' if cases == 1 else 'are'} {counted(cases, 'amount')}"
        raise BadFile(f"{cause} ({source} says that {there_are}.)", name, line)
    signs = list(dict.fromkeys(each.currency for each in found.numerals if each.currency))
    if len(signs) > 1:
        line = next(each.line for each in found.numerals if each.currency == signs[1])
        raise BadFile(f"it mixes {signs[0]} and {signs[1]}. Use one currency.", name, line)
    schedule = [int(count) for count in values[cases + 1 :]]
    return BoardFile(values[:cases], schedule, "".join(signs), found.title)


def _count_cases(
    found: Found, values: list[float], name: str, given: int | None
) -> tuple[int, str]:
    """How many of the numbers are amounts, and what says so. The format does not state it."""
    if given is not None:
        return given, "cases="
    if found.cases is not None:
        return found.cases, "The line '# cases'"
    if named := re.fullmatch(r"data[ _-]?([0-9]{1,3})", PurePath(name).stem, re.IGNORECASE):
        return int(named[1]), "The file's name"
    readings = [cases for cases in range(len(values)) if not _fault(values, cases)]
    whole = [cases for cases in readings if sum(values[cases + 1 :]) == cases - 1]
    if len(whole) == 1:
        return whole[0], "The schedule"
    at_a_gap = [cases for cases in found.breaks if cases in readings] or found.breaks
    if len(at_a_gap) == 1:
        return at_a_gap[0], "The blank line"
    if not readings:
        raise BadFile(f"no schedule that fits follows the amounts. {_LAYOUT}", name)
    raise BadFile("it is unclear where the amounts end. Put one blank line after them.", name)


def _fault(values: list[float], cases: int) -> tuple[str, int] | None:
    """What is wrong with reading the first `cases` numbers as amounts, and at which number."""
    if not FEWEST_CASES <= cases <= MOST_CASES:
        return f"a board must have {FEWEST_CASES} to {MOST_CASES} amounts.", cases
    if len(values) <= cases:
        numbers = counted(len(values), "number")
        return f"it ends after {numbers}, without a schedule. {_LAYOUT}", cases
    rounds, counts = values[cases], values[cases + 1 :]
    for index, value in enumerate(values[cases:], cases):
        if value < 1 or not value.is_integer():
            return f"the schedule needs whole numbers from 1 up, not {value:.15g}.", index
    if rounds != len(counts):
        announced = f"{rounds:.0f} round{'s are' if rounds != 1 else ' is'} announced"
        return f"{announced} and {len(counts)} given. Give one count for each round.", cases
    if sum(counts) >= cases:
        opened = f"the schedule opens {sum(counts):.0f} of {cases} cases"
        return f"{opened}, but the player's own stays shut: open at most {cases - 1}.", cases
    return None


def board_text(board: BoardFile, name: str) -> str:
    """The board as a file that reads back the same under this name."""
    numbers = [
        *(board.currency + _exactly(amount) for amount in board.amounts),
        "",
        *map(str, [len(board.schedule), *board.schedule]),
    ]
    plain = "\n".join(numbers) + "\n"
    title = f"{board.title}\n" if board.title else ""
    count = f"# cases: {len(board.amounts)}\n"
    # Other programs expect numbers alone, so anything more is written only where it is needed.
    for text in title + plain, title + count + plain:
        try:
            if parse_board(text, name, None) == board:
                return text
        except BadFile:
            continue
    return f"{'# title: ' + title if title else ''}{count}{plain}"


def _exactly(amount: float) -> str:
    whole, _, decimals = f"{Decimal(repr(amount)):f}".partition(".")
    decimals = decimals.rstrip("0")
    # Three decimals would look like a thousands separator.
    if len(decimals) in (1, 3):
        decimals += "0"
    return f"{whole}.{decimals}" if decimals else whole
