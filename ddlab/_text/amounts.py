"""The one parser of amounts: 1,000, 2.500,00 €, CHF 3.-, 50p, £5K, $1.5 million or 12 sweets."""

import re
from collections.abc import Iterable
from decimal import Decimal
from difflib import get_close_matches
from typing import NamedTuple

from ddlab._core.errors import BadFile, brief
from ddlab._text.cells import Formula, Number
from ddlab._text.money import SIGN, is_word

CENTS = "¢"  # Stands for the currency until the other amounts say whether it is $ or €.
_SIGN_NAMES = {"usd": "$", "dollar": "$", "gbp": "£", "pound": "£", "eur": "€", "euro": "€"}
_COINS = {
    **dict.fromkeys(["p", "penny", "pennies", "pence"], "£"),
    **dict.fromkeys(["c", "ct", "cts", "cent", "cents", "¢"], CENTS),
}
_POWERS = {
    "hundred": 2,
    "lakh": 5,
    "crore": 7,
    "trillion": 12,
    **dict.fromkeys(["k", "thousand", "grand"], 3),
    **dict.fromkeys(["m", "mn", "mil", "mill", "mio", "million"], 6),
    **dict.fromkeys(["b", "bn", "billion"], 9),
}
_NEVER_MISSPELT = (
    "hundred",
    "thousand",
    "million",
    "billion",
    "pence",
    "pounds",
    "dollars",
    "euros",
)
_SPACES = " \u00a0\u2009\u202f"
_LONGEST = 400  # Characters; room for any float written out in full.
_AMOUNT = re.compile(
    rf"(?P<minus>[-−+])?\s*(?P<before>{SIGN}|[A-Z]{{3}})?\s*"
    rf"(?:(?<=[A-Z.] )[-–](?=[.,]\d\d$)|(?P<late_minus>[-−]))?"  # CHF -.50 is half a franc.
    rf"(?P<digits>[.,]?[0-9](?:[0-9.,'’_{_SPACES}]*[0-9])?\.?(?:[eE][-+]?[0-9]+)?)"
    r"(?:[.,]?(?<=[.,])[-–]+)?"
    rf"\s*(?P<scale>(?i:(?:{'|'.join(_POWERS)})(?:(?<=\w{{4}})s)?)(?![^\W\d]))?"
    r"\s*(?P<after>[^0-9]*)"
)
_PLAIN = re.compile(r"[0-9]{1,20}(?:\.[0-9]{1,2})?")
_ACCOUNTANTS_ZERO = re.compile(rf"({SIGN})\s*[-–]|[-–]\s*({SIGN})")


def _grammar(decimal: str, grouping: str) -> re.Pattern[str]:
    group = rf"[{grouping}'’_{_SPACES}]"
    western = rf"[1-9]\d{{0,2}}(?P<group>{group})\d{{3}}(?:(?P=group)\d{{3}})*"
    indian = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if grouping == "," else ""
    return re.compile(rf"(?:\d*|{western}{indian})(?:[{decimal}]\d*)?(?:[eE][-+]?\d+)?")


_GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}


class Amount(NamedTuple):
    """An amount as written. What `1.000` is worth depends on the rest of the file."""

    text: str
    currency: str  # A sign, a code, a word such as "sweets", or "".
    values: dict[str, float]  # Its value under each decimal mark that it can be read with.


