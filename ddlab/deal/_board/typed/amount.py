"""One amount in everyday writing: 50p, £5K, $1.5 million, 12 sweets."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from decimal import Decimal
from difflib import get_close_matches

from ddlab._core.money import is_word
from ddlab.deal._board.numerals import CURRENCY, Numeral, numeral

CENTS = "¢"  # Stands for the currency until the other amounts say whether it is $ or €.
_POWERS = {
    **dict.fromkeys(["hundred"], 2),
    **dict.fromkeys(["k", "thousand", "grand"], 3),
    **dict.fromkeys(["lakh"], 5),
    **dict.fromkeys(["m", "mn", "mil", "mill", "mio", "million"], 6),
    **dict.fromkeys(["crore"], 7),
    **dict.fromkeys(["b", "bn", "billion"], 9),
    **dict.fromkeys(["trillion"], 12),
}
_COINS = {
    **dict.fromkeys(["p", "penny", "pennies", "pence"], "£"),
    **dict.fromkeys(["c", "ct", "cts", "cent", "cents", "¢"], CENTS),
}
_NUMBER_WORDS = re.findall(
    r"\w+",
    "zero nothing nil one two three four five six seven eight nine ten eleven twelve fifteen "
    "twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion half",
)
_MONEY_WORDS = ("penny", "pence", "cents", "pounds", "dollars", "euros")
_SCALE = rf"(?i:(?:{'|'.join(_POWERS)})(?:(?<=\w{{4}})s)?)(?![^\W\d])"
_PARTS = re.compile(
    rf"(?P<number>.*[0-9])\s*(?P<scale>{_SCALE})?(?P<space>\s*)(?P<unit>[^0-9]*)", re.DOTALL
)
_ACCOUNTANTS_ZERO = re.compile(rf"({CURRENCY})\s*[-–]|[-–]\s*({CURRENCY})")


def amount(text: str, line: int) -> Numeral | None:
    """`text` as one amount, or None. Its currency may be a word."""
    text = text.strip()
    if plain := numeral(text, line):
        return plain
    if zero := _ACCOUNTANTS_ZERO.fullmatch(text):
        return numeral(f"{zero[1] or zero[2]}0", line)
    parts = _PARTS.fullmatch(text) if len(text) <= 80 else None
    if not parts:
        return None
    unit, power = parts["unit"], _POWERS.get((parts["scale"] or "").lower().removesuffix("s"), 0)
    is_sign = re.fullmatch(f"{CURRENCY}?", unit)
    found = numeral(f"{parts['number']} {unit if is_sign else ''}", line)
    if not found:
        return None
    currency, values = found.currency, found.values
    if not is_sign:
        if unit.lower() in _COINS:
            currency, power = _COINS[unit.lower()], power - 2
        elif _is_unit(unit, is_apart=bool(parts["space"])):
            currency = unit
        else:
            return None
        if found.currency:  # £0.50p may be a half of a pound or of a penny.
            return None
    if power >= 6 and parts["number"].count(".") == 1 and "." in values:
        values = {".": values["."]}  # Nobody writes 1.250 million for over a billion.
    # Decimal arithmetic makes 1.1K exactly 1100.
    scaled = {mark: float(Decimal(repr(each)).scaleb(power)) for mark, each in values.items()}
    return replace(found, text=text, currency=currency, values=scaled)


def _is_unit(text: str, *, is_apart: bool) -> bool:
    """Neither "1 milion" nor "5OO" is counted in anything."""
    known = [*_NUMBER_WORDS, *_MONEY_WORDS]
    words = text.lower().split()
    return (
        is_word(text)
        and (is_apart or text in ("pt", "pts") or (len(text) > 3 and text[0] not in "oOlI"))
        and not any(word in _POWERS or _resembles(word, known) for word in words)
        and words[0] not in ("round", "rounds", "case", "cases", "to", "each", "times")
    )


def _resembles(word: str, known: Iterable[str]) -> bool:
    """Whether it is one of the known words, give or take a slip of the fingers."""
    alike = [each for each in known if each[0] == word[0]]
    is_jumbled = any(sorted(each) == sorted(word) for each in alike)
    return is_jumbled or bool(get_close_matches(word, alike, cutoff=0.82))


def looks_like_an_amount(text: str, units: Collection[str] = ()) -> bool:
    """Whether a line such as "Fivve hundred" or "l0 sweets" was meant as a prize."""
    words = re.findall(r"[^\W\d_]+|[0-9]+", re.sub(CURRENCY, " ", text[:200]).lower())
    if len(words) > 8:
        return False
    others = [
        word
        for word in words
        if not (re.fullmatch(r"[0-9]+|[oli]+", word) or _resembles(word, _NUMBER_WORDS))
    ]
    fillers = ["a", "and", *_POWERS, *_COINS, *_MONEY_WORDS, *" ".join(units).lower().split()]
    return len(others) < len(words) and all(_resembles(word, fillers) for word in others)
