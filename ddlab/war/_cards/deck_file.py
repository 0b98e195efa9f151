"""Reads a deck file, in any of the usual notations. It must give exactly the cards of its pack."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ddlab._core.errors import BadFile, DdlabError, brief
from ddlab._text.sheets import Sheet, likeliest
from ddlab.war._cards.card import (
    DECK_SIZE,
    JOKER_NUMBER,
    JOKER_RANK,
    LOWEST_RANK,
    RANK_SPELLINGS,
    Card,
    card_number,
    numbered,
    parts_of,
)
from ddlab.war._cards.deck_lines import EXAMPLE, JOKER, Line, has_suits, lines_in, without_points
from ddlab.war._cards.pack import STANDARD, Pack, deck_fault, resolve_pack

# A spreadsheet may add quotes, and change the commas.
_PACK_SIZE = r'[\s,;|"]*(?:ranks|suits|jokers) *= *[0-9]{1,9}'
_PACK_LINE = re.compile(rf'(?i)[\s"]*# *(?:war\.)?Pack\(((?:{_PACK_SIZE}){{1,3}}) *\)')
_RANK_OF = {spelling: place + LOWEST_RANK for spelling, place in RANK_SPELLINGS.items()}
_RANK_OF |= dict.fromkeys([JOKER, str(JOKER_RANK)], JOKER_RANK)
_NUMBER_OF = {str(number): number for number in range(JOKER_NUMBER + 1)} | {JOKER: JOKER_NUMBER}


_Parts = list[tuple[str, int]]  # Each with its line.
_Numbers = Iterator[tuple[int, int]]  # Each card's number, with its line.


def pack_line(pack: Pack) -> str:
    """The comment that names a file's pack. The usual pack needs none."""
    return "" if pack == STANDARD else f"# {pack}\n"


def named_pack(sheets: Sequence[Sheet], asked: Pack | None = None) -> Pack | None:
    """The pack that the file names, which must be the one that is `asked` for, if any."""
    for name, row in ((sheet.name, row) for sheet in sheets for row in sheet.rows()):
        if match := _PACK_LINE.match(" ".join(row.cells)):
            sizes = re.findall(r"([a-z]+) *= *([0-9]+)", match[1].lower())
            try:
                named = Pack(**{option: int(size) for option, size in sizes})
            except DdlabError as error:
                raise BadFile(f"there is no such pack. {error}", name, row.line) from None
            if asked is None or resolve_pack(asked) == named:
                return named
            cause = f"it is a deck of {named}, not of {asked}. Choose that pack, or another file."
            raise BadFile(cause, name, row.line)
    return None


def cards_in(sheets: Sequence[Sheet], pack: Pack) -> tuple[Card, ...]:
    sheet = likeliest(sheets, lambda each: _is_like_a_deck(each, pack), "a deck")
    lines = lines_in(sheet, len(pack))
    decks, errors = set(), []
    for reading in without_points(lines, len(pack)):
        try:
            decks.add(_cards(reading, pack, sheet.name))
        except BadFile as error:
            errors.append(error)
    if len(decks) > 1:
        cause = "two columns could be the ranks. Remove the one that is not."
        raise BadFile(cause, sheet.name, lines[0].number)
    if not decks:
        raise errors[0]
    return decks.pop()


def _is_like_a_deck(sheet: Sheet, pack: Pack) -> bool:
    """True also of a faulty deck, so that no later sheet is read in its place."""
    words = (word for row in sheet.rows() for cell in row.cells for word in cell.split())
    parts = (part for word in words for part in parts_of(word.strip(",;")) or [])
    return sum(part in _RANK_OF or part in _NUMBER_OF for part in parts) > len(pack) / 2


def _cards(lines: list[Line], pack: Pack, name: str) -> tuple[Card, ...]:
    parts = [(part, line.number) for line in lines for part in line.parts]
    if not pack.jokers and (jokers := [line for part, line in parts if part == JOKER]):
        cause = "it has jokers, which are not in the pack. Remove them, or name a pack with jokers."
        raise BadFile(cause, name, jokers[0])
    if has_suits(lines):
        found = list(_from_ranks_and_suits(lines, name))
    elif _are_card_numbers([part for part, _ in parts], pack):
        found = list(_from_numbers(parts, pack, name))
    else:
        found = list(_from_ranks(parts, pack, name))
    cards = tuple(numbered(number) for number, _ in found)
    if fault := deck_fault(cards, pack):
        cause, place = fault
        raise BadFile(cause, name, None if place is None else found[place][1])
    return cards


def _are_card_numbers(parts: list[str], pack: Pack) -> bool:
    """Whether more of the pack is there if these are numbers from 0 to 51, and not ranks."""
    numbers = Counter(map(_NUMBER_OF.get, parts)) & Counter(map(int, pack.cards))
    ranks = Counter(map(_RANK_OF.get, parts)) & Counter(card.rank for card in pack.cards)
    return numbers.total() > ranks.total()


def _from_ranks_and_suits(lines: list[Line], name: str) -> _Numbers:
    for line, parts, _ in lines:
        rest = iter(parts)
        for first in rest:
            if first == JOKER:
                yield JOKER_NUMBER, line
                continue
            pair = first, next(rest, "")
            if (number := card_number(*pair)) is None:
                written = brief(" ".join(pair).strip().upper())
                mend = "Write an ace as A." if "1" in pair else EXAMPLE
                raise BadFile(f"{written} is not a rank and a suit. {mend}", name, line)
            yield number, line


def _from_numbers(parts: _Parts, pack: Pack, name: str) -> _Numbers:
    last = JOKER_NUMBER if pack.jokers else DECK_SIZE - 1
    if not pack.jokers and {part for part, _ in parts} == {str(k + 1) for k in range(DECK_SIZE)}:
        raise BadFile("the numbers run from 1 to 52, not from 0 to 51. Take 1 from each.", name)
    for part, line in parts:
        if _NUMBER_OF.get(part, last + 1) > last:
            raise BadFile(f"there is no card {part}. Use numbers from 0 to {last}.", name, line)
        yield _NUMBER_OF[part], line


def _from_ranks(parts: _Parts, pack: Pack, name: str) -> _Numbers:
    """Suits decide nothing, so each rank simply gets H, D, C and S in turn."""
    left = list(pack.cards)
    for part, line in parts:
        if part not in _RANK_OF:
            cause = f"it is unclear which rank {part} is. Use 2 to 10, J, Q, K and A."
            raise BadFile(cause, name, line)
        card = next((card for card in left if card.rank == _RANK_OF[part]), None)
        if card is None:
            cause = f"the pack has no more cards of rank {part.upper()}. Look for one too many."
            raise BadFile(cause, name, line)
        left.remove(card)
        yield int(card), line
