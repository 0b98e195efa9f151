"""Deal or No Deal: play it, simulate it, solve it, and study its bankers.

game = deal.Game(deal.Rules.standard(26), seed=7)
runs = deal.simulate(banker=deal.bankers.us, player=deal.players.share(0.7), seed=1)
best = deal.solve(deal.Rules.standard(16), utility=deal.utilities.log(10_000))
"""

from typing import TYPE_CHECKING

from ddlab._core.lazy import on_first_use
from ddlab.deal import bankers
from ddlab.deal._board.rules import Rules
from ddlab.deal._engine.game import Game
from ddlab.deal._engine.record import GameRecord, Move
from ddlab.deal._model.view import View
from ddlab.deal._strategy.banker import Banker, FittedBanker
from ddlab.deal._strategy.player import Player, Population
from ddlab.deal._wager.challenges import Challenge
from ddlab.deal._wager.quiz import Question

if TYPE_CHECKING:
    from ddlab._classroom.games.read import read_games
    from ddlab._classroom.tournament.contest import Tournament
    from ddlab._classroom.tournament.tournament import tournament
    from ddlab.deal import players, utilities
    from ddlab.deal._advice.aversion import aversion_bounds
    from ddlab.deal._contestants.fitted import FittedPlayer
    from ddlab.deal._contestants.score import score_player
    from ddlab.deal._offers.reading.read import read_offers
    from ddlab.deal._offers.score import score
    from ddlab.deal._simulation.results import Results
    from ddlab.deal._simulation.simulate import simulate
    from ddlab.deal._solver.best_banker import BestBanker, best_banker
    from ddlab.deal._solver.exact import exact
    from ddlab.deal._solver.solution import Advice, Exact, Solution
    from ddlab.deal._solver.solve import solve
    from ddlab.deal._studies.compare import compare
    from ddlab.deal._studies.design import Design, design
    from ddlab.deal._studies.sweep import sweep

__all__ = [
    "Advice",
    "Banker",
    "BestBanker",
    "Challenge",
    "Design",
    "Exact",
    "FittedBanker",
    "FittedPlayer",
    "Game",
    "GameRecord",
    "Move",
    "Player",
    "Population",
    "Question",
    "Results",
    "Rules",
    "Solution",
    "Tournament",
    "View",
    "aversion_bounds",
    "bankers",
    "best_banker",
    "compare",
    "design",
    "exact",
    "players",
    "read_games",
    "read_offers",
    "score",
    "score_player",
    "simulate",
    "solve",
    "sweep",
    "tournament",
    "utilities",
]

# The game is the ground floor. What stands on it is loaded when it is first used.
_HOMES = {
    "Advice": "ddlab.deal._solver.solution",
    "BestBanker": "ddlab.deal._solver.best_banker",
    "Design": "ddlab.deal._studies.design",
    "Exact": "ddlab.deal._solver.solution",
    "FittedPlayer": "ddlab.deal._contestants.fitted",
    "Results": "ddlab.deal._simulation.results",
    "Solution": "ddlab.deal._solver.solution",
    "Tournament": "ddlab._classroom.tournament.contest",
    "aversion_bounds": "ddlab.deal._advice.aversion",
    "best_banker": "ddlab.deal._solver.best_banker",
    "compare": "ddlab.deal._studies.compare",
    "design": "ddlab.deal._studies.design",
    "exact": "ddlab.deal._solver.exact",
    "players": "ddlab.deal.players",
    "read_games": "ddlab._classroom.games.read",
    "read_offers": "ddlab.deal._offers.reading.read",
    "score": "ddlab.deal._offers.score",
    "score_player": "ddlab.deal._contestants.score",
    "simulate": "ddlab.deal._simulation.simulate",
    "solve": "ddlab.deal._solver.solve",
    "sweep": "ddlab.deal._studies.sweep",
    "tournament": "ddlab._classroom.tournament.tournament",
    "utilities": "ddlab.deal.utilities",
}
__getattr__ = on_first_use(__name__, _HOMES)


def __dir__() -> list[str]:
    return __all__
