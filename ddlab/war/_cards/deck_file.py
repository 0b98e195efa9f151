"""Reads the text of a deck file, in any of the usual notations."""

import re
from collections import Counter
from collections.abc import Sequence

from ddlab._core.errors import BadFile, DdlabError, brief
from ddlab._core.words import counted
from ddlab._text.old_tables import has_header, only_columns
from ddlab._text.sheets import Sheet
from ddlab.war._cards.card import (
    ACE,
    DECK_SIZE,
    JOKER_NUMBER,
    JOKER_RANK,
    RANK_SPELLINGS,
    RANKS,
    SUIT_SPELLINGS,
    SUITS,
    card_number,
    numbered,
)
from ddlab.war._cards.deck_lines import EXAMPLE, JOKER_PART, Part, parts_in
from ddlab.war._cards.pack import STANDARD, Pack, deck_fault, resolve_pack

_CARD_COLUMNS = ("rank", "value", "suit", "card")
_RANK_AND_SUIT = ("rank", "suit")
# A spreadsheet may add quotes, and change the commas.
_PACK_SIZE = r'[ ,;\t"]*(?:ranks|suits|jokers) *= *[0-9]{1,9}'
_PACK_LINE = re.compile(rf'(?mi)^[ \t"]*# *(?:war\.)?Pack\(((?:{_PACK_SIZE}){{1,3}}) *\).*')


def pack_line(pack: Pack) -> str:
    """The comment that names a file's pack. The usual pack needs none."""
    return "" if pack == STANDARD else f"# {pack}\n"


def text_of(sheet: Sheet) -> str:
    return "\n".join(sheet.lines or ["\t".join(row.cells) for row in sheet.grid])


def named_pack(sheets: Sequence[Sheet]) -> Pack | None:
    """The pack that the file names, if it names one."""
    text = text_of(sheets[0])
    return pack_of(text, sheets[0].name, None) if _PACK_LINE.search(text) else None


def pack_of(text: str, name: str, asked: Pack | None) -> Pack:
    """The pack that the caller or the file names."""
    pack = resolve_pack(asked)
    if not (match := _PACK_LINE.search(text)):
        return pack
    line = text.count("\n", 0, match.start()) + 1
    sizes = re.findall(r"([a-z]+) *= *([0-9]+)", match[1].lower())
    try:
        named = Pack(**{option: int(size) for option, size in sizes})
    except DdlabError as error:
        raise BadFile(f"there is no such pack. {error}", name, line) from None
    if asked is not None and named != pack:
        cause = f"it is a deck of {named}, not of {pack}. Choose that pack, or another file."
        raise BadFile(cause, name, line)
    return named


def parse_deck(text: str, name: str, pack: Pack = STANDARD) -> list[int]:
    text = _PACK_LINE.sub("", text)
    text = re.sub(r"(?m)^\w+ *= *(?=[\[(])", "", text)  # A list pasted with its name.
    try:
        return _cards(only_columns(text, name, _CARD_COLUMNS), name, pack)
    except BadFile:
        if not has_header(text, _RANK_AND_SUIT):
            raise
    # Beside a rank and a suit, a Value or a Card column only says the same again.
    rows = only_columns(text, name, _RANK_AND_SUIT)
    # A joker's row is one card, whatever stands in for its suit.
    return _cards(re.sub(r"(?mi)^[^#\n]*\bjoker\b.*", "joker", rows), name, pack)


def _cards(text: str, name: str, pack: Pack) -> list[int]:
    parts = parts_in(text, name, pack)
    plain = [part for part in parts if part.text != JOKER_PART]
    if not plain:
        raise BadFile(f"there are no cards in it. {EXAMPLE}", name)
    numbers = [int(part.text) for part in plain if part.text.lstrip("-").isdigit()]
    if any(part.text in SUIT_SPELLINGS for part in parts):
        found = _from_ranks_and_suits(parts, name)
    elif len(numbers) == len(plain) and _are_card_numbers(numbers, pack):
        found = _from_numbers(parts, name, pack)
    else:
        return _from_ranks(parts, name, pack)
    if fault := deck_fault([numbered(card) for card, _ in found], pack):
        cause, place = fault
        raise BadFile(cause, name, None if place is None else found[place][1])
    return [card for card, _ in found]


def _are_card_numbers(numbers: list[int], pack: Pack) -> bool:
    """Whether these run from 0 to 51, or else are ranks from 2 to 14, with 15 for a joker."""
    if pack.suits == 1:  # Hearts alone have the numbers 0 to 12, so only the ace tells them apart.
        return ACE not in numbers
    return max(numbers) > (JOKER_RANK if pack.jokers else ACE)


def _from_ranks_and_suits(parts: list[Part], name: str) -> list[tuple[int, int]]:
    """Each card, with its line."""
    cards, rest = [], iter(parts)
    for first in rest:
        if first.text == JOKER_PART:
            cards.append((JOKER_NUMBER, first.line))
            continue
        second = next(rest, Part("", 0))
        if (card := card_number(first.text, second.text)) is None:
            written = f"{first.text} {second.text}".strip().upper()
            mend = "Write an ace as A." if "1" in (first.text, second.text) else EXAMPLE
            raise BadFile(f"{brief(written)} is not a rank and a suit. {mend}", name, first.line)
        cards.append((card, first.line))
    return cards


def _from_numbers(parts: list[Part], name: str, pack: Pack) -> list[tuple[int, int]]:
    """Each card, with its line."""
    cards = [JOKER_NUMBER if part.text == JOKER_PART else int(part.text) for part in parts]
    last = JOKER_NUMBER if pack.jokers else DECK_SIZE - 1
    if min(cards) == 1 and max(cards) == DECK_SIZE > last:
        raise BadFile("the numbers run from 1 to 52, not from 0 to 51. Take 1 from each.", name)
    for card, part in zip(cards, parts, strict=True):
        if not 0 <= card <= last:
            cause = f"there is no card {card}. Use numbers from 0 to {last}."
            raise BadFile(cause, name, part.line)
    return [(card, part.line) for card, part in zip(cards, parts, strict=True)]


def _from_ranks(parts: list[Part], name: str, pack: Pack) -> list[int]:
    """Suits decide nothing, so each rank simply gets H, D, C and S in turn."""
    seen: Counter[int] = Counter()
    cards = []
    for part in parts:
        if pack.jokers and part.text in (JOKER_PART, str(JOKER_RANK)):
            cards.append(JOKER_NUMBER)
            continue
        if part.text not in RANK_SPELLINGS:
            cause = f"it is unclear which rank {part.text} is. Use 2 to 10, J, Q, K and A."
            raise BadFile(cause, name, part.line)
        rank = RANK_SPELLINGS[part.text]
        cards.append(seen[rank] % len(SUITS) * len(RANKS) + rank)
        seen[rank] += 1
    wrong = [
        f"{seen[k]} of rank {rank}"
        for k, rank in enumerate(RANKS)
        if seen[k] != pack.suits * (rank in RANKS[-pack.ranks :])
    ]
    if (jokers := cards.count(JOKER_NUMBER)) != pack.jokers:
        wrong.insert(0, counted(jokers, "joker"))
    if wrong:
        lowest = RANKS[-pack.ranks]
        rule = f"{pack} has {len(pack)} cards, with {pack.suits} of each rank from {lowest} up."
        if pack == STANDARD:
            rule = "A deck has four of each rank."
        raise BadFile(f"it has {', '.join(wrong[:4])}. {rule}", name)
    return cards
