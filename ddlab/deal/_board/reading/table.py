"""The figures of a board in columns under headings."""

import re
from difflib import get_close_matches
from itertools import islice

from ddlab._core.errors import BadFile, brief
from ddlab._text.amounts import parse_amount
from ddlab._text.sheets import Row, Table
from ddlab.deal._board.reading.figures import SCHEDULE_LABEL, Figure, Role, lines_after_gaps
from ddlab.deal._board.reading.lists import counts_in, is_counting

_KINDS = {  # The first that a heading matches.
    "copies": r"how many$|quantity|qty|copies|count$|frequency|(number|no) of (case|box)e?s$",
    "unit": r"(units?|currency)$",
    "aside": r".*(expected|probab|chance|odds|offer|total|mean|average|left in|remaining)",
    "schedule": r".*(open|schedule|per round)",
    "side": r".*\b(low|high|blue|red|left|right)",
    "amount": r".*(amount|value|money)",
    "prize": r".*prize(?! (no|num))",
    "case": r"((brief|suit)?case|box|envelope|bag|cup|door|prize|no|n|id)e?s?( no| number)?$",
    "note": r"(round|note|comment)s?\b",
}
_PRIZE_KINDS = ("side", "amount", "prize")
_OWN_HEADINGS = ("amount", "value", "prize", "low", "high", "cases to open", "schedule")


def heads_a_board(table: Table) -> bool:
    filled, rows = [*filter(None, table.header.cells)], [*islice(table.rows(), 2)]
    names_prizes = any(_kind(each) in _PRIZE_KINDS for each in table.headings)
    if not rows or any(re.match(r"\W*[0-9]", cell) for cell in filled):
        return False
    # The title "Prizes, in pounds" above 1,000 and 2,500 must not pass for a header.
    if table.separator:
        header, *lines = (table.sheet.lines[row.line - 1] for row in (table.header, *rows))
        between = ", " if table.separator == "," and ", " in header else table.separator
        if not any(between in line for line in lines):
            return False
    if len(filled) == 1:  # Beside the nameless column of row numbers that pandas writes.
        return names_prizes and table.header.at(0) == "" and rows[0].at(0) in ("0", "1")
    return names_prizes or any(map(parse_amount, rows[0].cells))


def table_figures(table: Table) -> tuple[list[Figure], str]:
    """With the headings of the prizes."""
    kinds = [_kind(each) for each in table.headings]
    rows, below = _rows_and_below(table, kinds)
    places = _prize_columns(table, kinds, rows)
    gap = min(lines_after_gaps([row.line for row in rows]), default=rows[-1].line + 1)
    figures = []
    for index, row in enumerate(rows):
        # A schedule may go on down a column of prizes, but not beside case numbers or prizes.
        is_numbered = any(row.at(k) for k, kind in enumerate(kinds) if kind == "case")
        prizes = sum(bool(row.at(place)) for place in places)
        is_sure = is_numbered or "schedule" in kinds or (prizes > 1 and row.line < gap)
        unit = row.at(kinds.index("unit")) if "unit" in kinds else ""
        for place in places:
            is_named = place > 0 and kinds[place - 1] == "case" and row.at(place - 1)
            if not (prizes and index) or is_named or any(each.at(place) for each in rows[index:]):
                cell = f"{row.at(place)} {unit}" if unit and row.at(place) else row.at(place)
                figures.append(Figure(row.line, cell, Role.PRIZE if is_sure else Role.UNKNOWN))
    schedule = counts_in(below, Role.ROUNDS)
    if "schedule" in kinds:
        if schedule:
            raise BadFile("it has two schedules. Keep one.", table.sheet.name, schedule[0].line)
        schedule = _counts(rows, kinds.index("schedule"), table.sheet.name)
    return figures + schedule, " ".join(table.header.cells[place] for place in places)


def _kind(heading: str) -> str:
    return next((kind for kind, words in _KINDS.items() if re.match(words, heading)), "")


def _rows_and_below(table: Table, kinds: list[str]) -> tuple[list[Row], list[Row]]:
    """A schedule under the table need not keep to its columns."""
    rows = [*table.rows()]
    gaps = lines_after_gaps([row.line for row in rows])
    for index, row in enumerate(rows):
        text = " ".join(row.cells)
        is_labelled = SCHEDULE_LABEL.match(text) and "schedule" not in kinds
        is_counts = row.line in gaps and re.fullmatch(r"\s*(?:[0-9]{1,2}\b[\s,;]*)+", text)
        fits = not table.overflow(row) and len([*filter(None, row.cells)]) > 1
        if index and (is_labelled or (is_counts and not fits)):
            return rows[:index], rows[index:]
        if error := table.overflow(row):
            raise error
    return rows, []


def _prize_columns(table: Table, kinds: list[str], rows: list[Row]) -> list[int]:
    def refusal(place: int, cause: str) -> BadFile:
        column = f"the column {brief(table.header.at(place))}"
        return BadFile(f"{column} {cause}", table.sheet.name, table.header.line)

    columns = [[row.at(place) for row in rows if row.at(place)] for place in range(len(kinds))]
    numeric = [
        place
        for place, column in enumerate(columns)
        if any(parse_amount(cell) for cell in column) and (kinds[place] or not is_counting(column))
    ]
    for place, kind in enumerate(kinds):
        if kind == "copies" and set(columns[place]) - {"1"}:
            raise refusal(place, "cannot be used. Give each case a row of its own.")
    named = [place for place, kind in enumerate(kinds) if kind in ("side", "amount")]
    named = named or [place for place in numeric if kinds[place] == "prize"]
    unnamed = [place for place in numeric if not kinds[place]]
    if not (named or unnamed):
        cause = "no column holds the prizes. Call it Amount, and write them in digits."
        raise BadFile(cause, table.sheet.name, table.header.line)
    for place in unnamed if named else ():
        heading = table.headings[place]
        if not heading and place - 1 in named:  # A heading may be merged over the next column.
            named.append(place)
        elif "side" in kinds or get_close_matches(heading, _OWN_HEADINGS, cutoff=0.75):
            raise refusal(place, "may be needed. Call it Amount or Cases to open, or else Note.")
    return sorted(named or unnamed)


def _counts(rows: list[Row], place: int, name: str) -> list[Figure]:
    filled = [Row(row.line, [row.at(place)]) for row in rows if row.at(place)]
    for row, count in zip(rows, filled, strict=False):
        if row.line != count.line:
            cause = "the cases to open are missing in this row. Give one count for each round."
            raise BadFile(cause, name, row.line)
    return counts_in(filled, Role.COUNT)
