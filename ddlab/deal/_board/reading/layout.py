"""Sets aside what is plainly not data in a board's file: comments, titles, bullets and totals."""

import re
from itertools import islice, takewhile
from typing import NamedTuple

from ddlab._core.errors import BadFile, brief
from ddlab._text.amounts import parse_amount
from ddlab._text.cells import Date, Formula
from ddlab._text.files import without_comment
from ddlab._text.money import SIGN
from ddlab._text.sheets import Row, Sheet
from ddlab.deal._board.reading.currency import USUAL_UNITS, unit_in
from ddlab.deal._board.reading.figures import SCHEDULE_LABEL, Figure, lines_after_gaps
from ddlab.deal._board.reading.lists import listed_figures
from ddlab.deal._board.reading.table import heads_a_board, table_figures

_MOST_ROWS, _MOST_CHARACTERS = 500, 50_000  # A board has at most 200 numbers.
_MARKUP = re.compile(r"\*\*|__|[`\[\]]|\\(?=\$)")
_NUMBER_SIGN = re.compile(r"#(?= ?[,;|\t]\s?\w|$)|(?<=[Cc]ase )#|(?<=[Bb]ox )#")  # No comment.
_TOTALS_OR_CASE_NUMBERS = re.compile(
    r'(?i)[\s,;|"]*(?:(?:case|box)(?:e?s| no| numbers?)?\W+1\W+2\W+3\b'
    rf"|(?:total|sum|mean|average|expected)(?: (?:prize|amount|value|money)s?)?\W*(?:{SIGN}|\d|$))"
)
_BULLET = re.compile(
    r'^("?)\s*(?:[•◦▪▫‣⁃●○■□►▶➢➤→✓✔☐·*>\uf0b7\uf0a7]|[-–—+o](?=\s|$)'
    r"|\(?(?:[0-9]{1,3}|[a-z])(?:\.(?=\s|$)|\))"
    r"|(?i:(?:(?:brief|suit)?case|box|envelope|bag|cup|door|prize)\s*(?:[0-9]{1,3}|\b[a-z])"
    r"\s*(?:[:=,;|\t]|[-–—]\s|$)))\s*"
)
_LABEL = (
    r"(?:(?:the|case|prize|low|high|blue|red|left|right|small|big|amount|value|money)s?\b ?)+"
    r"(?:\([^0-9)]*\))?"
)
_LEAD_IN = re.compile(  # Words before a list: "Blue: 1p, 5p", or a line of its own.
    rf'(?i)[\s"|]*(?:[^0-9]*?(?::|\bare\b:?)|{_LABEL}(?=[\s",;|=]*(?:{SIGN}|[0-9]|$)))'
    r'["= ]*[,;|\t]?'
)
_ABOUT_A_BOARD = re.compile(
    r"(?i)\b(?:amounts?|values|prizes|money|winnings|board|game|deal|cases|class)\b"
    rf"|^(?:{_LABEL}|{USUAL_UNITS}):?$"
)


class Layout(NamedTuple):
    figures: list[Figure]
    title: str
    unit: str  # What the words over the prizes say that they are counted in.
    doubt: BadFile | None = None  # If the line above the prizes may be one of them.


def layout_of(written: Sheet) -> Layout:
    sheet, name = _without_asides(written), written.name
    rows = [*sheet.rows()]
    bullets = [match for row in rows if (match := _BULLET.match(_text(row)))]
    is_bulleted = sum(match.end() < len(match.string) for match in bullets) > 1  # Or a minus sign.
    above = [*takewhile(lambda row: _is_words(row, is_bulleted), rows)]
    top = above[-1] if above else Row(0, [])
    for table in takewhile(lambda table: table.header.line <= top.line, sheet.tables()):
        if heads_a_board(table):
            figures, heading = table_figures(table)
            titles = [row for row in above if row.line < table.header.line]
            return Layout(figures, _title(titles), unit_in(heading, name, table.header.line))

    listed: list[Row] = []
    unit = unit_in(_text(top), name, top.line)
    for row in rows[len(above) :]:
        bare = _without(_BULLET, row) if is_bulleted else row
        if not SCHEDULE_LABEL.match(_text(bare)) and (lead_in := _LEAD_IN.match(_text(bare))):
            unit, bare = unit_in(lead_in[0], name, row.line) or unit, _without(_LEAD_IN, bare)
            if not _text(bare):
                continue
        listed.append(bare)
    figures = listed_figures(listed, name, is_text=bool(sheet.lines))
    if is_bulleted or not (above and figures) or _is_plainly_a_title(top, figures):
        return Layout(figures, _title(above), unit)
    cause = (
        f"{brief(_text(top))} may be a prize. If it is, write its value in digits. "
        "If it is a title, leave a blank line under it."
    )
    return Layout(figures, _title(above), unit, BadFile(cause, name, top.line))


