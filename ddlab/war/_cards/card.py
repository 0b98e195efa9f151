"""Playing cards as the numbers 0 to 51, and the many ways of writing them."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ddlab._core import checks
from ddlab._core.errors import DdlabError, brief

# In the order of the cards' numbers.
RANK_NAMES = {
    "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven", "8": "eight",
    "9": "nine", "T": "ten", "J": "jack", "Q": "queen", "K": "king", "A": "ace",
}  # fmt: skip
SUIT_NAMES = {"H": "hearts", "D": "diamonds", "C": "clubs", "S": "spades"}
SUIT_SIGNS = {"H": "♥♡❤", "D": "♦♢", "C": "♣♧", "S": "♠♤"}  # The usual sign first.
RANKS, SUITS = "".join(RANK_NAMES), "".join(SUIT_NAMES)
DECK_SIZE = len(RANKS) * len(SUITS)
LOWEST_RANK = 2
ACE = LOWEST_RANK + RANKS.index("A")
JOKER_RANK, JOKER_NUMBER = ACE + 1, DECK_SIZE

RANK_SPELLINGS = {
    spelling: index
    for index, (letter, name) in enumerate(RANK_NAMES.items())
    for spelling in (letter.lower(), name, str(index + LOWEST_RANK))
} | {"0": RANKS.index("T")}
SUIT_SPELLINGS = {
    spelling: index
    for index, (letter, name) in enumerate(SUIT_NAMES.items())
    for spelling in (letter.lower(), name, name.removesuffix("s"), *SUIT_SIGNS[letter])
}
_WORDS = [word for word in (*RANK_SPELLINGS, *SUIT_SPELLINGS, "of") if not word.isdigit()]
# Unicode gives each suit a row of 16 playing cards, with a knight between the jack and the queen.
_CARD_CHARACTERS = {
    0x1F0A1 + 16 * row + place: rank + suit
    for row, suit in enumerate("shdc")
    for place, rank in enumerate("a23456789tj-qk")
    if rank != "-"
}
_PART = re.compile("|".join(["-?[0-9]{1,9}", *sorted(_WORDS, key=len, reverse=True)]))


def parts_of(token: str) -> list[str] | None:
    """A word cut into ranks and suits, as "10h" into "10" and "h"; None if it has anything else."""
    token = token.lower().translate(_CARD_CHARACTERS)
    parts = _PART.findall(token)
    return [part for part in parts if part != "of"] if "".join(parts) == token else None


def card_number(first: str, second: str) -> int | None:
    """The card with this rank and suit, given in either order."""
    rank, suit = (second, first) if first in SUIT_SPELLINGS else (first, second)
    if rank in RANK_SPELLINGS and suit in SUIT_SPELLINGS:
        return SUIT_SPELLINGS[suit] * len(RANKS) + RANK_SPELLINGS[rank]
    return None


@dataclass(frozen=True, init=False, repr=False)
class Card:
    """A playing card.

    `int(card)` is its number n from 0 to 51: `n % 13` gives the rank and `n // 13` the suit. A
    joker's number is 52, but you must make it as `Card("joker")`.

    Args:
        card: A number from 0 to 51, or a name such as "AH", "10♦", "ace of hearts" or "joker".

    Example:
        >>> card = war.Card("ace of hearts")
        >>> card, card.rank, card.suit, int(card)
        (AH, 14, 'H', 12)
    """

    _number: int

    def __init__(self, card: int | str | Card) -> None:
        number: int | None = None
        if isinstance(card, str):
            parts = parts_of(re.sub(r"[\s\ufe0f]", "", card)) or []
            number = card_number(*parts) if len(parts) == 2 else None
            if card.strip().lower() == "joker":
                number = JOKER_NUMBER
        elif isinstance(card, Card) or (checks.is_whole(card) and 0 <= card < DECK_SIZE):
            number = int(card)
        if number is None:
            raise DdlabError(
                f'{brief(card)} is not a card. Use a number from 0 to 51, or a name like "AH".'
            )
        object.__setattr__(self, "_number", number)

    @property
    def rank(self) -> int:
        """From 2 to 14: the jack is 11, the queen 12, the king 13 and the ace 14. A joker is 15."""
        if self._number == JOKER_NUMBER:
            return JOKER_RANK
        return self._number % len(RANKS) + LOWEST_RANK

    @property
    def suit(self) -> str:
        """One of H, D, C and S, or "" for a joker. Suits never decide anything in War."""
        return "" if self._number == JOKER_NUMBER else SUITS[self._number // len(RANKS)]

    def __index__(self) -> int:
        return self._number

    def __repr__(self) -> str:
        return RANKS[self.rank - LOWEST_RANK] + self.suit if self.suit else "Joker"


JOKER = Card("joker")


def rank_of(card: Card | int) -> int:
    """The rank of a card, or of a bare rank in a made-up hand."""
    return card.rank if isinstance(card, Card) else card


def numbered(number: int) -> Card:
    """The card for which `int` gives this number, even a joker."""
    return JOKER if number == JOKER_NUMBER else Card(number)
