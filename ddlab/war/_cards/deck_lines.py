"""Finds the ranks and suits in a deck file, among its titles, row numbers and points."""

import difflib
import re
from collections import Counter
from typing import NamedTuple

from ddlab._core.errors import BadFile, brief
from ddlab._text.files import without_comment
from ddlab.war._cards.card import (
    DECK_SIZE,
    RANK_NAMES,
    RANK_SPELLINGS,
    SUIT_NAMES,
    SUIT_SPELLINGS,
    parts_of,
)
from ddlab.war._cards.pack import Pack

EXAMPLE = "Write cards like KH, 10D or King of Hearts."
_TOKEN = re.compile(r"(?:(?<!\w)-(?=[0-9]))?[^\s,;|:\"'“”‘’\[\](){}/_-]+")
_ROW_NUMBER = re.compile(r'\s*"?([0-9]{1,3})"?[\s,;|.):]+(?=[^\s,;|])')
_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")
# As in "Play 1: KH vs 7D" and "KH = 13 points".
_LINKING_WORDS = re.compile(
    r"(?i)^\W{0,3}(play|round|turn|trick|battle|card) ?(?=[0-9])"
    r"|\b(vs?|versus)\b\.?|(?<=[0-9]) ?(points?|pts?)\b\.?|=(?= ?[+-]?[0-9])"
)
_TWO_WAY_ACE = re.compile(r"\b1 ?(/|or) ?11\b")
JOKER_PART = "🃏"
_JOKER = re.compile(r"(?i)\b(?:(?:red|black) )?joker\b|[🃏🂿🃟]")
_JOKERS = "it has jokers, which are not in the pack. Remove them, or name a pack with jokers."
_MOST_TOKENS = 2_000

_Lines = list[tuple[int, str]]


class Part(NamedTuple):
    text: str
    line: int


def parts_in(text: str, name: str, pack: Pack) -> list[Part]:
    """Every rank, suit and card number, in order."""
    uncommented = map(without_comment, text.split("\n"))
    lines = [(number, line) for number, line in enumerate(uncommented, 1) if _TOKEN.search(line)]
    if len(_TOKEN.findall("\n".join(line for _, line in lines))) > _MOST_TOKENS * max(
        1, len(pack) / DECK_SIZE
    ):
        raise BadFile(f"it is far too long for a deck, which has {len(pack)} cards.", name)
    if pack.jokers:
        lines = [(number, _JOKER.sub(f" {JOKER_PART} ", line)) for number, line in lines]
    for number, line in lines:
        if (
            not pack.jokers
            and re.search(r"(?i)\bjokers?\b|🃏", line)
            and not re.search(r"(?i)\b(no|without)\b", line)
        ):
            raise BadFile(_JOKERS, name, number)
    lines, titles = _without_linking_words(lines, pack), []
    while lines and _is_title(lines[0][1]):
        titles.append(lines.pop(0))
    cards = _without_points(_without_row_numbers(lines, pack), name, pack)
    # Above a whole deck even "King of games" is a title. Above a short one it may be the cause.
    if _cards_among(_pieces(" ".join(line for _, line in cards))) < len(pack):
        lines = [title for title in titles if _meant_as_cards(title[1])] + lines
        cards = _without_points(_without_row_numbers(lines, pack), name, pack)
    return [
        Part(part, number)
        for number, line in cards
        for token in _TOKEN.findall(line)
        for part in _checked_parts(token, name, number)
    ]


def _checked_parts(token: str, name: str, line: int) -> list[str]:
    if (found := _token_parts(token)) is not None:
        return found
    if re.search("[🂿🃟]", token):
        raise BadFile(_JOKERS, name, line)
    mend = f"Did you mean {meant}?" if (meant := _name_like(token)) else EXAMPLE
    raise BadFile(f"{brief(token)} is not a card. {mend}", name, line)


def _token_parts(token: str) -> list[str] | None:
    if token == JOKER_PART:
        return [token]
    return parts_of(token.removesuffix(".0").rstrip("."))


def _pieces(line: str) -> list[str]:
    """A line's ranks, suits and numbers, with anything else left as it is."""
    found = [(token, _token_parts(token)) for token in _TOKEN.findall(line)]
    return [piece for token, parts in found for piece in ([token] if parts is None else parts)]


def _suits_among(pieces: list[str]) -> int:
    return sum(piece in SUIT_SPELLINGS for piece in pieces)


def _cards_among(pieces: list[str]) -> int:
    suits = _suits_among(pieces)
    return suits + pieces.count(JOKER_PART) if suits else len(pieces)


