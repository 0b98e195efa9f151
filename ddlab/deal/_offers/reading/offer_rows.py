"""The two layouts with a row for each offer: a list of amounts, or a 0/1 column for each."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from ddlab._core.errors import brief
from ddlab._text.money import SIGN
from ddlab.deal._board.amounts import MOST_CASES
from ddlab.deal._board.rules import Rules
from ddlab.deal._offers.board import cases_left
from ddlab.deal._offers.reading.amounts import CLEAR_MAJORITY, Amounts, Unusable
from ddlab.deal._offers.reading.rows import Entry, Offer, Rows

Remaining = Callable[[Entry], list[float]]
_ONE = re.compile(r"1([.,]0*)?(e\+00)?|true|yes|y|x", re.IGNORECASE)
_ZERO = re.compile(r"0([.,]0*)?(e\+00)?|false|no|n", re.IGNORECASE)


def offers_by_row(rows: Rows, rules: Rules | None) -> Iterator[Offer]:
    lists = {entry.line: _items(entry.remaining) for entry in rows.entries}
    # Beside 0/1 columns, one called Remaining may only count the cases.
    is_marked = rows.columns.prizes and not any(lists.values())
    remaining = _marked(rows, rules) if is_marked else _listed(rows, lists)
    offers = rows.amounts([(entry.line, entry.offer) for entry in rows.entries])
    for entry in rows.entries:
        try:
            left = tuple(sorted(remaining(entry)))
            yield Offer(entry, left, offers.value(entry.offer), rows.decision(entry))
        except Unusable as problem:
            rows.skip(entry, problem)


def _items(cell: str) -> list[str]:
    """The amounts that a cell lists, or none if it is not a list of 2 to 100."""
    words = re.split(r",?[ \t\n;|]+", cell.strip("[]()"), maxsplit=10 * MOST_CASES)
    if len(words) == 1:
        words = words[0].split(",")
    items = [word for word in words if word[-1:].isdigit() or not re.fullmatch(f"{SIGN}?", word)]
    is_cut_at_thousands = any(re.match(r"0\d\d", item) for item in items)
    return items if 2 <= len(items) <= MOST_CASES and not is_cut_at_thousands else []


def _listed(rows: Rows, lists: dict[int, list[str]]) -> Remaining:
    # A spreadsheet rewrites the offers in its own style, but leaves the lists alone.
    cells = [(line, item) for line, items in lists.items() for item in items]
    amounts = Amounts(cells, rows.name, rows.columns.unit)

    def remaining(entry: Entry) -> list[float]:
        if not (items := lists[entry.line]):
            raise Unusable(
                f"remaining must list 2 to {MOST_CASES} amounts, with spaces only between them."
            )
        return list(map(amounts.value, items))

    return remaining


def _marked(rows: Rows, rules: Rules | None) -> Remaining:
    board, places = _board(rows), rows.columns.prizes
    cells = {each.line: [each.cells[place] for place in places] for each in rows.entries}
    meanings = {cell: _mark(cell) for cell in set().union(*cells.values())}
    if False not in meanings.values():  # A blank is a zero only where no zeros are written.
        meanings[""] = False
    marks = {line: list(map(meanings.get, row)) for line, row in cells.items()}
    in_play = _ones_are_in_play(rows, marks, rules)

    def remaining(entry: Entry) -> list[float]:
        row = marks[entry.line]
        if None in row:
            amount, cell = board[row.index(None)], cells[entry.line][row.index(None)]
            raise Unusable(f"the column for {amount:,.15g} has {brief(str(cell))}. Use 0 or 1.")
        if row.count(in_play) < 2:
            raise Unusable("fewer than 2 amounts are left. Mark the player's own amount too.")
        return [amount for amount, mark in zip(board, row, strict=True) if mark == in_play]

    return remaining


def _mark(cell: str) -> bool | None:
    return True if _ONE.fullmatch(cell) else False if _ZERO.fullmatch(cell) else None


def _board(rows: Rows) -> list[float]:
    """The amounts in the headings. To pass over a mistyped one would change every mean."""
    columns, places = rows.columns, rows.columns.prizes
    if len(places) > MOST_CASES:
        raise columns.refusal(f"over {MOST_CASES} headings are amounts. Remove some columns.")
    for place in columns.unused():
        heading, cells = columns.headings[place], {each.cells[place] for each in rows.entries}
        may_be_one = places[0] - 1 <= place <= places[-1] + 1 or columns.names[place][:1].isdigit()
        if may_be_one and any(cells) and None not in map(_mark, cells - {""}):
            raise columns.refusal(
                f"the heading of column {place + 1}, {brief(str(heading))}, is not an amount. "
                "Write its value in digits. If it is no prize, remove the column, or keep it "
                'with columns={"a name": "Its heading"}.'
            )
    amounts = rows.amounts([(columns.table.header.line, columns.headings[each]) for each in places])
    try:
        return [amounts.value(columns.headings[each]) for each in places]
    except Unusable as problem:
        raise columns.refusal(f"in the headings, {problem}") from None


def _ones_are_in_play(rows: Rows, marks: dict[int, list[bool | None]], rules: Rules | None) -> bool:
    """Whether 1 marks the amounts in play, and not those opened. The table must show which."""
    ones = sorted(
        (entry.game, entry.round, row.count(True))
        for entry in rows.entries
        if None not in (row := marks[entry.line])
    )
    votes = []
    for (game, round, count), (next_game, next_round, next_count) in pairwise(ones):
        if game == next_game and round < next_round and count != next_count:
            votes.append(count > next_count)  # An opened case never shuts again.
    for _, round, count in ones:
        zeros = len(rows.columns.prizes) - count
        if rules and count != zeros and cases_left(rules, round) in (count, zeros):
            votes.append(cases_left(rules, round) == count)
        elif zeros < 2:  # An offer needs two amounts.
            votes.append(True)
    for sense in True, False:
        if not ones or votes.count(sense) >= CLEAR_MAJORITY * max(len(votes), 1):
            return sense
    raise rows.columns.refusal(
        "it is unclear whether 1 marks the amounts in play, or those opened. Give the board that "
        "was played as rules=, or list the amounts in play in a column called remaining."
    )
