"""The rows under the headings, what they say in every layout, and the list of those left out."""

import functools
import re
from operator import itemgetter
from typing import NamedTuple

from ddlab._core.errors import brief
from ddlab._text.cells import Formula
from ddlab._text.files import LOST_VALUE
from ddlab.deal._board.amounts import MOST_CASES
from ddlab.deal._offers.reading.amounts import Amounts, Cells, Unusable
from ddlab.deal._offers.reading.columns import Columns
from ddlab.deal._offers.table import DECISIONS, decision_word

_ROUND = re.compile(r"(?i:r|round)? *0*([1-9]\d?)(?:[.,]0*)?")
_COMMENT = re.compile(r"#(?!\d)|//")  # "#1" may name a game or a case.
_YES_OR_NO = re.compile(r"y|yes|true|n|no|false|[01](\.0)?")


class Entry(NamedTuple):
    """A row that names a game and a round. Its other cells are still as they were written."""

    line: int
    cells: tuple[str, ...]
    game: str
    round: int
    remaining: str
    offer: str
    decision: str
    amount: str
    case: str


class Offer(NamedTuple):
    entry: Entry
    remaining: tuple[float, ...]
    amount: float
    decision: str | None


class Rows:
    """A table's `entries`. `skipped` has the cause, by line, of each row that cannot be used."""

    def __init__(self, columns: Columns) -> None:
        columns.check()
        self.columns, self.name = columns, columns.table.sheet.name
        self.entries: list[Entry] = []
        self.skipped: dict[int, str] = {}
        self.strange_decisions: dict[int, str] = {}
        self._word = functools.cache(self._decision_word)
        table, padding = columns.table, [""] * len(columns.headings)
        # A column that is not there is read from a blank cell at the end of each row.
        pick = itemgetter(*(columns.places.get(field, [-1])[0] for field in Entry._fields[3:]))
        has_comments = table.separator and not columns.is_saved
        for row in table.rows():
            if has_comments and _COMMENT.match(row.cells[0]) and row.is_comment:
                continue
            try:
                if error := table.overflow(row):
                    raise Unusable(error.cause)
                cells = (*row.cells, *padding[len(row.cells) :], "")
                game = _game(*map(row.at, columns.places["game"]))
                round, *others = pick(cells)
                self.entries.append(Entry(row.line, cells, game, _round(round), *others))
            except Unusable as problem:
                self.skipped[row.line] = str(problem)
        if not self.entries and not self.skipped:
            raise columns.refusal("there are no rows under the header. Add some.")

    def skip(self, entry: Entry, cause: object) -> None:
        self.skipped[entry.line] = str(cause)

    def amounts(self, cells: Cells) -> Amounts:
        columns, mark = self.columns, ""
        if columns.is_saved and self.entries:  # A share has no thousands, so its mark is clear.
            share = self.entries[0].cells[columns.headings.index("share")]
            mark = "," if "," in share else "." if "." in share else ""
        # A spreadsheet that parts cells with semicolons does so because it has decimal commas.
        points_group = columns.table.separator == ";"
        return Amounts(cells, self.name, columns.unit, mark, points_group=points_group)

    def decision(self, entry: Entry) -> str | None:
        if (word := self._word(entry.decision)) not in DECISIONS:
            self.strange_decisions[entry.line] = str(entry.decision)
            written = brief(str(entry.decision))
            raise Unusable(f"the decision is {written}. Use deal or no deal, or wager.")
        return DECISIONS[word]

    def _decision_word(self, cell: str) -> str:
        word = decision_word(cell)
        heading = self.columns.names[self.columns.places["decision"][0]] if word else ""
        if heading == "nodeal" and _YES_OR_NO.fullmatch(word):  # Here yes is a refusal.
            return "nodeal" if DECISIONS[word] == "deal" else "deal"
        return word

    def last_rounds(self) -> dict[str, int]:
        """The round of each game's deal or wager, even if that row is of no other use."""
        ends: dict[str, int] = {}
        for entry in self.entries:
            if DECISIONS.get(self._word(entry.decision)) in ("deal", "wager"):
                ends[entry.game] = min(entry.round, ends.get(entry.game, entry.round))
        return ends


@functools.lru_cache(typed=True)  # Each game and round is written on many rows.
def _game(*cells: str) -> str:
    for cell in cells:
        if isinstance(cell, Formula) or LOST_VALUE.fullmatch(cell):
            raise Unusable(f"the game is {brief(str(cell))}, a formula with no value. Name it.")
    missing = ("", "NA") if len(cells) > 1 else ("",)  # pandas reads NA as empty.
    if not (parts := [as_typed(cell) for cell in cells if cell not in missing]):
        raise Unusable("the game cell is empty. Name the game on every row.")
    return " ".join(parts)


@functools.lru_cache
def _round(cell: str) -> int:
    if not (match := _ROUND.fullmatch(cell)):
        mend = f"Use a whole number from 1 to {MOST_CASES - 1}."
        raise Unusable(f"the round is {brief(str(cell))}. {mend}")
    return int(match[1])


def as_typed(cell: str) -> str:
    """Without the ' that `save_csv` puts before text that looks like a formula."""
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else str(cell)
