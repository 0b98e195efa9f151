"""Says where a design leaves the offers that a fitted audience was seen to face."""

import math
from collections.abc import Iterator, Sequence

from ddlab.deal._contestants.fitted import FittedPlayer
from ddlab.deal._strategy.banker import stretched
from ddlab.deal._strategy.calling import PlayerFunction
from ddlab.deal._strategy.player import as_population

_SLACK = 0.005  # Shares are shown as whole percentages.


def cautions(player: PlayerFunction, shares: Sequence[float]) -> list[str]:
    """A warning for each fitted player, alone or in a mix, that never met such offers."""
    originals = (member.adapted_from or member for member in as_population(player).members)
    return [
        f"The player {fitted.__name__} was not fitted on offers like these, so its answers to them "
        f"are a guess, and so is the saving: {'; '.join(outside)}."
        for fitted in dict.fromkeys(originals)
        if isinstance(fitted, FittedPlayer) and (outside := list(_outside(fitted, shares)))
    ]


def _outside(fitted: FittedPlayer, shares: Sequence[float]) -> Iterator[str]:
    seen = fitted.shares.reindex(range(1, fitted.rounds))
    for round, share in enumerate(shares, 1):
        low, high = (
            stretched(seen[end].tolist(), round, len(shares) + 1) for end in ("low", "high")
        )
        if math.isnan(low):
            yield f"{share:.0%} in round {round} (saw no offer)"
        elif not low - _SLACK <= share <= high + _SLACK:
            ends = " to ".join(dict.fromkeys([f"{low:.0%}", f"{high:.0%}"]))
            yield f"{share:.0%} in round {round} (saw {ends})"
