"""The views that real contestants had, as far as a table of offers can tell."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from ddlab._core import checks
from ddlab._core.errors import DdlabError, warn
from ddlab.deal._board.amounts import mean_of
from ddlab.deal._board.rules import Rules, offer_stages, standard_boards
from ddlab.deal._model.view import ARGUMENTS, HISTORY, LUCK, View

_NO_BOARD = "which the offers do not settle (give rules=)"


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


for _name in (*HISTORY, *LUCK, "board_mean", "opens_next"):
    setattr(RealView, _name, property(lambda view, name=_name: view.read(name)))  # type: ignore[misc]


def views_of(offers: pd.DataFrame, rounds: int, rules: Rules | None) -> Iterator[RealView]:
    """A view for each row of `checked_offers`. `rules` is what `board_of` gives."""
    rows = list(zip(offers["game"], offers["round"], offers["remaining"], strict=True))
    left = {(game, round): sorted(remaining) for game, round, remaining in rows}
    made = dict(zip([row[:2] for row in rows], offers["offer"], strict=True))
    opens = dict(enumerate(rules.schedule)) if rules else _usual_openings(offers)
    for game, round, remaining in rows:
        earlier = [(game, each) for each in range(1, round) if (game, each) in made]
        known: dict[str, Any] = {"offers": [made[key] for key in earlier]}
        known["means"] = [mean_of(left[key]) for key in earlier]
        unknown = {}
        if len(earlier) < round - 1:
            lacking = HISTORY if (game, round - 1) not in made else ("offers", "means")
            unknown = dict.fromkeys(lacking, "and the table lacks an earlier round of that game")
        if rules:
            known["board_mean"] = rules.mean
        if (game, round + 1) in left and len(remaining) > len(left[game, round + 1]):
            known["opens_next"] = len(remaining) - len(left[game, round + 1])
        elif round in opens:
            known["opens_next"] = opens[round]
        unknown |= {name: _NO_BOARD for name in ("board_mean", "opens_next") if name not in known}
        yield RealView(remaining, unknown, round=round, rounds=rounds, **known)


def board_of(offers: pd.DataFrame, rules: Rules | None) -> Rules | None:
    """The board given, or the one kept with the table, or the only standard one that fits."""
    if rules is not None:
        return checks.instance("rules", rules, Rules, 'deal.Rules.standard("us")')
    kept = offers.attrs.get("rules")
    return kept if isinstance(kept, Rules) else _only_board_that_fits(offers)


def rounds_of(offers: pd.DataFrame, board: Rules | None) -> int:
    """How long the show is. Its table may stop early, as when everyone dealt."""
    seen = int(offers["round"].max())
    if not board or board.rounds <= seen + 1:
        return seen + 1
    warn(
        f"The table stops at round {seen}, but its board has offers until round "
        f"{board.rounds - 1}, so it tells nothing about the later ones. If your show really was "
        "shorter, give its board to deal.read_offers as rules=."
    )
    return board.rounds


def _only_board_that_fits(offers: pd.DataFrame) -> Rules | None:
    def fits(rules: Rules) -> bool:
        cases_left = {stage.round: stage.cases_left for stage in offer_stages(rules)}
        board = Counter(rules.amounts)
        return all(
            cases_left.get(round) == len(remaining) and Counter(remaining) <= board
            for round, remaining in zip(offers["round"], offers["remaining"], strict=True)
        )

    fitting = list(filter(fits, standard_boards().values()))
    return fitting[0] if len(fitting) == 1 else None


def _usual_openings(offers: pd.DataFrame) -> dict[int, int]:
    """How many cases are opened after each round, where every game agrees."""
    sizes: dict[int, set[int]] = {}
    for round, remaining in zip(offers["round"], offers["remaining"], strict=True):
        sizes.setdefault(round, set()).add(len(remaining))
    agreed = {round: min(found) for round, found in sizes.items() if len(found) == 1}
    return {r: size - agreed[r + 1] for r, size in agreed.items() if agreed.get(r + 1, size) < size}
