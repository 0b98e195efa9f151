"""A game as tables: its moves, and its decisions as rows of the offers table."""

from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from ddlab.deal._board.amounts import mean_of
from ddlab.deal._engine.record import GameRecord, amounts_left, decisions_of
from ddlab.deal._engine.state import State


def history(game: State) -> pd.DataFrame:
    rows, playing_on = [], False
    for move in game.moves:
        name, case = move.name.replace("_", " "), None
        playing_on |= move.name == "play_on"
        if playing_on and move.name == "no_deal":
            name = "go on"
        elif move.challenge:
            name = "pass" if move.challenge.passed else "fail"
        elif move.name in ("choose", "open"):
            case = move.argument
        elif move.name in ("swap", "keep"):
            case = game.case
        rows.append((move.round, name, case, move.amount, move.offer, move.mean))
    types = {"round": "int64", "move": "str", "case": "Int64"}
    types |= dict.fromkeys(["amount", "offer", "mean"], "float64")
    return pd.DataFrame(rows, columns=list(types)).astype(types)


class DecisionRow(NamedTuple):
    game: str
    round: int
    remaining: tuple[float, ...]
    offer: float
    decision: str | None
    mean: float


def decision_rows(record: GameRecord, game: str) -> list[DecisionRow]:
    opens = [move for move in record.moves if move.name == "open"]
    rows = []
    for round, offer, action in decisions_of(record):
        left = amounts_left(record.rules, (move.amount for move in opens if move.round <= round))
        if any(left):  # With only zeros left there is nothing to decide, and no share of the mean.
            rows.append(DecisionRow(game, round, tuple(left), offer, action, mean_of(left)))
    return rows


def offers_table(rows: Iterable[DecisionRow]) -> pd.DataFrame:
    table = pd.DataFrame(list(rows), columns=list(DecisionRow._fields))
    table = table.astype({"round": "int64", "offer": "float64", "mean": "float64"})
    return table.assign(share=table["offer"] / table["mean"])
