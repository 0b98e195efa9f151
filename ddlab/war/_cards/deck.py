"""A deck: the cards of a pack in some order."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, overload

from ddlab._core import checks
from ddlab._core.chance import RandomStream, game_keys, resolve_seed
from ddlab._core.errors import DdlabError
from ddlab._run.batches import MOST_GAMES
from ddlab._text import files
from ddlab._text.sheets import Sheet, read_sheets, sheet_of_text
from ddlab.war._cards.card import DECK_SIZE, RANKS, Card, numbered
from ddlab.war._cards.deck_file import cards_in, named_pack, pack_line
from ddlab.war._cards.pack import MOST_CARDS, Pack, deck_fault, resolve_pack

_IN_ORDER = range(DECK_SIZE)  # As a default, it stands for the cards of any pack.


class Deck(Sequence[Card]):
    """The cards of a pack in order, top first. A deck never changes.

    Args:
        cards: Each card of the pack, as numbers from 0 to 51 or names such as "AH". By default they
            are in the order of `pack.cards`.
        pack: A `war.Pack`. The default is the usual 52 cards.

    Example:
        >>> war.Deck()[:3]
        (2H, 3H, 4H)
        >>> war.Deck.shuffled(seed=3)[:3]
        (KD, JH, 3S)
    """

    def __init__(
        self, cards: Iterable[int | str | Card] = _IN_ORDER, *, pack: Pack | None = None
    ) -> None:
        self._pack = cards.pack if pack is None and isinstance(cards, Deck) else resolve_pack(pack)
        given = checks.listed(
            "A deck's cards", self._pack.cards if cards is _IN_ORDER else cards, 2 * MOST_CARDS
        )
        self._cards = tuple(
            numbered(int(card)) if self._pack.jokers and checks.is_whole(card) else Card(card)
            for card in given
        )
        if fault := deck_fault(self._cards, self._pack):
            raise DdlabError(fault[0])
        self._seed: int | None = None
        self._number: int | None = None

    @classmethod
    def shuffled(
        cls, seed: int | None = None, *, number: int = 0, pack: Pack | None = None
    ) -> Deck:
        """A deck in random order.

        Args:
            seed: A whole number. The same seed always gives the same deck.
            number: Which of the seed's shuffles to give. It is the deck in row `number` of a
                simulation.
            pack: A `war.Pack`. The default is the usual 52 cards.
        """
        pack, seed, number = resolve_pack(pack), resolve_seed(seed), checked_number(number)
        deck = cls(RandomStream(game_keys(seed, number, 1)[0]).shuffled(pack.cards), pack=pack)
        deck._seed, deck._number = seed, number
        return deck

    @classmethod
    def read(cls, path: files.FilePath, *, pack: Pack | None = None) -> Deck:
        """Read a deck file.

        Args:
            path: A text, CSV or Excel file, with cards such as KH, 10d, King of Hearts or 0 to 51.
            pack: A `war.Pack`. The default is the pack that the file names, or else the usual 52
                cards.
        """
        return cls(**_read(read_sheets(path), pack))

    @classmethod
    def parse(cls, text: str, *, pack: Pack | None = None) -> Deck:
        """Read a deck from text.

        Args:
            text: The cards, written as in a file for `read`.
            pack: A `war.Pack`. The default is the pack that the text names, or else the usual 52
                cards.
        """
        return cls(**_read([sheet_of_text(text)], pack))

    def save(self, path: files.FilePath) -> None:
        """Write the deck to a file, as it prints. A first line names any unusual pack.

        Args:
            path: Where to write. Any file there is replaced.
        """
        files.write_text(path, f"{pack_line(self._pack)}{self}\n")

    @property
    def pack(self) -> Pack:
        """The pack that these cards make up."""
        return self._pack

    @property
    def seed(self) -> int | None:
        """The seed, if the deck came from `shuffled`."""
        return self._seed

    @property
    def number(self) -> int | None:
        """Which shuffle of its seed this is, if the deck came from `shuffled`."""
        return self._number

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Card, ...]: ...
    def __getitem__(self, index: int | slice) -> Card | tuple[Card, ...]:
        return self._cards[index]

    def __len__(self) -> int:
        return len(self._cards)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self._cards == other._cards

    def __hash__(self) -> int:
        return hash(self._cards)

    def __repr__(self) -> str:
        rows = (self[first : first + len(RANKS)] for first in range(0, len(self), len(RANKS)))
        return "\n".join("".join(f"{card} " for card in row) for row in rows)


def deck_from(sheets: Sequence[Sheet], pack: Pack | None) -> Deck:
    """The deck in a file that has been read already, such as an upload."""
    return Deck(**_read(sheets, pack))


def _read(sheets: Sequence[Sheet], asked: Pack | None) -> dict[str, Any]:
    pack = named_pack(sheets, asked) or resolve_pack(asked)
    return {"cards": cards_in(sheets, pack), "pack": pack}


def checked_number(number: int) -> int:
    return checks.whole_number("number", number, 0, MOST_GAMES)


def resolve_deck(deck: Deck | None, seed: int | None, number: int, pack: Pack | None) -> Deck:
    if deck is None:
        return Deck.shuffled(seed, number=number, pack=pack)
    checks.instance("deck", deck, Deck, "war.Deck.shuffled(seed=3) or war.Deck(cards)")
    if pack is not None and resolve_pack(pack) != deck.pack:
        raise DdlabError(f"The deck is of {deck.pack}, not of {pack}. Leave pack out.")
    return deck
