"""How close a banker comes to real offers."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from ddlab._core import checks
from ddlab._core.arrays import Floats
from ddlab.deal._model.view import View
from ddlab.deal._offers.table import checked_offers
from ddlab.deal._strategy.calling import BankerFunction, ask_banker, check_strategy


def relative_errors(banker: BankerFunction, offers: pd.DataFrame, rounds: int) -> Floats:
    """(predicted - real) / real for each of `checked_offers`; NaN where the real offer was 0."""
    last = offers.groupby("game")["offer"].shift(fill_value=0.0)
    rows = zip(offers["remaining"], offers["round"], last, strict=True)
    views = (View(left, round=r, rounds=rounds, last_offer=before) for left, r, before in rows)
    predicted = np.array([ask_banker(banker, view) for view in views])
    real = offers["offer"].where(offers["offer"] > 0).to_numpy(float)
    return np.asarray((predicted - real) / real)


def score(
    banker: BankerFunction, offers: pd.DataFrame, *, rounds: int | None = None
) -> pd.DataFrame:
    """How close a banker comes to real offers, in each round and over "all".

    `median_error` is the typical miss as a share of the real offer, and `median_bias` the same
    with its sign: above 0 is too generous.

    Args:
        banker: The banker to score. Its `view.luck` is always 0.5.
        offers: A table from `deal.read_offers`.
        rounds: The length of the show. Left out, one more than the last round with an offer.

    Example:
        >>> import pandas as pd
        >>> offers = pd.DataFrame({"game": [1], "round": 1, "remaining": [(0, 200)], "offer": 80})
        >>> deal.score(deal.bankers.fair, offers).loc["all"].tolist()
        [1.0, 0.25, 0.25]
    """
    check_strategy("banker", banker)
    offers = checked_offers(offers)
    least = int(offers["round"].max()) + 1
    rounds = least if rounds is None else checks.whole_number("rounds", rounds, least)
    errors = pd.Series(relative_errors(banker, offers, rounds))
    groups: dict[Any, Any] = {**dict(list(errors.groupby(offers["round"]))), "all": errors}
    return pd.DataFrame(
        [(each.count(), each.abs().median(), each.median()) for each in groups.values()],
        index=pd.Index(list(groups), name="round"),
        columns=["offers", "median_error", "median_bias"],
    )
