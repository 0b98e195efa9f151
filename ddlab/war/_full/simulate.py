"""Simulates many games of full War."""

from __future__ import annotations

import functools
import zlib
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ddlab._core.chance import Keys, RandomStream, branch, game_keys, resolve_seed, shuffle
from ddlab._core.errors import DdlabError
from ddlab._core.kernels import can_compile, kernel
from ddlab._run.batches import Columns, Job, Options, Played, play_all
from ddlab._run.progress import showing
from ddlab._vectorise import Survey
from ddlab.war._cards.card import ACE, LOWEST_RANK, rank_of
from ddlab.war._cards.pack import STANDARD, Pack
from ddlab.war._cards.sources import DeckList, DeckSource
from ddlab.war._full.fast import side_by_side
from ddlab.war._full.fast.compiled import (
    CAPPED,
    FIRST_TRY,
    OUTCOME_ROW,
    RESULT_ROWS,
    Ranks,
    play_games,
    play_games_that_may_cycle,
    rule_codes,
)
from ddlab.war._full.game import FullGame
from ddlab.war._full.pickups import PERSON
from ddlab.war._full.plain import COINS, HAND_ONE, HAND_TWO, SHUFFLES
from ddlab.war._full.results import FullResults, tally_of
from ddlab.war._full.rules import (
    Cards,
    GivenCards,
    Rules,
    checked_hands,
    functions_of,
    has_chance,
    pickups_of,
    resolve_rules,
    warn_of_card_numbers,
)
from ddlab.war._outcomes import OUTCOMES

_SIDE_BY_SIDE_BATCH, _BATCH, _UNCOMPILED_BATCH = 40_000, 8_192, 20
_ROUNDS_A_BATCH = 15_000_000  # A compiled loop cannot be interrupted, so its work is bounded.
_BATCH_WITHOUT_CHANCE = 2_048
_MIDDLE_RANK = 8


def simulate_full(
    rules: Rules | None = None,
    *,
    games: int | None = None,
    seed: int | None = None,
    hands: tuple[GivenCards, GivenCards] | None = None,
    decks: DeckList | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    keep_games: bool = True,
    pack: Pack | None = None,
) -> FullResults:
    """Play many games of full War.

    Args:
        rules: A `war.Rules`. The default is `war.Rules()`.
        games: How many games to play. The default is 10,000, or one for each of `decks`.
        seed: A whole number. The same seed always gives the same games.
        hands: Two lists of ranks or cards, one for each player. Each is shuffled for every game.
        decks: Your own decks, played in turn: a list of decks or files, or a folder. With more
            games than decks they are reused, and the standard errors then depend on the number of
            decks.
        workers: How many threads to use. It never changes the games. A pick-up function that may
            draw random numbers or remember earlier pots always runs on one thread, with no
            executor.
        executor: A `concurrent.futures.Executor` to play the games on, such as other processes.
        progress: Whether a long simulation shows how far it has got.
        keep_games: False keeps only summaries and distributions, which saves memory.
        pack: A `war.Pack`. The default is the pack of `decks`, or else the usual 52 cards.

    Example:
        >>> results = war.simulate_full(war.Rules(pickup="seat"), games=1_000, seed=3)
        >>> results.summary().loc["cycle"].round(3).to_dict()
        {'estimate': 0.358, 'standard_error': 0.015}
    """
    if hands is not None and decks is not None:
        raise DdlabError("Give hands or decks, not both.")
    if hands is not None and pack is not None:
        raise DdlabError("Give hands or a pack, not both.")
    source = DeckSource(resolve_seed(seed), decks, pack)
    options = Options(source.games(games), workers, executor, keep_games)
    with showing("Simulating", progress):
        return full_simulation(rules, source, hands, options)


def full_simulation(
    rules: Rules | None,
    decks: DeckSource,
    hands: tuple[GivenCards, GivenCards] | None,
    options: Options,
) -> FullResults:
    options = options.checked()
    dealer = _Dealer(resolve_rules(rules), decks, hands)
    functions = functions_of(dealer.rules)
    if functions and Survey(functions).why_not_pure:  # It must see the games here, and in order.
        options = replace(options, workers=None, executor=None)
    job = Job(dealer.play, tally_of, dealer.batch_size(), _fingerprint if functions else None)
    present = functools.partial(FullResults, dealer.rules, decks, dealer.replay)
    return play_all(job, options, present)


