"""The views that real contestants had, as far as a table of offers can tell."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from ddlab._core.errors import DdlabError
from ddlab.deal._board.amounts import mean_of
from ddlab.deal._model.view import ARGUMENTS, HISTORY, LUCK, View
from ddlab.deal._offers.board import KnownBoard

_OF_THE_BOARD = "rounds", "board_mean", "opens_next"
_NO_BOARD = "which the offers do not settle (give the board that was played as rules=)"


class RealView(View):
    """A view with gaps. Reading a field that is `unknown` raises, and is noted in `missed`."""

    __slots__ = ("_unknown", "luck_was_read", "missed")

    def __init__(self, remaining: Any, unknown: Mapping[str, str], **known: Any) -> None:
        super().__init__(remaining, **known)
        self._unknown = unknown
        self.missed: list[str] = []
        self.luck_was_read = False

    def set_luck(self, luck: float) -> None:
        self._values |= dict.fromkeys(LUCK, luck)
        self.luck_was_read = False

    def _arguments(self) -> dict[str, Any]:
        return {name: self._values[name] for name in ARGUMENTS if name not in self._unknown}

    def read(self, name: str) -> Any:
        self.luck_was_read |= name in LUCK
        if name in self._unknown:
            self.missed.append(f"view.{name}, {self._unknown[name]}")
            raise DdlabError(f"It uses {self.missed[0]}.")
        return (
            (self._values["offers"] or (0.0,))[-1] if name == "last_offer" else self._values[name]
        )


for _name in (*HISTORY, *LUCK, *_OF_THE_BOARD):
    setattr(RealView, _name, property(lambda view, name=_name: view.read(name)))  # type: ignore[misc]


def views_of(offers: pd.DataFrame, board: KnownBoard) -> Iterator[RealView]:
    """A view for each row of `checked_offers`."""
    rows = list(zip(offers["game"], offers["round"], offers["remaining"], strict=True))
    left = {(game, round): sorted(remaining) for game, round, remaining in rows}
    made = dict(zip([row[:2] for row in rows], offers["offer"], strict=True))
    opens = dict(enumerate(board.rules.schedule)) if board.rules else _usual_openings(offers)
    for game, round, remaining in rows:
        earlier = [(game, each) for each in range(1, round) if (game, each) in made]
        known: dict[str, Any] = {"offers": [made[key] for key in earlier]}
        known["means"] = [mean_of(left[key]) for key in earlier]
        unknown = {}
        if len(earlier) < round - 1:
            lacking = HISTORY if (game, round - 1) not in made else ("offers", "means")
            unknown = dict.fromkeys(lacking, "and the table lacks an earlier round of that game")
        known |= {"rounds": board.rounds, "board_mean": board.mean, "opens_next": opens.get(round)}
        if (game, round + 1) in left and len(remaining) > len(left[game, round + 1]):
            known["opens_next"] = len(remaining) - len(left[game, round + 1])
        missing = [name for name in _OF_THE_BOARD if known[name] is None]
        unknown |= dict.fromkeys(missing, _NO_BOARD)
        known |= dict.fromkeys(missing, round)  # A view needs some value, but it is never shown.
        yield RealView(remaining, unknown, round=round, **known)


def _usual_openings(offers: pd.DataFrame) -> dict[int, int]:
    """How many cases are opened after each round, where every game agrees."""
    sizes: dict[int, set[int]] = {}
    for round, remaining in zip(offers["round"], offers["remaining"], strict=True):
        sizes.setdefault(round, set()).add(len(remaining))
    agreed = {round: min(found) for round, found in sizes.items() if len(found) == 1}
    return {r: size - agreed[r + 1] for r, size in agreed.items() if agreed.get(r + 1, size) < size}
