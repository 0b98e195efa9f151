"""Splits the lines of a typed board into amounts, and finds what they are counted in."""

import re
from collections.abc import Sequence

from ddlab._core.errors import BadFile, brief
from ddlab._core.money import is_word
from ddlab._core.words import singular
from ddlab.deal._board.numerals import CURRENCY, Numeral, not_a_number
from ddlab.deal._board.typed.amount import CENTS, amount
from ddlab.deal._board.typed.table import Line

_QUOTED = r'("[^"]*"|“[^”]*”)'
_BETWEEN = re.compile(r"[;|\t•·&]|\s/\s|,(?![0-9-])|(?<![0-9]),|\b(?:and|or)\b")
_USUAL_UNITS = (  # A heading that is one of these is not just a title.
    r"(sweets|candies|chocolates|(?:house )?points|tokens|counters|stickers|stars|marbles|tickets"
    r"|minutes|pounds|dollars|euros|[$£€])"
)
_SPACED = re.compile(rf"(?:{CURRENCY} *)?[^ ]+(?: +[^\W\d]+\b| +{CURRENCY}(?! *[0-9]))*")


class Splitter:
    """Commas and spaces may part two amounts or group the digits of one. The whole file decides."""

    def __init__(self, lines: Sequence[Line], name: str) -> None:
        self._name = name
        texts = [text for _, text in lines]
        if len(texts) > 1 and re.fullmatch(r"\W*(?:[0-9]{1,2}\b\W*)+", texts[-1][:400]):
            texts.pop()  # A schedule on one line says nothing about the amounts.
        cells = [cell for text in texts for cell in _cells(text) if not re.match(_QUOTED, cell)]
        spaced = [cell for cell in cells if re.search(r"[0-9] +[0-9]", cell)]
        self._at_spaces = not all(amount(cell, 0) for cell in spaced) or (
            spaced == cells and not any(re.search(" 0", cell) for cell in cells)
        )
        words = [word for cell in cells for word in self._words(cell)]
        # A board has two amounts or more, so a lone 1,500 is two. Above another line, it is one.
        is_list = len(words) == 1 and (len(lines) == 1 or words[0].count(",") > 1)
        self._at_commas = is_list or any(
            not amount(word, 0) or re.search(",[0-9]{4}", word)
            for word in words
            if re.search("[0-9],[0-9]", word)
        )

    def amounts(self, text: str, line: int) -> list[Numeral]:
        found = []
        for cell in _cells(text):
            if re.match(_QUOTED, cell):
                found.append(self._amount(cell[1:-1].strip(), line))
                continue
            for word in self._words(cell):
                is_whole = amount(word, line) and (not self._at_commas or re.match(CURRENCY, word))
                parts = [word] if is_whole else word.split(",")
                for part in parts:
                    self._check_start(part, line, was_split=part != cell)
                found += [self._amount(part, line) for part in parts]
        return found

    def _words(self, cell: str) -> list[str]:
        if amount(cell, 0) and (not self._at_spaces or re.match(CURRENCY, cell)):
            return [cell]
        return _SPACED.findall(cell) if re.search("[0-9].* .*[0-9]", cell[:400]) else [cell]

    def _amount(self, text: str, line: int) -> Numeral:
        if found := amount(text, line) or amount(text.rstrip(".!").strip("'"), line):
            return found
        raise not_a_number(text, self._name, line)

    def _check_start(self, part: str, line: int, *, was_split: bool) -> None:
        if was_split and re.match("0[0-9]", part):
            cause = (
                f"it is unclear whether {brief(part)} is an amount or the end of one. "
                "Put each number on its own line, or leave out the thousands separators."
            )
            raise BadFile(cause, self._name, line)


def _cells(text: str) -> list[str]:
    cells = []
    for piece in re.split(_QUOTED, text):
        cells += [piece] if re.fullmatch(_QUOTED, piece) else _BETWEEN.split(piece)
    return [cell.strip() for cell in cells if cell.strip().strip('"“” ')]


def currency_of(prizes: Sequence[Numeral], heading: str, name: str) -> str:
    """The one sign or word that the amounts carry, or else that their heading gives."""
    marked = [each for each in prizes if each.currency]
    if not marked:
        hint = re.search(rf"(?:\((?:in )?|\bin )({CURRENCY}|[a-z ]+s)(?:\)|:?$)", heading[:200])
        hint = hint or re.fullmatch(_USUAL_UNITS, heading.lower())
        one = amount(f"2 {hint[1]}", 0) if hint else None
        return one.currency if one else ""
    # The plural is the word to keep, and cents belong to any sign but the pound's.
    main = max(marked, key=lambda each: (each.currency != CENTS, each.currency.endswith("s")))
    for each in marked:
        is_coin = each.currency == CENTS and main.currency != "£" and not is_word(main.currency)
        if not is_coin and singular(each.currency.lower()) != singular(main.currency.lower()):
            cause = f"it mixes {main.currency} and {each.currency}. Use one currency."
            raise BadFile(cause, name, each.line)
    is_remark = len(marked) == 1 and not re.search(r"s\b", main.currency)
    if is_word(main.currency) and is_remark and len({each.line for each in prizes}) > 1:
        raise not_a_number(main.text, name, main.line)  # Such as "500 jackpot".
    return "$" if main.currency == CENTS else main.currency
