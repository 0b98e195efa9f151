"""Searches a grid of shares per round for the cheapest banker whose show lasts long enough."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ddlab._core import checks
from ddlab._core.arrays import Flags, Floats
from ddlab._core.errors import DdlabError, warn
from ddlab._vectorise import Survey, detached
from ddlab.deal import bankers
from ddlab.deal._model.actions import NO_DEAL
from ddlab.deal._simulation.batched import ExaminedMix
from ddlab.deal._simulation.layouts import Layouts
from ddlab.deal._simulation.matchup import Matchup
from ddlab.deal._strategy.calling import PlayerFunction
from ddlab.deal._strategy.examined import Examined

Plan = tuple[int, ...]  # For each round, a place in the grid of shares.
_PAIR_MOVES = 1_000  # Roughly how many two-round changes are tried in one sweep.
_MOST_REMEMBERED = 20_000_000  # Games' worth of answers.


class Result(NamedTuple):
    saving: float
    length: float


class Search:
    def __init__(
        self, layouts: Layouts, player: PlayerFunction, grid: Floats, never_falls: bool
    ) -> None:
        self._layouts, self._player, self.grid = layouts, player, grid
        self._never_falls = never_falls
        self._rounds = len(layouts.stages)
        self._rising = tuple((len(grid) - 1) * (k + 1) // self._rounds for k in layouts.indexes)
        self._means = np.array([amounts.mean for amounts in layouts.amounts_left])
        self._responses: dict[tuple[int, Plan], tuple[Flags, Floats]] = {}
        self.tried: dict[Plan, Result] = {}
        self._mix = ExaminedMix(player, layouts.rules, checks.name_of(player))
        # Each round's answers can be shared between plans if they depend only on the view.
        self._by_rounds = all(each.is_pure for each in self._mix.functions) or self._seems_pure()

    def _seems_pure(self) -> bool:
        """Whether a copy of the player answers round by round just as it does in whole games.

        If so the search goes on with that copy. The real player meets only the banker found.
        """
        rules, name = self._layouts.rules, self._mix.name
        plans = [self._rising, self._rising[::-1], (len(self.grid) // 2,) * self._rounds]
        try:
            self._mix = ExaminedMix(detached(Survey(self._player)), rules, name)
            whole = [self._from_whole_games(plan) for plan in plans]
            self._mix = ExaminedMix(detached(Survey(self._player)), rules, name)
            for each in self._mix.functions:
                each.is_pure = True
            if np.allclose(whole, [self._from_rounds(plan) for plan in plans], rtol=1e-12, atol=0):
                return True
        except DdlabError:
            pass
        self._mix = ExaminedMix(self._player, rules, name)
        warn(
            f"The player {name} remembers earlier offers or draws its own random numbers, so every "
            "banker tried must play whole games against it. That is slow: lower games=, or raise "
            "step=. A player that uses view.offers and view.luck is far quicker."
        )
        return False

    def result(self, plan: Plan) -> Result:
        """The mean saving and last round on these deals.

        The saving is counted where an offer is taken, as the mean left less the payout. That has
        the same expectation as the board's mean less the winnings, with far less noise.
        """
        if plan not in self.tried and self._by_rounds:
            try:
                self.tried[plan] = self._from_rounds(plan)
            except DdlabError:  # Perhaps only at an offer that comes after the player's deal.
                self._by_rounds = False
        if plan not in self.tried:
            self.tried[plan] = self._from_whole_games(plan)
        return self.tried[plan]

    def _from_whole_games(self, plan: Plan) -> Result:
        banker = Examined(bankers.shares(self.grid[list(plan)]), "being designed")
        _, endings = Matchup(self._layouts.rules, banker, self._mix, 0).play_layouts(self._layouts)
        taken = np.flatnonzero(endings.action != NO_DEAL)
        saved = self._means[endings.last_round[taken] - 1, taken] - endings.winnings[taken]
        return Result(float(saved.sum()) / self._layouts.count, float(endings.last_round.mean()))

    def _from_rounds(self, plan: Plan) -> Result:
        playing = np.ones(self._layouts.count, bool)
        saving, length = 0.0, self._layouts.count
        for index in range(self._rounds):
            refuses, saved = self._response(index, plan)
            saving += float(np.einsum("i,i", saved, playing))
            playing &= refuses
            length += int(np.count_nonzero(playing))
        return Result(saving / self._layouts.count, length / self._layouts.count)

    def _response(self, index: int, plan: Plan) -> tuple[Flags, Floats]:
        """Who refuses this round's offer, and what the show saves on those who do not."""
        for earliest in range(index, -1, -1):
            if (key := (index, plan[earliest : index + 1])) in self._responses:
                return self._responses[key]
        looked_at = {index}

        def offers_in(round_index: int) -> Floats:
            looked_at.add(round_index)
            offers: Floats = self._means[round_index] * self.grid[plan[round_index]]
            return offers

        (actions,) = self._mix.actions(self._layouts, offers_in, range(index, index + 1))
        paid = offers_in(index)
        self._mix.spin_wheels(self._layouts, actions, paid)
        response = actions == NO_DEAL, (self._means[index] - paid) * (actions != NO_DEAL)
        if len(self._responses) * self._layouts.count > _MOST_REMEMBERED:
            self._responses.clear()
        # The players answer the same whatever the offers that they never looked at.
        self._responses[index, plan[min(looked_at) : index + 1]] = response
        return response

    def explore(self, price: float) -> None:
        """Climb towards the best saving plus `price` for each round of show, from two starts."""
        for plan in (0,) * self._rounds, self._rising:
            previous = None
            while plan != previous:
                previous = plan
                for index in reversed(range(self._rounds)):
                    plan = max(
                        [plan, *self._changes(plan, [index], len(self.grid))],
                        key=lambda each: (
                            self.result(each).saving + price * self.result(each).length
                        ),
                    )

    def cheapest(self, least_rounds: float) -> Plan | None:
        """The best plan that is long enough, improved by changing one or two rounds at a time."""
        pairs = list(itertools.combinations(range(self._rounds), 2))
        reach = max(int((_PAIR_MOVES / max(len(pairs), 1)) ** 0.5) // 2, 2)
        if len(pairs) * len(self.grid) ** 2 <= 2 * _PAIR_MOVES:
            reach = len(self.grid)
        moves = [((index,), len(self.grid)) for index in range(self._rounds)]
        plan, previous = self._best(self.tried, least_rounds), None
        while plan is not None and plan != previous:
            previous = plan
            for rounds, steps in [*moves, *((pair, reach) for pair in pairs)]:
                plan = self._best([plan, *self._changes(plan, rounds, steps)], least_rounds) or plan
        return plan and self._tidied(plan)

    def _tidied(self, plan: Plan) -> Plan:
        """The same result with a steady rise in the rounds whose offers nobody takes."""
        for index in reversed(range(self._rounds - 1)):
            steady = plan[index + 1] * (index + 1) // (index + 2)
            equal = [
                other
                for other in self._changes(plan, [index], len(self.grid))
                if self.result(other) == self.result(plan)
            ]
            plan = min((abs(other[index] - steady), other) for other in equal)[1]
        return plan

    def _best(self, plans: Iterable[Plan], least_rounds: float) -> Plan | None:
        allowed = [plan for plan in list(plans) if self.result(plan).length >= least_rounds]
        return max(allowed, key=self.result, default=None)

    def _changes(self, plan: Plan, rounds: Sequence[int], steps: int) -> Iterator[Plan]:
        """Every plan that moves these rounds by at most `steps` places."""
        changed = itertools.product(
            *(
                range(max(place - steps, 0), min(place + steps + 1, len(self.grid)))
                if index in rounds
                else [place]
                for index, place in enumerate(plan)
            )
        )
        if not self._never_falls:
            return changed
        return (_pushed(each, rounds) for each in changed if each[rounds[0]] <= each[rounds[-1]])


def _pushed(plan: Plan, moved: Sequence[int]) -> Plan:
    """The other rounds give way to those that moved, so that no share falls.

    If they blocked the move instead, a run of equal shares could never move as one.
    """
    places = list(plan)
    for index in moved:
        places[:index] = [min(place, plan[index]) for place in places[:index]]
        places[index:] = [max(place, plan[index]) for place in places[index:]]
        places[index] = plan[index]
    return tuple(places)
