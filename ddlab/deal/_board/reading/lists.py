"""The figures of a board that has no headings over columns."""

import re
from collections.abc import Sequence

from ddlab._core.errors import BadFile, brief
from ddlab._text.amounts import parse_amount
from ddlab._text.money import SIGN
from ddlab._text.sheets import Row
from ddlab.deal._board.reading.figures import (
    ROUNDS,
    SCHEDULE_LABEL,
    Figure,
    Role,
    lines_after_gaps,
)

_QUOTED = r'("[^"]*"|“[^”]*”)'
_BETWEEN = re.compile(  # A comma or space between two digits is left for `_separates` to judge.
    r"(?:,? ?\b(?:and|or)\b|[;|\t•·&]|\s/\s|,(?![0-9-])|(?<![0-9]),)(?![^“]*”)"
    r'(?=(?:[^"]*"[^"]*")*[^"]*$)'
)
_COUNTED = re.compile(r"(?i)(?<=[0-9]) +(rounds?|cases?)\b")
_SURELY_NUMBERING = 6  # Prizes may start 1, 2, 3, 4, 5, but no board goes on so in a column.


class _Whole(str):
    """A cell that is one amount, whatever commas or spaces are in it."""


def listed_figures(rows: Sequence[Row], name: str, *, is_text: bool) -> list[Figure]:
    texts = [" ".join(row.cells) for row in rows]
    start = _start_of_counts(rows, texts)
    grid = [Row(row.line, _pieces(row.cells, is_text)) for row in rows[:start]]
    for separator in " ,":
        if _separates(separator, grid, name):
            grid = [_split(row, separator, name) for row in grid]
    grid = _without_row_of_numbers(_without_numbering(grid, name), name)
    return [*_filled(grid), *counts_in(rows[start:])]


def _start_of_counts(rows: Sequence[Row], texts: Sequence[str]) -> int:
    """Counts have no thousands or decimals, so their rows say nothing of how prizes are written."""
    gaps = lines_after_gaps([row.line for row in rows])
    numbers = [re.findall("[0-9]+", text) for text in texts]
    for place, (row, text) in enumerate(zip(rows, texts, strict=True)):
        if SCHEDULE_LABEL.match(text) or _COUNTED.search(text):
            return place
        if place and re.fullmatch(r'[\s,;|"]*(?:[1-9][0-9]?\b[\s,;|"]*)+', " ".join(texts[place:])):
            counts = [int(each) for below in numbers[place:] for each in below]
            stands_apart = row.line in gaps or counts[0] == len(counts) - 1 > 1
            if stands_apart and max(counts) <= sum(map(len, numbers[:place])):
                return place
    return len(rows)


def counts_in(rows: Sequence[Row], role: Role = Role.UNKNOWN) -> list[Figure]:
    """The figures of rows that may be a schedule. `role` is the first's, unless it has a label."""
    figures = []
    for row in rows:
        text = " ".join(row.cells)
        label = SCHEDULE_LABEL.match(text)
        cells = re.findall(r'[^\s,;|"]+', _COUNTED.sub("", text[label.end() if label else 0 :]))
        if said := label or _COUNTED.search(text):
            if len(cells) < 2 and re.fullmatch(f"(?i){ROUNDS}|round", said[1]):
                role = Role.ROUNDS
            else:
                is_heading = not cells and said[1].lower() == "schedule"
                role = Role.SCHEDULE if is_heading else Role.COUNT
        for cell in (each for each in cells if each != "and"):
            figures.append(Figure(row.line, cell, role))
            role = Role.COUNT if role is Role.ROUNDS else role
    return figures or [Figure(row.line, "".join(row.cells)) for row in rows]  # Labels alone.


def _pieces(cells: Sequence[str], is_text: bool) -> list[str]:
    pieces: list[str] = []
    for cell in cells:
        if type(cell) is not str:
            pieces.append(cell)
        elif not is_text and parse_amount(cell):
            pieces.append(_Whole(cell))
        else:
            # The end of a sentence, or of a line of a list that goes on, is no empty cell.
            text = re.sub(r"[.!,]$" if ", " in cell else r"(?<=[0-9a-z])!$|(?<=[a-z])\.$", "", cell)
            for piece in map(str.strip, _BETWEEN.split(text)):
                is_quoted = re.fullmatch(rf"{_QUOTED}|'.+'", piece) and parse_amount(piece[1:-1])
                pieces.append(_Whole(piece[1:-1]) if is_quoted else re.sub('["“”]', "", piece))
    return pieces


