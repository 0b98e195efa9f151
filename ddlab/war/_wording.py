"""Sentences that the boards and the text program share."""

from itertools import takewhile

from ddlab._text.words import counted
from ddlab.war._full.game import FullGame
from ddlab.war._full.rules import functions_of
from ddlab.war._one_pass.game import Game

PICKUP_WORDS = {  # What follows "picks up".
    "random": "in random order",
    "winner": "winner's first",
    "seat": "one's first",
    "alternate": "alternately",
    "high": "highest first",
    "low": "lowest first",
}


def result(game: Game | FullGame) -> str:
    """How a finished game ended, in words."""
    if isinstance(game, Game):
        high, low = sorted(game.points, reverse=True)
        verdict = "It is a draw" if game.outcome == "draw" else f"Player {game.outcome} wins"
        return f"{_last_war(game)}{verdict}, {high} to {low}."
    rounds = counted(game.rounds, "round")
    if game.outcome == "cycle" and game.period:
        earlier = game.rounds - game.period
        then = f"after round {earlier:,}" if earlier else "at the start"
        what = "cards" if functions_of(game.rules) else "ranks"
        return (
            f"This game never ends. After round {game.rounds:,} both hands have the same {what} in "
            f"the same order as {then}. These rules leave nothing to chance, so the same "
            f"{counted(game.period, 'round')} will repeat for ever."
        )
    if game.outcome == "capped":
        return f"Stopped at the limit of {rounds}, with no winner yet."
    if game.outcome == "draw":
        why = (
            "a player had too few cards for a war"
            if game.rules.short == "draw"
            else "both players ran out of cards"
        )
        return f"It is a draw after {rounds}: {why}."
    why = ": the other ran out of cards in a war" if game.pot else ", holding every card"
    return f"Player {game.outcome} wins after {rounds}{why}."


def _last_war(game: Game) -> str:
    tied = takewhile(lambda play: play.card_one.rank == play.card_two.rank, game.record.plays[::-1])
    count = len(list(tied))
    cards = counted(count, "card")
    return f"The deck ends in a war, so each player takes back {cards}. " if count else ""
