"""Who puts a pot in order: a built-in rule, a user's function or a person."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from itertools import islice
from typing import Any, Literal, cast, get_args

from ddlab._core import checks
from ddlab._core.errors import DdlabError, brief
from ddlab.war._cards.card import Card

Pickup = Literal["random", "winner", "seat", "alternate", "high", "low"]
PICKUPS: tuple[Pickup, ...] = get_args(Pickup)
PERSON: Literal["person"] = "person"

PickupFunction = Callable[[list[Any]], Iterable[Any]]
Picker = Pickup | Literal["person"] | PickupFunction
Pickers = Picker | tuple[Picker, Picker]


def checked_pickers(pickup: Any) -> Pickers:
    if not isinstance(pickup, tuple | list):
        return _checked_picker(pickup)
    if len(pickup) != 2:
        raise DdlabError(
            'pickup must be one rule, or one for each of the two players, like ("high", "random"), '
            f"not {brief(pickup)}."
        )
    return _checked_picker(pickup[0]), _checked_picker(pickup[1])


def _checked_picker(picker: Any) -> Picker:
    if callable(picker) or (isinstance(picker, str) and picker in (*PICKUPS, PERSON)):
        return cast(Picker, picker)
    raise DdlabError(
        f"pickup must be one of {', '.join(map(repr, (*PICKUPS, PERSON)))}, a function of the pot, "
        f"or a pair like ('high', 'random'), not {brief(picker)}."
    )


def as_typed(pickup: Pickers) -> str:
    if isinstance(pickup, tuple):
        return f"({as_typed(pickup[0])}, {as_typed(pickup[1])})"
    return checks.name_of(pickup) if callable(pickup) else repr(pickup)


def ask(function: PickupFunction, pot: Sequence[Card | int]) -> tuple[Card | int, ...]:
    """The pot in the order that a user's function gives it."""
    name = f"Your pick-up function {checks.name_of(function)}"
    try:
        answer = function(list(pot))
    except Exception as error:
        bare = "" if all(isinstance(card, Card) for card in pot) else " Numbers are bare ranks."
        error.add_note(f"{name} failed when it was given the pot {list(pot)}.{bare}")
        if isinstance(error, TypeError) and "not supported between" in str(error) and not bare:
            error.add_note("Compare cards by rank: sorted(pot, key=lambda card: card.rank).")
        raise
    if answer is None:
        raise DdlabError(
            f"{name} returned nothing. End it with `return` and the cards in order. "
            "pot.sort() and random.shuffle(pot) change the list but return None."
        )
    try:
        return arranged(pot, answer)
    except DdlabError as error:
        raise DdlabError(f"{name} must return the pot's cards in order. {error}") from None


def arranged(pot: Sequence[Card | int], order: Any) -> tuple[Card | int, ...]:
    """The pot's own cards in this order, if it has each of them and no other."""
    if isinstance(order, str | bytes | Mapping | Set) or not isinstance(order, Iterable):
        raise DdlabError(f"{brief(order)} is not a list. The pot is {list(pot)}.")
    left, cards, extra = list(pot), [], []
    for given in islice(order, 2 * len(pot) + 1):  # It may be endless.
        card = Card(given) if isinstance(given, str) else given
        if (isinstance(card, Card) or checks.is_whole(card)) and card in left:
            cards.append(left.pop(left.index(card)))
        else:
            extra.append(card)
    if not left and not extra:
        return tuple(cards)
    faults = [f"leaves out {brief(left)}"] * bool(left) + [f"adds {brief(extra)}"] * bool(extra)
    raise DdlabError(
        f"The pot is {list(pot)}, but this order {' and '.join(faults)}. Give each card once."
    )
