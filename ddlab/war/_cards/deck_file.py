"""Reads the text of a deck file, in any of the usual notations."""

import re
from collections import Counter
from typing import NamedTuple

from ddlab._core.errors import BadFile, brief
from ddlab._core.files import without_comment
from ddlab._core.tables import only_columns
from ddlab.war._cards.card import (
    ACE,
    DECK_SIZE,
    RANK_SPELLINGS,
    RANKS,
    SUIT_SPELLINGS,
    SUITS,
    card_number,
    deck_fault,
    parts_of,
)

_TOKEN = re.compile(r"(?:(?<!\w)-(?=[0-9]))?[^\s,;|:\"'“”‘’\[\](){}/_-]+")
_ROW_NUMBER = re.compile(r'\s*"?([0-9]{1,2})"?[\s,;|.):]+(?=[^\s,;|])')
_CARD_COLUMNS = ("rank", "value", "suit", "card")
_MOST_TOKENS = 2_000
_EXAMPLE = "Write cards like KH, 10D or King of Hearts."


class _Part(NamedTuple):
    text: str
    line: int


def parse_deck(text: str, name: str) -> list[int]:
    parts = _parts(text, name)
    if not parts:
        raise BadFile(f"there are no cards in it. {_EXAMPLE}", name)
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


def _parts(text: str, name: str) -> list[_Part]:
    """Every rank, suit and number, without titles, comments and row numbers."""
    text = re.sub(r"(?m)^\w+ *= *(?=[\[(])", "", text)  # A list pasted with its name.
    uncommented = map(without_comment, only_columns(text, name, _CARD_COLUMNS).split("\n"))
    lines = [(number, line) for number, line in enumerate(uncommented, 1) if _TOKEN.search(line)]
    if len(_TOKEN.findall("\n".join(line for _, line in lines))) > _MOST_TOKENS:
        raise BadFile("it is far too long for a deck, which has 52 cards.", name)
    for number, line in lines:
        if re.search(r"(?i)\bjokers?\b|🃏", line) and not re.search(r"(?i)\b(no|without)\b", line):
            raise BadFile("it has jokers, which War is played without. Remove them.", name, number)
    while lines and _is_title(lines[0][1]):
        del lines[0]
    parts = []
    for number, line in _without_row_numbers(lines):
        for token in _TOKEN.findall(line):
            if (found := parts_of(token.removesuffix(".0").rstrip("."))) is None:
                raise BadFile(f"{brief(token)} is not a card. {_EXAMPLE}", name, number)
            parts += [_Part(part, number) for part in found]
    return parts


def _is_title(line: str) -> bool:
    """A line with a word that is no card, and too few cards to be the start of the deck."""
    tokens = _TOKEN.findall(line)
    words = [
        token for token in tokens if parts_of(token) is None and re.search(r"[^\W\d]{3}", token)
    ]
    return bool(re.fullmatch(r"\s*[=*~]+\s*", line) or (words and len(tokens) - len(words) < 8))


def _without_row_numbers(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Drop a first column that only counts the cards."""
    matches = [match for _, line in lines if (match := _ROW_NUMBER.match(line))]
    counted = [int(match[1]) - place for place, match in enumerate(matches)]
    if len(matches) == len(lines) > DECK_SIZE // 2 and set(counted) in ({0}, {1}):
        return [(n, line[match.end() :]) for (n, line), match in zip(lines, matches, strict=True)]
    return lines


def _from_ranks_and_suits(parts: list[_Part], name: str) -> list[int]:
    cards = []
    padded = [*parts, _Part("", 0)]
    for first, second in zip(padded[::2], padded[1::2], strict=False):
        if (card := card_number(first.text, second.text)) is None:
            written = f"{first.text} {second.text}".strip().upper()
            mend = "Write an ace as A." if "1" in (first.text, second.text) else _EXAMPLE
            raise BadFile(f"{brief(written)} is not a rank and a suit. {mend}", name, first.line)
        cards.append(card)
    return cards


def _from_numbers(parts: list[_Part], name: str) -> list[int]:
    cards = [int(part.text) for part in parts]
    if min(cards) == 1 and max(cards) == DECK_SIZE:
        raise BadFile("the numbers run from 1 to 52, not from 0 to 51. Take 1 from each.", name)
    for card, part in zip(cards, parts, strict=True):
        if not 0 <= card < DECK_SIZE:
            raise BadFile(f"there is no card {card}. Use numbers from 0 to 51.", name, part.line)
    return cards


def _from_ranks(parts: list[_Part], name: str) -> list[int]:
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
