"""Reads the rows of a quiz: either a right answer and wrong ones, or choices and a key."""

import re
from typing import NamedTuple

from ddlab._core.errors import BadFile, brief, warn
from ddlab._text.cells import Date, Formula
from ddlab._text.files import LOST_VALUE
from ddlab._text.sheets import Row, Table
from ddlab.deal._wager.quiz_headings import ANSWERS, CHOICES, LETTERS, WRONG, places_of

_NUMBER_SIGN = re.compile(r"#\d|#\s?(of\b|[a-z].*\?)")  # "# of sides on a die?" is no comment.
_OTHER_TYPE = re.compile(r"(?i)\b(poll|survey|open|draw|fill|short|essay)\b")
_SEVERAL_KEYS = re.compile(r"(?i)[1-6a-f]( ?(,|;|&|and) ?[1-6a-f])+")
_MONTH = "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_DATE_IN_CSV = re.compile(  # How Excel saves 1/2 and 1/52, in English and in other languages.
    rf"(?i)\d\d?-{_MONTH}|{_MONTH}[-/]\d\d|0\d(-|/|\. ?)[^\W\d]{{3,5}}\.?|\d+月\d+日"
)


class Draft(NamedTuple):
    """A question's cells by column, not yet checked."""

    line: int
    cells: dict[str, str]

    def choices(self) -> list[str]:
        return [self.cells.get(column, "") for column in CHOICES]

    def keyed(self, key: int) -> "Draft":
        """With the choice at this place as its right answer, and the others as wrong ones."""
        wrong = self.choices()
        right = wrong.pop(key)
        return Draft(self.line, self.cells | dict(zip(WRONG, wrong, strict=True), right=right))


def table_drafts(table: Table) -> list[Draft]:
    rows, name = list(table.rows()), table.sheet.name
    # In text, a cell beyond the header is blamed on its row.
    used = (row for row in rows if not (row.is_comment or table.overflow(row)))
    places = places_of(table, {k for row in used for k, cell in enumerate(row.cells) if cell})
    drafts, left_out = [], []
    for row in rows:
        draft = Draft(row.line, {column: row.at(place) for column, place in places.items()})
        question, has_answers = draft.cells["question"], any(map(draft.cells.get, ANSWERS))
        is_help = row is rows[0] and "(required)" in question.lower()
        if is_help or (not has_answers and (row.is_comment or not question)):
            continue
        is_comment = row.is_comment and not _NUMBER_SIGN.match(next(filter(None, row.cells)))
        if not is_comment:
            _check_commas(table, row)
            check_cells(draft, name)
        if reason := "starts with #" if is_comment else _why_not_asked(draft):
            left_out.append(f"line {row.line} {reason}")
        else:
            drafts.append(draft)
    listed = "; ".join(left_out[:10]) + "; and more" * (len(left_out) > 10)
    if not drafts:
        cause = f"it has no questions to ask{listed and f': {listed}'}. Add some."
        raise BadFile(cause, name, table.header.line)
    if left_out:
        warn(f"{name}: {listed}. Such rows are left out of the quiz.")
    return _by_their_keys(drafts, name) if "choice1" in places else drafts


def _check_commas(table: Table, row: Row) -> None:
    """An unquoted comma inside a cell would shift every answer along by one."""
    if error := table.overflow(row):
        raise error
    if table.separator == ",":
        bare = re.sub(r'"[^"]*("|$)', "", table.sheet.lines[row.line - 1])
        is_in_sentence = re.search(r", [a-z]", bare) and re.search(r",[^ ,]", bare)
        if is_in_sentence or re.search(r"\b[1-9]\d{0,2},000\b", bare):
            what = "a sentence" if is_in_sentence else "a number"
            cause = f"a comma here may be part of {what}. Put each cell in double quotes."
            raise BadFile(cause, table.sheet.name, row.line)


def check_cells(draft: Draft, name: str) -> None:
    for column, cell in draft.cells.items():
        if isinstance(cell, Formula):
            raise BadFile(cell.cause, name, draft.line)
        if LOST_VALUE.fullmatch(cell):
            cause = f"{cell} is a spreadsheet's error. Mend the cell, or write ‘{cell}’ if meant."
            raise BadFile(cause, name, draft.line)
        if column in ANSWERS and (isinstance(cell, Date) or _DATE_IN_CSV.fullmatch(cell)):
            cause = (
                f"the answer {cell} is a date, which a spreadsheet makes of a fraction such as "
                f"1/2. Format the cells as text and type it again, or write ‘{cell}’ if meant."
            )
            raise BadFile(cause, name, draft.line)


def _why_not_asked(draft: Draft) -> str:
    """The wager asks only for one right answer among several."""
    key, choices = draft.cells["right"], draft.choices()
    has_no_choices = "choice1" in draft.cells and not any(choices)
    if has_no_choices or _OTHER_TYPE.search(draft.cells.get("type", "")):
        return "is not multiple choice"
    if any(choices) and _SEVERAL_KEYS.fullmatch(key) and key not in choices:
        return "has several right answers"
    return ""


def _by_their_keys(drafts: list[Draft], name: str) -> list[Draft]:
    """A whole file gives its keys in one way, which settles whether 2 is a choice or a place."""
    ways = [[way(draft) for draft in drafts] for way in (_place_of_text, place_of_mark)]
    best, other = sorted(ways, key=lambda places: places.count(None))
    is_close = other.count(None) <= (1 if len(drafts) > 2 else 0)  # One slip must not settle it.
    keyed = []
    for draft, place, rival in zip(drafts, best, other, strict=True):
        key = draft.cells["right"]
        if place is not None and not (is_close and rival not in (None, place)):
            keyed.append(draft.keyed(place))
            continue
        if place is not None:
            fault = f"the answer {brief(key)} is one choice, and points at another"
        elif key == "0" and all(each.cells["right"].isdigit() for each in drafts):
            fault = "the answers seem to be counted from 0, but the first choice is 1 or A"
        else:
            fault = f"the answer {brief(key)} is not one of the choices"
        raise BadFile(f"{fault}. Give the right choice's letter on every row.", name, draft.line)
    return keyed


def _place_of_text(draft: Draft) -> int | None:
    for spelling in str, str.casefold:
        key, choices = spelling(draft.cells["right"]), [*map(spelling, draft.choices())]
        if key and key in choices:
            return choices.index(key)
    return None


def place_of_mark(draft: Draft) -> int | None:
    """The place that "B", "b)", "2" or "Option 2" points at."""
    key = draft.cells["right"].lower()
    if not (mark := re.fullmatch(r"(?:option|choice|answer)? ?\(?([a-f1-6])(?:\)|\.0*)?", key)):
        return None
    place = int(mark[1]) - 1 if mark[1].isdigit() else LETTERS.index(mark[1])
    return place if draft.choices()[place] else None
