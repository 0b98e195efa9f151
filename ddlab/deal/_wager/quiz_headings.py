"""Finds a quiz's columns, under the headings that teachers and quiz websites give them."""

import re
from collections import Counter
from difflib import get_close_matches
from itertools import product

from ddlab._core.errors import BadFile, brief
from ddlab._text.sheets import Sheet, Table, plain_heading

LETTERS = "abcdef"
CHOICES = [f"choice{number}" for number in range(1, len(LETTERS) + 1)]
WRONG = [f"wrong{number}" for number in range(1, len(LETTERS))]
ANSWERS = ["right", *WRONG, *CHOICES]

_NOUNS = ("", "answer", "option", "choice")
_RIGHT_NAMES = [*map("".join, product(["right", "correct"], _NOUNS))]
_WRONG_NAMES = [*map("".join, product(["wrong", "incorrect", "distractor", "false"], _NOUNS))]
_NAMES = {
    "question": ["question", "questions", "questiontext", "prompt", "q"],
    "right": [*_RIGHT_NAMES, "answer", "key", "answerkey", "solution"],
    "level": ["level", "difficulty", "difficultylevel"],
    "explanation": ["explanation", "answerexplanation", "feedback"],
    "type": ["type", "questiontype"],
}
_COLUMN_OF = {
    **{name: column for column, names in _NAMES.items() for name in names},
    **dict.fromkeys(_WRONG_NAMES, WRONG[0]),
    **{
        name + mark: column
        for names, columns in ((_WRONG_NAMES, WRONG), (_NOUNS, CHOICES))
        for column, letter in zip(columns, LETTERS, strict=False)
        for name, mark in product(names, [letter, column[-1]])
        if name or mark == letter
    },
}
_NEVER_IGNORED = [*_NOUNS[1:], *_RIGHT_NAMES, *_WRONG_NAMES, "level", "difficulty", "explanation"]
_REMARK = re.compile(r"(?s)(\s[-–—]\s|[\n(\[:]).*")  # As in "Answer 1 - max 75 characters".


def _name(heading: str) -> str:
    # "Question #" counts the questions, and does not hold them.
    return plain_heading(re.sub(r"(?i)(question|q) ?#", "number", heading)).replace(" ", "")


def _columns(table: Table) -> list[str]:
    """What each column holds, or "" if that is not known."""
    columns, repeats = [], Counter[str]()
    for heading in table.header.cells:
        if (name := _name(heading)) in _WRONG_NAMES:  # Wrong, Wrong is Wrong 1, Wrong 2.
            repeats[name] += 1
            name += str(repeats[name])
        columns.append(_COLUMN_OF.get(name) or _COLUMN_OF.get(_name(_REMARK.sub("", heading)), ""))
    return columns


def _missing(columns: list[str]) -> list[str]:
    needed = ["question", "right", *(CHOICES[:2] if set(CHOICES) & set(columns) else WRONG[:1])]
    return [column for column in needed if column not in columns]


def quiz_table(sheet: Sheet) -> Table | None:
    """The table whose headings are most like a quiz's, even if some are missing."""
    tables = filter(_has_quiz_headings, sheet.tables())
    return min(
        tables, key=lambda t: (len(_missing(_columns(t))), t.header.is_comment), default=None
    )


def _has_quiz_headings(table: Table) -> bool:
    pairs = zip(_columns(table), table.headings, strict=True)
    known = {column: heading for column, heading in pairs if column in ("question", *ANSWERS)}
    # One heading may be a board's, and Q and A are also cards.
    return len(known) > 1 and any(len(known.get(each, "")) > 1 for each in ("question", "right"))


def places_of(table: Table, filled: set[int]) -> dict[str, int]:
    """Where each column stands. Of the `filled` ones, none that may hold answers is left out."""
    columns, headings = _columns(table), table.header.cells

    def fault(cause: str) -> BadFile:
        return BadFile(cause, table.sheet.name, table.header.line)

    for place in sorted(filled):
        heading = table.header.at(place)
        follows_answer = 0 < place <= len(columns) and columns[place - 1] in ANSWERS
        if not any(columns[place : place + 1]) and _may_be_needed(heading, follows_answer):
            raise fault(
                f"column {place + 1}, headed {brief(heading)}, is not understood. Call answers "
                "wrong1 to wrong5, or Option 1 to Option 6. Mend its heading, or call it Notes."
            )
    places: dict[str, int] = {}
    # Beside "Question", a column "Q" is an extra one. So ddlab's own names go first.
    for place in sorted(range(len(columns)), key=lambda k: _name(headings[k]) != columns[k]):
        column = columns[place]
        first = places.setdefault(column, place)
        if column and first != place and (column in ANSWERS or _name(headings[first]) != column):
            both = f"{brief(headings[first])} and {brief(headings[place])}"
            raise fault(f"the headings {both} mean the same. Rename one.")
    if set(WRONG) & set(columns) and set(CHOICES) & set(columns):
        raise fault("it has columns of wrong answers and of choices. Keep to one kind.")
    if missing := _missing(columns):
        raise fault(f"no column is called {' or '.join(missing)}. Add it, or mend its heading.")
    return {column: place for column, place in places.items() if column}


def _may_be_needed(heading: str, follows_answer: bool) -> bool:
    """Whether an unknown heading is misspelt, or carries on the answers, as G does after F."""
    words = plain_heading(_REMARK.sub("", heading))
    stem = re.sub(r"\d+$|\b[a-z]$", "", words)
    carries_on = follows_answer and (stem != words or not words)
    return carries_on or bool(get_close_matches(stem.replace(" ", ""), _NEVER_IGNORED, 1, 0.8))