def _parts(piece: str, separator: str) -> list[str]:
    """A piece as several amounts, unless its sign or unit shows that it is one."""
    is_marked = (amount := parse_amount(piece)) and re.match(SIGN, piece) and amount.currency
    if type(piece) is not str or is_marked:
        return [piece]
    if separator == ",":
        return piece.split(",")
    parts: list[str] = []
    for word in piece.split(" "):
        both_have_digits = parts and all(re.search("[0-9]", each) for each in (parts[-1], word))
        if parts and not both_have_digits and parse_amount(f"{parts[-1]} {word}"):
            parts[-1] += f" {word}"
        elif word:
            parts.append(word)
    return parts or [piece]


def _separates(separator: str, grid: Sequence[Row], name: str) -> bool:
    """Whether it parts amounts in this file. Otherwise it groups digits, or marks decimals."""
    rows = [Row(row.line, [*filter(None, row.cells)]) for row in grid if any(row.cells)]
    widths = [sum(len(_parts(each, separator)) for each in row.cells) for row in rows]
    joined = {each: line for line, cells in rows for each in cells if _parts(each, separator)[1:]}
    never_one = [each for each in joined if not parse_amount(each) or re.search(",[0-9]{4}", each)]
    ends_blank = separator == "," and {row.cells[-1] == "" for row in grid} == {True, False}
    if 1 in widths[:-1] and not ends_blank:  # A column has one amount to a line.
        unclear = [each for each in never_one if parse_amount(each)]
    elif never_one:
        return True
    elif any(row.cells[1:] for row in rows) or any(f"{separator}0" in each for each in joined):
        return False
    elif len(rows) == 1 or ends_blank:  # A board has two amounts or more.
        return True
    else:
        unclear = [*joined] if len(set(widths)) == 1 else []
    if unclear:
        cause = (
            f"it is unclear whether {brief(unclear[0])} is one amount or several. If it is one, "
            "write it like 1500 or 0.50. Otherwise put headings such as Low,High above the columns."
        )
        raise BadFile(cause, name, joined[unclear[0]])
    return False


def _split(row: Row, separator: str, name: str) -> Row:
    cells = [part for piece in row.cells for part in _parts(piece, separator)]
    for cell in cells:
        if re.match("0[0-9]", cell) and cell not in row.cells:
            cause = (
                f"it is unclear whether {brief(cell)} is an amount or the end of one. "
                "Put each number on its own line, or leave out the thousands separators."
            )
            raise BadFile(cause, name, row.line)
    return Row(row.line, cells)


def _without_numbering(grid: list[Row], name: str) -> list[Row]:
    """Drop a column that only counts the cases."""
    first = min((place for row in grid for place, cell in enumerate(row.cells) if cell), default=0)
    paired = [row for row in grid if any(row.cells[first + 1 :])]
    if len(paired) < 2 or not is_counting([row.at(first) for row in grid]):
        return grid
    if len(grid) < _SURELY_NUMBERING and not all(_is_marked(row.cells) for row in paired):
        cause = (
            "it is unclear whether the first column holds prizes or numbers the cases. "
            "Put headings above the columns: Low and High, or Case and Amount."
        )
        raise BadFile(cause, name, grid[0].line)
    return [Row(row.line, [*row.cells[first + 1 :]] or [""]) for row in grid]


def _without_row_of_numbers(grid: list[Row], name: str) -> list[Row]:
    """Drop a row that only counts the cases in the row under it."""
    filled = [[*filter(None, row.cells)] for row in grid]
    if len(grid) != 2 or not is_counting(filled[0]) or len(filled[0]) != len(filled[1]):
        return grid
    if not all(_is_marked([cell]) for cell in filled[1]):
        cause = (
            "it is unclear whether this row holds prizes or numbers the cases. "
            "Put the prizes in one row, or start the rows with the words Case and Amount."
        )
        raise BadFile(cause, name, grid[0].line)
    return grid[1:]


def _is_marked(cells: Sequence[str]) -> bool:
    """Whether they have a sign or a unit, which prizes beside them would have too."""
    return any(amount.currency for amount in map(parse_amount, cells) if amount)


def is_counting(cells: Sequence[str]) -> bool:
    """1, 2, 3 and so on, or from 0, as pandas writes it."""
    counting = ([str(first + step) for step in range(len(cells))] for first in (0, 1))
    return len(cells) > 2 and [*cells] in counting


def _filled(grid: Sequence[Row]) -> list[Figure]:
    """Every cell but the empty ones round the edge. Any other stands where a prize is missing."""
    last = {place: row.line for row in grid for place, cell in enumerate(row.cells) if cell}
    figures = []
    for line, cells in grid:
        for place, cell in enumerate(cells):
            is_inside = (
                any(cells[:place]) and any(cells[place:]) and (place in last or not grid[1:])
            )
            if cell or is_inside or last.get(place, 0) > line or not any(cells):
                figures.append(Figure(line, cell))
    return figures
