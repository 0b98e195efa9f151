"""A cell is the text that a person sees in it. These three kinds of text know something more."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Self

_LITERAL = r'"[^"]*"|\\.|\[[^\]]*\]|[_*].'
_FORMAT = re.compile(  # A spreadsheet's number format: its digits, and the words round them.
    rf"(?P<before>(?:{_LITERAL}|[^0#?;])*?)"
    r"(?P<digits>(?i:general)|@|[0#?.](?:[0-9#?.,/]|\\? (?=[#?])|[Ee][-+])*)"
    rf"(?P<after>(?:{_LITERAL}|[^;])*)"
)


class Number(str):
    """A number in a workbook or DataFrame. Its `value` is exact, where "1.234" would be unclear."""

    value: float

    @classmethod
    def of(cls, value: float, number_format: str = "General") -> Self:
        cell = cls(_shown(value, number_format))
        cell.value = float(value)
        return cell


class Date(str):
    """A date or time, which a spreadsheet may have made from what was typed, such as 1/2."""


class Formula(str):
    """A formula whose value was never worked out."""

    @property
    def cause(self) -> str:
        return (
            f"the formula {self[:40]} has no stored value. "
            "Open the workbook in a spreadsheet program, and save it again."
        )


def _shown(value: float, number_format: str) -> str:
    parts = None if number_format == "General" else _FORMAT.match(number_format)
    if not parts:
        return f"{Decimal(f'{value:.15g}'):f}"
    before, after = (re.sub(_LITERAL, _literal, parts[side]) for side in ("before", "after"))
    is_percentage = "%" in re.sub(_LITERAL, "", parts[0])
    size = Decimal(f"{abs(value):.15g}").scaleb(2 * is_percentage)
    return "-" * (value < 0) + f"{before}{_digits(size, parts['digits'])}{after}".strip()


def _literal(match: re.Match[str]) -> str:
    text = match[0]
    if text.startswith("[$"):  # A currency and its country, such as [$€-407].
        return text[2:-1].partition("-")[0]
    return "" if text[0] in "[_*" else text.strip('"\\')


def _digits(size: Decimal, pattern: str) -> str:
    if "/" in pattern:
        return _fraction(Fraction(size), pattern)
    if pattern.lower() in ("general", "@"):
        return f"{size:f}"
    whole, _, decimals = pattern.upper().partition("E")[0].partition(".")
    places = len(decimals.rstrip(","))
    if "E" in pattern.upper():
        return f"{float(size):.{places}E}"
    size = size.scaleb(-3 * (len(pattern) - len(pattern.rstrip(","))))  # "0," shows thousands.
    rounded = size.quantize(Decimal(10) ** -places, context=Context(999, ROUND_HALF_UP))
    text = f"{rounded:{',' * (',' in whole.rstrip(','))}f}"
    return re.sub(rf"0{{0,{places - decimals.count('0')}}}$", "", text).removesuffix(".")


def _fraction(size: Fraction, pattern: str) -> str:
    above, _, below = pattern.rpartition("/")
    if below.isdecimal() and int(below):
        denominator = int(below)
    else:
        denominator = size.limit_denominator(10 ** max(len(below), 1) - 1).denominator
    numerator = round(size * denominator)
    if " " not in above:
        return f"{numerator}/{denominator}"
    whole, rest = divmod(numerator, denominator)
    return f"{whole or ''} {rest}/{denominator}".strip() if rest else str(whole)
