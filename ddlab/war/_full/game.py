"""Full War, battle by battle. `_full_loop.py` plays the same game fast."""

from array import array
from collections import deque
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
import pandas as pd

from ddlab._core import watchers
from ddlab._core.chance import RandomStream, branch, game_keys, resolve_seed
from ddlab._core.errors import IllegalMove
from ddlab.war._cards.card import Card, rank_of
from ddlab.war._cards.deck import Deck, resolve_deck
from ddlab.war._full.rules import Hand, Rules, checked_hand, has_chance, leader, resolve_rules

Cards = tuple[Card | int, ...]
# The streams of a game's key. The key itself shuffles the deck.
SHUFFLES, COINS, HAND_ONE, HAND_TWO = range(4)


class Battle(NamedTuple):
    """One face-up comparison. `winner` is None for a tie; `held_one` and `held_two` come after."""

    round: int
    card_one: Card | int
    card_two: Card | int
    down_one: int
    down_two: int
    winner: str | None
    held_one: int
    held_two: int


class FullGame:
    """War played until one player holds every card.

        game = FullGame(Deck.shuffled(seed=3), Rules(pickup="winner"), seed=3)
        game.step()        # one battle
        game.finish()      # the rest

    A *round* is a pot collected, a *battle* a face-up comparison, and a *play* a card laid by each
    player. `seed` decides random pick-ups and reshuffles, and the deck if none is given.
    """

    def __init__(
        self, deck: Deck | None = None, rules: Rules | None = None, *, seed: int | None = None
    ) -> None:
        seed = resolve_seed(seed)
        deck = resolve_deck(deck, seed)
        self._deal(deck[::2], deck[1::2], rules, seed, deck=deck)

    @classmethod
    def from_hands(
        cls, one: Hand, two: Hand, rules: Rules | None = None, *, seed: int | None = None
    ) -> "FullGame":
        """A game from two hands, top first: ranks like `[14, 2]`, or cards like `["AH", "2C"]`."""
        hands = checked_hand("Hand one", one), checked_hand("Hand two", two)
        return cls.__new__(cls)._deal(*hands, rules, resolve_seed(seed))

    def _deal(
        self,
        one: Sequence[Card | int],
        two: Sequence[Card | int],
        rules: Rules | None,
        seed: int,
        number: int = 0,
        deck: Deck | None = None,
    ) -> "FullGame":
        """Start afresh, with the chance of row `number` of a simulation."""
        self._rules, self._seed, self._deck = resolve_rules(rules), seed, deck
        self._start = (tuple(one), tuple(two), self._rules, seed, number, deck)
        key: np.uint64 = game_keys(seed, number, 1)[0]
        self._shuffles, self._coins = (
            RandomStream(branch(key, SHUFFLES)),
            RandomStream(branch(key, COINS)),
        )
        self._hands = (deque(one), deque(two))
        self._piles: tuple[list[Card | int], ...] = ([], [])
        self._laid: tuple[list[Card | int], ...] = ([], [])
        self._battles: list[Battle] = []
        self._rounds = self._plays = 0
        self._outcome: str | None = None
        self._period: int | None = None
        self._seen: dict[bytes, int] = {}
        self._codes = {rank: code for code, rank in enumerate({*map(rank_of, (*one, *two))}, 1)}
        self._judge_position()
        return self

    def _restarted(self) -> "FullGame":
        return FullGame.__new__(FullGame)._deal(*self._start)

    @property
    def rules(self) -> Rules:
        """The options of this game."""
        return self._rules

    @property
    def seed(self) -> int:
        """The seed that decides random pick-ups and reshuffles."""
        return self._seed

    @property
    def deck(self) -> Deck | None:
        """The deck that was dealt, or None for a game from hands."""
        return self._deck

    @property
    def hands(self) -> tuple[Cards, Cards]:
        """Each player's cards, top first, with any won pile last."""
        return (*self._hands[0], *self._piles[0]), (*self._hands[1], *self._piles[1])

    @property
    def pot(self) -> Cards:
        """The cards on the table during a war: one's, then two's."""
        return (*self._laid[0], *self._laid[1])

    @property
    def outcome(self) -> str | None:
        """How it ended: "one", "two", "draw", "cycle" or "capped". None until then."""
        return self._outcome

    @property
    def rounds(self) -> int:
        """How many pots have been collected."""
        return self._rounds

    @property
    def battles(self) -> int:
        """How many pairs of cards have been compared."""
        return len(self._battles)

    @property
    def plays(self) -> int:
        """How many times both players have laid a card, face up or down."""
        return self._plays

    @property
    def wars(self) -> int:
        """How many battles were ties."""
        return self.battles - self._rounds

    @property
    def period(self) -> int | None:
        """For a cycle, its length in rounds. Otherwise None."""
        return self._period

    def step(self) -> None:
        """Play one battle, with the face-down cards before it if there is a war."""
        if self._outcome:
            raise IllegalMove("The game is over. Start a new game.")
        self._battle()
        watchers.notify(self)

    def finish(self) -> "FullGame":
        """Play to the end, and return the game."""
        while not self._outcome:
            self._battle()
        watchers.notify(self)
        return self

    def history(self) -> pd.DataFrame:
        """A row a battle: the cards turned up, those face down, the winner and the cards held."""
        index = pd.RangeIndex(1, self.battles + 1, name="battle")
        rows = [
            [str(cell) if isinstance(cell, Card) else cell for cell in b] for b in self._battles
        ]
        return pd.DataFrame(rows, index, list(Battle._fields))

    def __repr__(self) -> str:
        ending = f"; outcome {self._outcome}" if self._outcome else ""
        held = f"{self._held(0)} cards to {self._held(1)}"
        return f"<Full War after {self._rounds:,} rounds: {held}{ending}>"

    def _held(self, player: int) -> int:
        return len(self._hands[player]) + len(self._piles[player])

    def _battle(self) -> None:
        counts = self._cards_for_war() if self._laid[0] else (1, 1)
        for player, count in enumerate(counts):
            for _ in range(count):
                self._lay(player)
        self._plays += min(counts)
        if self._outcome:
            return
        one, two = self._laid[0][-1], self._laid[1][-1]
        winner = None if rank_of(one) == rank_of(two) else int(rank_of(two) > rank_of(one))
        number = self._rounds + 1
        if winner is not None:
            self._collect(winner)
        name = None if winner is None else ("one", "two")[winner]
        downs = counts[0] - 1, counts[1] - 1
        self._battles.append(Battle(number, one, two, *downs, name, self._held(0), self._held(1)))

    def _cards_for_war(self) -> tuple[int, int]:
        """How many cards each lays, the face-up one included. Having too few may end the game."""
        needed, one, two = self._rules.face_down + 1, self._held(0), self._held(1)
        fewest = min(one, two)
        if fewest >= needed:
            return needed, needed
        if self._rules.short == "draw":
            self._outcome = "draw"
            return 0, 0
        if self._rules.short == "lose" or fewest == 0:
            self._outcome = leader(one, two)
        elif self._rules.short == "last_card":
            return min(one, needed), min(two, needed)
        return fewest, fewest

    def _lay(self, player: int) -> None:
        hand, pile = self._hands[player], self._piles[player]
        if not hand:
            hand.extend(self._shuffles.shuffled(pile))
            pile.clear()
        self._laid[player].append(hand.popleft())

    def _collect(self, winner: int) -> None:
        destination = self._piles[winner] if self._rules.reshuffle else self._hands[winner]
        destination.extend(self._pot_in_order(winner))
        self._laid = ([], [])
        self._rounds += 1
        self._judge_position()

    def _pot_in_order(self, winner: int) -> list[Card | int]:
        one, two = self._laid
        in_turn = [card for pair in zip_longest(one, two) for card in pair if card is not None]
        match self._rules.pickup:
            case "winner":
                return self._laid[winner] + self._laid[1 - winner]
            case "seat":
                return one + two
            case "alternate":
                return in_turn
            case "high":
                return sorted(one + two, key=rank_of, reverse=True)
        if len(one) == len(two) == 1:  # Two cards need only a coin, and most pots are two cards.
            return two + one if self._coins.coin(self._plays - 1) else one + two
        return self._shuffles.shuffled(in_turn)

    def _judge_position(self) -> None:
        if not self._held(0) or not self._held(1):
            self._outcome = leader(self._held(0), self._held(1))
            return
        if not has_chance(self._rules):
            # Suits decide nothing, so a position is the order of the ranks. 0 parts the hands.
            one, two = ([self._codes[rank_of(card)] for card in hand] for hand in self._hands)
            first_seen = self._seen.setdefault(array("H", [*one, 0, *two]).tobytes(), self._rounds)
            if first_seen < self._rounds:
                self._outcome, self._period = "cycle", self._rounds - first_seen
                return
        if self._rounds >= self._rules.max_rounds:
            self._outcome = "capped"
