"""Fits a banker's settings to real offers, and measures its error on games left out."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from ddlab._core.errors import DdlabError
from ddlab.deal._offers.score import relative_errors
from ddlab.deal._offers.table import checked_offers
from ddlab.deal._strategy.banker import Banker, FittedBanker

_FOLDS = 10


def cross_validated(
    fit: Callable[[pd.DataFrame, int], Banker], offers: pd.DataFrame
) -> FittedBanker:
    """`fit` makes a banker from some offers and the last round that has one."""
    offers = checked_offers(offers)
    games, last = pd.factorize(offers["game"])[0], int(offers["round"].max())
    if games.max() == 0:
        raise DdlabError("A fit needs at least two games, so that one can be left out to test it.")
    # Whole games are left out, because one game's offers resemble each other.
    folds = games % _FOLDS
    errors = [
        relative_errors(fit(offers[folds != fold], last), offers[folds == fold], last + 1)
        for fold in np.unique(folds)
    ]
    return FittedBanker(fit(offers, last), float(pd.Series(np.concatenate(errors)).abs().median()))


def mean_shares(offers: pd.DataFrame, last: int) -> list[float]:
    means = offers.groupby("round")["share"].mean()
    # A round without offers takes a share between its neighbours'.
    return list(np.interp(np.arange(1, last + 1), means.index, means).tolist())


def rho_settings(offers: pd.DataFrame, last: int) -> dict[str, float]:
    """Least squares on each share, as predicted from the real share of the round before."""
    from scipy.optimize import minimize_scalar

    before = offers.groupby("game")[["round", "share"]].shift()
    follows = offers["round"] == before["round"] + 1
    if not follows.any():
        raise DdlabError('The rho model needs offers in consecutive rounds. Use model="shares".')
    share, earlier = offers["share"][follows].to_numpy(), before["share"][follows].to_numpy()
    power = last - before["round"][follows].to_numpy()

    def squared_error(rho: float) -> float:
        return float(np.square(earlier + (1 - earlier) * rho**power - share).sum())

    best = minimize_scalar(squared_error, bounds=(0, 1), method="bounded")
    first = offers["share"][offers["round"] == offers["round"].min()].mean()
    return {"rho": float(best.x), "first": min(first, 1.0)}