def parse_amount(cell: str) -> Amount | None:
    text = cell.strip()
    if _PLAIN.fullmatch(text) and not isinstance(
        cell, Number
    ):  # Most cells, at a fifth of the cost.
        return Amount(text, "", dict.fromkeys("." if "." in text else ".,", float(text)))
    if zero := _ACCOUNTANTS_ZERO.fullmatch(text):
        text = f"{zero[1] or zero[2]}0"
    parts = _AMOUNT.fullmatch(text) if len(text) <= _LONGEST else None
    unit = _unit(parts) if parts else None
    if isinstance(cell, Number):
        value = dict.fromkeys(_GRAMMARS, cell.value)
        return None if "%" in cell else Amount(str(cell), unit[0] if unit else "", value)
    if not parts or not unit:
        return None
    (currency, power), digits = unit, parts["digits"]
    power += _POWERS.get((parts["scale"] or "").lower().removesuffix("s"), 0)
    sign = -1 if parts["late_minus"] or parts["minus"] in ("-", "−") else 1
    values = {
        mark: sign * _scaled(re.sub(rf"[^0-9eE+\-{mark}]", "", digits).replace(",", "."), power)
        for mark, grammar in _GRAMMARS.items()
        if grammar.fullmatch(digits)
    }
    if power >= 6 and digits.count(".") == 1 and "." in values:
        values = {".": values["."]}  # Nobody writes 1.250 million for over a billion.
    return Amount(cell.strip(), currency, values) if values else None


def _scaled(digits: str, power: int) -> float:
    """Decimal arithmetic makes 1.1K exactly 1100."""
    return float(Decimal(repr(float(digits))).scaleb(power)) if power else float(digits)


def _unit(parts: re.Match[str]) -> tuple[str, int] | None:
    """The currency, and the power of ten that a coin is of it."""
    before, after = parts["before"] or "", parts["after"]
    if before and after:  # £0.50p may be a half of a pound or of a penny.
        return None
    if before or re.fullmatch(f"{SIGN}?", after):
        written = before or after
        return _SIGN_NAMES.get(written.lower().removesuffix("s"), written), 0
    if after.lower() in _COINS:
        return _COINS[after.lower()], -2
    # Neither "5OO" nor "1 milion" is counted in anything.
    is_apart = parts.string[parts.start("after") - 1].isspace()
    is_a_slip = not (is_apart or re.fullmatch(r"pts?|[^oOlI].{3,}", after)) or any(
        word in _POWERS or get_close_matches(word, _NEVER_MISSPELT, cutoff=0.82)
        for word in after.lower().split()
    )
    return (after, 0) if is_word(after) and not is_a_slip else None


def why_no_amount(cell: str) -> str:
    if isinstance(cell, Formula):
        return cell.cause
    if not cell:
        return "an amount is missing. Fill it in."
    has_letter_o = re.fullmatch(r"[\dOo.,]*[Oo][\d.,]*", cell[:_LONGEST])
    hint = " It has the letter O where a zero belongs." if has_letter_o else ""
    return (
        f"{brief(str(cell))} is not a number.{hint} Write its value in digits, like 1000 or 0.50."
    )


def decimal_mark(
    amounts: Iterable[tuple[int, Amount]], name: str, *, points_group: bool = False
) -> str:
    """The mark that suits every amount, each with its line. `points_group`: 1.000 is a thousand."""
    telling: dict[str, tuple[int, Amount]] = {}
    doubtful: dict[str, tuple[int, Amount]] = {}  # By the mark that would make it the smaller.
    for line, each in amounts:
        if len(each.values) == 1:
            telling.setdefault(next(iter(each.values)), (line, each))
        elif each.values["."] != each.values[","]:
            doubtful.setdefault(min(each.values, key=each.values.__getitem__), (line, each))
    # One slip such as 1,00 must not turn every 1,000 into 1.
    if "," in telling and (clash := telling.get(".") or doubtful.get(",")):
        (line, comma), (other_line, other) = telling[","], clash
        cause = (
            f"{brief(comma.text)} and {brief(other.text)} (line {other_line}) use commas and "
            "points differently. Write all numbers the same way."
        )
        raise BadFile(cause, name, line)
    if telling or "." not in doubtful:
        return next(iter(telling), ".")
    # No money has three decimals, but programs do write 1.000 for one.
    line, first = doubtful["."]
    if (points_group or first.currency == "€") and "," not in doubtful:
        return ","
    cause = (
        f"it is unclear whether {brief(first.text)} means {first.values['.']:g} or "
        f"{first.values[',']:g}. Write it without a thousands separator, or with two decimals."
    )
    raise BadFile(cause, name, line)
