"""The two layouts with a row for each offer: a list of amounts, or a 0/1 column for each."""

from collections.abc import Callable, Iterator
from itertools import compress, pairwise

from ddlab._core.errors import BadFile, brief
from ddlab.deal._board.amounts import MOST_CASES
from ddlab.deal._offers.reading.amounts import Amounts, listed
from ddlab.deal._offers.reading.grids import as_text
from ddlab.deal._offers.reading.rows import Offer, Row, Rows, Unusable

Remaining = Callable[[Row], list[float]]
_FLAGS = {
    **dict.fromkeys(["true", "yes", "y", "x"], True),
    **dict.fromkeys(["false", "no", "n"], False),
}


def offers_by_row(rows: Rows) -> Iterator[Offer]:
    # Beside 0/1 columns, one called Remaining may only count the cases.
    has_lists = any(listed(rows.cell(row.record, "remaining")) for row in rows.usable)
    remaining = _flagged(rows) if rows.headings.amounts and not has_lists else _listed(rows)
    offers = column_of_amounts(rows, "offer")
    for row in rows.usable:
        with rows.skipping(row.line):
            left = tuple(sorted(remaining(row)))
            yield Offer(row, left, offers.value(rows.cell(row.record, "offer")), rows.decision(row))


def column_of_amounts(rows: Rows, purpose: str) -> Amounts:
    # A spreadsheet that separates cells with semicolons does so because it has decimal commas.
    cells = ((rows.cell(row.record, purpose), row.line) for row in rows.usable)
    return Amounts(cells, rows, points_group=rows.headings.grid.separator == ";")


def _listed(rows: Rows) -> Remaining:
    # A spreadsheet rewrites the offers in its own style but leaves the lists alone.
    lists = {row.line: listed(rows.cell(row.record, "remaining")) for row in rows.usable}
    amounts = Amounts(((cell, line) for line, cells in lists.items() for cell in cells), rows)

    def remaining(row: Row) -> list[float]:
        if not lists[row.line]:
            raise Unusable(
                f"remaining must list 2 to {MOST_CASES} amounts, with spaces only between them."
            )
        return [amounts.value(cell) for cell in lists[row.line]]

    return remaining


def _flagged(rows: Rows) -> Remaining:
    board = _amounts_in_headings(rows)
    marks = {
        row.line: [as_text(row.record.at(place)).lower() for place in rows.headings.amounts]
        for row in rows.usable
    }
    flags = {mark: _flag(mark) for mark in set().union(*marks.values())}
    if False not in flags.values():  # A blank is a zero only where no zeros are written.
        flags[""] = False
    # An opened case never shuts again, so marks that grow in number are on the opened cases.
    counts = sorted(
        (row.game, row.round, sum(bool(flags[mark]) for mark in marks[row.line]))
        for row in rows.usable
    )
    steps = [
        (b[2] > a[2]) - (b[2] < a[2]) for a, b in pairwise(counts) if a[0] == b[0] and a[1] < b[1]
    ]
    in_play = sum(steps) <= 0

    def remaining(row: Row) -> list[float]:
        for amount, mark in zip(board, marks[row.line], strict=True):
            if flags[mark] is None:
                raise Unusable(f"the column for {amount:,.15g} has {brief(mark)}. Use 0 or 1.")
        left = list(compress(board, (flags[mark] == in_play for mark in marks[row.line])))
        if len(left) < 2:
            raise Unusable("fewer than 2 amounts are left. Mark the player's own amount too.")
        return left

    return remaining


def _flag(mark: str) -> bool | None:
    try:
        return {0.0: False, 1.0: True}.get(float(mark.replace(",", ".")))
    except ValueError:
        return _FLAGS.get(mark)


def _amounts_in_headings(rows: Rows) -> list[float]:
    grid = rows.headings.grid
    cells = [(grid.header.at(place), grid.header.line) for place in rows.headings.amounts]
    amounts = Amounts(cells, rows, points_group=grid.separator == ";")
    try:
        return [amounts.value(cell) for cell, _ in cells]
    except Unusable as problem:
        raise BadFile(f"in the headings, {problem}", rows.name, grid.header.line) from None
