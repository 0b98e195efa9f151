"""Reads Moodle's Aiken format: a question, lines such as "A) four", and then "ANSWER: A"."""

import re
from collections.abc import Iterator

from ddlab._core.errors import BadFile, brief
from ddlab._text.sheets import Row, Sheet
from ddlab.deal._wager.quiz_headings import CHOICES, LETTERS
from ddlab.deal._wager.quiz_table import Draft, check_cells, place_of_mark

_CHOICE = re.compile(r"(?is)([a-z])[.)]\s*(.+)")
_KEY = re.compile(r"(?i)answer\s*:\s*(.*)")
_LAYOUT = "Write a question on one line, then 2 to 6 choices as A), B) and so on, then ANSWER: A."


def _text(row: Row) -> str:
    return " ".join(row.cells).strip()


def is_aiken(sheet: Sheet) -> bool:
    return any(_KEY.match(_text(row)) for row in sheet.rows())


def aiken_drafts(sheet: Sheet) -> Iterator[Draft]:
    rows: list[Row] = []
    for row in _without_title(list(sheet.rows())):
        check_cells(Draft(row.line, dict(zip(CHOICES, row.cells, strict=False))), sheet.name)
        if key := _KEY.match(_text(row)):
            yield _draft(rows or [row], key[1], row.line, sheet.name)
            rows = []
        else:
            rows.append(row)
    if rows:
        raise BadFile(f"no ANSWER line follows this one. {_LAYOUT}", sheet.name, rows[0].line)


def _without_title(rows: list[Row]) -> list[Row]:
    """Also without comments. The line just above A) is a question, whatever it starts with."""
    starts = [_text(row)[:2].upper().replace(".", ")") for row in rows]
    asked = {k for k in range(len(rows)) if starts[k + 1 : k + 3] == ["A)", "B)"]}
    first = min(asked, default=0)
    stands_apart = first and rows[first - 1].line < rows[first].line - 1
    if not stands_apart or {"A)", "B)"} & set(starts[:first]):
        first = 0
    return [row for k, row in enumerate(rows) if k >= first and (k in asked or not row.is_comment)]


def _draft(rows: list[Row], key: str, key_line: int, name: str) -> Draft:
    question, *choices = rows
    if key.lower() in (_text(row).lower() for row in choices):  # The whole choice is repeated.
        key = key[0]
    draft = Draft(question.line, {"question": _text(question), "right": key})
    for place, row in enumerate(choices):
        choice = _CHOICE.fullmatch(_text(row))
        if not choice or choice[1].lower() != LETTERS[place : place + 1]:
            raise BadFile(f"{brief(_text(row))} is out of place. {_LAYOUT}", name, row.line)
        draft.cells[CHOICES[place]] = choice[2]
    if (right := place_of_mark(draft)) is None:
        raise BadFile(f"{brief(key)} is not the letter of a choice. {_LAYOUT}", name, key_line)
    return draft.keyed(right)
