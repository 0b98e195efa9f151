"""Proves that a game of full War will never end."""

from __future__ import annotations

from array import array
from collections.abc import Iterable

from ddlab._vectorise import Survey
from ddlab.war._cards.card import Card, rank_of
from ddlab.war._full.pickups import PERSON, PickupFunction, ask
from ddlab.war._full.rules import Cards, Rules, functions_of, has_chance, pickups_of


class CycleFinder:
    """Remembers every position, for as long as a repeat would prove a cycle.

    It proves none where there is chance, or a person, who may choose differently next time.
    """

    def __init__(self, rules: Rules, cards: Cards) -> None:
        self._functions = functions_of(rules)
        self._can_prove = not has_chance(rules) and PERSON not in pickups_of(rules)
        # The built-in rules look only at ranks, but a function may look at suits.
        kinds = [card if self._functions else rank_of(card) for card in cards]
        codes = {kind: code for code, kind in enumerate(kinds, 1)}
        self._codes = {card: codes[kind] for card, kind in zip(cards, kinds, strict=True)}
        self._seen: dict[bytes, int] = {}
        self._answers: list[tuple[int, PickupFunction, Cards, Cards]] = []

    def note(self, this_round: int, function: PickupFunction, pot: Cards, order: Cards) -> None:
        """Remember how a function ordered a pot."""
        if self._can_prove:
            self._answers.append((this_round, function, pot, order))

    def period(self, rounds: int, hands: Iterable[Iterable[Card | int]]) -> int | None:
        """The length of the cycle that these hands complete, if they are proved to."""
        if not self._can_prove:
            return None
        one, two = ([self._codes[card] for card in hand] for hand in hands)
        position = array("H", [*one, 0, *two]).tobytes()  # 0 parts the hands.
        last_seen, self._seen[position] = self._seen.get(position), rounds
        if last_seen is None or not self._would_answer_alike(last_seen):
            return None
        return rounds - last_seen

    def _would_answer_alike(self, since: int) -> bool:
        """Whether the functions must go on answering as they have since that round."""
        if self._functions and Survey(self._functions).why_not_pure:  # It may draw or remember.
            self._can_prove = False
            return False
        # A variable that a function reads may have been changed between two steps of the game.
        return all(
            ask(function, pot) == order
            for this_round, function, pot, order in self._answers
            if this_round > since
        )
