"""The file that `Rules.save` writes: the amounts, a blank line, the rounds, then their counts."""

import re
from collections.abc import Sequence
from decimal import Decimal
from pathlib import PurePath

from ddlab._text.money import SIGN, is_word
from ddlab._text.sheets import Sheet

_WITH_A_BARE_TITLE = re.compile(
    r"(?!#|[^\w\n]*(?!20[0-9]{2}\b|[0-9]+[ -](?i:case))[0-9])(?P<title>.+)\n"
    rf"(?:# (?:cases|counted in): .*\n)*(?P<amounts>(?:{SIGN}?[0-9.]+\n)+)"
    r"\n[0-9]+\n(?P<counts>(?:[0-9]{1,2}\n)+)"
)


def board_text(
    amounts: Sequence[float], schedule: Sequence[int], currency: str, title: str, name: str
) -> str:
    """Other programs expect numbers alone, so anything more is written only where it is needed."""
    named = cases_in_name(name)
    comments = {
        "title": title,
        "cases": len(amounts) if named not in (None, len(amounts)) else "",
        "counted in": currency if is_word(currency) else "",
    }
    lines = [
        *(f"# {key}: {value}" for key, value in comments.items() if value),
        *(("" if is_word(currency) else currency) + _exactly(amount) for amount in amounts),
        "",
        *map(str, [len(schedule), *schedule]),
    ]
    return "\n".join(lines) + "\n"


def cases_in_name(name: str) -> int | None:
    """Data16.txt has 16."""
    found = re.fullmatch(r"(?i)data[ _-]?([0-9]{1,3})", PurePath(name).stem)
    return int(found[1]) if found else None


def _exactly(amount: float) -> str:
    whole, _, decimals = f"{Decimal(repr(amount)):f}".partition(".")
    decimals = decimals.rstrip("0")
    # Three decimals would look like a thousands separator.
    if len(decimals) in (1, 3):
        decimals += "0"
    return f"{whole}.{decimals}" if decimals else whole


def with_title_declared(sheet: Sheet) -> Sheet:
    """Up to 0.2.0, a saved board's title was a bare first line, even if it was "A penny"."""
    saved = _WITH_A_BARE_TITLE.fullmatch("\n".join(sheet.lines[:210]))
    if not saved or sum(map(int, saved["counts"].split())) >= saved["amounts"].count("\n"):
        return sheet
    if not re.search(r"[^\W\d]{2}|^[-=*~]{3}", re.sub(SIGN, "", saved["title"])):
        return sheet
    return Sheet(sheet.name, [f"# title: {saved['title']}", *sheet.lines[1:]])
