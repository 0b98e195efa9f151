"""Asks a strategy for its answer, in one game or a batch, and checks what comes back."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ddlab._core import checks
from ddlab._core.arrays import Flags, Floats
from ddlab._core.errors import DdlabError, brief
from ddlab.deal._board.amounts import LARGEST_OFFER
from ddlab.deal._model.view import View
from ddlab.deal._strategy.positions import BatchView, Positions, Rows, RowView
from ddlab.deal._strategy.vector import Many, attempt

BankerFunction = Callable[[View], float]
PlayerFunction = Callable[[View, float], object]


class Unavailable(DdlabError):
    """A strategy read a field that does not exist here. The message needs no wrapping."""


def check_strategy(role: str, strategy: object) -> None:
    if not callable(strategy):
        example = {"banker": "deal.bankers.classic", "player": "deal.players.never"}[role]
        raise DdlabError(
            f"A {role} must be a function, such as {example}, not {brief(strategy)}. "
            "Pass your function's name without brackets after it."
        )
    parameters = getattr(getattr(strategy, "__code__", None), "co_varnames", ())
    if (
        getattr(strategy, "__module__", "") == f"ddlab.deal.{role}s"
        and "view" not in parameters[:1]
    ):
        name = f"deal.{role}s.{checks.name_of(strategy)}"
        raise DdlabError(
            f"{name} makes a {role}. Call it, with any settings in brackets: {name}(...)."
        )


def ask_banker(banker: BankerFunction, view: View) -> float:
    try:
        answer = banker(view)
    except Unavailable:
        raise
    except Exception as error:
        raise _raised("banker", banker, view, error) from error
    offer = answer if type(answer) is float else checks.as_float(answer)
    if 0 <= offer <= LARGEST_OFFER:
        return offer
    mend = "An offer must be a finite number, 0 or more"
    mend += "; np.maximum(offer, 0) keeps it so." if offer < 0 else "."
    raise _returned("banker", banker, view, answer, mend)


def ask_player(player: PlayerFunction, view: View, offer: float) -> bool:
    try:
        answer = player(view, offer)
    except Exception as error:
        raise _raised("player", player, view, error) from error
    if answer is True or answer is False:
        return answer
    if isinstance(answer, np.generic | np.ndarray) and answer.ndim == 0:
        answer = answer.item()
    if isinstance(answer, int) and answer in (0, 1):
        return bool(answer)
    mend = "A player must return True for Deal or False for No Deal."
    if isinstance(answer, str) and answer == "wager":
        mend += " To wager, use deal.players.wagering, which says how skilled the player is."
    raise _returned("player", player, view, answer, mend)


def _raised(role: str, strategy: Callable[..., object], view: View, error: Exception) -> DdlabError:
    call = "banker(view)" if role == "banker" else "player(view, offer)"
    mend = f"It is called as {call}. " if isinstance(error, TypeError) else ""
    return DdlabError(
        f"The {role} {checks.name_of(strategy)} raised {type(error).__name__} ({error}) "
        f"{_place(view)}. {mend}Call it with that view to find the fault."
    )


def _returned(
    role: str, strategy: Callable[..., object], view: View, answer: object, mend: str
) -> DdlabError:
    what = "nothing (is a `return` missing?)" if answer is None else brief(answer)
    if callable(answer):
        what, mend = "a function", f"Call it to make the {role}, with its settings in brackets."
    name = checks.name_of(strategy)
    return DdlabError(f"The {role} {name} returned {what} {_place(view)}. {mend}")


def _place(view: View) -> str:
    return f"in round {view.round}, at deal.{view!r}"


def offers_at_once(banker: BankerFunction, positions: Positions, sample: int = 1) -> Floats | None:
    """Every game's offer from one call, or None if that fails or differs from one-game calls."""
    offers = attempt(lambda: banker(BatchView(positions)), positions.count)
    if (
        offers is None
        or offers.dtype == bool
        or not 0 <= offers.min() <= offers.max() <= LARGEST_OFFER
    ):
        return None

    def agrees(game: int, view: View) -> bool:
        return math.isclose(ask_banker(banker, view), offers[game], rel_tol=1e-12)

    return offers.astype(float, copy=False) if _holds_on(sample, positions, agrees) else None


def answers_at_once(
    player: PlayerFunction, positions: Positions, offers: Floats, sample: int = 1
) -> Flags | None:
    """Like `offers_at_once`, for a player's answers."""
    many: Any = Many(offers)
    answers = attempt(lambda: player(BatchView(positions), many), positions.count)
    if answers is None or answers.dtype != bool:
        return None

    def agrees(game: int, view: View) -> bool:
        return ask_player(player, view, offers.item(game)) == bool(answers[game])

    return answers if _holds_on(sample, positions, agrees) else None


def _holds_on(sample: int, positions: Positions, agrees: Callable[[int, View], bool]) -> bool:
    games = range(positions.count - 1, -1, -math.ceil(positions.count / sample))
    try:
        return all(
            agrees(game, RowView(Rows(positions, slice(game, game + 1)), 0)) for game in games
        )
    except DdlabError:
        return False  # Going game by game raises it again, if a real game gets there.
