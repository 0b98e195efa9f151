"""A board in columns under headings: which hold the prizes, and which the schedule."""

import csv
import re
from dataclasses import dataclass

from ddlab._core.errors import BadFile, brief
from ddlab.deal._board.lines import LABEL
from ddlab.deal._board.numerals import CURRENCY

Line = tuple[int, str]  # Its number in the file, and its text.

_KINDS = {  # The first that a heading matches.
    "copies": r"how many$|quantity|qty|copies|count$|frequency|(number|no\.?) of (case|box)e?s$",
    "unit": r"(units?|currency)$",
    "other": r".*(expected|probab|chance|odds|offer|total|mean|average|left in|remaining|×|\*)",
    "schedule": r".*(open|schedule|per round)",
    "amounts": r".*(amount|value|prize(?! (no|num))|money|\b(low|high|blue|red|left|right))",
    "aside": r"((brief|suit)?case|box|envelope|bag|cup|door|round|prize|no|n|id|note|comment)s?\b",
}
_TOTAL = re.compile(r"(?i)(total|sum|mean|average|expected value)\b")
_ROW_OF_CASES = re.compile(r"(?i)(case|box)\D*1\W+2\W+3\b")


@dataclass(frozen=True)
class Table:
    prizes: list[Line]
    counts: list[Line]  # The column of cases to open, if there is one.
    heading: str  # What stands over the prizes.


def is_aside(line: str) -> bool:
    """Whether it is a row of totals or of case numbers."""
    start = line.lstrip(' \t,;|"')
    return bool(_TOTAL.match(start) or _ROW_OF_CASES.match(start))


def names_the_prizes(line: str) -> bool:
    """Whether it is a header of several columns, one of them called Amount or the like."""
    headings = [cell for cell in re.split(r"[\t|;]|,(?! )", line[:400]) if cell.strip()]
    is_row = any(re.match(r"\W*[0-9]", each) for each in headings)
    kinds = [_kind(each.strip(' "')) for each in headings]
    return len(headings) > 1 and "amounts" in kinds and not is_row


def read_table(header: str, rows: list[Line], name: str) -> Table | None:
    """The columns that matter, or None if `header` does not head a table."""
    separator = next((each for each in "\t|;," if each in header), None)
    if separator is None or not rows:
        return None
    headings = _cells(header, separator)
    kinds = [_kind(heading) for heading in headings]
    # The title "Prizes, in pounds" above 1,000 and 2,500 must not pass for a header.
    between = ", " if separator == "," and ", " in header else separator
    has_two = sum(map(bool, headings)) > 1 or (not headings[0] and "amounts" in kinds)
    if not has_two or not all(between in text for _, text in rows[:2]):
        return None
    grid = {number: _cells(text, separator) for number, text in rows}
    for number, cells in grid.items():
        if any(cells[len(headings) :]) and not LABEL.match(cells[0]):
            cause = (
                f"this row has more cells than the header's {len(headings)}. "
                f"Put double quotes round any cell that contains {separator!r}."
            )
            raise BadFile(cause, name, number)
    columns = [
        {number: cells[k] for number, cells in grid.items() if cells[k:] and cells[k]}
        for k in range(len(headings))
    ]
    chosen = _prize_columns(kinds, headings, columns)
    for kind, heading, column in zip(kinds, headings, columns, strict=True):
        if kind == "copies" and set(column.values()) - {"1"}:
            cause = f"the column {brief(heading)} cannot be used. Give each case a row of its own."
            raise BadFile(cause, name)
    units = columns[kinds.index("unit")] if "unit" in kinds else {}
    prizes, is_below = [], False
    for (number, text), (above, _) in zip(rows, [rows[0], *rows], strict=False):
        unit = units.get(number, "")
        cells = [f'"{columns[k][number]} {unit}"' for k in chosen if number in columns[k]]
        # A schedule under the table need not keep to its columns.
        is_below = is_below or number - above > 1
        if re.fullmatch(r"(?i)(number of )?(rounds|schedule|cases to open):?", grid[number][0]):
            prizes.append((number, text))
        elif cells:
            prizes.append((number, "\t".join(cells)))
        elif is_below and "schedule" not in kinds:
            prizes.append((number, text))
    counts = columns[kinds.index("schedule")] if "schedule" in kinds else {}
    for number in grid:
        if number not in counts and number < max(counts, default=0):
            cause = "the cases to open are missing in this row. Give one count for each round."
            raise BadFile(cause, name, number)
    return Table(prizes, list(counts.items()), " ".join(headings[k] for k in chosen))


def _cells(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator))]


def _kind(heading: str) -> str:
    return next((kind for kind, words in _KINDS.items() if re.match(words, heading.lower())), "")


def _prize_columns(
    kinds: list[str], headings: list[str], columns: list[dict[int, str]]
) -> list[int]:
    def has_numbers(k: int) -> bool:
        starts = [re.match(rf"\W*{CURRENCY}?\W*[0-9]", cell) for cell in columns[k].values()]
        return 2 * sum(map(bool, starts)) > len(starts)

    def only_counts_rows(k: int) -> bool:
        cells = list(columns[k].values())
        counting = ([str(n + first) for n in range(len(cells))] for first in (0, 1))
        return cells in counting

    usable = [k for k in range(len(kinds)) if has_numbers(k)]
    named = [k for k in usable if kinds[k] == "amounts"]
    if named:  # A heading may be merged over the next column too.
        return [k for k in usable if k in named or (not headings[k] and k - 1 in named)]
    unnamed = [k for k in usable if not kinds[k]]
    if len(unnamed) > 1 and only_counts_rows(unnamed[0]):
        return unnamed[1:]
    return unnamed or [k for k, kind in enumerate(kinds) if kind == "amounts"]
