"""The rows of an offers table in which somebody really chose."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ddlab._core.errors import DdlabError
from ddlab.deal._board.rules import Rules
from ddlab.deal._offers.table import checked_offers
from ddlab.deal._offers.views import RealView, board_of, views_of


@dataclass(frozen=True)
class Decisions:
    """`rows` are those of `offers` that hold a decision, with the columns `dealt` and `person`."""

    offers: pd.DataFrame
    rows: pd.DataFrame
    rules: Rules | None

    @property
    def rounds(self) -> int:
        return self.rules.rounds if self.rules else int(self.offers["round"].max()) + 1

    @property
    def board_mean(self) -> float:
        """Without a board it is estimated: opening cases leaves the mean the same on average."""
        if self.rules:
            return self.rules.mean
        first = self.offers.drop_duplicates("game")["remaining"]
        return float(first.map(np.mean).mean())

    def views(self) -> list[RealView]:
        everyone = list(views_of(self.offers, self.rounds, self.rules))
        return [everyone[row] for row in self.rows.index]


def decisions_in(offers: pd.DataFrame, rules: Rules | None) -> Decisions:
    table = checked_offers(offers)
    board = board_of(offers, rules)
    if board:
        _check_board(table, board)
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


def _check_board(offers: pd.DataFrame, rules: Rules) -> None:
    mend = "Give the board that was played as rules=."
    if strangers := set().union(*offers["remaining"]) - set(rules.amounts):
        raise DdlabError(f"The amount {min(strangers):,.15g} is not on this board. {mend}")
    if (last := offers["round"].max()) >= rules.rounds:
        raise DdlabError(f"This board has no offer in round {last}. {mend}")
