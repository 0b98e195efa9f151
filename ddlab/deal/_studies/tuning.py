"""Searches the settings of a user's own banker for the cheapest whose show lasts long enough."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ddlab._core import checks
from ddlab._core.arrays import Floats
from ddlab._core.errors import DdlabError, brief
from ddlab._run.progress import report
from ddlab.deal._model.view import View
from ddlab.deal._simulation.layouts import Layouts
from ddlab.deal._simulation.matchup import Matchmaker, Matchup
from ddlab.deal._strategy.banker import share_in
from ddlab.deal._strategy.bound import Bound
from ddlab.deal._strategy.calling import BankerFunction, PlayerFunction
from ddlab.deal._studies.estimator import controlled, expected
from ddlab.deal._studies.search import Trial
from ddlab.deal._studies.sweep import Tunable

Point = tuple[float, ...]
_MOST_SETTINGS = 20
_POINTS_A_SETTING, _STAGES, _GENERATIONS_A_STAGE = 12, 12, 4


class Tuning:
    """`seen` has the shares, by offer, that the banker's offers are held between."""

    def __init__(
        self,
        layouts: Layouts,
        banker: Any,
        player: PlayerFunction,
        ranges: Any,
        seen: Floats | None,
    ) -> None:
        self._ranges = _checked_ranges(ranges)
        self._sides = Tunable(banker, player, [*self._ranges])
        if self._ranges.keys() & self._sides.parameters["player"]:
            raise DdlabError("A design tunes only the banker. To vary a player, use deal.sweep.")
        self._layouts, self._player, self._seen = layouts, player, seen
        self.tried: dict[Point, Trial] = {}

    def settings(self, point: Point) -> dict[str, float]:
        return dict(zip(self._ranges, point, strict=True))

    def banker(self, point: Point) -> BankerFunction:
        return self._held(point, self._seen)

    def _held(self, point: Point, shares: Floats | None) -> BankerFunction:
        made, name = self._sides.made("banker", self.settings(point)), self._name(point)
        if shares is None:
            return Bound(made, name=name)
        ends = map(tuple, shares.T.tolist())
        return Bound(_held_between, *ends, made, name=f"{name}, held to fitted shares")

    def cautions(self, point: Point) -> list[str]:
        """A warning if the banker is not the formula that its settings describe."""
        if self._seen is None:
            return []
        wider = self._seen * [1 - 1e-9, 1 + 1e-9]  # An offer right at an end is not changed.
        offers, _ = self._matchup(point, wider).play_layouts(self._layouts)
        means = self._layouts.means
        held = [
            f"{how} to {end:.0%} in round {index + 1} ({games:.0%} of games)"
            for index, ends in enumerate(wider)
            for how, end in zip(("raised", "lowered"), ends, strict=True)
            if (games := np.mean((offers[index] == means[index] * end) & (means[index] > 0)))
        ]
        warning = (
            "The banker is not your formula as written, and the figures are not that formula's. "
            f"To stay within the shares that the player was fitted on, its offer is "
            f"{'; '.join(held)}. Pass extrapolate=True to tune the formula as it is."
        )
        return [warning] if held else []

    def _matchup(self, point: Point, shares: Floats | None) -> Matchup:
        maker = Matchmaker(self._layouts.rules, 0, by_chance=True)
        names = self._name(point), checks.name_of(self._player)
        return maker.matchup(self._held(point, shares), self._player, *names)

    def _name(self, point: Point) -> str:
        return self._sides.name("banker", self.settings(point))

    def result(self, values: Sequence[float]) -> tuple[Point, Trial]:
        """Values are rounded to a thousandth or so of their range: the games can tell no more."""
        point = tuple(
            min(max(round(float(value), 3 - int(np.floor(np.log10(high - low)))), low), high)
            for value, (low, high) in zip(values, self._ranges.values(), strict=True)
        )
        if point not in self.tried:
            matchup = self._matchup(point, self._seen)
            games = expected(matchup.mix, self._layouts, *matchup.play_layouts(self._layouts))
            saving = self._layouts.rules.mean - float(controlled(games.paid, games.luck))
            self.tried[point] = Trial(saving, float(games.last_round.mean()))
        return point, self.tried[point]

    def cheapest(self, least_rounds: float) -> Point:
        lasting = (x for x, trial in self.tried.items() if trial.length >= least_rounds - 1e-9)
        return max(lasting, key=self.tried.__getitem__)

    def explore(self, least_rounds: float) -> None:
        """By differential evolution, which needs no slopes. Most players' answers have none."""
        from scipy.optimize import differential_evolution

        def cost(values: Any) -> float:
            saving, length = self.result(values)[1]
            mean = self._layouts.rules.mean
            return mean - saving + 10 * mean * max(least_rounds - length, 0)

        start: Any = "latinhypercube"
        for stage in range(_STAGES):
            options: Any = {
                "popsize": _POINTS_A_SETTING,
                "tol": 1e-4,
                "polish": False,
                "seed": stage,
            }
            bounds: Any = [*self._ranges.values()]
            differential_evolution(
                cost, bounds, init=start, maxiter=_GENERATIONS_A_STAGE, **options
            )
            start = np.array(sorted(self.tried, key=cost)[: _POINTS_A_SETTING * len(bounds)])
            report((stage + 1) / _STAGES)


def _held_between(
    lows: Sequence[float], highs: Sequence[float], banker: BankerFunction, view: View
) -> float:
    low, high = view.mean * share_in(view, lows), view.mean * share_in(view, highs)
    return min(max(banker(view), low), high)


def _checked_ranges(ranges: object) -> dict[str, tuple[float, float]]:
    mend = 'Give each its lowest and highest value, as in settings={"share": (0.2, 1)}.'
    if not isinstance(ranges, Mapping) or not 0 < len(ranges) <= _MOST_SETTINGS:
        raise DdlabError(f"A design tunes 1 to {_MOST_SETTINGS} settings of a banker. {mend}")
    checked = {}
    for name, given in ranges.items():
        ends = [*map(checks.as_float, given)] if isinstance(given, tuple | list) else []
        if len(ends) != 2 or not -np.inf < ends[0] < ends[1] < np.inf:
            raise DdlabError(f"The setting {name} is {brief(given)}. {mend}")
        checked[str(name)] = ends[0], ends[1]
    return checked
