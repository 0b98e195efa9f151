"""The amounts in a column, read in the style that the column keeps to."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from ddlab._core.errors import brief
from ddlab.deal._board.amounts import LARGEST_AMOUNT, MOST_CASES
from ddlab.deal._board.numerals import CURRENCY, Numeral, decimal_mark, not_a_number
from ddlab.deal._offers.reading.grids import Cell, as_text
from ddlab.deal._offers.reading.prizes import prize
from ddlab.deal._offers.reading.rows import Rows, Unusable

_ONLY_A_SIGN = re.compile(f"{CURRENCY}?")
_CLEAR_MAJORITY = 0.8  # With less agreement than this, a column has no style to go by.


class Amounts:
    """Reads each of `cells`, which come with their lines. `points_group`: 1.000 is a thousand."""

    def __init__(
        self, cells: Iterable[tuple[Cell, int]], rows: Rows, *, points_group: bool = False
    ) -> None:
        self._own = rows.headings.own
        found: dict[str, Numeral | None] = {}  # The same few amounts fill thousands of cells.
        uses: Counter[str] = Counter()
        for cell, line in cells:
            if isinstance(cell, str):
                uses[cell] += 1
                if cell not in found:
                    found[cell] = prize(cell, line, rows.unit)
        numerals = {text: each for text, each in found.items() if each}
        votes: Counter[str] = Counter()
        for text, each in numerals.items():
            if leaning := self._leaning(each):
                votes[leaning] += uses[text]
        mark = max(votes, key=votes.__getitem__, default=".")
        self._slips = set()
        if len(votes) > 1 and votes[mark] >= _CLEAR_MAJORITY * votes.total():
            self._slips = {
                t for t, each in numerals.items() if self._leaning(each) not in ("", mark)
            }
        else:
            # Where the styles clash, each number is held to its own, so that the clash is named.
            styled = (
                map(self._in_its_style, numerals.values()) if len(votes) > 1 else numerals.values()
            )
            mark = decimal_mark(list(styled), rows.name, points_group=points_group)
        self._values = {
            t: each.values[mark] for t, each in numerals.items() if t not in self._slips
        }

    def _leaning(self, written: Numeral) -> str:
        """The decimal mark that it speaks for, if any. Nobody means £27 by £27.000."""
        values = written.values
        if len(values) == 1 or (written.currency and not self._own and values["."] != values[","]):
            return max(values, key=values.__getitem__)
        return ""

    def _in_its_style(self, written: Numeral) -> Numeral:
        mark = self._leaning(written)
        return replace(written, values={mark: written.values[mark]}) if mark else written

    def value(self, cell: Cell) -> float:
        if cell == "":
            raise Unusable("an amount is missing. Fill it in.")
        if cell in self._slips:
            raise Unusable(
                f"{brief(cell)} uses commas and points differently from the other numbers. "
                "Write all numbers the same way."
            )
        value = cell if isinstance(cell, float) else self._values.get(as_text(cell))
        if value is None:
            raise Unusable(not_a_number(as_text(cell), "", 0).cause)
        if not 0 <= value <= LARGEST_AMOUNT:
            mend = f"Use amounts from 0 to {LARGEST_AMOUNT:,}."
            raise Unusable(f"{brief(as_text(cell))} is out of range. {mend}")
        return value


def listed(cell: Cell) -> tuple[Cell, ...]:
    """The amounts that a cell lists, or none if it is not a list of 2 to 100."""
    # Signs and spaced thousands add words, but a cell with far too many is refused unread.
    if isinstance(cell, str) and len(cell.split()) <= 10 * MOST_CASES:
        text = re.sub(rf"(?<![0-9])({CURRENCY}) +(?=[0-9])", r"\1", cell.strip("[]()"))
        texts = [each.rstrip(",") for each in re.split(r"[ \t\n;|]+", text)]
        if len(texts) == 1:
            texts = text.split(",")
        cell = tuple(each for each in texts if not _ONLY_A_SIGN.fullmatch(each))
    if isinstance(cell, tuple) and 2 <= len(cell) <= MOST_CASES and "000" not in cell:
        return cell
    return ()
