"""The two charts of Shape a banker, as SVG that keeps up with a slider."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ddlab import deal
from ddlab._text.money import short_money
from ddlab._widgets.common.line_chart import Sketch
from ddlab.plot._costs import MOST_OUTSIDE

_YOURS, _US, _CLASSIC, _GOAL = "#e8590c", "#1c7ed6", "#9c5fe0", "#2f9e44"
_MOST_DOTS = 150


class Point(NamedTuple):
    """One banker's figures, named as in `deal.compare`."""

    mean_rounds: float
    winnings: float
    fit_low: float
    fit_high: float
    outside: float

    @property
    def is_trusted(self) -> bool:
        return self.outside <= MOST_OUTSIDE

    def beats(self, other: "Point") -> bool:
        is_better = self.winnings < other.winnings and self.mean_rounds > other.mean_rounds
        return is_better and self.is_trusted


def offers_chart(shares: Sequence[float]) -> str:
    seen = deal.players.us.shares * 100
    rounds = seen.index.tolist()
    sketch = Sketch((0.7, len(rounds) + 0.3), rounds, "Round", range(0, 121, 40), "{:g}%".format)
    band = [*zip(rounds, seen["low"], strict=True), *zip(rounds, seen["high"], strict=True)]
    sketch.area([*band[: len(rounds)], *reversed(band[len(rounds) :])], _US)
    views = [deal.View([0, 200], round=round, rounds=len(rounds) + 1) for round in rounds]
    yours = [(view.round, deal.bankers.shares(shares)(view)) for view in views]  # The mean is 100.
    sketch.line([(view.round, deal.bankers.us(view)) for view in views], _US, dashed=True)
    sketch.line(yours, _YOURS)
    for offer, low, high in zip(yours, seen["low"], seen["high"], strict=True):
        sketch.dot(offer, _YOURS, 4.5, hollow=not low <= round(offer[1], 6) <= high)
    key = {"━ Yours": _YOURS, "╌ US banker, in the band of real offers": _US}
    return sketch.page("Offer, as % of the mean left", key)


def frontier_chart(trail: Sequence[Point], us: Point, classic: Point, best: Point | None) -> str:
    """The trail ends with the banker on the sliders."""
    yours, everyone = trail[-1], [*trail, us, classic]
    # The axes only ever grow, so that the chart holds still under a moving hand.
    rounds = _ticks([7.5, 9, *(point.mean_rounds for point in everyone)], 0.5)
    costs = _ticks([70_000, 130_000, *(point.winnings for point in everyone)], 10_000)
    length = "Length of the show, in rounds"
    sketch = Sketch((rounds[0], rounds[-1]), rounds, length, costs, short_money, height=250)

    (left, top), right, bottom = us[:2], rounds[-1], costs[0]
    sketch.area([(left, top), (right, top), (right, bottom), (left, bottom)], _GOAL)
    sketch.label((left, bottom), "beats the US banker", _GOAL, "start", (6, -6))
    for point in trail[-_MOST_DOTS:-1]:
        sketch.dot(point[:2], f"{_YOURS}66", 2.5, hollow=not point.is_trusted)
    steps = [(frontier(everyone)[0].mean_rounds, costs[-1])]
    for point in frontier(everyone):
        steps += [(point.mean_rounds, steps[-1][1]), point[:2]]
    sketch.line([*steps, (rounds[0], steps[-1][1])], _GOAL, dashed=True)
    for name, point, colour in ("US", us, _US), ("Classic", classic, _CLASSIC):
        sketch.dot(point[:2], colour, 5.5)
        sketch.label(point[:2], name, colour, "start", (7, -5))
    if best is not None:
        sketch.label(best[:2], "◆", "var(--ink)", "middle", (0, 4))
    fit_range = yours.fit_low, yours.fit_high
    ends = [(yours.mean_rounds, min(max(end, bottom), costs[-1])) for end in fit_range]
    sketch.line(ends, _YOURS)
    for end, cost, arrow in zip(ends, fit_range, "▼▲", strict=True):
        if end[1] != cost:  # The range runs off the chart.
            sketch.label(end, arrow, _YOURS, "middle", (0, 4))
    sketch.dot(yours[:2], _YOURS, 7, hollow=not yours.is_trusted)
    key = {"● Yours, with its range": _YOURS, "╌ Frontier": _GOAL}
    return sketch.page("Cost of a show", key)


def frontier(points: Sequence[Point]) -> list[Point]:
    """The trusted points that none beats, longest show first."""
    unbeaten: list[Point] = []
    for point in sorted(points, key=lambda point: (-point.mean_rounds, point.winnings)):
        if point.is_trusted and (not unbeaten or point.winnings < unbeaten[-1].winnings):
            unbeaten.append(point)
    return unbeaten


def _ticks(values: Sequence[float], step: float) -> list[float]:
    first, last = math.floor(min(values) / step), math.ceil(max(values) / step)
    return [step * place for place in range(first, last + 1)]
