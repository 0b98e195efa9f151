"""The built-in bankers as plain data, so that a saved game can bring its banker back."""

from collections.abc import Callable
from typing import Any, Literal

from ddlab._core import checks
from ddlab.deal import bankers
from ddlab.deal._engine.record import PERSON
from ddlab.deal._strategy import imitation
from ddlab.deal._strategy.banker import Banker
from ddlab.deal._strategy.calling import BankerFunction

_READY = ("classic", "fair", "us", "uk")
_MADE: dict[str, Callable[..., Banker]] = {
    "shares": bankers.shares,
    "rho": bankers.rho,
    "wary": bankers.wary,
    "noisy": bankers.noisy,
    "persistent": imitation.persistent,
    "scattered": imitation.scattered,
}


def recipe_of(banker: BankerFunction | Literal["person"]) -> dict[str, Any] | None:
    """How to make this banker, or None if any of it is the user's own code."""
    if not callable(banker):
        return {"kind": PERSON}
    for kind in _READY:
        if banker is getattr(bankers, kind):
            return {"kind": kind}
    if not isinstance(banker, Banker):
        return None
    settings = {
        name: recipe_of(value) if name == "banker" else value
        for name, value in banker.settings.items()
    }
    return None if None in settings.values() else {"kind": banker.kind, **settings}


def from_recipe(recipe: dict[str, Any]) -> BankerFunction | Literal["person"]:
    if recipe["kind"] == PERSON:
        return PERSON
    settings = dict(recipe)
    kind = checks.one_of("the banker", settings.pop("kind"), (*_READY, *_MADE))
    if "banker" in settings:
        settings["banker"] = from_recipe(settings["banker"])
    banker: BankerFunction = getattr(bankers, kind) if kind in _READY else _MADE[kind](**settings)
    return banker
