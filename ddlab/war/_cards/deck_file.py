"""Reads the text of a deck file, in any of the usual notations."""

import re
from collections import Counter

from ddlab._core.errors import BadFile, brief
from ddlab._core.tables import has_header, only_columns
from ddlab.war._cards.card import (
    ACE,
    DECK_SIZE,
    RANK_SPELLINGS,
    RANKS,
    SUIT_SPELLINGS,
    SUITS,
    card_number,
    deck_fault,
)
from ddlab.war._cards.deck_lines import EXAMPLE, Part, parts_in

_CARD_COLUMNS = ("rank", "value", "suit", "card")
_RANK_AND_SUIT = ("rank", "suit")


def parse_deck(text: str, name: str) -> list[int]:
    text = re.sub(r"(?m)^\w+ *= *(?=[\[(])", "", text)  # A list pasted with its name.
    try:
        return _cards(parts_in(only_columns(text, name, _CARD_COLUMNS), name), name)
    except BadFile:
        if not has_header(text, _RANK_AND_SUIT):
            raise
    # Beside a rank and a suit, a Value or a Card column only says the same again.
    return _cards(parts_in(only_columns(text, name, _RANK_AND_SUIT), name), name)


def _cards(parts: list[Part], name: str) -> list[int]:
    if not parts:
        raise BadFile(f"there are no cards in it. {EXAMPLE}", name)
    numbers = [int(part.text) for part in parts if part.text.lstrip("-").isdigit()]
    if any(part.text in SUIT_SPELLINGS for part in parts):
        cards, lines = _from_ranks_and_suits(parts, name), [part.line for part in parts[::2]]
    elif len(numbers) == len(parts) and max(numbers) > ACE:
        cards, lines = _from_numbers(parts, name), [part.line for part in parts]
    else:
        return _from_ranks(parts, name)
    if fault := deck_fault(cards):
        cause, place = fault
        raise BadFile(cause, name, None if place is None else lines[place])
    return cards


def _from_ranks_and_suits(parts: list[Part], name: str) -> list[int]:
    cards = []
    padded = [*parts, Part("", 0)]
    for first, second in zip(padded[::2], padded[1::2], strict=False):
        if (card := card_number(first.text, second.text)) is None:
            written = f"{first.text} {second.text}".strip().upper()
            mend = "Write an ace as A." if "1" in (first.text, second.text) else EXAMPLE
            raise BadFile(f"{brief(written)} is not a rank and a suit. {mend}", name, first.line)
        cards.append(card)
    return cards


def _from_numbers(parts: list[Part], name: str) -> list[int]:
    cards = [int(part.text) for part in parts]
    if min(cards) == 1 and max(cards) == DECK_SIZE:
        raise BadFile("the numbers run from 1 to 52, not from 0 to 51. Take 1 from each.", name)
    for card, part in zip(cards, parts, strict=True):
        if not 0 <= card < DECK_SIZE:
            raise BadFile(f"there is no card {card}. Use numbers from 0 to 51.", name, part.line)
    return cards


def _from_ranks(parts: list[Part], name: str) -> list[int]:
    """Suits decide nothing, so each rank simply gets H, D, C and S in turn."""
    seen: Counter[int] = Counter()
    cards = []
    for part in parts:
        if part.text not in RANK_SPELLINGS:
            cause = f"it is unclear which rank {part.text} is. Use 2 to 10, J, Q, K and A."
            raise BadFile(cause, name, part.line)
        rank = RANK_SPELLINGS[part.text]
        cards.append(seen[rank] * len(RANKS) + rank)
        seen[rank] += 1
    wrong = [f"{seen[k]} of rank {rank}" for k, rank in enumerate(RANKS) if seen[k] != len(SUITS)]
    if wrong:
        raise BadFile(f"it has {', '.join(wrong[:4])}. A deck has four of each rank.", name)
    return cards
