"""From the games of one banker against one player to their row of a table."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from ddlab._core.arrays import Floats
from ddlab._core.estimates import Z_95, Moments
from ddlab._run.tally import Tally
from ddlab.deal._board.rules import Rules
from ddlab.deal._studies.estimator import Expected

# The measures of a game. The last two are those of the same game in the row to compare with.
_PAID, _LUCK, _LAST_ROUND, _DEALT, _BASE_PAID, _BASE_LUCK = np.eye(6)
_FEWEST_FOR_A_SLOPE = 3
FIT_RANGE = (
    "A fitted player rests on a limited number of real people. fit_low to fit_high is the range of "
    "costs that their decisions support, and more games cannot narrow it. outside is the share of "
    "the offers that are unlike any they were made."
)
COLUMNS = (
    *("winnings", "winnings_low", "winnings_high", "deal_rate", "mean_rounds", "saving"),
    *("difference", "difference_low", "difference_high", "games", "path", "note"),
    *("mean_rounds_low", "mean_rounds_high", "fit_low", "fit_high", "outside"),
)


class Interval(NamedTuple):
    """A mean and half the width of its 95% interval, rounded to so many decimals."""

    mean: float
    margin: float
    decimals: int

    def columns(
        self, name: str, least: float = -math.inf, most: float = math.inf
    ) -> dict[str, float]:
        low, high = (round(self.mean + side * self.margin, self.decimals) for side in (-1, 1))
        return {name: self.mean, f"{name}_low": max(low, least), f"{name}_high": min(high, most)}


def tally_of(games: Expected, base: Expected, shifts: Floats | None, note: str) -> Tally:
    return Tally(
        moments=Moments.of(np.array([*games[:4], *base[:2]])),
        asked=games.asked.sum(),
        outside=games.outside.sum(),
        shifts=[] if shifts is None else [shifts],
        notes=Counter([note]),
    )


def winnings_of(tally: Tally, rules: Rules) -> Interval:
    moments = tally["moments"]
    return _interval(moments, _without_luck(moments, _PAID, _LUCK), float(np.std(rules.amounts)))


def row_of(tally: Tally, rules: Rules, *, is_base: bool) -> dict[str, object]:
    moments, winnings = tally["moments"], winnings_of(tally, rules)
    gap = _without_luck(moments, _PAID, _LUCK) - _without_luck(moments, _BASE_PAID, _BASE_LUCK)
    difference = _interval(moments, gap, float(np.std(rules.amounts)))
    note = max(tally["notes"], key=len)
    row: dict[str, object] = {
        **winnings.columns("winnings", 0.0),
        **_fit_range(winnings, *tally["shifts"]),
        **_interval(moments, _LAST_ROUND, 1).columns("mean_rounds", 1.0, float(rules.rounds)),
        **(Interval(0.0, 0.0, 0) if is_base else difference).columns("difference"),
        "deal_rate": _interval(moments, _DEALT, 1).mean,
        "saving": round(rules.mean - winnings.mean, winnings.decimals) + 0.0,
        "outside": round(tally["outside"] / tally["asked"], 3) if tally["asked"] else math.nan,
        "games": moments.count,
        "path": "game by game" if note else "fast",
        "note": note,
    }
    return {column: row[column] for column in COLUMNS}


def _without_luck(moments: Moments, paid: Floats, luck: Floats) -> Floats:
    """The weights of a measure with the same mean as `paid`, and the least spread."""
    variation = luck @ moments.products @ luck
    if moments.count < _FEWEST_FOR_A_SLOPE or variation <= 0:
        return paid
    return np.asarray(paid - luck * (paid @ moments.products @ luck / variation))


def _interval(moments: Moments, weights: Floats, rare: float) -> Interval:
    """Games that all agree may have missed a rare one, so allow for one that is `rare` away."""
    count, mean = moments.count, float(weights @ moments.means)
    if count < _FEWEST_FOR_A_SLOPE:
        return Interval(mean, math.nan, 15)
    squares = max(float(weights @ moments.products @ weights), 0)
    seen, margin = (
        Z_95 * math.sqrt(x / (count - 2) / count) for x in (squares, max(squares, rare**2))
    )
    decimals = max(_decimals(margin), min(_decimals(seen), 2))  # To the cent, if the games agree.
    return Interval(round(mean, decimals) + 0.0, round(margin, _decimals(margin)), decimals)


def _fit_range(winnings: Interval, shifts: Floats | None = None) -> dict[str, float]:
    """The fit's error and that of the games are independent, so their squares add."""
    if shifts is None or math.isnan(winnings.margin):
        return {"fit_low": math.nan, "fit_high": math.nan}
    down, up = np.percentile(shifts, [2.5, 97.5])
    below, above = (
        math.hypot(min(down, 0), winnings.margin),
        math.hypot(max(up, 0), winnings.margin),
    )
    narrow, decimals = winnings.columns("", 0.0), _decimals(min(below, above))
    return {
        "fit_low": min(round(max(winnings.mean - below, 0.0), decimals), narrow["_low"]),
        "fit_high": max(round(winnings.mean + above, decimals), narrow["_high"]),
    }


def _decimals(margin: float) -> int:
    """Those that reach a margin's second digit. Any more would be only noise."""
    return 1 - math.floor(math.log10(margin)) if margin > 0 else 15
