"""Fits a banker's settings to real offers, and measures its error on games left out."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from ddlab._core import checks
from ddlab._core.arrays import Floats
from ddlab._core.errors import DdlabError, warn
from ddlab.deal import bankers
from ddlab.deal._board.amounts import mean_of
from ddlab.deal._board.rules import Rules
from ddlab.deal._model.view import View
from ddlab.deal._offers.board import check_length, known_board, warn_if_cut_short
from ddlab.deal._offers.table import checked_offers, refuse_rows
from ddlab.deal._strategy.banker import MOST_SHARE, Banker, FittedBanker
from ddlab.deal._strategy.imitation import SLICES, next_share, persistent, scattered

_FOLDS = 10
_ROUNDING = 1e-9  # A logarithm nearer to 0 than this is only rounding error.


def fit(
    offers: pd.DataFrame, *, model: str = "shares", noise: bool = False, rules: Rules | None = None
) -> FittedBanker:
    """Make a banker who imitates real offers from `deal.read_offers`.

    Its `parameters` are what was fitted, and its `error` is its median miss on games that the fit
    never saw.

    Args:
        offers: The real offers, of at least two games.
        model: "shares" offers the share of the mean that each round had on average. "rho" fits the
            settings of `bankers.rho`. "persistent" fits each round's median share, and the `carry`,
            which is how much of one offer's generosity lasts into the next. Without noise, a
            persistent banker always offers the medians.
        noise: Whether to scatter the offers at random, as the real ones are scattered.
        rules: The board that was played, if the table does not show how many rounds it has.

    Example:
        >>> import pandas as pd
        >>> offers = pd.DataFrame(
        ...     {"game": [1, 2], "round": 1, "remaining": [(0, 200)] * 2, "offer": [25, 50]}
        ... )
        >>> deal.bankers.fit(offers).parameters
        {'by_round': [0.375]}
    """
    models: dict[str, Callable[[pd.DataFrame, int], Banker]] = {
        "shares": lambda some, last: bankers.shares(mean_shares(some, last)),
        "rho": lambda some, last: bankers.rho(**rho_settings(some, last)),
        "persistent": lambda some, last: persistent(**persistent_settings(some, last)),
    }
    chosen = models[checks.one_of("model", model, models)]
    return _cross_validated(chosen, offers, rules, checks.flag("noise", noise))


def _cross_validated(
    fit: Callable[[pd.DataFrame, int], Banker],
    offers: pd.DataFrame,
    rules: Rules | None,
    noise: bool,
) -> FittedBanker:
    """`fit` makes a banker from some offers and the show's last round with an offer."""
    offers = checked_offers(offers)
    games, board = pd.factorize(offers["game"])[0], known_board(offers, rules)
    if games.max() == 0:
        raise DdlabError("A fit needs at least two games, so that one can be left out to test it.")
    refuse_freaks(offers)
    check_length(offers, board)
    last = board.need_rounds() - 1
    warn_if_cut_short(offers, board)
    if gaps := sorted(set(range(1, offers["round"].max())) - set(offers["round"])):
        warn(
            f"The table has no offer in round {' or '.join(map(str, gaps))}, so what the banker "
            "offers there is a guess from the other rounds."
        )
    banker, views = fit(offers, last), _views(offers, last)
    if banker.kind == "persistent" and not any(view.offers for view in views):
        raise DdlabError(
            'The persistent model needs offers in consecutive rounds. Use model="shares".'
        )
    # Whole games are left out, because one game's offers resemble each other.
    folds = games % _FOLDS
    without = {fold: fit(offers[folds != fold], last) for fold in np.unique(folds)}
    predicted = np.array([without[fold](view) for fold, view in zip(folds, views, strict=True)])
    real = offers["offer"].where(offers["offer"] > 0)
    error = float(((predicted - real) / real).abs().median())
    return FittedBanker(_with_noise(banker, offers, views, last) if noise else banker, error)


