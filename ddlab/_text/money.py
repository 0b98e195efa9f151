"""Amounts of money as text. Screens round to cents; games never round."""

import re

from ddlab._text.words import singular

DEFAULT_SIGN = "$"  # Boards and charts show this when a board names no currency.
_WORDS = re.compile(r"[^\W\d_]{2,}(?:[ '’-][^\W\d_]+){0,3}")
_CODES = re.compile(r"(?i:usd|gbp|eur|chf|cad|aud|nzd|ttd|jpy|inr)|Rs|kr|zł")
SIGN = (  # A pattern for whatever may stand before an amount, or after it, as its currency.
    r"(?:[A-Z]{0,3}[$£¥¤\u20a0-\u20bf]"
    rf"|(?<![A-Za-z])(?:(?i:euros?|dollars?|pounds?)|Rs\.|kr\.|{_CODES.pattern})(?![A-Za-z]))"
)
LONGEST_WORD = 24


def is_word(currency: str) -> bool:
    """Whether prizes are counted in it, as in "12 sweets". A sign or code goes before instead."""
    fits = len(currency) <= LONGEST_WORD and _WORDS.fullmatch(currency)
    return bool(fits) and not _CODES.fullmatch(currency)


def with_currency(digits: str, currency: str) -> str:
    """£12, 12 sweets or 1 sweet."""
    if not is_word(currency):
        return currency + digits
    return f"{digits} {singular(currency) if digits == '1' else currency}"


def plain(amount: float, grouping: str = "") -> str:
    """1000 or 0.50: cents only where there are some."""
    return f"{amount:{grouping}.2f}".removesuffix(".00")


def money(amount: float, currency: str = "") -> str:
    """$1,000, £0.50 or 12 sweets."""
    digits = plain(abs(amount), ",")
    minus = "−" if amount < 0 and digits != "0" else ""
    return minus + with_currency(digits, currency or DEFAULT_SIGN)


def rounded(amount: float) -> float:
    """Without its cents if it is 100 or more in size, for where space is short."""
    return round(amount) if abs(amount) >= 100 else amount


def short_money(amount: float, currency: str = "") -> str:
    """$250k or $1.5M, for the ticks of a chart."""
    if 1e5 <= abs(amount) < 1e6 and round(amount) % 10:
        return money(round(amount), currency)  # $123,456 is no longer than $123.46k.
    shown = float(f"{abs(amount):.5g}")  # Rounded first, since that may reach the next unit.
    for size, suffix in (1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k"):
        if shown >= size:
            minus = "−" if amount < 0 else ""
            return minus + with_currency(f"{shown / size:,.15g}{suffix}", currency or DEFAULT_SIGN)
    return money(amount, currency)


def short_number(amount: float) -> str:
    """250k, where a title says what is counted."""
    return short_money(amount).replace(DEFAULT_SIGN, "")
