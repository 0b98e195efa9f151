"""Charts of results. Each returns its matplotlib Axes, which is the area that it drew on.

plot.offer_curves(deal.simulate(seed=1))
plot.points(war.simulate(seed=1))
"""

from ddlab.plot._bankers import comparison, cost_curve, optimal_play
from ddlab.plot._deal import convergence, deal_rates, offer_curves
from ddlab.plot._decisions import decisions
from ddlab.plot._frontier import frontier
from ddlab.plot._leaderboard import leaderboard
from ddlab.plot._pickups import pickups
from ddlab.plot._sweep import sweep
from ddlab.plot._war import aces, lead, lengths, points, shuffle_check, variants, wars, weight
from ddlab.plot._winnings import winnings

__all__ = [
    "aces",
    "comparison",
    "convergence",
    "cost_curve",
    "deal_rates",
    "decisions",
    "frontier",
    "lead",
    "leaderboard",
    "lengths",
    "offer_curves",
    "optimal_play",
    "pickups",
    "points",
    "shuffle_check",
    "sweep",
    "variants",
    "wars",
    "weight",
    "winnings",
]
