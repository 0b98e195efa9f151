"""The estimator of a comparison, worked out plainly from simulated games."""

import numpy as np
import pytest

from ddlab import deal


def corrected(rules, games, seed):
    """For each game that was not wagered: what it paid on average, less the luck of its cases."""
    means = deal.simulate(rules, banker=deal.bankers.fair, games=len(games), seed=seed).offers
    places = np.minimum(games["last_round"], rules.rounds - 1) - 1
    left = means.to_numpy()[np.arange(len(games)), places]
    paid, luck = np.where(games["dealt"], games["winnings"], left), left - rules.mean
    return paid - luck * (np.polyfit(luck, paid, 1)[0] if np.ptp(luck) else 0)


def as_shown(value, row, column="winnings"):
    """Within the rounding of a table, which keeps two digits of each margin."""
    margin = row[f"{column}_high"] - row[column]
    return pytest.approx(
        value, abs=0.06 * max(margin, row[column] - row[f"{column}_low"]), rel=1e-9
    )
