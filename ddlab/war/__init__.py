"""The card game War: one pass through the deck, or the full game.

    game = war.Game(war.Deck.shuffled(seed=3)).finish()
    runs = war.simulate(games=100_000, seed=3)
    long = war.simulate_full(war.Rules(pickup="winner"), seed=3)

To read the source, start with `_cards/card.py`, `_one_pass/game.py` and `_full/plain.py`.
"""

from ddlab.war._cards.card import Card
from ddlab.war._cards.deck import Deck
from ddlab.war._cards.pack import Pack
from ddlab.war._cards.shuffle_check import ShuffleCheck, check_shuffle
from ddlab.war._full.compare import compare_pickups
from ddlab.war._full.game import FullGame, FullRecord
from ddlab.war._full.results import FullResults
from ddlab.war._full.rules import Rules
from ddlab.war._full.simulate import simulate_full
from ddlab.war._full.state import Battle
from ddlab.war._one_pass.exact import exact_points
from ddlab.war._one_pass.game import Game, Play, Record
from ddlab.war._one_pass.simulate import Results, simulate

__all__ = [
    "Battle",
    "Card",
    "Deck",
    "FullGame",
    "FullRecord",
    "FullResults",
    "Game",
    "Pack",
    "Play",
    "Record",
    "Results",
    "Rules",
    "ShuffleCheck",
    "check_shuffle",
    "compare_pickups",
    "exact_points",
    "simulate",
    "simulate_full",
]
