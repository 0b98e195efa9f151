"""Plays a batch of games, with the results that `plain.py` would give.

Each function is asked in the fastest way that is known to be right for it:

- *vectorised*: a frozen copy answers for all the games at once;
- *game by game*, on its own: it is pure, so the order of the questions cannot matter;
- *live*: the real function is asked about each offer as it comes, in turn with the other side.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ddlab._core.arrays import Flags, Floats, Indexes
from ddlab._core.kernels import kernel
from ddlab.deal._batch.examined import Examined
from ddlab.deal._board.rules import Rules, offers_swap
from ddlab.deal._model.actions import ACTIONS, NO_DEAL, WAGER, ActionCodes
from ddlab.deal._model.streams import Stream
from ddlab.deal._simulation.game_by_game import Questions, players_alone, with_banker
from ddlab.deal._simulation.layouts import Layouts, OffersIn
from ddlab.deal._strategy.by_chance import ByChance
from ddlab.deal._strategy.calling import PlayerFunction
from ddlab.deal._strategy.player import (
    as_population,
    boundaries,
    check_wager_allowed,
    questions_for,
)
from ddlab.deal._wager.wheels import SLOTS, mean_payouts, passed_challenges, stopping_slots


class MustGoLive(Exception):
    """A function that is not pure cannot be vectorised after all. No real call has been made."""


@dataclass(frozen=True)
class Member:
    """One of the players in a mix."""

    questions: Questions
    swaps: bool
    skill: float
    wheels: Callable[[Floats], Indexes] | None  # None if they never wager.
    weight: float
    by_chance: (
        ByChance | None
    )  # If this is weighed in place of being asked, there are no questions.

    def payouts(self, offers: Floats, wagers: Flags) -> Floats:
        """What each offer pays on average if it is taken, or else wagered."""
        return mean_payouts(offers, wagers, self.wheels, self.skill) if self.wheels else offers


@dataclass(frozen=True)
class Endings:
    """How each game of a batch ended."""

    winnings: Floats
    action: ActionCodes
    last_round: NDArray[np.int64]
    case_amount: Floats


class ExaminedMix:
    """Any player, as a mix of one or more. `name` is what errors call them.

    With `by_chance`, a fitted player is never asked, since the caller will use its chances.
    """

    def __init__(
        self, player: PlayerFunction, rules: Rules, name: str, *, by_chance: bool = False
    ) -> None:
        population = as_population(player)
        self.name, self._boundaries = name, tuple(boundaries(population))
        self.members = []
        for each, weight in zip(population.members, population.weights, strict=True):
            called = f"{each.__name__} in {name}" if self._boundaries else name
            check_wager_allowed(each, rules, called)
            asked = questions_for(each)
            first, *others = asked.values()
            fitted = first if by_chance and isinstance(first, ByChance) and not others else None
            questions = tuple(
                (ACTIONS.index(action), Examined(ask, called))
                for action, ask in asked.items()
                if not fitted
            )
            wheels = each.wheels if each.wagers else None
            self.members.append(Member(questions, each.swaps, each.skill, wheels, weight, fitted))

    @property
    def why_slow(self) -> tuple[str, str] | None:
        """The name of a member who goes game by game, and the reason."""
        models = [(self.name, each.by_chance.why_slow) for each in self.members if each.by_chance]
        reasons = [*((each.name, each.obstacle) for each in self.functions), *models]
        return next(((name, reason) for name, reason in reasons if reason), None)

    @property
    def functions(self) -> list[Examined]:
        return [function for member in self.members for _, function in member.questions]

    def shares(self, layouts: Layouts) -> Iterator[tuple[Member, Indexes | slice, Layouts]]:
        """Each member with the games that they play, as places in the batch and as layouts."""
        for member, (games, theirs) in zip(
            self.members, layouts.split(self._boundaries), strict=True
        ):
            if theirs.count:
                yield member, games, theirs

    def live_questions(self, layouts: Layouts) -> list[Questions]:
        """For each game, what its player is asked if they are live. Empty if nobody is."""
        if not any(map(_is_live, self.members)):
            return []
        places = np.empty(layouts.count, int)
        for place, (games, _) in enumerate(layouts.split(self._boundaries)):
            places[games] = place
        asked = [member.questions if _is_live(member) else () for member in self.members]
        return [asked[place] for place in places.tolist()]

    def actions(self, layouts: Layouts, offers_in: OffersIn, indexes: range) -> ActionCodes:
        """By offer and game, what those members do who are not live. The rest say No Deal."""
        actions = np.zeros((len(indexes), layouts.count), np.uint8)
        for member, games, theirs in self.shares(layouts):
            if not _is_live(member):
                actions[:, games] = _actions(member, theirs, only(games, offers_in), indexes)
        return actions

    def endings(self, layouts: Layouts, offers: Floats, actions: ActionCodes) -> Endings:
        case_amount = layouts.amount_in(1).copy()
        winnings, action, last_round = first_yes(actions, offers, case_amount)
        for member, games, _ in self.shares(layouts) if offers_swap(layouts.rules) else []:
            if member.swaps:
                swappers = np.arange(layouts.count)[games][action[games] == NO_DEAL]
                winnings[swappers] = case_amount[swappers] = layouts.amount_in(2)[swappers]
        self._spin_wheels(layouts, action, winnings)
        return Endings(winnings, action, last_round, case_amount)

    def _spin_wheels(self, layouts: Layouts, action: ActionCodes, stakes: Floats) -> None:
        """Multiply each wagered stake, in place, by the slot that it lands on."""
        for member, games, _ in self.shares(layouts):
            if member.wheels and (action[games] == WAGER).any():
                wagers = np.arange(layouts.count)[games][action[games] == WAGER]
                keys = layouts.keys[wagers]
                passes = passed_challenges(keys, member.skill).sum(axis=0)
                wheels = member.wheels(stakes[wagers])[passes, np.arange(len(keys))]
                stakes[wagers] *= SLOTS[passes, wheels, stopping_slots(keys)]


def play(layouts: Layouts, banker: Examined, mix: ExaminedMix) -> tuple[Floats, ActionCodes]:
    """The offers and the actions, by round and game."""
    actions: ActionCodes | None
    live = mix.live_questions(layouts)
    if banker.live:
        offers, actions = with_banker(layouts, banker, live or [()] * layouts.count)
    else:
        offers = _offers_of(banker, layouts)
        actions = (
            players_alone(layouts, offers.__getitem__, live, layouts.indexes) if live else None
        )
    others = mix.actions(layouts, offers.__getitem__, layouts.indexes)
    return offers, others if actions is None else actions | others


def _offers_of(banker: Examined, layouts: Layouts) -> Floats:
    """By round and game, from a banker who is not live."""
    if (offers := _vectorised_offers(banker, layouts)) is not None:
        return offers
    _check_pure(banker)
    return with_banker(layouts, banker, [()] * layouts.count)[0]


def tries_out(layouts: Layouts, banker: Examined, mix: ExaminedMix) -> bool:
    """Whether both sides are vectorised on these games."""
    offers = _vectorised_offers(banker, layouts)
    return (
        offers is not None
        and not mix.why_slow
        and all(
            _vectorised_actions(member, layouts, offers.__getitem__, layouts.indexes) is not None
            for member in mix.members
        )
    )


def _vectorised_offers(banker: Examined, layouts: Layouts) -> Floats | None:
    offers = np.empty((len(layouts.stages), layouts.count))
    for index in layouts.indexes:
        made = banker.offers(layouts.positions(index, Stream.BANKER, offers.__getitem__))
        if made is None:
            return None
        offers[index] = made
    return offers


def _actions(member: Member, layouts: Layouts, offers_in: OffersIn, indexes: range) -> ActionCodes:
    if (actions := _vectorised_actions(member, layouts, offers_in, indexes)) is not None:
        return actions
    _check_pure(*(function for _, function in member.questions))
    return players_alone(layouts, offers_in, [member.questions] * layouts.count, indexes)


def _vectorised_actions(
    member: Member, layouts: Layouts, offers_in: OffersIn, indexes: range
) -> ActionCodes | None:
    actions = np.zeros((len(indexes), layouts.count), np.uint8)
    playing = np.ones(layouts.count, bool)
    for row, index in enumerate(indexes):
        positions = layouts.positions(index, Stream.PLAYER, offers_in)
        for action, function in member.questions:
            if not playing.any():
                return actions
            if (yes := function.answers(positions, offers_in(index), playing)) is None:
                return None
            yes = yes & playing
            actions[row] |= yes.view(np.uint8) * np.uint8(action)
            playing = playing ^ yes
    return actions


def only(games: Indexes | slice, offers_in: OffersIn) -> OffersIn:
    return lambda index: offers_in(index)[games]


def _is_live(member: Member) -> bool:
    return any(function.live for _, function in member.questions)


def _check_pure(*functions: Examined) -> None:
    if not all(function.is_pure for function in functions):
        raise MustGoLive


def first_yes(
    actions: ActionCodes, offers: Floats, case_amount: Floats
) -> tuple[Floats, ActionCodes, NDArray[np.int64]]:
    """Each game's first offer not refused, with its action and round; else the case."""
    stakes = case_amount.copy()
    final = np.full(len(stakes), NO_DEAL, np.uint8)
    last_round = np.full(len(stakes), len(offers) + 1, np.int64)
    _note_yeses(actions, offers, stakes, final, last_round)
    return stakes, final, last_round


@kernel
def _note_yeses(
    actions: ActionCodes,
    offers: Floats,
    stakes: Floats,
    final: ActionCodes,
    last_round: NDArray[np.int64],
) -> None:
    for index in range(len(offers) - 1, -1, -1):  # Backwards, so that the earliest stays.
        given, made = actions[index], offers[index]
        for game in range(len(stakes)):
            if given[game] != NO_DEAL:
                stakes[game], final[game], last_round[game] = made[game], given[game], index + 1
