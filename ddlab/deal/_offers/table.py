"""The table of real offers, which every fit, score and chart of decisions takes."""

import math
import re
from typing import Any

import pandas as pd

from ddlab._core import checks
from ddlab._core.errors import DdlabError, brief
from ddlab.deal._board.amounts import LARGEST_AMOUNT, LARGEST_OFFER, MOST_CASES, mean_of
from ddlab.deal._model.actions import Action

NEEDED = ("game", "round", "remaining", "offer")
_LABEL = "_label"
_SPELLINGS: dict[Action | None, str] = {
    "deal": "deal d yes y true 1 1.0 accept accepted",
    "no deal": "nodeal nd no n false 0 0.0 reject rejected refuse refused decline declined",
    "wager": "wager",
    None: "na n/a #n/a nan none null unknown ?",
}
DECISIONS = {"": None} | {
    word: decision for decision, words in _SPELLINGS.items() for word in words.split()
}


def decision_word(written: str) -> str:
    """A decision as it is looked up in `DECISIONS`."""
    return re.sub(r"[\s_!-]|(?<=\w)\.$", "", written.lower())


def checked_offers(offers: pd.DataFrame) -> pd.DataFrame:
    """The offers in playing order, with their share of the mean and their label in the table given.

    Each `decision` is an `Action` or is missing, even if the table had no such column.
    """
    checks.instance("offers", offers, pd.DataFrame, 'deal.read_offers("offers.csv")')
    if offers.empty or not set(NEEDED) <= set(offers.columns):
        raise DdlabError(f"offers needs some rows, and the columns {', '.join(NEEDED)}.")
    table = offers.reset_index(drop=True)
    table.attrs.pop("skipped", None)  # pandas would copy the whole list at every step.
    if _LABEL not in table:
        table[_LABEL] = list(offers.index)
    round, offer = (pd.to_numeric(table[each], errors="coerce") for each in ("round", "offer"))
    round, offer = round.astype(float), offer.astype(float)
    means = pd.Series(map(_mean, table["remaining"]))
    for faulty, cause in (
        (table["game"].isna(), "names no game"),
        (~round.isin(range(1, MOST_CASES)), f"needs a round from 1 to {MOST_CASES - 1}"),
        (~offer.between(0, LARGEST_OFFER), "needs an offer that is a number, 0 or more"),
        (means.isna(), "needs its remaining amounts as a list of numbers, as read_offers gives"),
        (means == 0, "has nothing left to win"),
    ):
        refuse_rows(table, faulty, f"{cause}. Mend that row, or leave it out.")
    table = table.assign(round=round.astype(int), offer=offer, share=offer / means)
    table["decision"] = _decisions(table)
    return table.sort_values(["game", "round"], ignore_index=True)


def refuse_rows(offers: pd.DataFrame, faulty: "pd.Series[bool]", cause: str) -> None:
    """Raise if any of `checked_offers` is faulty, and name the first."""
    if count := faulty.sum():
        more = f" The table has {count:,} such rows." if count > 1 else ""
        raise DdlabError(f"{row_name(offers, int(faulty.argmax()))} {cause}{more}")


def row_name(offers: pd.DataFrame, place: int) -> str:
    label, game, round = (offers[each].tolist()[place] for each in (_LABEL, "game", "round"))
    return f"Row {brief(label)} (game {brief(game)}, round {brief(round)})"


def _mean(remaining: Any) -> float:
    """NaN for anything but a list of amounts."""
    try:
        amounts = sorted(remaining)
        is_sound = amounts[0] >= 0 and amounts[-1] <= LARGEST_AMOUNT and len(amounts) <= MOST_CASES
        return float(mean_of(amounts)) if is_sound else math.nan
    except (TypeError, ValueError, IndexError):
        return math.nan


def _decisions(offers: pd.DataFrame) -> "pd.Series[str]":
    if "decision" not in offers:
        return pd.Series(None, offers.index, object)
    decisions = []
    for place, written in enumerate(offers["decision"].astype("string").fillna("")):
        if (word := decision_word(written)) not in DECISIONS:
            raise DdlabError(
                f"{row_name(offers, place)} has the decision {brief(written)}. Write deal, no deal "
                "or wager, or leave it blank."
            )
        decisions.append(DECISIONS[word])
    return pd.Series(decisions, offers.index, object)
