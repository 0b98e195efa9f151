"""From the games of one banker against one player to their row of a table."""

import math
from collections import Counter

import numpy as np

from ddlab._core.arrays import Floats
from ddlab._core.estimates import Z_95, Moments
from ddlab._run.tally import Tally
from ddlab.deal._board.rules import Rules
from ddlab.deal._studies.estimator import Expected

# The measures of a game. The last two are those of the same game in the row to compare with.
_PAID, _LUCK, _LAST_ROUND, _DEALT, _BASE_PAID, _BASE_LUCK = np.eye(6)
FIT_RANGE = (
    "A fitted player rests on a limited number of real people. fit_low to fit_high is the range of "
    "costs that their decisions support, and more games cannot narrow it. outside is the share of "
    "the offers that are unlike any they were made."
)
COLUMNS = (
    *(
        name + end
        for name in ("winnings", "mean_rounds", "difference")
        for end in ("", "_low", "_high")
    ),
    *("fit_low", "fit_high", "outside", "deal_rate", "saving", "games", "path", "note"),
)


def tally_of(games: Expected, base: Expected, shifts: Floats | None, note: str) -> Tally:
    return Tally(
        moments=Moments.of(np.array([*games[:4], *base[:2]])),
        asked=games.asked.sum(),
        outside=games.outside.sum(),
        shifts=[] if shifts is None else [shifts],
        notes=Counter([note]),
    )


def winnings_of(tally: Tally, rules: Rules) -> tuple[float, float]:
    """The mean prize, and half the width of its 95% interval."""
    moments = tally["moments"]
    return _estimate(moments, _without_luck(moments, _PAID, _LUCK), float(np.std(rules.amounts)))


def row_of(tally: Tally, rules: Rules, *, is_base: bool) -> dict[str, object]:
    moments: Moments = tally["moments"]
    winnings, margin = winnings_of(tally, rules)
    gap = _without_luck(moments, _PAID, _LUCK) - _without_luck(moments, _BASE_PAID, _BASE_LUCK)
    difference = (0.0, 0.0) if is_base else _estimate(moments, gap, float(np.std(rules.amounts)))
    fit_low = fit_high = math.nan
    for shifts in tally["shifts"]:
        down, up = np.percentile(shifts, [2.5, 97.5])
        below, above = math.hypot(min(down, 0), margin), math.hypot(max(up, 0), margin)
        fit_low = min(known(max(winnings - below, 0), below), _ends(winnings, margin)[0])
        fit_high = max(known(winnings + above, above), _ends(winnings, margin)[1])
    note = max(tally["notes"], key=len)
    return {
        **_with_interval("winnings", winnings, margin),
        "fit_low": fit_low,
        "fit_high": fit_high,
        "outside": round(tally["outside"] / tally["asked"], 3) if tally["asked"] else math.nan,
        "deal_rate": known(*_estimate(moments, _DEALT, 1)),
        **_with_interval("mean_rounds", *_estimate(moments, _LAST_ROUND, 1), 1, rules.rounds),
        "saving": known(rules.mean - known(winnings, margin), margin),
        **_with_interval("difference", *difference),
        "games": moments.count,
        "path": "game by game" if note else "fast",
        "note": note,
    }


def _without_luck(moments: Moments, paid: Floats, luck: Floats) -> Floats:
    """The weights of a measure with the same mean as `paid`, and the least spread."""
    variation = luck @ moments.products @ luck
    return paid - luck * (paid @ moments.products @ luck / variation if variation > 0 else 0)


def _estimate(moments: Moments, weights: Floats, rare: float) -> tuple[float, float]:
    """Games that all agree may have missed a rare one, so allow for one that is `rare` away."""
    count, squares = moments.count, max(float(weights @ moments.products @ weights), rare**2)
    error = math.sqrt(squares / (count - 2) / count) if count > 2 else math.nan
    return float(weights @ moments.means), Z_95 * error


def known(value: float, margin: float) -> float:
    """Without the digits beyond the margin's first two, which would be only noise."""
    return round(value, 1 - math.floor(math.log10(margin))) + 0.0 if margin > 0 else value


def _ends(value: float, margin: float) -> tuple[float, float]:
    middle, half = known(value, margin), known(margin, margin)
    return known(middle - half, margin), known(middle + half, margin)


def _with_interval(
    name: str, value: float, margin: float, least: float = -math.inf, most: float = math.inf
) -> dict[str, float]:
    low, high = np.clip(_ends(value, margin), least, most).tolist()
    return {name: known(value, margin), f"{name}_low": low, f"{name}_high": high}
