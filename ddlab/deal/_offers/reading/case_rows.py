"""The layout with a row for each case opened. What remains is the board less those cases."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from ddlab._core.errors import BadFile, brief
from ddlab._core.money import money
from ddlab.deal._board.rules import Rules
from ddlab.deal._offers.reading.grids import as_text
from ddlab.deal._offers.reading.offer_rows import column_of_amounts
from ddlab.deal._offers.reading.rows import Offer, Row, Rows, Unusable

_OFFER = re.compile(r"(the )?(bank(er)?['’]?s?['’]?( ?offers?)?|offers?)[ :#\d]*", re.IGNORECASE)
_CASE = re.compile(r"^\W*(\d+|[a-z])?\W*$|box|case|open|envelope", re.IGNORECASE)


def offers_by_case(rows: Rows, rules: Rules | None) -> Iterator[Offer]:
    if rules is None:
        raise BadFile(
            "it seems to have a row for each case opened, so it needs the board. Give one, such as "
            'rules=deal.Rules.standard("uk"). If a column lists the amounts left, give '
            'columns={"remaining": "Its heading"}.',
            rows.name,
        )
    log = _Log(rows, rules)
    games = log.games()
    rows.usable = [row for game in games for row in game]
    if not any(map(log.has_offer, rows.usable)):
        raise BadFile(
            'no row is an offer. Write "offer" in place of its case number, or name the column '
            'of offers with columns={"offer": "Its heading"}.',
            rows.name,
        )
    for game in games:
        yield from log.offers(game)


class _Log:
    def __init__(self, rows: Rows, rules: Rules) -> None:
        self._rows, self._rules = rows, rules
        self._offer_column = "offer" if "offer" in rows.headings.places else "amount"
        self._amounts = column_of_amounts(rows, "amount")
        self._offers = column_of_amounts(rows, self._offer_column)
        places = rows.headings.places
        used = {place for purpose in places.keys() - {"case"} for place in places[purpose]}
        self._labelled = {
            row.line
            for row in rows.usable
            for place, cell in enumerate(row.record.cells)
            if place not in used and isinstance(cell, str) and _OFFER.fullmatch(cell)
        }

    def has_offer(self, row: Row) -> bool:
        return row.line in self._labelled or self._rows.cell(row.record, "offer") != ""

    def _is_case(self, row: Row) -> bool:
        label = as_text(self._rows.cell(row.record, "case"))
        is_offer = row.line in self._labelled and self._rows.cell(row.record, "offer") in (
            "",
            self._rows.cell(row.record, "amount"),
        )
        return not is_offer and self._has_amount(row) and bool(_CASE.search(label))

    def _has_amount(self, row: Row) -> bool:
        return self._rows.cell(row.record, "amount") != ""

    def games(self) -> list[list[Row]]:
        """Rows by game. One name with too many cases for a game has one for each fresh start."""
        named: dict[str, list[Row]] = {}
        for row in self._rows.usable:
            named.setdefault(row.game, []).append(row)
        games = []
        for name, rows in named.items():
            starts = [0]
            first_cases = sum(row.round == 1 and self._is_case(row) for row in rows)
            if first_cases >= 2 * self._rules.schedule[0]:
                starts += [k for k in range(1, len(rows)) if rows[k - 1].round > rows[k].round == 1]
            seen: dict[object, int] = {}
            for start, stop in zip(starts, [*starts[1:], len(rows)], strict=True):
                game = rows[start:stop]
                content = tuple(tuple(row.record.cells) for row in game)
                if content in seen:
                    cause = f"this game is a copy of the one from line {seen[content]}. Remove it."
                    self._rows.skipped.update((row.line, cause) for row in game)
                    continue
                seen[content] = game[0].line
                own_name = f"{name} ({len(seen)})" if start else name
                games.append([row._replace(game=own_name) for row in game])
        return games

    def offers(self, game: list[Row]) -> Iterator[Offer]:
        try:
            opened = self._opened(game)
            if not any(map(self.has_offer, game)):
                raise Unusable(f"game {brief(game[0].game)} has no offers. Add them.")
        except Unusable as problem:
            self._rows.skipped.update((row.line, str(problem)) for row in game)
            return
        for row in game:
            if self._has_amount(row) and not (self._is_case(row) or self.has_offer(row)):
                label = brief(self._rows.cell(row.record, "case"))
                self._rows.skipped[row.line] = f"{label} is neither a case nor an offer."
        by_round = sorted(filter(self.has_offer, game), key=lambda row: row.round)
        for round, rows in groupby(by_round, lambda row: row.round):
            gone = Counter(amount for row, amount in opened if row.round <= round)
            left = tuple((Counter(self._rules.amounts) - gone).elements())
            for row in self._without_echoes(list(rows)):
                with self._rows.skipping(row.line):
                    cell = self._rows.cell(row.record, self._offer_column)
                    if cell == "":
                        cell, offers = self._rows.cell(row.record, "amount"), self._amounts
                    else:
                        offers = self._offers
                    yield Offer(row, left, offers.value(cell), self._rows.decision(row))

    def _without_echoes(self, rows: list[Row]) -> list[Row]:
        """An offer may stand beside every case of its round, and the decision beside only one."""
        if not all(map(self._is_case, rows)):
            return rows
        decided = [row for row in rows if self._rows.cell(row.record, "decision") != ""]
        distinct = {self._offer_and_decision(row): row for row in decided}
        for row in rows:
            offer = self._rows.cell(row.record, "offer")
            if all(offer != other for other, _ in distinct):
                distinct[offer, ""] = row
        return list(distinct.values())

    def _offer_and_decision(self, row: Row) -> tuple[object, object]:
        return self._rows.cell(row.record, "offer"), self._rows.cell(row.record, "decision")

    def _opened(self, game: list[Row]) -> list[tuple[Row, float]]:
        """Each case with its amount.

        One wrong amount casts doubt on the earlier offers too: the game may have had a special
        board, and of two cases with the same amount either may be the mistyped one.
        """
        opened = []
        left = Counter(self._rules.amounts)
        for row in filter(self._is_case, game):
            try:
                amount = self._amounts.value(self._rows.cell(row.record, "amount"))
                if not left[amount]:
                    how = "opened once too often" if amount in left else "not on the board"
                    sum_of_money = money(amount, self._rules.currency)
                    raise Unusable(f"{sum_of_money} is {how}. Check that row, and rules=.")
            except Unusable as problem:
                where = f"game {brief(row.game)} is left out, because on line {row.line}"
                raise Unusable(f"{where} {problem}") from None
            left[amount] -= 1
            opened.append((row, amount))
        return opened
