"""The table of real offers, which every fit, score and chart of decisions takes."""

import pandas as pd

from ddlab._core import checks
from ddlab._core.errors import DdlabError
from ddlab.deal._board.amounts import mean_of

NEEDED = ("game", "round", "remaining", "offer")


def checked_offers(offers: pd.DataFrame) -> pd.DataFrame:
    """The offers in playing order, with their share of the mean."""
    checks.instance("offers", offers, pd.DataFrame, 'deal.read_offers("offers.csv")')
    if offers.empty or not set(NEEDED) <= set(offers.columns):
        raise DdlabError(f"offers needs some rows, and the columns {', '.join(NEEDED)}.")
    try:
        ordered = offers.sort_values(["game", "round"], kind="stable", ignore_index=True)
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
    return ordered.assign(share=ordered["offer"] / means)
