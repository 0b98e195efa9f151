"""Ready-made bankers. A banker is any function that takes a view and returns an offer.

Pass `classic`, `fair`, `us` and `uk` as they are. The others make a banker from your settings:

    deal.simulate(banker=deal.bankers.us)
    deal.simulate(banker=deal.bankers.wary(0.2))
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ddlab._core import checks
from ddlab._core.errors import DdlabError
from ddlab._core.lazy import on_first_use
from ddlab.deal._model.view import View
from ddlab.deal._strategy.banker import MOST_SHARE, Banker, share_in
from ddlab.deal._strategy.bound import Bound
from ddlab.deal._strategy.calling import BankerFunction, check_strategy
from ddlab.deal._strategy.imitation import US_RHO, next_share

if TYPE_CHECKING:
    from ddlab.deal._offers.fit import fit

__all__ = ["classic", "fair", "fit", "noisy", "rho", "shares", "uk", "us", "wary"]

# The mean offer over the mean left, by round. docs/real-data.md credits the data.
_US_SHARES = (0.106, 0.216, 0.373, 0.519, 0.631, 0.737, 0.871, 0.913, 0.977)
_UK_SHARES = (0.233, 0.338, 0.411, 0.455, 0.534, 0.680)


def classic(view: View) -> float:
    """Offers the mean × round / rounds.

    Args:
        view: The position.

    Example:
        >>> deal.bankers.classic(deal.View([0, 200], round=1, rounds=10))
        10.0
    """
    return view.mean * view.round / view.rounds


def fair(view: View) -> float:
    """Offers the mean of the amounts left.

    Args:
        view: The position.

    Example:
        >>> deal.bankers.fair(deal.View([0, 200], round=1, rounds=10))
        100.0
    """
    return view.mean


def us(view: View) -> float:
    """Offers the share of the mean that the US show did on average: 11% rising to 98%.

    Args:
        view: The position.

    Example:
        >>> deal.bankers.us(deal.View([0, 200], round=1, rounds=10))
        10.6
    """
    return view.mean * share_in(view, _US_SHARES)


def uk(view: View) -> float:
    """Offers the share of the mean that the UK show did on average: 23% rising to 68%.

    Args:
        view: The position.

    Example:
        >>> deal.bankers.uk(deal.View([0, 200], round=1, rounds=10))
        23.3
    """
    return view.mean * share_in(view, _UK_SHARES)


def shares(by_round: Iterable[float]) -> Banker:
    """A banker who offers a share of the mean in each round, such as `shares([0.3, 0.6, 0.9])`.

    On a board with more or fewer offers, the first and last offers keep the first and last shares,
    and the others are spread along the list between them.

    Args:
        by_round: The shares, first round first. 0.3 is 30%.

    Example:
        >>> deal.bankers.shares([0.3, 0.6, 0.9])(deal.View([0, 200], round=2, rounds=4))
        60.0
    """
    listed = [
        checks.number("Each share", s, 0, MOST_SHARE) for s in checks.listed("shares", by_round, 99)
    ]
    if not listed:
        raise DdlabError("shares needs at least one share, like shares([0.3, 0.6, 0.9]).")
    return Banker(Bound(_shares, tuple(listed)), "shares", by_round=listed)


def _shares(by_round: tuple[float, ...], view: View) -> float:
    return view.mean * share_in(view, by_round)


def rho(rho: float = US_RHO, *, first: float = _US_SHARES[0]) -> Banker:
    """A banker whose offers close in on the mean. The defaults fit the US show.

    The model is from Post, van den Assem, Baltussen and Thaler (2008). The offer's share of the
    mean starts at `first`. After round r it closes the gap to 100% by the fraction
    `rho ** (offers - r)`, where `offers` is the number of offers in the game.

    Args:
        rho: From 0 to 1. The higher it is, the sooner offers near the mean.
        first: The share in round 1.

    Example:
        >>> deal.bankers.rho(0.5, first=0.2)(deal.View([0, 200], round=2, rounds=4))
        40.0
    """
    rho, first = checks.number("rho", rho, 0, 1), checks.number("first", first, 0, 1)
    return Banker(Bound(_rho, rho, first), "rho", rho=rho, first=first)


def _rho(rho: float, share: float, view: View) -> float:
    for earlier in range(1, view.round):
        share = next_share(share, rho, view.rounds - 1 - earlier)
    return view.mean * share


def wary(discount: float = 0.25) -> Banker:
    """A banker who offers less when the amounts are spread out, but at least the lowest one.

    Args:
        discount: How many standard deviations to take off the mean.

    Example:
        >>> deal.bankers.wary(0.25)(deal.View([0, 200], round=2, rounds=4))
        75.0
    """
    discount = checks.number("discount", discount)
    return Banker(Bound(_wary, discount), "wary", discount=discount)


def _wary(discount: float, view: View) -> float:
    return max(view.mean - discount * view.std, view.low)


def noisy(banker: BankerFunction = classic, *, spread: float = 0.2) -> Banker:
    """Another banker's offer, moved up or down at random.

    Args:
        banker: The other banker.
        spread: The largest move, as a share of the offer. 0.2 is 20%.

    Example:
        >>> unlucky = deal.View([0, 200], round=2, rounds=4, luck=0)
        >>> deal.bankers.noisy(deal.bankers.fair, spread=0.2)(unlucky)
        80.0
    """
    check_strategy("banker", banker)
    spread = checks.number("spread", spread, 0, 1)
    return Banker(Bound(_noisy, banker, spread), "noisy", banker=banker, spread=spread)


def _noisy(banker: BankerFunction, spread: float, view: View) -> float:
    return banker(view) * (1 + spread * (2 * view.luck - 1))


# Games need the bankers above, and none of the code that fits one.
__getattr__ = on_first_use(__name__, {"fit": "ddlab.deal._offers.fit"})


def __dir__() -> list[str]:
    return __all__  # Tab completion offers only what is meant for users.
