"""A game's decisions as rows of the offers table."""

from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from ddlab.deal._board.amounts import mean_of
from ddlab.deal._engine.record import GameRecord, amounts_left, decisions_of


class Row(NamedTuple):
    game: str
    round: int
    remaining: tuple[float, ...]
    offer: float
    decision: str | None
    mean: float


def decision_rows(record: GameRecord, game: str) -> list[Row]:
    opens = [move for move in record.moves if move.name == "open"]
    rows = []
    for round, offer, action in decisions_of(record):
        left = amounts_left(record.rules, (move.amount for move in opens if move.round <= round))
        if any(left):  # With only zeros left there is nothing to decide, and no share of the mean.
            rows.append(Row(game, round, tuple(left), offer, action, mean_of(left)))
    return rows


def offers_table(rows: Iterable[Row]) -> pd.DataFrame:
    table = pd.DataFrame(list(rows), columns=list(Row._fields))
    table = table.astype({"round": "int64", "offer": "float64", "mean": "float64"})
    return table.assign(share=table["offer"] / table["mean"])
