"""What a board's prizes are counted in."""

import re
from collections.abc import Sequence
from itertools import groupby

from ddlab._core.errors import BadFile, brief
from ddlab._text.amounts import CENTS, Amount, parse_amount
from ddlab._text.money import SIGN, is_word
from ddlab._text.words import singular

USUAL_UNITS = (  # A heading that is one of these is not just a title.
    r"(?:sweets|candies|chocolates|(?:house )?points|tokens|counters|stickers|stars|marbles|tickets"
    r"|minutes|pounds|dollars|euros|[$£€])"
)
_SCALED_HEADING = re.compile(
    rf"(?i)(?:^|\(|\bin )\s*{SIGN}?\s*"
    r"(?:'?000s?|[kmpc¢]|thousands|millions|pence|pennies|cents)\s*(?:\)|:?$)"
)


def unit_in(heading: str, name: str, line: int) -> str:
    """The currency of "Prize (sweets)" or "Amounts in £"."""
    heading = heading[:200].strip(' ",;|\t')
    if _SCALED_HEADING.search(heading):
        cause = f"{brief(heading)} changes what the numbers mean. Write them like 50p or £5K."
        raise BadFile(cause, name, line)
    said = re.search(rf"(?:\((?:in )?|\bin )({SIGN}|[A-Z]{{3}}|[a-z ]+s)(?:\)|:?$)", heading)
    said = said or re.fullmatch(f"({USUAL_UNITS})", heading.lower())
    two = parse_amount(f"2 {said[1]}") if said else None
    return two.currency if two else ""


def currency_of(prizes: Sequence[tuple[int, Amount]], unit: str, name: str) -> str:
    """The one sign or word that the prizes carry, each with its line, or else the file's `unit`."""
    marked = [(line, each.currency) for line, each in prizes if each.currency]
    if not marked:
        return unit
    # The plural is the word to keep, and cents belong to any sign but the pound's.
    main = max((x for _, x in marked), key=lambda each: (each != CENTS, each != singular(each)))
    for line, each in marked:
        is_coin = each == CENTS and main != "£" and not is_word(main)
        if not is_coin and singular(each.lower()) != singular(main.lower()):
            cause = f"it mixes {main} and {each}. Use one currency, and spell it in one way."
            raise BadFile(cause, name, line)
    if is_word(main) and singular(main) != singular(unit):
        rows = [[each for _, each in row] for _, row in groupby(prizes, lambda prize: prize[0])]
        if not all(map(_has_its_word, rows)):
            cause = (
                f"only some amounts have the word {brief(main)}. If it is part of a number, write "
                f"that in digits. If all the prizes are counted in it, put it after each."
            )
            raise BadFile(cause, name, marked[0][0])
    return "$" if main == CENTS else main


def _has_its_word(row: Sequence[Amount]) -> bool:
    """In "1, 5 and 20 sweets" the word is for all. In "100, 2500, 2 miljoen" it is not."""
    values, word = [max(each.values.values()) for each in row], row[-1].currency
    ends_a_list = values == sorted(values) and (re.search(r"s\b", word) or word.isupper())
    return bool(ends_a_list) or all(each.currency or not each.values.get(".", 1) for each in row)
