"""From a file's sheets to a board."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from ddlab._core.errors import BadFile, brief
from ddlab._text.amounts import Amount, decimal_mark, parse_amount, why_no_amount
from ddlab._text.money import is_word
from ddlab._text.sheets import Sheet, likeliest
from ddlab._text.words import counted
from ddlab.deal._board.amounts import FEWEST_CASES, LARGEST_AMOUNT, MOST_CASES
from ddlab.deal._board.reading.currency import currency_of
from ddlab.deal._board.reading.figures import Figure
from ddlab.deal._board.reading.layout import layout_of
from ddlab.deal._board.reading.schedule import Numbers
from ddlab.deal._board.saved import cases_in_name, with_title_declared


class BoardFile(NamedTuple):
    amounts: list[float]
    schedule: list[int] | None
    currency: str
    title: str


def _likeness(sheet: Sheet) -> int:
    """A sheet with two amounts may be a board, the more so if it has their heading or no more."""
    cells = [cell for row in islice(sheet.rows(), 200) for cell in row.cells[:200] if cell]
    amounts = sum(bool(parse_amount(cell)) for cell in cells)
    is_headed = any(re.match(r"(?i)(amount|prize|value)s?\b[^.?]{,20}$", cell) for cell in cells)
    if amounts < FEWEST_CASES:
        return 0
    return 2 if is_headed or amounts > 0.6 * len(cells) else 1


def read_board(sheets: Sequence[Sheet], cases: int | None = None) -> BoardFile:
    sheet = with_title_declared(likeliest(sheets, _likeness, "a board"))
    name, layout, declared = sheet.name, layout_of(sheet), _declarations(sheet)
    unit = layout.unit or declared.get("counted in", "")
    amounts, values = _amounts(layout.figures, name)
    stated = _stated_cases(cases, declared.get("cases"), name)
    try:
        cases, schedule = Numbers(layout.figures, values, name).cases_and_schedule(stated)
    except BadFile as error:
        raise (layout.doubt or error) from None
    # A count that comes out right shows that no prize was taken for the title.
    if layout.doubt and not stated and sum(schedule or []) != cases - 1:
        raise layout.doubt
    if not FEWEST_CASES <= cases <= MOST_CASES:
        size = f"a board must have {FEWEST_CASES} to {MOST_CASES} amounts."
        raise BadFile(f"it has {counted(cases, 'amount')}, but {size}", name)
    currency = currency_of(amounts[:cases], unit, name)
    return BoardFile(values[:cases], schedule, currency, declared.get("title", layout.title))


def _declarations(sheet: Sheet) -> dict[str, str]:
    """What the comments "# cases: 16", "# counted in: sweets" and "# title: Ours" say."""
    comments = (next(filter(None, row.cells)) for row in sheet.rows())
    found = (re.fullmatch(r"(?i)# ?(cases|counted in|title) ?: ?(.*)", each) for each in comments)
    declared = {each[1].lower(): each[2] for each in found if each}
    unit = declared.pop("counted in", "").strip(" \t,;")
    return declared | ({"counted in": unit} if is_word(unit) else {})


def _amounts(figures: Sequence[Figure], name: str) -> tuple[list[tuple[int, Amount]], list[float]]:
    if not figures:
        raise BadFile("there are no numbers in it. List the amounts, like 50p, £5, £1,000.", name)
    if len(figures) > 2 * MOST_CASES:
        raise BadFile("it is far too long for a board, which has 2 to 100 amounts.", name)
    amounts = []
    for line, cell, _ in figures:
        if not (amount := parse_amount(cell)):
            raise BadFile(why_no_amount(cell), name, line)
        amounts.append((line, amount))
    mark = decimal_mark(amounts, name)
    for line, amount in amounts:
        if not 0 <= amount.values[mark] <= LARGEST_AMOUNT:
            what = "negative" if amount.values[mark] < 0 else "too large"
            cause = f"{brief(amount.text)} is {what}. Use amounts from 0 to {LARGEST_AMOUNT:,}."
            raise BadFile(cause, name, line)
    return amounts, [amount.values[mark] for _, amount in amounts]


def _stated_cases(given: int | None, declared: str | None, name: str) -> tuple[int, str] | None:
    if given is not None:
        return given, "cases="
    if number := re.fullmatch(r"\s*([0-9]{1,3})[\s,;]*", declared or ""):
        return int(number[1]), "the line '# cases'"
    if named := cases_in_name(name):
        return named, "the file's name"
    return None
