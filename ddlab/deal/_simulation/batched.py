"""The two sides of a simulation: what the banker offers, and what the players do about it.

Each strategy is first tried on a fixed set of practice deals. If it can answer for many games at
once it runs on the fast path. Otherwise, and in any batch where that fails, it goes game by game.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ddlab._core.arrays import Floats, Indexes
from ddlab._core.chance import game_keys
from ddlab._core.errors import DdlabError
from ddlab._core.kernels import kernel
from ddlab.deal._board.rules import Rules, offers_swap
from ddlab.deal._model.actions import ACTIONS, DEAL, NO_DEAL, WAGER, ActionCodes
from ddlab.deal._model.streams import Stream, game_luck
from ddlab.deal._simulation.layouts import Layouts
from ddlab.deal._strategy.calling import (
    BankerFunction,
    PlayerFunction,
    answers_at_once,
    ask_banker,
    ask_player,
    check_strategy,
    offers_at_once,
)
from ddlab.deal._strategy.player import Player, as_population, boundaries, questions_for
from ddlab.deal._strategy.positions import Positions, Rows, RowView
from ddlab.deal._strategy.purity import habits
from ddlab.deal._wager.wheels import SLOTS, passed_challenges, stopping_slots

_PRACTICE_GAMES, _PRACTICE_SAMPLE = 61, 8


def _practice_layouts(rules: Rules) -> Layouts:
    return Layouts(rules, game_keys(0, 0, _PRACTICE_GAMES))


class BatchedBanker:
    def __init__(self, banker: BankerFunction, rules: Rules) -> None:
        check_strategy("banker", banker)
        self.banker = banker
        self.repeatable = habits(banker).repeatable
        self.fast = (
            self.repeatable
            and self._at_once(_practice_layouts(rules), _PRACTICE_SAMPLE) is not None
        )

    def offers(self, layouts: Layouts) -> tuple[Floats, bool]:
        """The offers by round and game, and whether the fast path made them."""
        offers = self._at_once(layouts) if self.fast else None
        return (self._game_by_game(layouts), False) if offers is None else (offers, True)

    def _at_once(self, layouts: Layouts, sample: int = 1) -> Floats | None:
        offers = np.empty((len(layouts.stages), layouts.count))
        for index in range(len(offers)):
            positions = layouts.positions(
                index, Stream.BANKER, offers[index - 1] if index else None
            )
            if (made := offers_at_once(self.banker, positions, sample)) is None:
                return None
            offers[index] = made
        return offers

    def _game_by_game(self, layouts: Layouts) -> Floats:
        rounds = [
            Rows(layouts.positions(k, Stream.BANKER, None)) for k in range(len(layouts.stages))
        ]
        offers: list[list[float]] = [[] for _ in rounds]
        for fields, earlier in zip(rounds[1:], offers, strict=False):
            fields["last_offer"] = earlier
        banker, turns = self.banker, list(zip(rounds, offers, strict=True))
        for game in range(layouts.count):
            for fields, made in turns:
                made.append(ask_banker(banker, RowView(fields, game)))
        return np.array(offers).reshape(len(rounds), layouts.count)


@dataclass(frozen=True)
class Endings:
    """How each game of a batch ended."""

    winnings: Floats
    answer: ActionCodes
    last_round: NDArray[np.int64]
    case_amount: Floats
    fast: bool


class BatchedPlayers:
    def __init__(self, player: PlayerFunction, rules: Rules) -> None:
        self.population = as_population(player)
        self.members = self.population.members
        for member in self.members:
            if member.wagers and not rules.twist:
                raise DdlabError(
                    f"The player {member.__name__} wagers, and these rules have no wager. "
                    "Use rules with twist=True, such as deal.Rules.standard(26, twist=True)."
                )
        repeatable = [habits(member).repeatable for member in self.members]
        self.repeatable = all(repeatable)
        layouts = _practice_layouts(rules)
        # Offers from nothing to above the mean, so that both answers come up.
        shares = np.linspace(0.01, 1.2, layouts.count)
        means = [amounts.mean for amounts in layouts.amounts_left]
        offers = np.array(means).reshape(len(means), layouts.count) * shares
        self._fast = [
            may
            and _at_once(member, _positions(layouts, offers), offers, _PRACTICE_SAMPLE) is not None
            for may, member in zip(repeatable, self.members, strict=True)
        ]
        self.fast = all(self._fast)

    def who_plays(self, layouts: Layouts) -> list[tuple[Player, Indexes | slice]]:
        if len(self.members) == 1:
            return [(self.members[0], slice(None))]
        drawn = np.searchsorted(
            boundaries(self.population), game_luck(layouts.keys, Stream.PLAYER), side="right"
        )
        return [(member, np.flatnonzero(drawn == k)) for k, member in enumerate(self.members)]

    def answers(
        self, layouts: Layouts, rounds: Sequence[Positions], offers: Floats
    ) -> tuple[ActionCodes, bool]:
        """The answers by round and game, and whether the fast path gave them all."""
        answers = np.empty(offers.shape, np.uint8)
        all_fast = True
        for (member, games), fast in zip(self.who_plays(layouts), self._fast, strict=True):
            given = _at_once(member, rounds, offers) if fast else None
            if given is None:
                given = _game_by_game(member, rounds, offers, np.arange(layouts.count)[games])
                all_fast = False
            answers[:, games] = given[:, games]
        return answers, all_fast

    def respond(self, layouts: Layouts, offers: Floats) -> Endings:
        answers, fast = self.answers(layouts, _positions(layouts, offers), offers)
        case_amount = layouts.amount_in(1)
        winnings, answer, last_round = _first_yes(answers, offers, case_amount)
        if offers_swap(layouts.rules):
            for member, games in self.who_plays(layouts):
                if member.swaps:
                    swappers = np.arange(layouts.count)[games][answer[games] == NO_DEAL]
                    winnings[swappers] = case_amount[swappers] = layouts.amount_in(2)[swappers]
        self.spin_wheels(layouts, answer, winnings)
        return Endings(winnings, answer, last_round, case_amount, fast)

    def spin_wheels(self, layouts: Layouts, answer: ActionCodes, stakes: Floats) -> None:
        """Multiply each wagered stake, in place, by the slot that it lands on."""
        for member, games in self.who_plays(layouts) if layouts.rules.twist else []:
            if member.wagers:
                wagers = np.arange(layouts.count)[games][answer[games] == WAGER]
                keys = layouts.keys[wagers]
                passes = passed_challenges(keys, member.skill).sum(axis=0)
                wheels = member.wheels(stakes[wagers])[passes, np.arange(len(keys))]
                stakes[wagers] *= SLOTS[passes, wheels, stopping_slots(keys)]


def _positions(layouts: Layouts, offers: Floats) -> list[Positions]:
    return [
        layouts.positions(k, Stream.PLAYER, offers[k - 1] if k else None)
        for k in range(len(offers))
    ]


def _questions(member: Player) -> list[tuple[int, PlayerFunction]]:
    """What the player is asked at each offer, in order, and the answer that a yes stands for."""
    return [(ACTIONS.index(action), ask) for action, ask in questions_for(member).items()]


def _at_once(
    member: Player, rounds: Sequence[Positions], offers: Floats, sample: int = 1
) -> ActionCodes | None:
    answers = np.empty(offers.shape, np.uint8)
    for index, positions in enumerate(rounds):
        for answer, function in reversed(_questions(member)):
            if (yes := answers_at_once(function, positions, offers[index], sample)) is None:
                return None
            answers[index] = yes if answer == DEAL else np.where(yes, answer, answers[index])
    return answers


def _game_by_game(
    member: Player, rounds: Sequence[Positions], offers: Floats, games: Indexes
) -> ActionCodes:
    answers = np.zeros(offers.shape, np.uint8)
    turns = [
        (index, fields, made, answer, function)
        for index, (fields, made) in enumerate(zip(map(Rows, rounds), offers.tolist(), strict=True))
        for answer, function in _questions(member)
    ]
    for game in games.tolist():
        for index, fields, made, answer, function in turns:
            if ask_player(function, RowView(fields, game), made[game]):
                answers[index, game] = answer
                break
    return answers


@kernel
def _first_yes(
    answers: ActionCodes, offers: Floats, case_amount: Floats
) -> tuple[Floats, ActionCodes, NDArray[np.int64]]:
    """Each game's first offer not refused, with its answer and round; else the case."""
    stakes = case_amount.copy()
    final = np.zeros(len(stakes), np.uint8)
    last_round = np.full(len(stakes), len(offers) + 1, np.int64)
    for index in range(len(offers) - 1, -1, -1):  # Backwards, so that the earliest stays.
        given, made = answers[index], offers[index]
        for game in range(len(stakes)):
            if given[game] != NO_DEAL:
                stakes[game], final[game], last_round[game] = made[game], given[game], index + 1
    return stakes, final, last_round
