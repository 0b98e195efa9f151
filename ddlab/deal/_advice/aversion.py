"""The range of risk aversion that a person's decisions allow.

The more someone dislikes risk, the less playing on is worth to them. So each offer has one
aversion at which it breaks even: taking it shows at least that much, and refusing it at most that.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from ddlab._core import checks
from ddlab._core.errors import DdlabError
from ddlab._run.progress import report, showing
from ddlab._vectorise import undisturbed
from ddlab.deal import bankers, utilities
from ddlab.deal._advice.adviser import check_size, usual_wealth
from ddlab.deal._advice.forecast import Forecast
from ddlab.deal._board.rules import Rules, Stage, offer_stages
from ddlab.deal._engine.record import GameRecord, decisions_of, view_of
from ddlab.deal._model.streams import Stream
from ddlab.deal._model.view import View
from ddlab.deal._offers.board import known_board
from ddlab.deal._offers.table import checked_offers, row_name
from ddlab.deal._solver.choice import Chooser
from ddlab.deal._strategy.calling import BankerFunction, check_strategy
from ddlab.deal._strategy.imitation import US_RHO, next_share
from ddlab.deal._strategy.utility import Utility

LEAST, MOST = -10.0, 20.0  # The aversions that `utilities.crra` takes.


class Bounds(NamedTuple):
    low: float
    high: float

    @property
    def consistent(self) -> bool:
        return self.low <= self.high and self.low < math.inf and self.high > -math.inf


@dataclass(frozen=True)
class _Decision:
    remaining: tuple[float, ...]
    later: tuple[Stage, ...]
    banker: BankerFunction
    offer: float
    dealt: bool


class _Offer:
    """One offer, weighed against playing on by people of any aversion."""

    def __init__(self, decision: _Decision, wealth: float) -> None:
        self._decision, self._wealth = decision, wealth
        check_size(len(decision.remaining))
        self._forecast = Forecast(decision.banker, decision.remaining, decision.later)
        check_size(len(decision.remaining), fast=self._forecast.fast)
        self.appeal = functools.cache(self._appeal)

    def _appeal(self, aversion: float) -> float:
        """Above 0 if Deal is the better answer, and below 0 if No Deal is."""
        utility = self._utility(aversion)
        return self._beside(utility, self._forecast.playing_on(Chooser(utility, None)))

    def plainly_too_low(self, aversion: float) -> bool:
        """Whether simply taking the next offer is better. That is quick to tell."""
        if not self._decision.later:
            return False
        utility, offers = self._utility(aversion), self._forecast.offers(self._decision.later[0])
        return self._beside(utility, float(utility(offers.ravel()).mean())) < 0

    def break_even(self, low: float, high: float) -> float:
        from scipy.optimize import brentq

        return float(brentq(self.appeal, low, high, xtol=1e-5))

    def _utility(self, aversion: float) -> Utility:
        return Utility(utilities.crra(aversion, wealth=self._wealth))

    def _beside(self, utility: Utility, playing_on: float) -> float:
        # As sure sums, which change smoothly with aversion where utilities do not.
        offer = self._decision.offer
        worth = utility.inverse(playing_on, 0, 10 * max(offer, self._decision.remaining[-1]))
        return 0.0 if math.isclose(offer, worth, rel_tol=1e-9) else offer - worth


def _bounds(decisions: Iterable[_Decision], wealth: float) -> Bounds:
    low, high = -math.inf, math.inf
    # Late offers are quick to weigh, and mostly leave the early ones nothing to add.
    for decision in sorted(decisions, key=lambda each: len(each.remaining)):
        offer = _Offer(decision, wealth)
        if decision.dealt:
            least = max(low, LEAST)
            if low < math.inf and offer.appeal(least) < 0:
                low = offer.break_even(least, MOST) if offer.appeal(MOST) >= 0 else math.inf
        else:
            most = min(high, MOST)
            if high > -math.inf and not offer.plainly_too_low(most) and offer.appeal(most) > 0:
                high = offer.break_even(LEAST, most) if offer.appeal(LEAST) <= 0 else -math.inf
    return Bounds(low, high)


def bounds_of(record: GameRecord) -> Bounds:
    """What the decisions of one game allow, on the adviser's scale."""
    if not callable(record.banker):
        raise DdlabError("A person made these offers, so I cannot foresee them.")
    stages = tuple(offer_stages(record.rules))
    decisions = [
        _Decision(remaining, stages[round:], record.banker, offer, answer == "deal")
        for round, offer, answer in decisions_of(record)
        if answer != "wager"
        for remaining in [view_of(record, Stream.PLAYER, round).remaining]
    ]
    with undisturbed():
        return _bounds(decisions, usual_wealth(record.rules))


