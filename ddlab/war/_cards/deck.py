"""A deck: the 52 cards in some order."""

from collections.abc import Iterable, Sequence
from typing import overload

from ddlab._core import checks, files
from ddlab._core.chance import RandomStream, game_keys, resolve_seed
from ddlab._core.errors import DdlabError
from ddlab.war._cards.card import DECK_SIZE, RANKS, Card, deck_fault
from ddlab.war._cards.deck_file import parse_deck


class Deck(Sequence[Card]):
    """The 52 cards in order, top first. A deck never changes.

    Deck.shuffled(seed=3)
    Deck(range(52))
    Deck.read("mine.txt")
    """

    def __init__(self, cards: Iterable[int | str | Card] = range(DECK_SIZE)) -> None:
        self._cards = tuple(map(Card, checks.listed("A deck's cards", cards, 2 * DECK_SIZE)))
        if fault := deck_fault([int(card) for card in self._cards]):
            raise DdlabError(fault[0])
        self._seed: int | None = None

    @classmethod
    def shuffled(cls, seed: int | None = None) -> "Deck":
        """A deck in random order. The same seed always gives the same deck."""
        seed = resolve_seed(seed)
        deck = cls(shuffled_cards(seed, 0))
        deck._seed = seed
        return deck

    @classmethod
    def read(cls, path: files.FilePath) -> "Deck":
        """Read a deck file. Cards may be written as KH, 10d, K♥, King of Hearts or 0 to 51."""
        return cls(parse_deck(files.read_text(path), str(path)))

    @classmethod
    def parse(cls, text: str) -> "Deck":
        """Like `read`, for the text of a deck file."""
        return cls(parse_deck(files.tidy(text, "The text"), "The text"))

    def save(self, path: files.FilePath) -> None:
        """Write the deck as it prints, replacing any file there."""
        files.write_text(path, f"{self}\n")

    @property
    def seed(self) -> int | None:
        """The seed, if the deck came from `shuffled`."""
        return self._seed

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


def shuffled_cards(seed: int, game: int) -> list[int]:
    """The order of the cards in this game of this seed."""
    return RandomStream(game_keys(seed, game, 1)[0]).shuffled(range(DECK_SIZE))


def resolve_deck(deck: Deck | None, seed: int | None) -> Deck:
    if deck is None:
        return Deck.shuffled(seed)
    return checks.instance("deck", deck, Deck, "war.Deck.shuffled(seed=3) or war.Deck(cards)")
