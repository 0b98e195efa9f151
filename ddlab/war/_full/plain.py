"""What full War is: one loop, and then the parts that its options change. Read this first.

`FullGame` and the simulations play the same game, and the tests hold them to that.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest

import numpy as np

from ddlab._core.chance import RandomStream, branch
from ddlab.war._cards.card import Card, rank_of
from ddlab.war._full.rules import Rules, has_chance, pickups_of
from ddlab.war._outcomes import Ending, Outcome, leader

# The random streams of a game's key, whose numbers never change. The key itself shuffles the deck.
SHUFFLES, COINS, HAND_ONE, HAND_TWO = range(4)

Laid = list[Card | int]  # What one player has put in the pot, with the face-up card last.


def play(
    hands: tuple[list[int], list[int]], rules: Rules, key: np.uint64
) -> tuple[Outcome, list[tuple[Card | int, Card | int]]]:
    """The outcome for two hands of ranks, and the pair that was turned up in each battle."""
    chance = Chance(key)
    one, two = (Hand(ranks, rules.reshuffle, chance.shuffles) for ranks in hands)
    battles: list[tuple[Card | int, Card | int]] = []
    seen, rounds, plays = set(), 0, 0
    while one and two:
        position = tuple(one), tuple(two)
        if position in seen and not has_chance(rules):
            return "cycle", battles
        if rounds == rules.max_rounds:
            return "capped", battles
        seen.add(position)
        laid_one, laid_two = one.lay(1), two.lay(1)
        battles.append((laid_one[-1], laid_two[-1]))
        rounds, plays = rounds + 1, plays + 1
        while laid_one[-1] == laid_two[-1]:  # War!
            counts, ending = cards_for_war(rules, len(one), len(two))
            if ending:
                return ending, battles
            laid_one += one.lay(counts[0])
            laid_two += two.lay(counts[1])
            battles.append((laid_one[-1], laid_two[-1]))
            plays += min(counts)
        winner = 0 if rank_of(laid_one[-1]) > rank_of(laid_two[-1]) else 1
        pot = picked_up(rules, winner, (laid_one, laid_two), chance, plays)
        (one, two)[winner].take(pot)
    return leader(len(one), len(two)), battles


def cards_for_war(rules: Rules, one: int, two: int) -> tuple[tuple[int, int], Ending | None]:
    """How many of the cards held each player lays, and the ending if one has too few."""
    needed, fewest = rules.face_down + 1, min(one, two)
    if fewest >= needed:
        return (needed, needed), None
    if rules.short == "draw":
        return (0, 0), "draw"
    if rules.short == "lose" or fewest == 0:
        return (fewest, fewest), leader(one, two)
    if rules.short == "last_card":
        return (min(one, needed), min(two, needed)), None
    return (fewest, fewest), None


def picked_up(
    rules: Rules, winner: int, laid: tuple[Laid, Laid], chance: Chance, plays: int
) -> Laid:
    """The pot in the order of the winner's pick-up, if that is a built-in one."""
    one, two = laid
    in_turn = [card for pair in zip_longest(one, two) for card in pair if card is not None]
    match pickups_of(rules)[winner]:
        case "winner":
            return laid[winner] + laid[1 - winner]
        case "seat":
            return one + two
        case "alternate":
            return in_turn
        case "high":
            return sorted(one + two, key=rank_of, reverse=True)
        case "low":
            return sorted(one + two, key=rank_of)
    if len(in_turn) == 2:  # Two cards need only a coin, and most pots are two cards.
        return two + one if chance.coins.coin(plays - 1) else one + two
    return chance.shuffles.shuffled(in_turn)


class Hand:
    """A player's cards, top first. With reshuffling, won cards wait in a pile until needed."""

    def __init__(
        self, cards: Iterable[Card | int], reshuffle: bool, shuffles: RandomStream
    ) -> None:
        self._cards, self._pile = deque(cards), list[Card | int]()
        self._reshuffle, self._shuffles = reshuffle, shuffles

    def lay(self, count: int) -> Laid:
        if count > len(self._cards):
            self._cards.extend(self._shuffles.shuffled(self._pile))
            self._pile.clear()
        return [self._cards.popleft() for _ in range(count)]

    def take(self, pot: Iterable[Card | int]) -> None:
        (self._pile if self._reshuffle else self._cards).extend(pot)

    def __len__(self) -> int:
        return len(self._cards) + len(self._pile)

    def __iter__(self) -> Iterator[Card | int]:
        return chain(self._cards, self._pile)


class Chance:
    """One game's random numbers after the deal."""

    def __init__(self, key: np.uint64) -> None:
        self.shuffles = RandomStream(branch(key, SHUFFLES))
        self.coins = RandomStream(branch(key, COINS))
