"""Finds the ranks and suits in a deck file, among its titles, line numbers and points."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import pairwise, takewhile
from typing import NamedTuple

from ddlab._core.errors import BadFile, brief
from ddlab._text.cells import Formula
from ddlab._text.files import without_comment
from ddlab._text.sheets import Row, Sheet, Table
from ddlab.war._cards.card import (
    RANK_NAMES,
    RANK_SPELLINGS,
    SUIT_NAMES,
    SUIT_SIGNS,
    SUIT_SPELLINGS,
    card_number,
    parts_of,
)

EXAMPLE = "Write cards like KH, 10D or King of Hearts."
JOKER = "joker"
_CARD_HEADINGS = {"card", "rank", "value", "suit"}
_MOST_LETTERS = 20_000
_LETTER = rf"(?:[^\W_]|[{''.join(SUIT_SIGNS.values())}🂠-🃟])"
_NUMBER = re.compile(r"-?[0-9]{1,3}(?:\.[0-9]+)?")  # A longer one, such as a year, is in a title.
_WORD = re.compile(rf"(?<!\w){_NUMBER.pattern}(?!{_LETTER})|{_LETTER}+")
_JOKER = re.compile(r"(?i)\b(?:(?:red|black) )?joker\b|[🃏🂿🃟]")
_FILLER = re.compile(
    r"""(?ix) ^\w+\ *=\ *(?=[\[(])                                    # deck = [
    | ^\W{0,3}(play|round|turn|trick|battle|card)\ ?(?=[0-9]+\W+[^\s,;"])  # Play 1: KH
    | \b(vs?|versus)\b | (?<=[0-9])\ ?(points?|pts?)\b | \b1\ ?(/|or)\ ?(?=11\W*$)"""
)


class Line(NamedTuple):
    number: int
    parts: list[str]  # Ranks, suits, jokers and numbers, in small letters.
    strays: list[str]  # Its other words.


def lines_in(sheet: Sheet, size: int) -> list[Line]:
    """The lines that hold the cards of a deck of this size. Any other word in them is reported."""
    table = next((table for table in sheet.tables() if _CARD_HEADINGS & set(table.headings)), None)
    lines = list(_lines(_card_cells(table) if table else sheet.rows(), sheet.name))
    titles = [] if table else list(takewhile(lambda line: line.strays, lines))
    rest = lines[len(titles) :]
    # Above a whole deck even "King of games" is a title. Above a short one it may be the cause.
    suspects = filter(_meant_as_cards, titles) if _card_count(rest) < size else []
    for line in [*suspects, *rest]:
        if line.strays:
            mend = f"Did you mean {meant}?" if (meant := _name_like(line.strays[0])) else EXAMPLE
            raise BadFile(f"{brief(line.strays[0])} is not a card. {mend}", sheet.name, line.number)
    if not rest:
        raise BadFile(f"there are no cards in it. {EXAMPLE}", sheet.name)
    return _without_line_numbers(rest, size, sheet.name)


def _card_cells(table: Table) -> Iterator[Row]:
    """Only the columns that say which card it is. Beside a rank and a suit, no other does."""
    headings = table.headings
    wanted = {"rank", "suit"} if {"rank", "suit"} <= set(headings) else _CARD_HEADINGS
    places = [place for place, heading in enumerate(headings) if heading in wanted]
    width = max(place for place, heading in enumerate(headings, 1) if heading)
    for row in table.rows():
        cells = [row.at(place) for place in places]
        if row.is_comment or any(row.cells[width:]) or not any(cells):
            yield row  # It does not fit the table, so nothing in it is passed over.
        elif "suit" in headings and any(map(_JOKER.fullmatch, cells)):
            yield Row(row.line, [JOKER])  # Whatever stands in for its suit.
        else:
            yield Row(row.line, cells)


def _lines(rows: Iterator[Row], name: str) -> Iterator[Line]:
    count = 0
    for row in rows:
        text = _FILLER.sub(" ", without_comment("\t".join(row.cells)))
        words = _WORD.findall(_JOKER.sub(f" {JOKER} ", text))
        if (count := count + sum(map(len, words))) > _MOST_LETTERS:
            raise BadFile("it is far too long for a deck. Choose another file.", name)
        if words and (formulas := [cell for cell in row.cells if isinstance(cell, Formula)]):
            raise BadFile(formulas[0].cause, name, row.line)
        found = [(word, _parts(word)) for word in words]
        parts = [part for _, each in found for part in each or []]
        strays = [word for word, each in found if each is None]
        if parts or strays:
            yield Line(row.line, parts, strays)


def _parts(word: str) -> list[str] | None:
    """A number, a rank, a suit, whole cards or a run of ranks. So "Data" has none."""
    if _NUMBER.fullmatch(word):
        return [f"{float(word):g}"]
    parts = [JOKER] if word == JOKER else parts_of(word)
    if parts is None or any(part.isdigit() and len(part) > 2 for part in parts):
        return None
    pairs = zip(parts[::2], [*parts[1::2], ""], strict=False)
    are_cards = all(card_number(*pair) is not None or "1" in pair for pair in pairs)
    return parts if len(parts) < 2 or are_cards or set(parts) <= set(RANK_SPELLINGS) else None


def has_suits(lines: list[Line]) -> bool:
    """One suit among ranks or numbers is a slip."""
    parts = [part for line in lines for part in line.parts if part != JOKER]
    return 6 * sum(part in SUIT_SPELLINGS for part in parts) > len(parts)


def _card_count(lines: list[Line]) -> int:
    parts = [part for line in lines for part in line.parts]
    if has_suits(lines):
        return sum(part in SUIT_SPELLINGS or part == JOKER for part in parts)
    return len(parts)


def _meant_as_cards(line: Line) -> bool:
    are_slips = all(len(word) < 4 or _name_like(word) for word in line.strays)
    has_a_name = any(len(part) > 3 for part in line.parts)  # "A" and "2" are common in titles.
    return are_slips or has_a_name or len(line.parts) > 2


def _name_like(word: str) -> str | None:
    names = [*RANK_NAMES.values(), *SUIT_NAMES.values()]
    return next(iter(get_close_matches(word.lower()[:20], names, 1, 0.65)), None)


def _has_spare_column(lines: list[Line], size: int) -> bool:
    """Whether most lines hold a number more than their cards need."""
    parts = [part for line in lines for part in line.parts]
    needed = 2 * _card_count(lines) - parts.count(JOKER) if has_suits(lines) else size
    return len(parts) - needed > len(lines) / 2


def _without_line_numbers(lines: list[Line], size: int, name: str) -> list[Line]:
    firsts = [int(line.parts[0]) if line.parts[0].isdigit() else -9 for line in lines]
    # Points repeat, even where they rise by one from each line to the next.
    rising = {after for before, after in pairwise(firsts) if after == before + 1}
    is_numbered = len(lines) >= min(3, size / 2) and len(rising) >= len(lines) // 2
    if not (is_numbered and _has_spare_column(lines, size)):
        return lines
    for due, (first, line) in enumerate(zip(firsts, lines, strict=True), 1 if firsts[0] else 0):
        if first != due:
            cause = f"the lines are numbered, and {due} is due here. Mend the numbers or the order."
            raise BadFile(cause, name, line.number)
    return [line._replace(parts=line.parts[1:]) for line in lines]


def without_points(lines: list[Line], size: int) -> list[list[Line]]:
    """Where a line has one card and a number more: a reading for each column that may be points."""
    width = 3 if has_suits(lines) else 2
    full = [line.parts for line in lines if len(line.parts) == width and JOKER not in line.parts]
    if len(full) <= len(lines) / 2 or not _has_spare_column(lines, size):
        return [lines]
    columns = [set(column) for column in zip(*full, strict=True)]
    # Numbers that hardly repeat are no points. They may be places in the deck, which matter.
    places = [
        place
        for place in sorted(range(width), key=lambda place: (len(columns[place]), -place))
        if all(map(_NUMBER.fullmatch, columns[place])) and len(columns[place]) <= size // 2
    ]
    return [[_without(line, place, width) for line in lines] for place in places] or [lines]


def _without(line: Line, place: int, width: int) -> Line:
    parts = line.parts
    if len(parts) == 2 and JOKER in parts and any(map(_NUMBER.fullmatch, parts)):
        return line._replace(parts=[JOKER])  # It has no suit, so its line may be the shorter.
    return line._replace(parts=parts[:place] + parts[place + 1 :]) if len(parts) == width else line
