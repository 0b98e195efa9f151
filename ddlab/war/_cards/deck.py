"""A deck: the 52 cards in some order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import overload

from ddlab._core import checks, files
from ddlab._core.batches import MOST_GAMES
from ddlab._core.chance import RandomStream, game_keys, resolve_seed
from ddlab._core.errors import DdlabError
from ddlab.war._cards.card import DECK_SIZE, RANKS, Card, deck_fault
from ddlab.war._cards.deck_file import parse_deck


class Deck(Sequence[Card]):
    """The 52 cards in order, top first. A deck never changes.

    Args:
        cards: Each card once, as numbers from 0 to 51 or names such as "AH". Left out, they are
            in the order of their numbers.

    Example:
        >>> war.Deck()[:3]
        (2H, 3H, 4H)
        >>> war.Deck.shuffled(seed=3)[:3]
        (KD, JH, 3S)
    """

    def __init__(self, cards: Iterable[int | str | Card] = range(DECK_SIZE)) -> None:
        self._cards = tuple(map(Card, checks.listed("A deck's cards", cards, 2 * DECK_SIZE)))
        if fault := deck_fault([int(card) for card in self._cards]):
            raise DdlabError(fault[0])
        self._shuffle = cards if isinstance(cards, _Shuffle) else None

    @classmethod
    def shuffled(cls, seed: int | None = None, *, number: int = 0) -> Deck:
        """A deck in random order.

        Args:
            seed: A whole number. The same seed always gives the same deck.
            number: Which shuffle of that seed: the deck of row `number` of a simulation.
        """
        return cls(_Shuffle(resolve_seed(seed), checked_number(number)))

    @classmethod
    def read(cls, path: files.FilePath) -> Deck:
        """Read a deck file.

        Args:
            path: The file. Cards may be written as KH, 10d, K♥, King of Hearts or 0 to 51.
        """
        return cls(parse_deck(files.read_text(path), str(path)))

    @classmethod
    def parse(cls, text: str) -> Deck:
        """Read a deck from text.

        Args:
            text: The cards, written as in a file for `read`.
        """
        return cls(parse_deck(files.tidy(text, "The text"), "The text"))

    def save(self, path: files.FilePath) -> None:
        """Write the deck to a file, as it prints.

        Args:
            path: Where to write. Any file there is replaced.
        """
        files.write_text(path, f"{self}\n")

    @property
    def seed(self) -> int | None:
        """The seed, if the deck came from `shuffled`."""
        return self._shuffle.seed if self._shuffle else None

    @property
    def number(self) -> int | None:
        """Which shuffle of its seed this is, if the deck came from `shuffled`."""
        return self._shuffle.number if self._shuffle else None

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Card, ...]: ...
    def __getitem__(self, index: int | slice) -> Card | tuple[Card, ...]:
        return self._cards[index]

    def __len__(self) -> int:
        return DECK_SIZE

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self._cards == other._cards

    def __hash__(self) -> int:
        return hash(self._cards)

    def __repr__(self) -> str:
        rows = (self[first : first + len(RANKS)] for first in range(0, DECK_SIZE, len(RANKS)))
        return "\n".join("".join(f"{card} " for card in row) for row in rows)


@dataclass(frozen=True)
class _Shuffle:
    """The order of the cards in this game of this seed."""

    seed: int
    number: int

    def __iter__(self) -> Iterator[int]:
        key = game_keys(self.seed, self.number, 1)[0]
        return iter(RandomStream(key).shuffled(range(DECK_SIZE)))


def checked_number(number: int) -> int:
    return checks.whole_number("number", number, 0, MOST_GAMES)


def resolve_deck(deck: Deck | None, seed: int | None, number: int) -> Deck:
    if deck is None:
        return Deck.shuffled(seed, number=number)
    return checks.instance("deck", deck, Deck, "war.Deck.shuffled(seed=3) or war.Deck(cards)")
