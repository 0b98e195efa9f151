"""A player as a simulation needs to know them: when they deal, wager and swap."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from ddlab._core import checks
from ddlab.deal._model.view import Floats, View, field
from ddlab.deal._strategy.calling import PlayerFunction, check_strategy


@dataclass(frozen=True)
class Wagering:
    when: PlayerFunction
    skill: float
    wheels: Callable[[Floats], NDArray[np.intp]]  # From offers to the wheel, by passes and offer.


class Player:
    """A player: call it with a view and an offer to get True, False or "wager"."""

    def __init__(
        self,
        name: str,
        deals: PlayerFunction,
        wagering: Wagering | None = None,
        swaps: bool = False,
    ) -> None:
        self.__name__ = name
        self._deals, self._wagering, self._swaps = deals, wagering, swaps

    def __call__(self, view: View, offer: float) -> object:
        if self._wagering and self._wagering.when(view, offer):
            return "wager"
        return self._deals(view, offer)

    def __repr__(self) -> str:
        return f"<player {self.__name__}>"


class Population:
    """A mix of players. The seed decides which of them plays each game."""

    def __init__(self, name: str, members: Sequence[Player], weights: Sequence[float]) -> None:
        self.__name__ = name
        self._members = list(members)
        self._weights = [weight / sum(weights) for weight in weights]
        self._edges = list(accumulate(self._weights))[:-1]

    def __call__(self, view: View, offer: float) -> object:
        return self._members[self._member_number(view)](view, offer)

    def _member_number(self, view: View) -> int:
        return bisect_right(self._edges, field(view, "trait"))

    def __repr__(self) -> str:
        rows = zip(self._weights, self._members, strict=True)
        return "\n".join(["A mix of players:", *(f"{w:7.1%}  {p.__name__}" for w, p in rows)])


def as_population(player: PlayerFunction) -> Population:
    """Any player as a mix, perhaps of one."""
    check_strategy("player", player)
    if isinstance(player, Population):
        return player
    name = checks.name_of(player)
    return Population(name, [player if isinstance(player, Player) else Player(name, player)], [1])


def adapted(
    player: PlayerFunction, name: str, change: Callable[[Player], Player]
) -> PlayerFunction:
    """The player changed, or a mix with each member changed."""
    mix = as_population(player)
    members = [change(member) for member in mix._members]
    if isinstance(player, Population):
        return Population(f"{name}({mix.__name__})", members, mix._weights)
    return members[0]