def refuse_freaks(offers: pd.DataFrame) -> None:
    """One offer with some zeros too many would outweigh all the others."""
    cause = f"offers over {MOST_SHARE} times the mean left. Mend that row, or leave it out."
    refuse_rows(offers, offers["share"] > MOST_SHARE, cause)


def _views(offers: pd.DataFrame, last: int) -> list[View]:
    """Each row's position. Its past is the round before, if the table has that."""
    means = offers["remaining"].map(lambda remaining: mean_of(sorted(remaining)))
    pasts = zip(_before(offers, offers["offer"]), _before(offers, means), strict=True)
    return [
        View(remaining, round=round, rounds=last + 1)
        if np.isnan(offer)
        else View(remaining, round=round, rounds=last + 1, offers=[offer], means=[mean])
        for remaining, round, (offer, mean) in zip(
            offers["remaining"], offers["round"], pasts, strict=True
        )
    ]


def _before(offers: pd.DataFrame, values: pd.Series[float]) -> pd.Series[float]:
    """For each offer, the value in the round before of the same game, or NaN."""
    follows = offers.groupby("game")["round"].diff() == 1
    return values.shift().where(follows)


def _every_round(by_round: pd.Series[float], last: int) -> list[float]:
    # A round without offers takes a value between its neighbours', or the nearest one's.
    return list(np.interp(np.arange(1, last + 1), by_round.index, by_round).tolist())


def mean_shares(offers: pd.DataFrame, last: int) -> list[float]:
    return _every_round(offers.groupby("round")["share"].mean(), last)


def rho_settings(offers: pd.DataFrame, last: int) -> dict[str, float]:
    """Least squares on each share, as predicted from the real share of the round before."""
    from scipy.optimize import minimize_scalar

    before = _before(offers, offers["share"])
    follows = before.notna()
    if not follows.any():
        raise DdlabError('The rho model needs offers in consecutive rounds. Use model="shares".')
    share, earlier = offers["share"][follows].to_numpy(), before[follows].to_numpy()
    power = last + 1.0 - offers["round"][follows].to_numpy()

    def squared_error(rho: float) -> float:
        return float(np.square(next_share(earlier, rho, power) - share).sum())

    best = minimize_scalar(squared_error, bounds=(0, 1), method="bounded")
    first = offers["share"][offers["round"] == offers["round"].min()].mean()
    return {"rho": float(best.x), "first": min(first, 1.0)}


def persistent_settings(offers: pd.DataFrame, last: int) -> dict[str, Any]:
    """Least squares on ln(share / the round's median), as predicted from the round before's."""
    medians = offers.groupby("round")["share"].median()
    usual = offers["round"].map(medians)
    generosity = (offers["share"] / usual).where((offers["share"] > 0) & (usual > 0)).map(np.log)
    pairs = pd.DataFrame({"now": generosity, "before": _before(offers, generosity)}).dropna()
    carry = 0.0
    if (pairs["before"].abs() > _ROUNDING).any():
        carry = (pairs["now"] * pairs["before"]).sum() / (pairs["before"] ** 2).sum()
    return {"by_round": _every_round(medians, last), "carry": float(np.clip(carry, 0, 1))}


def _with_noise(banker: Banker, offers: pd.DataFrame, views: list[View], last: int) -> Banker:
    """The banker, with each round's offers as far from its own as the real ones were."""
    predicted = pd.Series([banker(view) for view in views])
    ratios = (offers["offer"] / predicted.where(predicted > 0)).fillna(1.0)
    known = {
        round: _slice_means(each.to_numpy()) for round, each in ratios.groupby(offers["round"])
    }
    by_slice = pd.DataFrame(known).apply(_every_round, axis=1, last=last)
    return scattered(
        banker,
        factors=zip(*by_slice, strict=True),
        most_shares=_every_round(offers.groupby("round")["share"].max(), last),
    )


def _slice_means(values: Floats) -> Floats:
    """The mean of each equal slice of the sorted values. One value may span several slices."""
    return np.asarray(np.repeat(np.sort(values), SLICES).reshape(SLICES, -1).mean(axis=1))
