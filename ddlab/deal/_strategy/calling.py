"""Asks a strategy for its answer in one game, and checks what comes back."""

import inspect
from collections.abc import Callable

import numpy as np

from ddlab._core import checks
from ddlab._core.errors import DdlabError, brief
from ddlab.deal._board.amounts import LARGEST_OFFER
from ddlab.deal._model.view import View

BankerFunction = Callable[[View], float]
PlayerFunction = Callable[[View, float], object]


def check_strategy(role: str, strategy: object, name: str | None = None) -> None:
    given_as = "" if name is None else f" (given as {name})"
    if not callable(strategy):
        example = {"banker": "deal.bankers.classic", "player": "deal.players.never"}[role]
        what, mend = brief(strategy), "Pass your function's name without brackets after it."
        if isinstance(strategy, list | tuple | dict):
            what, mend = "several", f"Give one {role} here. deal.compare takes several."
        elif callable(getattr(strategy, role, None)):
            what, mend = f"a whole {type(strategy).__name__}", f"Add .{role} to pass its {role}."
        raise DdlabError(
            f"A {role} must be a function, such as {example}, not {what}{given_as}. {mend}"
        )
    parameters = getattr(getattr(inspect.unwrap(strategy), "__code__", None), "co_varnames", ())
    is_built_in = getattr(strategy, "__module__", "") == f"ddlab.deal.{role}s"
    if is_built_in and "view" not in parameters[:1]:
        maker = f"deal.{role}s.{checks.name_of(strategy)}"
        raise DdlabError(
            f"{maker}{given_as} makes a {role}. "
            f"Call it, with any settings in brackets: {maker}(...)."
        )


def ask_banker(banker: BankerFunction, view: View, name: str | None = None) -> float:
    """`name` is what an error calls the banker, if not by the function's own name."""
    try:
        answer = banker(view)
    except Exception as error:
        raise _raised("banker", name or checks.name_of(banker), view, error) from error
    offer = answer if type(answer) is float else checks.as_float(answer)
    if 0 <= offer <= LARGEST_OFFER:
        return offer
    mend = "An offer must be a finite number, 0 or more"
    mend += "; max(offer, 0) keeps it so." if offer < 0 else "."
    raise _returned("banker", name or checks.name_of(banker), view, answer, mend)


def ask_player(player: PlayerFunction, view: View, offer: float, name: str | None = None) -> bool:
    try:
        answer = player(view, offer)
    except Exception as error:
        raise _raised("player", name or checks.name_of(player), view, error, offer) from error
    if answer is True or answer is False:
        return answer
    if isinstance(answer, np.generic | np.ndarray) and answer.ndim == 0:
        answer = answer.item()
    if isinstance(answer, int) and answer in (0, 1):
        return bool(answer)
    mend = "A player must return True for Deal or False for No Deal."
    if isinstance(answer, str) and answer == "wager":
        mend += " To wager, use deal.players.wagering, which says how skilled the player is."
    raise _returned("player", name or checks.name_of(player), view, answer, mend, offer)


def _raised(
    role: str, name: str, view: View, error: Exception, offer: float | None = None
) -> DdlabError:
    call = "banker(view)" if role == "banker" else "player(view, offer)"
    mend = f"It is called as {call}. " if isinstance(error, TypeError) else ""
    return DdlabError(
        f"{_subject(role, name)} raised {type(error).__name__} ({error}) "
        f"{_place(view, offer)}. {mend}Call it with that view to find the fault."
    )


def _returned(
    role: str, name: str, view: View, answer: object, mend: str, offer: float | None = None
) -> DdlabError:
    what = "nothing (is a `return` missing?)" if answer is None else brief(answer)
    if callable(answer):
        what, mend = "a function", f"Call it to make the {role}, with its settings in brackets."
    return DdlabError(f"{_subject(role, name)} returned {what} {_place(view, offer)}. {mend}")


def _subject(role: str, name: str) -> str:
    return f"The {role}" if name == role else f"The {role} {name}"


def _place(view: View, offer: float | None) -> str:
    facing = "" if offer is None else f" with an offer of {offer!r}"
    return f"in round {view.round}{facing}, at deal.{view!r}"