def aversion_bounds(
    offers: pd.DataFrame,
    *,
    rules: Rules | None = None,
    banker: BankerFunction | None = None,
    wealth: float | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Work out how much each person dislikes risk, from the offers that they took and refused.

    The result has a row for each `player`, or for each game if no players are named. Their aversion
    lies from `low` to `high`: a perfect player with any such
    `utilities.crra(aversion, wealth=wealth)` would make the same `decisions`. An end is infinite if
    no decision limits it. If no aversion fits, `consistent` is False, and `low` and `high` are
    empty (NaN). Wagers are ignored.

    Args:
        offers: A table from `deal.read_offers`, with decisions.
        rules: The board that was played. The default is the standard board that fits the offers.
        banker: The banker whose offers the players expected. The default is the ready-made banker
            who made the game's offers. If none did, the offer's share of the mean is expected to
            rise as on television, by the model of `bankers.rho`.
        wealth: What each person owns. The default is a tenth of the board's mean, as for the
            adviser.
        progress: Whether to show a progress bar after a second.

    Example:
        >>> import pandas as pd
        >>> offers = pd.DataFrame({"game": ["Ann", "Bo"], "round": 1, "remaining": [(0, 300)] * 2})
        >>> offers = offers.assign(offer=100, decision=["deal", "no deal"])
        >>> rules = deal.Rules([0, 50, 300], [1, 1])
        >>> deal.aversion_bounds(offers, rules=rules, wealth=100).round(2)
                low  high  decisions  consistent
        player
        Ann     1.0   inf          1        True
        Bo     -inf   1.0          1        True
    """
    offers = checked_offers(offers)
    board = known_board(offers, rules).rules
    if board is None:
        raise DdlabError("These offers do not settle which board was played. Give it as rules=.")
    if banker is not None:
        check_strategy("banker", banker)
    wealth = usual_wealth(board) if wealth is None else checks.positive("wealth", wealth)
    if not offers["decision"].isin(["deal", "no deal"]).any():
        raise DdlabError("These offers have no decisions. Add a column of deal or no deal.")
    names = offers["player"].fillna(offers["game"]) if "player" in offers else offers["game"]
    people = {
        name: [
            decision
            for _, game in theirs.groupby("game", sort=False)
            for decision in _decisions(game, board, banker)
        ]
        for name, theirs in offers.groupby(names, sort=False)
    }
    rows = []
    with undisturbed(), showing("Weighing decisions", progress):
        for decisions in people.values():
            found = _bounds(decisions, wealth)
            low, high = found if found.consistent else (math.nan, math.nan)
            rows.append((low, high, len(decisions), found.consistent))
            report(len(rows) / len(people))
    columns = ["low", "high", "decisions", "consistent"]
    return pd.DataFrame(rows, index=pd.Index(list(people), name="player"), columns=columns)


def _decisions(
    game: pd.DataFrame, rules: Rules, banker: BankerFunction | None
) -> Iterator[_Decision]:
    stages = tuple(offer_stages(rules))
    rows = list(zip(game["round"], game["remaining"], game["offer"], game["decision"], strict=True))
    for place, (round, remaining, _, _) in enumerate(rows):
        if not 1 <= round <= len(stages) or stages[round - 1].cases_left != len(remaining):
            raise DdlabError(
                f"{row_name(game, place)} cannot happen on this board. "
                "Give the board that was played as rules=, or leave that game out."
            )
    views = [
        (View(left, round=round, rounds=rules.rounds), offer) for round, left, offer, _ in rows
    ]
    banker = banker or _ready_made(views)
    for (view, offer), (*_, answer) in zip(views, rows, strict=True):
        if answer in ("deal", "no deal"):
            expected = banker or _rising_from(offer / view.mean, view)
            yield _Decision(view.remaining, stages[view.round :], expected, offer, answer == "deal")


def _ready_made(offers: Sequence[tuple[View, float]]) -> BankerFunction | None:
    for banker in bankers.classic, bankers.fair, bankers.us, bankers.uk:
        if all(math.isclose(banker(view), offer, abs_tol=0.01) for view, offer in offers):
            return banker
    return None


def _rising_from(share: float, view: View) -> BankerFunction:
    by_round = [share] * view.round
    for round in range(view.round, view.rounds - 1):
        by_round.append(next_share(by_round[-1], US_RHO, view.rounds - 1 - round))
    return lambda later: later.mean * by_round[later.round - 1]
