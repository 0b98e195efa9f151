"""The offers that fitted players learned from. Their answers to any others are a guess."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ddlab._core.arrays import Floats
from ddlab._core.errors import DdlabError
from ddlab.deal._board.rules import Rules, offer_stages
from ddlab.deal._strategy.by_chance import ByChance
from ddlab.deal._strategy.calling import PlayerFunction
from ddlab.deal._strategy.player import as_population


def fits_in(player: PlayerFunction) -> list[ByChance]:
    """Alone, in a mix, or made to wager or swap."""
    asked = (each for one in as_population(player).members for each in (one.deals, one.wagers))
    return [*dict.fromkeys(each for each in asked if isinstance(each, ByChance))]


def shares_seen(player: PlayerFunction, rules: Rules) -> Floats | None:
    """For each offer, the lowest and highest share that every fit in the player saw, if any."""
    if not (fits := fits_in(player)):
        return None
    stages = offer_stages(rules)
    # Where the data have no offer, the round before is the nearest thing to go by.
    seen = np.array([pd.DataFrame(map(fit.shares_seen, stages)).ffill().bfill() for fit in fits])
    low, high = seen[..., 0].max(axis=0), seen[..., 1].min(axis=0)
    if not (low <= high).all():
        raise DdlabError(
            f"In round {(low <= high).argmin() + 1}, no offer is like those that these players "
            "were fitted on. Pass extrapolate=True to try others, whose answers are a guess."
        )
    return np.column_stack([low, high])


def share_grids(step: float, bounds: Floats) -> list[Floats]:
    """For each pair of bounds, the multiples of `step` between them, or else their middle."""
    steps = np.round(np.arange(0, bounds.max() + step, step), 10)
    grids = [steps[(steps > low - 1e-9) & (steps < high + 1e-9)] for low, high in bounds]
    return [
        x if len(x) else ends.mean(keepdims=True) for x, ends in zip(grids, bounds, strict=True)
    ]


def cautions(player: PlayerFunction, rules: Rules, shares: Sequence[float]) -> list[str]:
    """A warning for each fitted player that never met such offers."""
    warnings = []
    for fit in fits_in(player):
        outside = [
            f"{share:.0%} in round {stage.round} (saw {_in_words(*fit.shares_seen(stage))})"
            for stage, share in zip(offer_stages(rules), shares, strict=True)
            if fit.is_outside(stage, np.ones(1), np.array([share]))[0]
        ]
        if outside:
            warnings.append(
                f"The player {fit.__name__} was not fitted on offers like these, so its answers "
                f"to them are a guess, and so is the saving: {'; '.join(outside)}."
            )
    return warnings


def _in_words(low: float, high: float) -> str:
    return (
        "no offer" if math.isnan(low) else " to ".join(dict.fromkeys([f"{low:.0%}", f"{high:.0%}"]))
    )