def _is_title(line: str) -> bool:
    """A line with a word that is no card, and too few cards to be the start of the deck."""
    tokens = _TOKEN.findall(line)
    words = [
        token for token in tokens if parts_of(token) is None and re.search(r"[^\W\d]{3}", token)
    ]
    return bool(re.fullmatch(r"\s*[=*~]+\s*", line) or (words and len(tokens) - len(words) < 8))


def _meant_as_cards(line: str) -> bool:
    """Whether a line that passed for a title looks more like cards with a slip in them."""
    strays = [token for token in _TOKEN.findall(line) if _token_parts(token) is None]
    pieces = _pieces(line)
    named = [piece for piece in pieces if piece in SUIT_SPELLINGS or piece in RANK_SPELLINGS]
    has_a_name = any(len(piece) > 2 for piece in named)  # "A" and "2" are common in titles.
    return all(map(_name_like, strays)) or has_a_name or _suits_among(pieces) >= 2


def _name_like(token: str) -> str | None:
    names = [*RANK_NAMES.values(), *SUIT_NAMES.values()]
    return next(iter(difflib.get_close_matches(token.lower()[:20], names, 1, 0.65)), None)


def _without_linking_words(lines: _Lines, pack: Pack) -> _Lines:
    """On only a few lines, such words belong to titles."""
    if sum(bool(_LINKING_WORDS.search(line)) for _, line in lines) < len(pack) / 4:
        return lines
    return [(number, _LINKING_WORDS.sub(" ", line)) for number, line in lines]


def _without_row_numbers(lines: _Lines, pack: Pack) -> _Lines:
    """Drop a first column that only counts the cards or the plays."""
    matches = [match for _, line in lines if (match := _ROW_NUMBER.match(line))]
    counted = {int(match[1]) - place for place, match in enumerate(matches)}
    if len(matches) < len(lines) or counted not in ({0}, {1}):
        return lines
    # Lines of several cards can start with the cards 0, 1, 2 and so on, but have none to spare.
    pieces = _pieces(" ".join(line for _, line in lines))
    suits = _suits_among(pieces)
    spare = len(pieces) - (2 * suits + pieces.count(JOKER_PART) if suits else len(pack))
    plays = len(pack) // 2
    if len(lines) > plays or spare == len(lines) == plays or spare > len(lines) / 2 > 1:
        return [(n, line[match.end() :]) for (n, line), match in zip(lines, matches, strict=True)]
    return lines


def _without_points(lines: _Lines, name: str, pack: Pack) -> _Lines:
    """Where each line has one card and one number more, drop the numbers."""
    rows = [_pieces(_TWO_WAY_ACE.sub("11", line)) for _, line in lines]
    width = 3 if any(map(_suits_among, rows)) else 2
    full = [row for row in rows if len(row) == width]
    if len(full) < 0.75 * (len(pack) - pack.jokers) or len(rows) <= len(pack) // 2:
        return lines
    # Numbers that hardly repeat are no points. They may be places in the deck, which matter.
    columns = [
        place
        for place, column in enumerate(zip(*full, strict=True))
        if all(map(_NUMBER.fullmatch, column)) and len(set(column)) <= len(pack) // 2
    ]
    readings = [[_without_column(row, place, width) for row in rows] for place in reversed(columns)]
    sound = [reading for reading in readings if _has_the_ranks(reading, pack)]
    if len({tuple(_ranks(reading)) for reading in sound}) > 1:
        cause = "two columns could be the ranks. Remove the one that is not."
        raise BadFile(cause, name, lines[0][0])
    if not readings:
        return lines
    chosen = max(sound or readings, key=lambda reading: len(set(_ranks(reading))))
    return [(number, " ".join(row)) for (number, _), row in zip(lines, chosen, strict=True)]


def _without_column(row: list[str], place: int, width: int) -> list[str]:
    if row.count(JOKER_PART) == 1 and len(row) == 2 and any(map(_NUMBER.fullmatch, row)):
        return [JOKER_PART]  # It has no suit, so its row may be the shorter.
    return row[:place] + row[place + 1 :] if len(row) == width else row


def _ranks(rows: list[list[str]]) -> list[int]:
    return [RANK_SPELLINGS[piece] for row in rows for piece in row if piece in RANK_SPELLINGS]


def _has_the_ranks(rows: list[list[str]], pack: Pack) -> bool:
    return list(Counter(_ranks(rows)).values()) == [pack.suits] * pack.ranks
