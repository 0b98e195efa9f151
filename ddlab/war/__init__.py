"""The card game War: one pass through the deck, or the full game.

game = war.Game(war.Deck.shuffled(seed=3)).finish()
runs = war.simulate(games=100_000, seed=3)
long = war.simulate_full(war.Rules(pickup="winner"), seed=3)
"""

from ddlab.war._cards.card import Card
from ddlab.war._cards.deck import Deck
from ddlab.war._cards.shuffle_check import check_shuffle
from ddlab.war._full.game import FullGame
from ddlab.war._full.rules import Rules
from ddlab.war._full.simulate import simulate_full
from ddlab.war._one_pass.exact import exact_points
from ddlab.war._one_pass.game import Game
from ddlab.war._one_pass.simulate import simulate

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
