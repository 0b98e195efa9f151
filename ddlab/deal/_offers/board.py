"""Whether offers fit a board, and what they show of the one that they were made on."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from ddlab._core import checks
from ddlab._core.errors import DdlabError, warn
from ddlab._text.money import money
from ddlab._text.words import counted
from ddlab.deal._board.rules import Rules, standard_boards
from ddlab.deal._offers.table import refuse_rows


def misfit(rules: Rules, round: int, remaining: Sequence[float]) -> str | None:
    """Why no offer could be made on this board with these amounts left, if that is so."""
    if (amount := stranger(sorted(remaining), rules.amounts)) is not None:
        return f"the board has no case left for {money(amount, rules.currency)}"
    if not 1 <= round < rules.rounds:
        return f"the board has no offer in round {round}"
    if len(remaining) != (due := cases_left(rules, round)):
        return (
            f"round {round} has {counted(len(remaining), 'case')} left, where the board has {due}"
        )
    return None


def cases_left(rules: Rules, round: int) -> int:
    return rules.cases - sum(rules.schedule[:round])


def stranger(amounts: Sequence[float], among: Sequence[float]) -> float | None:
    """The first of some amounts that is not among others. Both are in rising order."""
    unused = iter(among)
    return next((amount for amount in amounts if amount not in unused), None)


def fits(offers: pd.DataFrame, rules: Rules) -> bool:
    rows = zip(offers["round"], offers["remaining"], strict=True)
    return not any(misfit(rules, round, remaining) for round, remaining in rows)


@dataclass(frozen=True)
class KnownBoard:
    """What is known of the board that some offers were made on. None stands for unknown."""

    rules: Rules | None
    rounds: int | None
    mean: float | None

    def need_rounds(self, mend: str = "Give the board that was played as rules=.") -> int:
        if self.rounds is None:
            raise DdlabError(
                f"These offers do not show how many rounds their games had, since a table may "
                f"stop before the last offer. {mend}"
            )
        return self.rounds

    def need_mean(self) -> float:
        if self.mean is None:
            raise DdlabError(
                "These offers do not show the mean of the whole board, against which an offer's "
                "size is measured. Give the board that was played as rules=."
            )
        return self.mean


def known_board(offers: pd.DataFrame, rules: Rules | None) -> KnownBoard:
    """From the board given, or the one kept with the table, or else from the offers themselves."""
    if rules is not None:
        checks.instance("rules", rules, Rules, 'deal.Rules.standard("us")')
    if isinstance(given := rules or offers.attrs.get("rules"), Rules):
        return KnownBoard(given, given.rounds, given.mean)
    boards = [each for each in standard_boards().values() if fits(offers, each)]
    if len(boards) == 1:
        return KnownBoard(boards[0], boards[0].rounds, boards[0].mean)
    if (
        len({each.rounds for each in boards}) == 1
    ):  # The 26 and US boards differ in one small prize.
        is_agreed = all(math.isclose(each.mean, boards[0].mean, rel_tol=1e-5) for each in boards)
        return KnownBoard(None, boards[0].rounds, boards[0].mean if is_agreed else None)
    # An offer for two cases is the last, because the next round leaves only the player's own.
    finals = set(offers["round"][offers["remaining"].map(len) <= 2])
    last = int(offers["round"].max())
    return KnownBoard(None, last + 1 if finals == {last} else None, None)


def check_length(offers: pd.DataFrame, board: KnownBoard) -> None:
    """Refuse offers in rounds that the board does not have."""
    if board.rounds:
        cause = "comes after this board's last offer. Give the board that was played as rules=."
        refuse_rows(offers, offers["round"] >= board.rounds, cause)


def warn_if_cut_short(offers: pd.DataFrame, board: KnownBoard) -> None:
    if board.rounds and (seen := offers["round"].max()) < board.rounds - 1:
        warn(
            f"The table stops at round {seen}, but its board has offers until round "
            f"{board.rounds - 1}, so it tells nothing about the later ones. If your show really "
            "was shorter, give its board as rules=."
        )
