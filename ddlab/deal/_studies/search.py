"""Searches a grid of shares per round for the cheapest banker whose show lasts long enough."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ddlab._core import checks
from ddlab._core.arrays import Floats
from ddlab._core.errors import DdlabError, warn
from ddlab._run.progress import report
from ddlab.deal import bankers
from ddlab.deal._batch.examined import Examined
from ddlab.deal._model.actions import NO_DEAL, WAGER
from ddlab.deal._model.streams import Stream
from ddlab.deal._simulation.batched import ExaminedMix, only
from ddlab.deal._simulation.layouts import Layouts
from ddlab.deal._simulation.matchup import Matchup
from ddlab.deal._strategy.calling import BankerFunction, PlayerFunction
from ddlab.deal._studies.estimator import expected

Plan = tuple[int, ...]  # For each round, a place in the grid of shares.
_PAIR_MOVES = 1_000  # Roughly how many two-round changes are tried in one sweep.
_MOST_REMEMBERED = 10_000_000  # Games' worth of answers.
# What a round of show might be worth, as shares of the board's mean.
_PRICES = (0, 0.01, 0.02, 0.035, 0.05, 0.075, 0.1, 0.15, 0.25, 1)


class Trial(NamedTuple):
    saving: float
    length: float


class Search:
    """`grids` has the shares that each round may offer."""

    def __init__(
        self, layouts: Layouts, player: PlayerFunction, grids: Sequence[Floats], never_falls: bool
    ) -> None:
        self._layouts, self._never_falls, self._rounds = layouts, never_falls, len(grids)
        self._grid = np.unique(np.concatenate(grids))
        self._allowed = [self._grid.searchsorted(grid).tolist() for grid in grids]
        self._responses: dict[tuple[int, Plan], tuple[Floats, Floats]] = {}
        self.tried: dict[Plan, Trial] = {}
        self._mix = ExaminedMix(player, layouts.rules, checks.name_of(player), by_chance=True)
        # Each round's answers can be shared between plans if they depend only on the view.
        impure = [each for each in self._mix.functions if not each.is_pure]
        self._by_rounds = not impure
        if impure:
            warn(
                f"The player {impure[0].name} {impure[0].survey.why_not_pure}, so every banker "
                "tried must play whole games against it. That is slow: lower games=, or raise "
                "step=. A player that uses view.offers and view.luck is far quicker."
            )

    def shares(self, plan: Plan) -> list[float]:
        return [float(self._grid[place]) for place in plan]

    def banker(self, plan: Plan) -> BankerFunction:
        return bankers.shares(self.shares(plan))

    def result(self, plan: Plan) -> Trial:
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

    def _from_whole_games(self, plan: Plan) -> Trial:
        layouts, banker = self._layouts, Examined(self.banker(plan), "being designed")
        played = Matchup(layouts.rules, banker, self._mix, 0).play_layouts(layouts)
        games = expected(self._mix, layouts, *played)
        saved = layouts.rules.mean + games.luck - games.paid
        return Trial(float(saved.mean()), float(games.last_round.mean()))

    def _from_rounds(self, plan: Plan) -> Trial:
        playing = np.ones(self._layouts.count)
        saving, length = 0.0, float(self._layouts.count)
        for index in range(self._rounds):
            refuses, saved = self._response(index, plan)
            saving += float(np.einsum("i,i", saved, playing))
            playing *= refuses
            length += float(playing.sum())
        return Trial(saving / self._layouts.count, length / self._layouts.count)

    def _response(self, index: int, plan: Plan) -> tuple[Floats, Floats]:
        """Each game's chance of a refusal in this round, and the show's mean saving in it."""
        for earliest in range(index, -1, -1):
            if (key := (index, plan[earliest : index + 1])) in self._responses:
                return self._responses[key]
        looked_at = {index}

        def offers_in(round_index: int) -> Floats:
            looked_at.add(round_index)
            offers: Floats = self._layouts.means[round_index] * self._grid[plan[round_index]]
            return offers

        (actions,) = self._mix.actions(self._layouts, offers_in, range(index, index + 1))
        paid, stops = offers_in(index), (actions != NO_DEAL).astype(float)
        for member, games, theirs in self._mix.shares(self._layouts):
            wagers = actions[games] == WAGER
            if member.by_chance:
                positions = theirs.positions(index, Stream.PLAYER, only(games, offers_in))
                stops[games] = member.by_chance.chances(positions, paid[games])
                wagers[:] = bool(member.wheels)
            paid[games] = member.payouts(paid[games], wagers)
        response = 1 - stops, (self._layouts.means[index] - paid) * stops
        if len(self._responses) * self._layouts.count > _MOST_REMEMBERED:
            self._responses.clear()
        # The players answer the same whatever the offers that they never looked at.
        self._responses[index, plan[min(looked_at) : index + 1]] = response
        return response

    def explore(self, least_rounds: float) -> None:
        """Plans of every length are tried, since one may lead to the best of another."""
        for done, price in enumerate(_PRICES, 1):
            self._climb(price * self._layouts.rules.mean)
            report(done / len(_PRICES))

    def _climb(self, price: float) -> None:
        """Towards the best saving plus `price` for each round of show, from two starts."""
        lowest = [places[0] for places in self._allowed]
        rising = [x[(len(x) - 1) * k // self._rounds] for k, x in enumerate(self._allowed, 1)]
        starts = [
            tuple(np.maximum.accumulate(x).tolist() if self._never_falls else x)
            for x in (lowest, rising)
        ]
        for plan in filter(self._is_allowed, starts):
            previous = None
            while plan != previous:
                previous = plan
                for index in reversed(range(self._rounds)):
                    plan = max(
                        [plan, *self._changes(plan, [index], len(self._grid))],
                        key=lambda each: (
                            self.result(each).saving + price * self.result(each).length
                        ),
                    )

    def cheapest(self, least_rounds: float) -> Plan | None:
        """The best plan that is long enough, improved by changing one or two rounds at a time."""
        pairs = list(itertools.combinations(range(self._rounds), 2))
        reach = max(int((_PAIR_MOVES / max(len(pairs), 1)) ** 0.5) // 2, 2)
        if len(pairs) * len(self._grid) ** 2 <= 2 * _PAIR_MOVES:
            reach = len(self._grid)
        moves = [((index,), len(self._grid)) for index in range(self._rounds)]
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
                for other in self._changes(plan, [index], len(self._grid))
                if self.result(other) == self.result(plan)
            ]
            plan = min((abs(other[index] - steady), other) for other in equal)[1]
        return plan

    def _best(self, plans: Iterable[Plan], least_rounds: float) -> Plan | None:
        allowed = [plan for plan in list(plans) if self.result(plan).length >= least_rounds - 1e-9]
        return max(allowed, key=self.result, default=None)

    def _changes(self, plan: Plan, rounds: Sequence[int], steps: int) -> Iterator[Plan]:
        """Every plan that moves these rounds by at most `steps` places."""
        changed = itertools.product(
            *(
                range(max(place - steps, 0), min(place + steps + 1, len(self._grid)))
                if index in rounds
                else [place]
                for index, place in enumerate(plan)
            )
        )
        if not self._never_falls:
            return filter(self._is_allowed, changed)
        rising = (each for each in changed if each[rounds[0]] <= each[rounds[-1]])
        return filter(self._is_allowed, (_pushed(each, rounds) for each in rising))

    def _is_allowed(self, plan: Plan) -> bool:
        return all(map(list.__contains__, self._allowed, plan))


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
