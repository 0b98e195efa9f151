"""Simulations and tables of real offers, made ready to share one chart."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ddlab._core.errors import DdlabError, brief
from ddlab._text.money import DEFAULT_SIGN, money
from ddlab.deal import Results, Rules
from ddlab.deal._board.rules import describe
from ddlab.deal._contestants.decisions import decisions_in
from ddlab.deal._offers.board import KnownBoard, fits, known_board
from ddlab.deal._offers.table import checked_offers
from ddlab.plot import _style as style


@dataclass(frozen=True)
class RealShow:
    """A table of offers, which answers some of the questions that `Results` does."""

    table: pd.DataFrame
    board: KnownBoard

    @classmethod
    def of(cls, offers: pd.DataFrame) -> RealShow:
        table = checked_offers(offers)
        return cls(table, known_board(table, None))

    @property
    def rules(self) -> Rules | None:
        return self.board.rules

    def offers(self, *, in_play: bool) -> pd.DataFrame:
        """A row a game and a column a round, with gaps where no offer is known.

        `in_play` leaves out any that were shown after a deal.
        """
        rows = self.table
        if in_play and "decision" in rows:
            deals = rows["round"].where(rows["decision"].isin(["deal", "wager"]))
            rows = rows[~(rows["round"] > deals.groupby(rows["game"]).transform("min"))]
        return rows.pivot_table("offer", "game", "round")

    @property
    def last_offer_round(self) -> int:
        """The last that a chart shows: the board's, or else the table's."""
        return self.board.rounds - 1 if self.board.rounds else int(self.table["round"].max())

    def endings(self) -> pd.DataFrame:
        """The last decision of each game whose ending the table shows."""
        last = decisions_in(self.table, self.rules).rows.groupby("game").tail(1)
        final = (last["round"] >= self.last_offer_round) | (last["remaining"].map(len) == 2)
        if (final & ~last["dealt"] & (last["remaining"].map(len) > 2)).any():
            # Whether such a refusal ended its game depends on the board.
            self.board.need_rounds("Read them with deal.read_offers(..., rules=the board played).")
        ended = last[last["dealt"] | final]
        if ended.empty:
            raise DdlabError(
                "No game in this table reaches a deal or its last offer. Add the later rounds."
            )
        return ended

    def winnings(self) -> pd.Series[float]:
        """What each game won, or NaN where that is not known."""
        if "winnings" not in self.table:
            raise DdlabError(
                'This table has no column "winnings". Read saved games with deal.read_games, or '
                "add the column, with what each game won on every row of that game."
            )
        games = self.table.drop_duplicates(["game", "winnings"]).set_index("game")["winnings"]
        won = pd.to_numeric(games, errors="coerce").astype(float)
        unclear = games.index.duplicated() | (games.notna() & ~won.between(0, np.inf, "left"))
        if unclear.any():
            raise DdlabError(
                f"The winnings of game {brief(games.index[unclear].tolist()[0])} are unclear. Give "
                "each game a name of its own, and the same number, 0 or more, on all its rows."
            )
        if won.isna().all():
            raise DdlabError("No game in this table has winnings. Ask for finished games.")
        return won


Show = Results | RealShow
Drawable = Results | pd.DataFrame


def named_shows(
    given: Drawable | Mapping[str, Drawable], reader: str = "read_offers"
) -> list[tuple[str, Show]]:
    named: list[tuple[str, Drawable]] = style.by_name(
        given, (Results, pd.DataFrame), f"deal.simulate() or deal.{reader}(…)"
    )
    return [
        (name, each if isinstance(each, Results) else RealShow.of(each)) for name, each in named
    ]


def shared_currency(named: Sequence[tuple[str, Show]]) -> str | None:
    """None if the boards disagree, or none is known."""
    signs = {show.rules.currency or DEFAULT_SIGN for _, show in named if show.rules}
    return signs.pop() if len(signs) == 1 else None


def boards_note(named: Sequence[tuple[str, Show]]) -> str:
    """A caution if the shows were not all played on one board, and otherwise nothing."""
    boards = [show.rules for _, show in named if show.rules]
    unknown = [show for _, show in named if isinstance(show, RealShow) and not show.rules]
    if boards:
        kinds = {(each.amounts, each.schedule, each.currency or DEFAULT_SIGN) for each in boards}
        if len(kinds) == 1 and all(fits(show.table, boards[0]) for show in unknown):
            return ""
    elif len({frozenset().union(*show.table["remaining"]) for show in unknown}) == 1:
        return ""
    else:
        return "The boards may differ: these tables do not list the same amounts."
    names_by_board: dict[str, list[str]] = {}
    for name, show in named:
        board = f"{describe(show.rules)}, {show.rules.rounds} rounds" if show.rules else "another"
        names_by_board.setdefault(board, []).append(name.strip() or "simulated")
    listed = "; ".join(f"{', '.join(names)} ({board})" for board, names in names_by_board.items())
    if len(names_by_board) > 1:
        return f"The boards differ: {listed}. Compare with care."
    amounts = [set(each.amounts) for each in boards]
    if odd := set.union(*amounts) - set.intersection(*amounts):
        return f"The boards differ: not all of them have {money(min(odd), boards[0].currency)}."
    return "The boards differ in their schedules, or in how often an amount appears."
