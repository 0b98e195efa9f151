"""A player as a simulation needs to know them: when they deal, wager and swap."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NoReturn

from ddlab._core import checks
from ddlab._core.arrays import Floats, Indexes
from ddlab._core.errors import DdlabError
from ddlab.deal._board.rules import Rules
from ddlab.deal._model.actions import Action
from ddlab.deal._model.view import View
from ddlab.deal._strategy.calling import PlayerFunction, ask_player, check_strategy
from ddlab.deal._strategy.utility import UtilityFunction
from ddlab.deal._wager.wheels import richest_wheels


class Player:
    """A player made by `deal.players` or `deal.solve`.

    Call it with a view and an offer to get True for Deal, False for No Deal, or "wager".

    Attributes:
        deals: The function that takes a view and an offer, and says whether they deal.
        wagers: The function that says whether they wager, or None. It is asked before `deals`.
        skill: Their chance of passing each challenge of a wager.
        wheels: The function that picks their wheel. It takes an array of offers, and returns an
            array in which `[k, i]` is the wheel for offer `i` after passing `k` challenges.
        swaps: Whether they take the swap.
        adapted_from: The original player, if `wagering` or `swapping` made this one. Otherwise
            None.

    Example:
        >>> player = deal.players.swapping(deal.players.target(80))
        >>> player(deal.View([0, 200], round=2, rounds=3), 90), player.swaps
        (True, True)
    """

    def __init__(
        self,
        name: str,
        deals: PlayerFunction,
        *,
        wagers: PlayerFunction | None = None,
        skill: float = 0.0,
        wheels: Callable[[Floats], Indexes] = richest_wheels,
        swaps: bool = False,
    ) -> None:
        self.__name__, self.deals, self.swaps = name, deals, swaps
        self.wagers, self.skill, self.wheels = wagers, skill, wheels
        self.adapted_from: Player | None = None

    def __call__(self, view: View, offer: float) -> object:
        if self.wagers is not None and self.wagers(view, offer):
            return "wager"
        return self.deals(view, offer)

    def __repr__(self) -> str:
        return f"<player {self.__name__}>"


class Population:
    """A mix of players, from `deal.players.mixed`. The seed decides who plays each game.

    Attributes:
        members: The players.
        weights: Each one's chance of being drawn.

    Example:
        >>> deal.players.mixed([deal.players.never, deal.players.share(0.5)], weights=[1, 3])
        A mix of players:
          25.0%  never
          75.0%  share(0.5)
    """

    def __init__(self, name: str, members: Sequence[Player], weights: Sequence[float]) -> None:
        self.__name__ = name
        self.members = tuple(members)
        self.weights = tuple(weight / sum(weights) for weight in weights)

    def __call__(self, view: View, offer: float) -> object:
        return member_playing(self, view)(view, offer)

    def __repr__(self) -> str:
        rows = zip(self.weights, self.members, strict=True)
        return "\n".join(["A mix of players:", *(f"{w:7.1%}  {p.__name__}" for w, p in rows)])


@dataclass
class Unsolved:
    """The answer of `players.optimal`, which is not known until the banker is."""

    utility: UtilityFunction
    skill: float | None

    def __call__(self, view: View, offer: float) -> NoReturn:
        raise DdlabError(
            "players.optimal must be told its banker, which only deal.simulate, compare, sweep and "
            "exact do. Elsewhere, use deal.solve(rules, banker=..., utility=...).player."
        )


def is_unsolved(player: PlayerFunction) -> bool:
    asked = (each for one in as_population(player).members for each in (one.deals, one.wagers))
    return any(isinstance(each, Unsolved) for each in asked)


def boundaries(population: Population) -> list[float]:
    """The values of `view.game_luck` at which one member gives way to the next."""
    return list(accumulate(population.weights))[:-1]


def member_playing(population: Population, view: View) -> Player:
    return population.members[bisect_right(boundaries(population), view.game_luck)]


def as_population(player: PlayerFunction) -> Population:
    """Any player as a mix, perhaps of one."""
    check_strategy("player", player)
    if isinstance(player, Population):
        return player
    name = checks.name_of(player)
    return Population(name, [player if isinstance(player, Player) else Player(name, player)], [1])


def check_wager_allowed(player: Player, rules: Rules, name: str) -> None:
    if player.wagers and not rules.twist:
        raise DdlabError(
            f"The player {name} wagers, and these rules have no wager. "
            "Use rules with twist=True, such as deal.Rules.standard(26, twist=True)."
        )


def questions_for(player: Player) -> dict[Action, PlayerFunction]:
    """What the player is asked at an offer, in order, under the action that a yes stands for."""
    asked: dict[Action, PlayerFunction | None] = {"wager": player.wagers, "deal": player.deals}
    return {action: ask for action, ask in asked.items() if ask is not None and ask is not no_deal}


def no_deal(view: View, offer: float) -> bool:
    """For a player who only ever wagers."""
    return False


def decide(player: Player, view: View, offer: float) -> Action:
    for action, question in questions_for(player).items():
        if ask_player(question, view, offer):
            return action
    return "no deal"


def adapted(
    player: PlayerFunction, name: str, change: Callable[[Player], Player]
) -> Player | Population:
    """The player changed, or a mix with each member changed."""
    mix = as_population(player)
    members = [change(member) for member in mix.members]
    for changed, member in zip(members, mix.members, strict=True):
        changed.adapted_from = member.adapted_from or member
    if isinstance(player, Population):
        return Population(f"{name}({mix.__name__})", members, mix.weights)
    return members[0]
