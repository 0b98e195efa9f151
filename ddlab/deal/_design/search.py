"""Searches a grid of shares per round for the cheapest banker whose show lasts long enough."""

import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ddlab._core.arrays import Flags, Floats
from ddlab.deal._model.actions import NO_DEAL
from ddlab.deal._model.streams import Stream
from ddlab.deal._simulation.batched import BatchedPlayers
from ddlab.deal._simulation.layouts import Layouts

Plan = tuple[int, ...]  # For each round, a place in the grid of shares.
_PAIR_MOVES = 1_000  # Roughly how many two-round changes are tried in one sweep.
_MOST_REMEMBERED = 20_000_000  # Games' worth of answers.


class Result(NamedTuple):
    saving: float
    length: float


class Search:
    def __init__(self, layouts: Layouts, players: BatchedPlayers, grid: Floats) -> None:
        self._layouts, self._players, self.grid = layouts, players, grid
        self._rounds = len(layouts.stages)
        self._responses: dict[tuple[int, int, int | None], tuple[Flags, Floats]] = {}
        self.tried: dict[Plan, Result] = {}

    def result(self, plan: Plan) -> Result:
        """The mean saving and last round on these deals.

        The saving is counted where an offer is taken, as the mean left less the payout. That has
        the same expectation as the board's mean less the winnings, with far less noise.
        """
        if plan not in self.tried:
            playing = np.ones(self._layouts.count, bool)
            saving, length = 0.0, self._layouts.count
            for index in range(self._rounds):
                refuses, saved = self._response(index, plan)
                saving += float(np.einsum("i,i", saved, playing))
                playing &= refuses
                length += int(np.count_nonzero(playing))
            self.tried[plan] = Result(saving / self._layouts.count, length / self._layouts.count)
        return self.tried[plan]

    def _response(self, index: int, plan: Plan) -> tuple[Flags, Floats]:
        """Who refuses this round's offer, and what the show saves on those who do not."""
        before = plan[index - 1] if index else None
        for key in (index, plan[index], None), (index, plan[index], before):
            if key in self._responses:
                return self._responses[key]
        layouts = self._layouts
        last = None if before is None else self._means(index - 1) * self.grid[before]
        positions = layouts.positions(index, Stream.PLAYER, last)
        paid = self._means(index) * self.grid[plan[index]]
        (answers,), _ = self._players.answers(layouts, [positions], paid[None])
        self._players.spin_wheels(layouts, answers, paid)
        response = answers == NO_DEAL, (self._means(index) - paid) * (answers != NO_DEAL)
        if len(self._responses) * layouts.count > _MOST_REMEMBERED:
            self._responses.clear()
        # Players who never looked at the last offer answer the same whatever it was.
        self._responses[index, plan[index], before if "last_offer" in positions else None] = (
            response
        )
        return response

    def _means(self, index: int) -> Floats:
        return self._layouts.amounts_left[index].mean

    def explore(self, price: float) -> None:
        """Climb towards the best saving plus `price` for each round of show, from two starts."""
        top = len(self.grid) - 1
        rising = tuple(top * (index + 1) // self._rounds for index in range(self._rounds))
        for plan in (0,) * self._rounds, rising:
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

    def _changes(self, plan: Plan, rounds: Iterable[int], steps: int) -> Iterator[Plan]:
        """Every plan that differs only in these rounds, by at most `steps` places."""
        return itertools.product(
            *(
                range(max(place - steps, 0), min(place + steps + 1, len(self.grid)))
                if index in rounds
                else [place]
                for index, place in enumerate(plan)
            )
        )
