"""The models of real bankers. They check their settings, which saves also hold."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ddlab._core import checks
from ddlab._core.errors import DdlabError
from ddlab._vectorise import elementwise
from ddlab.deal._board.amounts import MOST_CASES
from ddlab.deal._model.view import View
from ddlab.deal._strategy.banker import Banker, share_in, stretched
from ddlab.deal._strategy.bound import Bound
from ddlab.deal._strategy.calling import BankerFunction, check_strategy

US_RHO = 0.778  # What `bankers.fit` finds for the US show.
SLICES = 40  # How many factors stand for the scatter of one round's offers.


def next_share(share: Any, rho: float, offers_to_come: Any) -> Any:
    """The rho model's step from one round's share to the next, for numbers or arrays."""
    return share + (1 - share) * rho**offers_to_come


def persistent(by_round: Iterable[float], *, carry: float) -> Banker:
    """Offers the round's usual share, times (the last share / its usual share) ** `carry`."""
    usual = _numbers("by_round", by_round, MOST_CASES)
    carry = checks.number("carry", carry, 0, 1)
    rule = Bound(_persistent, usual, carry)
    return Banker(rule, "persistent", by_round=list(usual), carry=carry)


def _persistent(usual: Sequence[float], carry: float, view: View) -> float:
    share = share_in(view, usual)
    if view.round > 1 and view.means:
        expected = view.means[-1] * stretched(usual, view.round - 1, view.rounds)
        # An offer of nothing has no logarithm, and would make every later offer nothing.
        if expected > 0 and view.last_offer > 0:
            share = share * (view.last_offer / expected) ** carry
    return view.mean * share


def scattered(
    banker: BankerFunction, *, factors: Iterable[Iterable[float]], most_shares: Iterable[float]
) -> Banker:
    """Another banker's offer, times a factor that `view.luck` draws from the round's `factors`.

    Noise never lifts an offer above the round's entry in `most_shares`, or the highest amount left.
    """
    check_strategy("banker", banker)
    rows = tuple(
        _numbers("factors", row, SLICES) for row in checks.listed("factors", factors, MOST_CASES)
    )
    most = _numbers("most_shares", most_shares, MOST_CASES)
    if len(rows) != len(most):
        raise DdlabError("factors and most_shares must cover the same rounds.")
    settings = {"banker": banker, "factors": list(map(list, rows)), "most_shares": list(most)}
    made = Banker(Bound(_scattered, banker, rows, most), "scattered", **settings)
    made.__name__ = f"{checks.name_of(banker)} with noise"
    return made


def _scattered(
    banker: BankerFunction, rows: Sequence[Sequence[float]], most: Sequence[float], view: View
) -> float:
    # Rounding up keeps the first round's scatter, which has no past in it, for that round.
    row = rows[math.ceil(stretched(range(len(rows)), view.round, view.rounds))]
    plain = banker(view)
    drawn = min(plain * _factor(row, view.luck), view.mean * share_in(view, most))
    return float(min(drawn, max(view.high, plain)))


def _numbers(name: str, values: Iterable[float], most: int) -> tuple[float, ...]:
    listed = checks.listed(name, values, most)
    if not listed:
        raise DdlabError(f"{name} needs at least one number.")
    return tuple(checks.number(f"Each number in {name}", each, 0) for each in listed)


def _between(factors: Sequence[float], luck: Any) -> Any:
    """Each factor stands at the middle of its slice of the luck, which keeps their mean."""
    return np.interp(luck, (np.arange(len(factors)) + 0.5) / len(factors), factors)


_factor = elementwise(_between)
