"""The probit, as fitted to two television shows. docs/real-data.md credits the data."""

from collections.abc import Sequence

import numpy as np

from ddlab.deal._contestants.fitted import Evidence, FittedPlayer
from ddlab.deal._contestants.likelihood import draws
from ddlab.deal._contestants.probit import NAMES, Probit

_ABOUT = """Decides as contestants on the {show} show did, on any board. Print it to see the fit.

Args:
    view: The position.
    offer: The banker's offer.

Example:
    >>> view = deal.View([0, 400], round=9, rounds=10)
    >>> round(deal.players.{name}.chance(view, 180), 2)
    {chance}
"""


def _audience(
    name: str,
    estimates: Sequence[float],
    errors: Sequence[float],
    covariance: Sequence[Sequence[float]],
    evidence: Evidence,
    example: str,
) -> FittedPlayer:
    player = FittedPlayer(
        name,
        Probit(evidence.rounds),
        dict(zip(NAMES, estimates, strict=True)),
        dict(zip(NAMES, errors, strict=True)),
        draws(np.array(estimates), np.array(covariance)),
        evidence,
    )
    player.__doc__ = _ABOUT.format(show=name.upper(), name=name, chance=example)
    return player


US = _audience(
    "us",
    estimates=(-3.9721, 0.5535, 1.0368, 0.211),
    errors=(0.9088, 0.1238, 0.6376, 0.065),
    covariance=(
        (0.87118, -0.11696, 0.38657, -0.010216),
        (-0.11696, 0.016324, -0.044469, 0.0021054),
        (0.38657, -0.044469, 0.42577, 0.00045185),
        (-0.010216, 0.0021054, 0.00045185, 0.0047567),
    ),
    evidence=Evidence(
        decisions=355,
        deals=41,
        people=47,
        rounds=10,
        shares={
            1: (0.05, 0.171),
            2: (0.107, 0.44),
            3: (0.167, 0.937),
            4: (0.22, 0.92),
            5: (0.359, 0.911),
            6: (0.299, 0.995),
            7: (0.559, 1.102),
            8: (0.599, 1.125),
            9: (0.666, 1.12),
        },
        log_likelihood=-0.2019,
        left_out=-0.2166,
        round_alone=-0.2330,
    ),
    example="0.81",
)

UK = _audience(
    "uk",
    estimates=(-3.0669, 0.684, 0.3893, 0.3608),
    errors=(0.1553, 0.0307, 0.0834, 0.0504),
    covariance=(
        (0.024868, -0.0046874, 0.0074215, -0.0015229),
        (-0.0046874, 0.0011112, -0.00091554, 0.00072655),
        (0.0074215, -0.00091554, 0.0069973, -0.0013977),
        (-0.0015229, 0.00072655, -0.0013977, 0.0025461),
    ),
    evidence=Evidence(
        decisions=4554,
        deals=630,
        people=899,
        rounds=7,
        shares={
            1: (0.001, 0.576),
            2: (0.006, 0.77),
            3: (0.014, 0.924),
            4: (0.066, 0.931),
            5: (0.099, 0.999),
            6: (0.063, 1.0),
        },
        log_likelihood=-0.2474,
        left_out=-0.2496,
        round_alone=-0.2930,
    ),
    example="0.69",
)
