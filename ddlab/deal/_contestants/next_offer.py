"""What refusing an offer leads to, for a contestant who looks one offer ahead."""

import functools
import itertools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ddlab._core.arrays import Floats, Indexes
from ddlab.deal._batch.examined import Examined
from ddlab.deal._batch.positions import AmountsLeft, GameView, PlainPositions, Positions
from ddlab.deal._board.rules import Stage
from ddlab.deal._model.view import View
from ddlab.deal._strategy.calling import ask_banker
from ddlab.deal._strategy.imitation import next_share

Expected = Callable[[View, float, Floats], Floats]  # The next offer for each set of amounts left.

_MOST_SETS = 20_000  # Every set on a standard board.
_GROUPS = 32


def outcomes(view: View, offer: float, expected: Expected) -> tuple[Floats, Floats]:
    """The next offers and their chances. After the last offer they are the amounts left."""
    amounts = np.array(view.remaining)
    if view.round < view.rounds - 1 and len(amounts) > 1:
        left = max(len(amounts) - view.opens_next, 1)
        amounts = expected(view, offer, amounts[_sets(len(amounts), left)])
    if len(amounts) > 2 * _GROUPS:
        return _condensed(amounts)
    return amounts, np.full(len(amounts), 1 / len(amounts))


def by_rho(rho: float, view: View, offer: float, left: Floats) -> Floats:
    """The next share follows from this game's present one, as in `deal.bankers.rho`."""
    share = offer / view.mean if view.mean else 0.0
    return np.asarray(next_share(share, rho, view.rounds - 1 - view.round) * left.mean(axis=0))


def by_banker(
    banker: Examined, schedule: tuple[int, ...], view: View, offer: float, left: Floats
) -> Floats:
    """The banker is asked about each set, with a luck of 0.5."""
    cases, count = left.shape
    # A view does not tell the round after next, so on another board it is taken to be alike.
    opens = schedule[view.round + 1] if len(schedule) == view.rounds else view.opens_next
    stage = Stage(view.round + 1, view.rounds, cases, min(opens, cases - 1), view.board_mean)
    sources: dict[str, Callable[[], Any]] = {
        "last_offer": lambda: np.full(count, float(offer)),
        "offers": lambda: tuple(np.full(count, float(each)) for each in (*view.offers, offer)),
        "means": lambda: tuple(np.full(count, each) for each in (*view.means, view.mean)),
        "luck": lambda: np.full(count, 0.5),
        "game_luck": lambda: np.full(count, 0.5),
    }
    positions = Positions(stage, AmountsLeft((count,), lambda: left), sources)
    if (offers := banker.offers(positions)) is not None:
        return offers
    plain = PlainPositions(positions)
    views = (GameView(plain, each) for each in range(count))
    return np.array([ask_banker(banker.function, each, banker.name) for each in views])


@functools.lru_cache(maxsize=128)
def _sets(cases: int, left: int) -> Indexes:
    """A column for each set of cases that may stay shut, or for a fixed sample of them."""
    if math.comb(cases, left) <= _MOST_SETS:
        sets = np.array(list(itertools.combinations(range(cases), left)))
    else:
        draws = np.random.RandomState(0).random_sample((_MOST_SETS, cases))  # Never changes.
        sets = np.sort(draws.argsort(axis=1)[:, :left], axis=1)
    return np.ascontiguousarray(sets.T, np.uint8)


def _condensed(amounts: Floats) -> tuple[Floats, Floats]:
    """Each run of neighbouring amounts becomes two, with the run's mean and variance."""
    ordered = np.sort(amounts)
    edges = np.arange(_GROUPS + 1) * len(ordered) // _GROUPS
    starts, sizes = edges[:-1], np.diff(edges)
    means = np.add.reduceat(ordered, starts) / sizes
    variances = np.add.reduceat(np.square(ordered - means.repeat(sizes)), starts) / sizes
    # The lower of the two stays within the run, so that it is never below 0.
    below = np.minimum(np.sqrt(variances), means - ordered[starts])
    spread = below > 0
    above = np.divide(variances, below, out=np.zeros(_GROUPS), where=spread)
    lower = np.divide(above, above + below, out=np.ones(_GROUPS), where=spread)
    chances = np.concatenate([lower * sizes, (1 - lower) * sizes]) / len(ordered)
    return np.concatenate([np.maximum(means - below, 0), means + above]), chances
