"""The amounts in a column, read in the style that the column keeps to."""

import re
from collections import Counter
from collections.abc import Sequence

from ddlab._core.errors import brief
from ddlab._text.amounts import Amount, decimal_mark, parse_amount, why_no_amount
from ddlab._text.cells import Number
from ddlab._text.money import is_word
from ddlab._text.words import singular
from ddlab.deal._board.amounts import LARGEST_AMOUNT

Cells = Sequence[tuple[int, str]]
CLEAR_MAJORITY = 0.8  # With less agreement than this, the rows settle nothing.


class Unusable(Exception):
    """A row cannot be used. The message gives the cause and the mend."""


def prize(cell: str, unit: str) -> Amount | None:
    """Money, such as 50p or £5K, or a count of the board's `unit`. "1 car" is neither."""
    amount = parse_amount(cell)
    if amount and is_word(amount.currency):
        return amount if singular(amount.currency.lower()) == singular(unit.lower()) else None
    return amount


class Amounts:
    """Reads `cells`, which come with their lines. `mark` is their decimal mark, if it is known.

    `points_group` says that 1.000 is likely to be a thousand.
    """

    def __init__(
        self, cells: Cells, name: str, unit: str, mark: str = "", *, points_group: bool = False
    ) -> None:
        # The same few amounts fill thousands of cells, so each is parsed once.
        lines = {cell: line for line, cell in reversed(cells)}
        self._amounts: dict[str, Amount] = {}
        votes: Counter[str] = Counter()
        for cell, uses in Counter(cell for _, cell in cells).items():
            if amount := prize(cell, unit):
                self._amounts[cell] = amount = _settled(amount, mark, points_group)
                if len(amount.values) == 1:
                    votes[min(amount.values)] += uses
        self._mark = max(votes, key=votes.__getitem__, default=".")
        if len(votes) < 2 or votes[self._mark] < CLEAR_MAJORITY * votes.total():
            amounts = [(lines[cell], amount) for cell, amount in self._amounts.items()]
            self._mark = decimal_mark(amounts, name, points_group=points_group)

    def number(self, cell: str) -> float:
        if not (amount := self._amounts.get(cell)):
            raise Unusable(why_no_amount(cell))
        if isinstance(cell, Number):  # Two that are shown alike may differ.
            return cell.value
        if self._mark not in amount.values:
            raise Unusable(
                f"{brief(cell)} uses commas and points differently from the other numbers. "
                "Write all numbers the same way."
            )
        return amount.values[self._mark]

    def value(self, cell: str) -> float:
        if not 0 <= (value := self.number(cell)) <= LARGEST_AMOUNT:
            raise Unusable(f"{value:g} is out of range. Use amounts from 0 to {LARGEST_AMOUNT:,}.")
        return value


def _settled(amount: Amount, mark: str, points_group: bool) -> Amount:
    """With one value in place of two, where the other cannot be meant: £27.000 is never £27."""
    values = amount.values
    if len(set(values.values())) == 1:
        return amount
    if amount.currency or (not mark and points_group and re.search(r"\.\d\d0$", amount.text)):
        mark = max(values, key=values.__getitem__)
    return amount._replace(values={mark: values[mark]}) if mark else amount
