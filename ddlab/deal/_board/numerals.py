"""Numbers as people write them: currency signs, thousands separators and decimal commas."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ddlab._core.errors import BadFile, brief

_WORDS = {"usd": "$", "dollar": "$", "gbp": "£", "pound": "£", "eur": "€", "euro": "€"}
CURRENCY = (
    r"(?:[A-Z]{0,3}[$£¥¤\u20a0-\u20bf]"
    r"|(?<![A-Za-z])(?:(?i:usd|gbp|euros?|eur|dollars?|pounds?|chf|cad|aud|nzd|ttd|jpy|inr)"
    r"|Rs\.?|kr\.?|zł)(?![A-Za-z]))"
)
THIN_SPACES = "\u00a0\u2009\u202f"
_LONGEST = 400  # Characters; room for any float written out in full.
_NUMERAL = re.compile(
    rf"(?P<sign>[-−+])?\s*(?P<before>{CURRENCY})?\s*(?P<late_sign>[-−])?"
    rf"(?P<digits>[.,]?[0-9](?:[0-9.,'’_ {THIN_SPACES}]*[0-9])?\.?(?:[eE][-+]?[0-9]+)?)"
    rf"(?:,-)?\s*(?P<after>{CURRENCY})?"
)


def _grammar(decimal: str, grouping: str) -> re.Pattern[str]:
    group = rf"[{grouping}'’_ {THIN_SPACES}]"
    western = rf"[1-9]\d{{0,2}}(?P<group>{group})\d{{3}}(?:(?P=group)\d{{3}})*"
    indian = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if grouping == "," else ""
    return re.compile(rf"(?:\d*|{western}{indian})(?:[{decimal}]\d*)?(?:[eE][-+]?\d+)?")


_GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}


@dataclass(frozen=True)
class Numeral:
    """A number as written. What `1.000` is worth depends on the rest of the file."""

    text: str
    line: int
    currency: str
    values: dict[str, float]  # Its value under each decimal mark that it can be read with.


def numeral(text: str, line: int) -> Numeral | None:
    """`text` as one number, or None."""
    match = _NUMERAL.fullmatch(text.strip()) if len(text) <= _LONGEST else None
    if not match:
        return None
    sign = -1 if match["late_sign"] or match["sign"] in ("-", "−") else 1
    values = {
        mark: sign * float(re.sub(rf"[^0-9eE+\-{mark}]", "", match["digits"]).replace(",", "."))
        for mark, grammar in _GRAMMARS.items()
        if grammar.fullmatch(match["digits"])
    }
    unit = match["before"] or match["after"] or ""
    currency = _WORDS.get(unit.lower().removesuffix("s"), unit)
    return Numeral(text.strip(), line, currency, values) if values else None


def not_a_number(text: str, name: str, line: int) -> BadFile:
    looks_like_zero = re.fullmatch(r"[\dOo.,]*[Oo][\d.,]*", text[:_LONGEST])
    hint = " It has the letter O where a zero belongs." if looks_like_zero else ""
    return BadFile(
        f"{brief(text)} is not a number.{hint} Write it in digits, like 1000 or 0.50.", name, line
    )


def decimal_mark(numerals: Sequence[Numeral], name: str, *, points_group: bool = False) -> str:
    """The decimal mark that suits every number. `points_group` says that 1.000 is a thousand."""
    telling = [each for each in numerals if len(each.values) == 1]
    if telling:
        (mark,) = telling[0].values
        for each in telling:
            if mark not in each.values:
                cause = (
                    f"{brief(each.text)} and {brief(telling[0].text)} (line {telling[0].line}) use "
                    "commas and points differently. Write all numbers the same way."
                )
                raise BadFile(cause, name, each.line)
        return mark
    # No money has three decimals, so 1,000 is a thousand. But programs do write 1.000 for one.
    doubtful = [each for each in numerals if each.values["."] < each.values[","]]
    if not doubtful:
        return "."
    if points_group or all(each.currency == "€" for each in doubtful):
        return ","
    first = doubtful[0]
    cause = (
        f"it is unclear whether {brief(first.text)} means {first.values['.']:g} or "
        f"{first.values[',']:g}. Write it without a thousands separator, or with two decimals."
    )
    raise BadFile(cause, name, first.line)
