"""The rows under the headings, what they say in every layout, and the list of those left out."""

import contextlib
import re
from collections.abc import Iterator
from typing import NamedTuple

from ddlab._core.errors import BadFile, brief
from ddlab.deal._board.amounts import MOST_CASES
from ddlab.deal._offers.reading.grids import Cell, Record, as_text
from ddlab.deal._offers.reading.headings import Headings
from ddlab.deal._offers.table import DECISIONS, decision_word


class Unusable(Exception):
    """A row cannot be used. The message gives the cause and the mend."""


class Row(NamedTuple):
    record: Record
    game: str
    round: int

    @property
    def line(self) -> int:
        return self.record.line


class Offer(NamedTuple):
    row: Row
    remaining: tuple[float, ...]
    amount: float
    decision: str | None


class Rows:
    """The rows that name a game and a round are `usable`. `skipped` has causes, by line."""

    def __init__(self, headings: Headings, unit: str) -> None:
        self.unit = unit  # What the board counts its prizes in.
        self.headings, self.name = headings, headings.grid.name
        self.usable: list[Row] = []
        self.skipped: dict[int, str] = {}
        header = headings.grid.header
        for record in headings.grid.records():
            if any(cell != "" for cell in record.cells) and not headings.repeated_in(record):
                with self.skipping(record.line):
                    self._check_width(record)
                    self.usable.append(Row(record, self._game(record), self._round(record)))
        if not self.usable and not self.skipped:
            raise BadFile("there are no rows under the header. Add some.", self.name, header.line)

    @contextlib.contextmanager
    def skipping(self, line: int) -> Iterator[None]:
        try:
            yield
        except Unusable as problem:
            self.skipped[line] = str(problem)

    def cell(self, record: Record, purpose: str) -> Cell:
        places = self.headings.places.get(purpose)
        return record.at(places[0]) if places else ""

    def decision(self, row: Row) -> str | None:
        if (word := self._decision_word(row)) not in DECISIONS:
            written = brief(as_text(self.cell(row.record, "decision")))
            raise Unusable(f"the decision is {written}. Use deal or no deal, or wager.")
        return DECISIONS[word]

    def last_rounds(self) -> dict[str, int]:
        """The round of each game's deal or wager, even if that row is of no other use."""
        ends: dict[str, int] = {}
        for row in self.usable:
            if DECISIONS.get(self._decision_word(row)) in ("deal", "wager"):
                ends[row.game] = min(row.round, ends.get(row.game, row.round))
        return ends

    def _decision_word(self, row: Row) -> str:
        return decision_word(as_text(self.cell(row.record, "decision")))

    def _check_width(self, record: Record) -> None:
        grid = self.headings.grid
        if grid.separator and any(record.cells[len(grid.header.cells) :]):
            raise Unusable(
                f"this row has more cells than the header's {len(grid.header.cells)}. "
                f"Put double quotes round any cell that contains {grid.separator!r}."
            )

    def _game(self, record: Record) -> str:
        parts = [as_text(record.at(place)) for place in self.headings.places["game"]]
        if len(parts) > 1:
            parts = [part for part in parts if part != "NA"]  # As pandas would have read it.
        if not any(parts):
            raise Unusable("the game cell is empty. Name the game on every row.")
        return " ".join(filter(None, parts))

    def _round(self, record: Record) -> int:
        written = as_text(self.cell(record, "round"))
        with contextlib.suppress(ValueError):
            number = float(re.sub(r"(?i)^r(ound)?", "", written).replace(",", "."))
            if number.is_integer() and 1 <= number < MOST_CASES:
                return int(number)
        raise Unusable(f"the round is {brief(written)}. Use a whole number from 1 to 99.")
