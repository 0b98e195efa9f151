"""How close a banker comes to real offers."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ddlab._core import checks
from ddlab._core.arrays import Floats
from ddlab._core.errors import DdlabError, warn
from ddlab._text.words import counted
from ddlab.deal._board.rules import Rules
from ddlab.deal._offers.board import KnownBoard, check_length, known_board, warn_if_cut_short
from ddlab.deal._offers.table import checked_offers, row_name
from ddlab.deal._offers.views import views_of
from ddlab.deal._strategy.calling import BankerFunction, ask_banker, check_strategy


def relative_errors(banker: BankerFunction, offers: pd.DataFrame, board: KnownBoard) -> Floats:
    """(predicted - real) / real for each of `checked_offers`.

    It is NaN where the real offer was 0, or the banker needs something that the data lacks.
    """
    predicted, lacking = np.full(len(offers), np.nan), []
    for row, view in enumerate(views_of(offers, board)):
        try:
            predicted[row] = ask_banker(banker, view)
        except DdlabError as error:
            if not view.missed:
                raise DdlabError(f"{row_name(offers, row)} cannot be scored. {error}") from error
        if view.missed:  # Also if the banker swallowed the error.
            predicted[row] = np.nan
            lacking.append(view.missed[0])
    if lacking:
        problem = f"the banker {checks.name_of(banker)} uses {lacking[0]}"
        if len(lacking) == len(offers):
            raise DdlabError(f"No offer can be scored: {problem}.")
        warn(f"The score leaves out {counted(len(lacking), 'offer')}, for which {problem}.")
    real = offers["offer"].where(offers["offer"] > 0).to_numpy(float)
    return np.asarray((predicted - real) / real)


def score(
    banker: BankerFunction,
    offers: pd.DataFrame,
    *,
    rounds: int | None = None,
    rules: Rules | None = None,
) -> pd.DataFrame:
    """Measure how close a banker comes to real offers, in each round and in "all" together.

    `median_error` is the typical miss, as a share of the real offer: 0.25 is 25%. `median_bias`
    keeps the sign of each miss, so above 0 means too generous. If the banker needs an earlier offer
    that the table lacks, that row is skipped with a warning.

    Args:
        banker: The banker to score. Its `view.luck` is always 0.5.
        offers: A table from `deal.read_offers`.
        rounds: How many rounds the show has. The default is the board's. If the banker needs this
            and the table does not show it, give either `rounds` or `rules`.
        rules: The board that was played, which settles `view.board_mean` and `view.opens_next`. The
            default is the one that the table was read with, or the only standard one that fits.

    Example:
        >>> import pandas as pd
        >>> offers = pd.DataFrame({"game": [1], "round": 1, "remaining": [(0, 200)], "offer": 80})
        >>> deal.score(deal.bankers.fair, offers).loc["all"].tolist()
        [1.0, 0.25, 0.25]
    """
    check_strategy("banker", banker)
    offers = checked_offers(offers)
    board = known_board(offers, rules)
    if rounds is not None:
        least = int(offers["round"].max()) + 1
        board = replace(board, rounds=checks.whole_number("rounds", rounds, least))
    elif rules is None:
        warn_if_cut_short(offers, board)
    check_length(offers, board)
    errors = pd.Series(relative_errors(banker, offers, board))
    groups: dict[Any, Any] = {**dict(list(errors.groupby(offers["round"]))), "all": errors}
    return pd.DataFrame(
        [(each.count(), each.abs().median(), each.median()) for each in groups.values()],
        index=pd.Index(list(groups), name="round"),
        columns=["offers", "median_error", "median_bias"],
    )
