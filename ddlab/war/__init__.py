"""The card game War: one pass through the deck, or the full game.

game = war.Game(war.Deck.shuffled(seed=3)).finish()
runs = war.simulate(games=100_000, seed=3)
long = war.simulate_full(war.Rules(pickup="winner"), seed=3)
"""

from ddlab.war._cards import Card
from ddlab.war._deck import Deck
from ddlab.war._exact import exact_points
from ddlab.war._full_game import FullGame
from ddlab.war._game import Game
from ddlab.war._rules import Rules
from ddlab.war._shuffle_check import check_shuffle
from ddlab.war._simulate import simulate
from ddlab.war._simulate_full import simulate_full

__all__ = [
    "Card",
    "Deck",
    "FullGame",
    "Game",
    "Rules",
    "check_shuffle",
    "exact_points",
    "simulate",
    "simulate_full",
]
