"""The table of real offers, which every fit, score and chart of decisions takes."""

import re

import pandas as pd

from ddlab._core import checks
from ddlab._core.errors import DdlabError, brief
from ddlab.deal._board.amounts import mean_of
from ddlab.deal._model.actions import Action

NEEDED = ("game", "round", "remaining", "offer")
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
    return re.sub(r"[\s_!-]", "", written.lower())


def checked_offers(offers: pd.DataFrame) -> pd.DataFrame:
    """The offers in playing order, with their share of the mean.

    Each `decision` is an `Action` or is missing, even if the table had no such column.
    """
    checks.instance("offers", offers, pd.DataFrame, 'deal.read_offers("offers.csv")')
    if offers.empty or not set(NEEDED) <= set(offers.columns):
        raise DdlabError(f"offers needs some rows, and the columns {', '.join(NEEDED)}.")
    try:
        ordered = offers.sort_values(["game", "round"], kind="stable")
        ordered = ordered.astype({"round": int, "offer": float})
        means = ordered["remaining"].map(lambda remaining: mean_of(sorted(remaining)))
    except (TypeError, ValueError, ZeroDivisionError) as error:
        raise DdlabError(
            "Each row needs a round, an offer and a list of the remaining amounts, all as numbers. "
            "Read the file with deal.read_offers."
        ) from error
    if not ((means > 0) & (ordered["offer"] >= 0)).all():
        raise DdlabError("Some rows have no offer, or nothing left to win. Leave them out.")
    ordered.attrs.pop("skipped", None)  # pandas would copy the whole list at every step.
    checked = ordered.assign(decision=_decisions(ordered), share=ordered["offer"] / means)
    return checked.reset_index(drop=True)


def _decisions(offers: pd.DataFrame) -> "pd.Series[str]":
    if "decision" not in offers:
        return pd.Series(None, offers.index, object)
    decisions = []
    for row, written in offers["decision"].astype("string").fillna("").items():
        if (word := decision_word(written)) not in DECISIONS:
            raise DdlabError(
                f"The decision in row {row} is {brief(written)}. Write deal, no deal or wager, or "
                "leave it blank."
            )
        decisions.append(DECISIONS[word])
    return pd.Series(decisions, offers.index, object)
