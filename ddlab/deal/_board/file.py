"""The board file: N amounts, the number of rounds, then the cases to open in each round."""

import re
from dataclasses import dataclass
from decimal import Decimal
from pathlib import PurePath

from ddlab._core.errors import BadFile, brief, warn
from ddlab._core.money import is_word
from ddlab._core.words import counted
from ddlab.deal._board.amounts import FEWEST_CASES, LARGEST_AMOUNT, MOST_CASES
from ddlab.deal._board.lines import Found, declarations, find_numbers
from ddlab.deal._board.numerals import decimal_mark
from ddlab.deal._board.typed.amount import looks_like_an_amount
from ddlab.deal._board.typed.numbers import read_typed
from ddlab.deal._board.typed.prizes import currency_of

_SIZE = f"a board must have {FEWEST_CASES} to {MOST_CASES} amounts."
_LAYOUT = "A board file has the amounts, a blank line, the number of rounds, then a count a round."


@dataclass(frozen=True)
class BoardFile:
    amounts: list[float]
    schedule: list[int] | None
    currency: str
    title: str


def parse_board(text: str, name: str, cases: int | None) -> BoardFile:
    """Only a file that is not in the plain format is read freely, so no plain file can change."""
    try:
        board = _plain_board(text, name, cases)
    except BadFile:
        board = None
    if board is None:
        return _typed_board(text, name, cases)
    if looks_like_an_amount(board.title) and not declarations(text).title:
        warn(f"{name}: {brief(board.title)} is taken as the title. If it is a prize, use digits.")
    return board


def _plain_board(text: str, name: str, cases: int | None) -> BoardFile:
    found = find_numbers(text, name)
    values = _values(found, name)
    cases = _checked_cases(found, values, name, cases)
    signs = {each.currency for each in found.numerals if each.currency}
    if len(signs) > 1:
        raise BadFile("it mixes currencies.", name)
    schedule = [int(count) for count in values[cases + 1 :]]
    return BoardFile(values[:cases], schedule, "".join(signs) or found.unit, found.title)


def _typed_board(text: str, name: str, cases: int | None) -> BoardFile:
    typed = read_typed(text, name)
    found, values = typed.found, _values(typed.found, name)
    currency = currency_of(found.numerals, typed.heading, name) or found.unit
    stated = _stated_cases(found, name, cases)
    if typed.schedule_from is not None:
        cases, source = stated or (typed.schedule_from, "The heading of the schedule")
        counts = values[typed.schedule_from :]
        if typed.lacks_rounds(counts):
            values.insert(typed.schedule_from, float(len(counts)))
            found.numerals.insert(typed.schedule_from, found.numerals[typed.schedule_from])
        _check(found, values, name, cases, source)
    elif stated[0] != len(values) if stated else typed.has_schedule(values):
        cases = _checked_cases(found, values, name, cases)
    elif FEWEST_CASES <= len(values) <= MOST_CASES:
        return BoardFile(values, None, currency, found.title)
    else:
        raise BadFile(f"it has {counted(len(values), 'amount')}, but {_SIZE}", name)
    schedule = [int(count) for count in values[cases + 1 :]]
    return BoardFile(values[:cases], schedule, currency, found.title)


def _values(found: Found, name: str) -> list[float]:
    if not found.numerals:
        raise BadFile("there are no numbers in it. List the amounts, like 50p, £5, £1,000.", name)
    mark = decimal_mark(found.numerals, name)
    values = [each.values[mark] for each in found.numerals]
    for each, value in zip(found.numerals, values, strict=True):
        if not 0 <= value <= LARGEST_AMOUNT:
            what = "negative" if value < 0 else "too large"
            cause = f"{brief(each.text)} is {what}. Use amounts from 0 to {LARGEST_AMOUNT:,}."
            raise BadFile(cause, name, each.line)
    return values


def _checked_cases(found: Found, values: list[float], name: str, given: int | None) -> int:
    cases, source = _stated_cases(found, name, given) or _count_cases(found, values, name)
    _check(found, values, name, cases, source)
    return cases


def _check(found: Found, values: list[float], name: str, cases: int, source: str) -> None:
    if fault := _fault(values, cases):
        cause, index = fault
        line = found.numerals[min(index, len(values) - 1)].line
        there_are = f"there {'is' if cases == 1 else 'are'} {counted(cases, 'amount')}"
        raise BadFile(f"{cause} ({source} says that {there_are}.)", name, line)


def _stated_cases(found: Found, name: str, given: int | None) -> tuple[int, str] | None:
    """How many of the numbers are amounts, and what says so."""
    if given is not None:
        return given, "cases="
    if found.cases is not None:
        return found.cases, "The line '# cases'"
    if named := re.fullmatch(r"data[ _-]?([0-9]{1,3})", PurePath(name).stem, re.IGNORECASE):
        return int(named[1]), "The file's name"
    return None


def _count_cases(found: Found, values: list[float], name: str) -> tuple[int, str]:
    """The same, from the numbers alone."""
    readings = [cases for cases in range(len(values)) if not _fault(values, cases)]
    whole = [cases for cases in readings if sum(values[cases + 1 :]) == cases - 1]
    if len(whole) == 1:
        return whole[0], "The schedule"
    at_a_gap = [cases for cases in found.breaks if cases in readings] or found.breaks
    if len(at_a_gap) == 1:
        return at_a_gap[0], "The blank line"
    all_amounts = (
        "If every number is an amount, put them in rising order or add the line "
        f"'# cases: {len(values)}'."
    )
    if not readings:
        cause = f"no schedule that fits follows the amounts. {_LAYOUT} {all_amounts}"
        raise BadFile(cause, name)
    cause = f"it is unclear where the amounts end. Put one blank line after them. {all_amounts}"
    raise BadFile(cause, name)


def _fault(values: list[float], cases: int) -> tuple[str, int] | None:
    """What is wrong with reading the first `cases` numbers as amounts, and at which number."""
    if not FEWEST_CASES <= cases <= MOST_CASES:
        return _SIZE, cases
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
    in_words, schedule = is_word(board.currency), board.schedule or []
    numbers = [
        *([f"# counted in: {board.currency}"] if in_words else []),
        *(("" if in_words else board.currency) + _exactly(amount) for amount in board.amounts),
        "",
        *map(str, [len(schedule), *schedule]),
    ]
    plain = "\n".join(numbers) + "\n"
    title = f"{board.title}\n" if board.title else ""
    count = f"# cases: {len(board.amounts)}\n"
    # Other programs expect numbers alone, so anything more is written only where it is needed.
    for text in () if looks_like_an_amount(title) else (title + plain, title + count + plain):
        try:
            if _plain_board(text, name, None) == board:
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
