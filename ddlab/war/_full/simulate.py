"""Simulates many games of full War."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ddlab._core import checks
from ddlab._core.batches import Columns, Job, Options, play_all
from ddlab._core.chance import Keys, RandomStream, branch, game_keys, resolve_seed, shuffle
from ddlab._core.errors import DdlabError
from ddlab._core.kernels import can_compile, kernel
from ddlab._core.tasks import Task, finish
from ddlab.war._cards.card import ACE, LOWEST_RANK, RANKS, Card, rank_of
from ddlab.war._cards.sources import DeckList, Decks
from ddlab.war._full.compiled import (
    CAPPED,
    Cards,
    options_for,
    play_games,
    play_games_that_may_cycle,
)
from ddlab.war._full.game import COINS, HAND_ONE, HAND_TWO, SHUFFLES, FullGame
from ddlab.war._full.results import LENGTHS, FullRuns, Tally
from ddlab.war._full.rules import Hand, Rules, checked_hand, has_chance, resolve_rules
from ddlab.war._full.side_by_side import play_side_by_side

_LOCKSTEP_BATCH, _BATCH, _UNCOMPILED_BATCH = 40_000, 8_192, 20
_RANKS_A_SUIT = len(RANKS)
_ROUNDS_A_BATCH = 15_000_000  # A compiled loop cannot be interrupted, so its work is bounded.


def simulate_full(
    rules: Rules | None = None,
    *,
    games: int | None = None,
    seed: int | None = None,
    hands: tuple[Hand, Hand] | None = None,
    decks: DeckList | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    keep_games: bool = True,
) -> FullRuns:
    """Play many games of full War, 10,000 unless `games` says otherwise.

        runs = war.simulate_full(war.Rules(pickup="seat"), games=100_000, seed=3)

    `hands=(one, two)` gives each player those ranks or cards, shuffled for every game. `decks`
    is as in `war.simulate`, and the other options as in `deal.simulate`.
    """
    if hands is not None and decks is not None:
        raise DdlabError("Give hands or decks, not both.")
    source = Decks(resolve_seed(seed), decks)
    options = Options(source.games(games), workers, executor, keep_games)
    return finish(full_simulation(rules, source, hands, options), "Simulating", progress)


def full_simulation(
    rules: Rules | None, decks: Decks, hands: tuple[Hand, Hand] | None, options: Options
) -> Task[FullRuns]:
    options = options.checked()
    table = _Table(resolve_rules(rules), decks, hands)
    played = yield from play_all(Job(table.play, Tally.of, table.batch_size()), options)
    return FullRuns(table.rules, decks, table.start, played)


class _Table:
    """Deals game i, either for the compiled loop or as a `FullGame`."""

    def __init__(self, rules: Rules, decks: Decks, hands: tuple[Hand, Hand] | None) -> None:
        self.rules, self._decks = rules, decks
        self._hands: list[list[Card | int]] = []
        if hands is not None:
            self._hands = [
                checked_hand("Each hand", hand) for hand in checks.listed("hands", hands, 2)
            ]
            if len(self._hands) != 2:
                raise DdlabError("hands must be two lists, like hands=([14, 14], [2, 3, 4]).")
        is_usual = (
            rules.pickup == "random" and not rules.reshuffle and rules.short in ("lose", "draw")
        )
        self._in_lockstep = is_usual and hands is None and can_compile()

    def batch_size(self) -> int:
        if self._in_lockstep:
            return _LOCKSTEP_BATCH
        if not can_compile():
            return _UNCOMPILED_BATCH
        if self._hands or not has_chance(self.rules):  # Every game may play on to the cap.
            return min(_BATCH, _ROUNDS_A_BATCH // self.rules.max_rounds)
        return _BATCH

    def start(self, row: int) -> FullGame:
        seed, game = self._decks.seed, FullGame.__new__(FullGame)
        if not self._hands:
            deck = self._decks.deck(row)
            return game._deal(deck[::2], deck[1::2], self.rules, seed, row, deck)
        key = game_keys(seed, row, 1)[0]
        one = RandomStream(branch(key, HAND_ONE)).shuffled(self._hands[0])
        two = RandomStream(branch(key, HAND_TWO)).shuffled(self._hands[1])
        return game._deal(one, two, self.rules, seed, row)

    def play(self, first: int, count: int) -> Columns:
        keys = game_keys(self._decks.seed, first, count)
        if self._hands:
            one, two = _as_small_numbers(self._hands)
            ones = _shuffled_copies(one, branch(keys, HAND_ONE))
            results = self._one_by_one(ones, _shuffled_copies(two, branch(keys, HAND_TWO)), keys)
            aces = np.full(count, sum(rank_of(card) == ACE for card in self._hands[0]))
        else:
            ranks = _ranks_of(self._decks.cards(first, count))
            if self._in_lockstep:
                results = self._side_by_side(ranks, keys)
            else:
                results = self._one_by_one(ranks[::2].T, ranks[1::2].T, keys)
            aces = (ranks[::2] == ACE - LOWEST_RANK).sum(axis=0, dtype=np.uint8)
        outcome, *lengths = results
        return {
            "outcome": outcome.astype(np.int8),
            **dict(zip(LENGTHS, lengths, strict=True)),
            "aces_one": aces.astype(np.int64),
        }

    def _one_by_one(self, ones: NDArray[Any], twos: NDArray[Any], keys: Keys) -> NDArray[np.int64]:
        loop = play_games if has_chance(self.rules) else play_games_that_may_cycle
        ones, twos = ones.astype(np.int16, order="C"), twos.astype(np.int16, order="C")
        return loop(
            ones, twos, branch(keys, SHUFFLES), branch(keys, COINS), options_for(self.rules)
        )

    def _side_by_side(self, ranks: NDArray[np.uint8], keys: Keys) -> NDArray[np.int64]:
        rules, chance = self.rules, (branch(keys, SHUFFLES), branch(keys, COINS))
        face_down = options_for(rules).face_down
        results = play_side_by_side(
            ranks, chance, face_down, rules.short == "draw", rules.max_rounds
        )
        if len(again := np.flatnonzero(results[0] == CAPPED)):
            results[:, again] = self._one_by_one(
                ranks[::2, again].T, ranks[1::2, again].T, keys[again]
            )
        return results


def _as_small_numbers(hands: Sequence[Sequence[Card | int]]) -> list[Cards]:
    ranks = sorted({rank_of(card) for hand in hands for card in hand})
    return [np.searchsorted(ranks, [*map(rank_of, hand)]).astype(np.int16) for hand in hands]


@kernel
def _ranks_of(cards: NDArray[np.uint8]) -> NDArray[np.uint8]:
    ranks = np.empty_like(cards)
    for place in range(cards.shape[0]):
        for game in range(cards.shape[1]):
            ranks[place, game] = cards[place, game] % np.uint8(_RANKS_A_SUIT)
    return ranks


@kernel
def _shuffled_copies(hand: Cards, keys: Keys) -> Cards:
    copies = np.empty((len(keys), len(hand)), np.int16)
    for game in range(len(keys)):
        for place in range(len(hand)):
            copies[game, place] = hand[place]
        shuffle(copies[game], 0, len(hand), keys[game], 0)
    return copies
