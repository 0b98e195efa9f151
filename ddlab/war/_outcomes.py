"""The ways in which a game of War can come out."""

from typing import Literal, get_args

Player = Literal["one", "two"]
Ending = Literal[Player, "draw"]
Outcome = Literal[Ending, "cycle", "capped"]  # Full War may be stopped before it ends.

PLAYERS: tuple[Player, ...] = get_args(Player)
ENDINGS: tuple[Ending, ...] = get_args(Ending)
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)


def leader(one: int, two: int) -> Ending:
    """The outcome if these points, or these cards held, decide the game."""
    return "draw" if one == two else "one" if one > two else "two"


def higher(one: int, two: int) -> Player | None:
    """Who turned up the higher of these ranks. None is a tie."""
    return None if one == two else "one" if one > two else "two"


def summary_name(outcome: Outcome) -> str:
    """What a summary calls this outcome's row."""
    return f"{outcome}_wins" if outcome in PLAYERS else outcome
