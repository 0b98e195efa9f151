"""The rows of an offers table in which somebody really chose."""

from dataclasses import dataclass

import pandas as pd

from ddlab._core.errors import DdlabError
from ddlab.deal._board.rules import Rules
from ddlab.deal._offers.board import KnownBoard, check_length, known_board
from ddlab.deal._offers.table import checked_offers, refuse_rows
from ddlab.deal._offers.views import RealView, views_of


@dataclass(frozen=True)
class Decisions:
    """`rows` are those of `offers` that hold a decision, with the columns `dealt` and `person`."""

    offers: pd.DataFrame
    rows: pd.DataFrame
    board: KnownBoard

    def views(self) -> list[RealView]:
        everyone = list(views_of(self.offers, self.board))
        return [everyone[row] for row in self.rows.index]


def decisions_in(offers: pd.DataFrame, rules: Rules | None) -> Decisions:
    table = checked_offers(offers)
    board = known_board(table, rules)
    if board.rules:
        is_off_board = ~table["remaining"].map(set(board.rules.amounts).issuperset)
        cause = "has an amount that is not on this board. Give the board that was played as rules=."
        refuse_rows(table, is_off_board, cause)
    check_length(table, board)
    rows = table.dropna(subset="decision")
    if rows.empty:
        raise DdlabError(
            'These offers have no decisions. Add a column "decision" that says deal or no deal.'
        )
    rows = rows.assign(dealt=rows["decision"] != "no deal")
    rows = rows[rows.groupby("game")["dealt"].cumsum() == rows["dealt"]]  # None before this one.
    return Decisions(table, rows.assign(person=_people(rows)), board)


def _people(rows: pd.DataFrame) -> list[int]:
    """A number for each person. A game without a name is taken to be a new person's."""
    names = rows["player"].astype(object) if "player" in rows else [None] * len(rows)
    numbers: dict[tuple[str, object], int] = {}
    return [
        numbers.setdefault(
            ("game", game) if pd.isna(name) or name == "" else ("name", name), len(numbers)
        )
        for game, name in zip(rows["game"], names, strict=True)
    ]