class _Dealer:
    """Deals game i, either for the compiled loop or as a `FullGame`."""

    def __init__(
        self, rules: Rules, decks: DeckSource, hands: tuple[GivenCards, GivenCards] | None
    ) -> None:
        if PERSON in pickups_of(rules):
            raise DdlabError(
                'A simulation cannot wait for a "person" to pick up. Give that player a rule such '
                'as "high" or a function, or play one game with war.FullGame.'
            )
        self.rules, self._decks = rules, decks
        self._hands = None if hands is None else checked_hands(hands)
        if self._hands:
            warn_of_card_numbers(self._hands)
        # The one place that chooses the optional loop. With False here, only the speed changes.
        self._is_side_by_side = (
            hands is None and decks.pack == STANDARD and side_by_side.can_play(rules)
        )

    def batch_size(self) -> int:
        if self._is_side_by_side:
            return _SIDE_BY_SIDE_BATCH
        if not can_compile() or functions_of(self.rules):
            return _UNCOMPILED_BATCH
        if self._hands:  # Every game may play on to the cap.
            return min(_BATCH, _ROUNDS_A_BATCH // self.rules.max_rounds)
        usual = _BATCH if has_chance(self.rules) else _BATCH_WITHOUT_CHANCE
        # Games last about as the square of the number of cards.
        return int(usual / max(1, len(self._decks.pack) / len(STANDARD)) ** 2)

    def start(self, row: int) -> FullGame:
        seed = self._decks.seed
        if not self._hands:
            return FullGame(self._decks.deck(row), self.rules, seed=seed, number=row)
        key = game_keys(seed, row, 1)[0]
        one = RandomStream(branch(key, HAND_ONE)).shuffled(self._hands[0])
        two = RandomStream(branch(key, HAND_TWO)).shuffled(self._hands[1])
        return FullGame(rules=self.rules, seed=seed, number=row, hands=(one, two))

    def replay(self, played: Played, row: int) -> FullGame:
        """A game played again. With a user's function, it is checked against its row."""
        game = self.start(row).finish()
        if functions_of(self.rules):
            was = played.rows(row, 1) if played.kept else played.played_again(self.play, row, 1)
            if was is None or [was[name][0] for name in RESULT_ROWS] != _result_of(game):
                raise DdlabError(
                    f"Game {row:,} cannot be played again as it was: your pick-up function now "
                    "answers differently. It may draw random numbers, remember earlier pots, or "
                    "read a variable that has changed. To follow one game with it, use "
                    "war.FullGame(rules=rules).finish()."
                )
        return game

    def play(self, first: int, count: int) -> Columns:
        if self._hands:
            dealt = [rank_of(card) for card in self._hands[0]]
            aces = np.full(count, dealt.count(ACE))
            weight = np.full(count, sum(rank - _MIDDLE_RANK for rank in dealt), np.int64)
            ranks = None
        else:
            ranks = self._decks.ranks(first, count)  # Counted from 0.
            ones = ranks[::2]
            aces = (ones == ACE - LOWEST_RANK).sum(axis=0, dtype=np.uint8)
            total = ones.sum(axis=0, dtype=np.uint16).astype(np.int64)
            weight = total + len(ones) * (LOWEST_RANK - _MIDDLE_RANK)
        results = self._results(first, count, ranks)
        return {
            **{name: results[row] for row, name in enumerate(RESULT_ROWS)},
            "outcome": results[OUTCOME_ROW].astype(np.int8),
            "aces_one": aces.astype(np.int64),
            **self._decks.place_column(first, count),
            "weight_one": weight,
        }

    def _results(
        self, first: int, count: int, ranks: NDArray[np.uint8] | None
    ) -> NDArray[np.int64]:
        """The `RESULT_ROWS`, from the fastest loop that can play these games."""
        if functions_of(self.rules):
            games = (self.start(row).finish() for row in range(first, first + count))
            return np.array([_result_of(game) for game in games], np.int64).T
        keys = game_keys(self._decks.seed, first, count)
        if ranks is None:
            one, two = _as_small_numbers(self._hands or ((), ()))
            ones = _shuffled_copies(one, branch(keys, HAND_ONE))
            return self._one_by_one(ones, _shuffled_copies(two, branch(keys, HAND_TWO)), keys)
        if self._is_side_by_side:
            return self._side_by_side(ranks, keys)
        return self._one_by_one(ranks[::2].T, ranks[1::2].T, keys)

    def _one_by_one(self, ones: NDArray[Any], twos: NDArray[Any], keys: Keys) -> NDArray[np.int64]:
        ones, twos = ones.astype(np.int16, order="C"), twos.astype(np.int16, order="C")
        shuffles, coins, codes = branch(keys, SHUFFLES), branch(keys, COINS), rule_codes(self.rules)
        if has_chance(self.rules):
            return play_games(ones, twos, shuffles, coins, codes)
        # Looking for a cycle is slow, and a game that ends had none. Only the rest are looked at.
        briefly = codes._replace(max_rounds=min(codes.max_rounds, FIRST_TRY))
        results = play_games(ones, twos, shuffles, coins, briefly)
        going = np.flatnonzero(results[OUTCOME_ROW] == CAPPED)
        at_once = _ROUNDS_A_BATCH // codes.max_rounds
        for first in range(0, len(going), at_once):
            again = going[first : first + at_once]
            results[:, again] = play_games_that_may_cycle(
                ones[again], twos[again], shuffles[again], coins[again], codes
            )
        return results

    def _side_by_side(self, ranks: NDArray[np.uint8], keys: Keys) -> NDArray[np.int64]:
        rules, chance = self.rules, (branch(keys, SHUFFLES), branch(keys, COINS))
        face_down = rule_codes(rules).face_down
        results = side_by_side.play_side_by_side(
            ranks, chance, face_down, rules.short == "draw", rules.max_rounds
        )
        if len(again := np.flatnonzero(results[OUTCOME_ROW] == CAPPED)):
            results[:, again] = self._one_by_one(
                ranks[::2, again].T, ranks[1::2, again].T, keys[again]
            )
        return results


def _result_of(game: FullGame) -> list[int]:
    """The `RESULT_ROWS` of a game that is over."""
    return [OUTCOMES.index(game.outcome), *(getattr(game, name) for name in RESULT_ROWS[1:])]


def _fingerprint(batch: Columns) -> int:
    return zlib.crc32(b"".join(batch[name].tobytes() for name in RESULT_ROWS))


def _as_small_numbers(hands: tuple[Cards, Cards]) -> list[Ranks]:
    ranks = sorted({rank_of(card) for hand in hands for card in hand})
    return [np.searchsorted(ranks, [*map(rank_of, hand)]).astype(np.int16) for hand in hands]


@kernel
def _shuffled_copies(hand: Ranks, keys: Keys) -> Ranks:
    copies = np.empty((len(keys), len(hand)), np.int16)
    for game in range(len(keys)):
        for place in range(len(hand)):
            copies[game, place] = hand[place]
        shuffle(copies[game], 0, len(hand), keys[game], 0)
    return copies
