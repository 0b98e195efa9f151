"""Fits a banker to real offers."""

from typing import Any

import numpy as np
import pandas as pd

from ddlab._core import checks
from ddlab._core.errors import DdlabError
from ddlab.deal import bankers
from ddlab.deal._offers.table import checked_offers, relative_errors
from ddlab.deal._strategy.banker import Banker

_FOLDS = 10


class FittedBanker(Banker):
    """A banker fitted to real offers.

    `parameters` holds what was fitted. `error` is the median miss, as a share of the real offer,
    when each game is predicted by a fit that left it out.
    """

    def __init__(self, banker: Banker, error: float) -> None:
        super().__init__(banker._offer, banker._kind, **banker._settings)
        self.parameters: dict[str, Any] = dict(banker._settings)
        self.error = error

    def __repr__(self) -> str:
        return f"<banker {self.__name__}; median error {self.error:.1%} on games left out>"


def fit_banker(offers: pd.DataFrame, model: str) -> FittedBanker:
    fit = _MODELS[checks.one_of("model", model, _MODELS)]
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


def _fit_shares(offers: pd.DataFrame, last: int) -> Banker:
    means = offers.groupby("round")["share"].mean()
    # A round without offers takes a share between its neighbours'.
    return bankers.shares(np.interp(np.arange(1, last + 1), means.index, means).tolist())


def _fit_rho(offers: pd.DataFrame, last: int) -> Banker:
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
    return bankers.rho(float(best.x), first=min(first, 1.0))


_MODELS = {"shares": _fit_shares, "rho": _fit_rho}
