"""Deal or No Deal: play it, simulate it, solve it, and study its bankers.

game = deal.Game(deal.Rules.standard(26), seed=7)
runs = deal.simulate(banker=deal.bankers.us, player=deal.players.share(0.7), seed=1)
best = deal.solve(deal.Rules.standard(16), utility=deal.utilities.log(10_000))
"""

from ddlab.deal import bankers, players, utilities
from ddlab.deal._board.rules import Rules
from ddlab.deal._design.design import design
from ddlab.deal._engine.game import Game
from ddlab.deal._model.view import View
from ddlab.deal._offers.table import read_offers, score
from ddlab.deal._simulation.compare import compare
from ddlab.deal._simulation.simulate import simulate
from ddlab.deal._solver.solve import solve

__all__ = [
    "Game",
    "Rules",
    "View",
    "bankers",
    "compare",
    "design",
    "players",
    "read_offers",
    "score",
    "simulate",
    "solve",
    "utilities",
]