def _without_asides(sheet: Sheet) -> Sheet:
    """Line for line, so that the lines keep their numbers."""

    def cleaned(cell: str) -> str:
        if type(cell) is not str:
            return cell
        return _MARKUP.sub("", without_comment(_NUMBER_SIGN.sub(" ", cell))).strip(" ")

    bare = (Row(row.line, [*map(cleaned, row.cells)]) for row in sheet.rows())
    filled = (row for row in bare if any(row.cells))
    rows = [*islice(filled, _MOST_ROWS + 1)]
    if len(rows) > _MOST_ROWS or sum(len(_text(row)) for row in rows) > _MOST_CHARACTERS:
        raise BadFile("it is far too long for a board, which has 2 to 100 amounts.", sheet.name)
    kept = {row.line: row for row in rows if not _TOTALS_OR_CASE_NUMBERS.match(_text(row))}
    if not sheet.lines:
        return Sheet(sheet.name, grid=[*kept.values()])
    lines = range(1, max(kept, default=1) + 1)
    return Sheet(sheet.name, [kept[line].cells[0] if line in kept else "" for line in lines])


def _text(row: Row) -> str:
    return " ".join(filter(None, row.cells)).strip(" \t,;|")


def _without(start: re.Pattern[str], row: Row) -> Row:
    """The row without what its first cell starts with."""
    place = next((place for place, cell in enumerate(row.cells) if cell), 0)
    if type(row.at(place)) is not str or not (match := start.match(row.at(place))):
        return row
    rest = row.cells[place][match.end() :]
    return Row(row.line, [*row.cells[:place], rest, *row.cells[place + 1 :]])


def _amounts_in(text: str) -> int:
    return sum(bool(parse_amount(word)) for word in re.split(r'[\s;|:"]+|,(?![0-9]{3}\b)', text))


def _is_words(row: Row, is_bulleted: bool) -> bool:
    """A mistyped number such as 5OO, l00 or 1 milion is not, and must be reported."""
    text = _text(row).strip('"')
    if any(isinstance(cell, Formula) for cell in row.cells) or (
        is_bulleted and _BULLET.match(text)
    ):
        return False
    if all(isinstance(cell, Date) for cell in row.cells if cell):
        return True
    if re.match(rf"\W*{SIGN}?\W*[0-9]|#", text) or parse_amount(text):
        return bool(re.match(r"(?:[0-9]+-case|20[0-9]{2} \D+ \D)", text))
    if (lead_in := _LEAD_IN.match(text)) and _amounts_in(text[lead_in.end() :]) > (":" in text):
        return False
    words = re.findall(r"\b[^\W\d]{2,}\b", re.sub(SIGN, "", text))
    return _amounts_in(text) <= min(len(words), 2) and bool(words)


def _is_plainly_a_title(row: Row, figures: list[Figure]) -> bool:
    text, first = _text(row).strip('"'), figures[0].line
    is_apart = first in lines_after_gaps([row.line, *(each.line for each in figures)])
    if is_apart or text.endswith(":") or any(isinstance(cell, Date) for cell in row.cells):
        return True
    if _ABOUT_A_BOARD.search(text):
        return not re.search(rf"{SIGN} ?[0-9]", text)
    return not _amounts_in(text) and sum(each.line == first for each in figures) > 1


def _title(rows: list[Row]) -> str:
    texts = (_text(row).strip('"').rstrip(":") for row in rows)
    return next((text for text in texts if not re.fullmatch(f"(?i){_LABEL}", text)), "")
