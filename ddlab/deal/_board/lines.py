"""Finds the numbers in a board file that has plain amounts and then a schedule."""

import re
from dataclasses import dataclass, field

from ddlab._core.errors import BadFile, brief
from ddlab._core.money import is_word
from ddlab._text.files import without_comment
from ddlab._text.old_tables import only_columns
from ddlab.deal._board.numerals import CURRENCY, THIN_SPACES, Numeral, not_a_number, numeral

MOST_NUMBERS = 1_000  # A board has at most 200. Past this the rest is not worth reading.
_MOST_LINES = 2_000
_AMOUNT_COLUMNS = ("amount", "amounts", "value", "values", "prize", "prizes", "money")
_DECLARED_CASES = re.compile(r"^#\s*cases\s*:\s*([0-9]{1,3})\s*$", re.IGNORECASE | re.MULTILINE)
_DECLARED_TITLE = re.compile(r"^# title: (.*)$", re.MULTILINE)
_DECLARED_UNIT = re.compile(r"^# counted in: (.*?) *$", re.MULTILINE)
LABEL = re.compile(
    r"(?:(?:the|number of|no\. of|case|prize)\s+)*"
    r"(?:amounts?|values?|prizes?|money|rounds|schedule|cases (?:to open|per round|opened)[a-z ]*"
    r"|round\s*[0-9]+\s*:)(?![a-z])\s*[:=]?",
    re.IGNORECASE,
)
_QUOTED = r'"[^"]*"|“[^”]*”'
_SIGN_WITH_DIGITS = rf"(?:{CURRENCY} *(?=[-0-9.]))?[^ \t]+(?: +{CURRENCY}(?! *[0-9]))?"


@dataclass
class Found:
    numerals: list[Numeral] = field(default_factory=list)
    breaks: list[int] = field(default_factory=list)  # How many numbers precede each gap.
    title: str = ""
    cases: int | None = None  # From a line "# cases: N".
    unit: str = ""  # From a line "# counted in: sweets".


def declarations(text: str) -> Found:
    """What the comments say of the board, and no numbers yet."""
    declared = _DECLARED_CASES.search(text)
    found = Found(cases=int(declared[1]) if declared else None)
    if titled := _DECLARED_TITLE.search(text):
        found.title = titled[1]
    if unit := _DECLARED_UNIT.search(text):
        found.unit = unit[1] if is_word(unit[1]) else ""
    return found


def find_numbers(text: str, name: str) -> Found:
    found = declarations(text)
    text = re.sub(r"[\[\]]", " ", only_columns(text, name, _AMOUNT_COLUMNS))
    lines = [without_comment(line).strip() for line in text.split("\n")]
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip(" \t,;|\"'")]
    check_length([line for _, line in filled], name)
    while filled and is_title(filled[0][1]):
        title = filled.pop(0)[1].strip(" \t,;|\"'")
        if not (found.title or LABEL.match(title) or title.lower().startswith("sep=")):
            found.title = title[:80]
    filled = _without_row_numbers(filled)
    in_one_column = _is_one_column(filled)

    gaps: list[tuple[int, int]] = []  # Blank lines above, and numbers before, each filled line.
    previous = 0
    for number, line in filled:
        label = LABEL.match(line.lstrip('"'))
        starts_schedule = label and re.search("rounds|schedule", label[0], re.IGNORECASE)
        if found.numerals:
            gaps.append((number - previous + bool(starts_schedule), len(found.numerals)))
        rest = line.lstrip('"')[label.end() :].lstrip('"') if label else line
        rest = re.sub(r"(?i)(?<=[0-9]) +(rounds?|cases?)$", "", rest)
        found.numerals += _numbers_in(rest, number, name, in_one_column)
        if len(found.numerals) > MOST_NUMBERS:
            raise too_long(name)
        previous = number
    found.breaks = breaks_at(gaps)
    return found


def breaks_at(gaps: list[tuple[int, int]]) -> list[int]:
    # In a double-spaced file, only a wider gap means anything.
    usual = min((gap for gap, _ in gaps), default=1) if len(gaps) > 2 else 1
    return [before for gap, before in gaps if gap > usual]


def _is_one_column(filled: list[tuple[int, str]]) -> bool:
    """Whether a line such as `100 200` is one amount. The last line may be a whole schedule."""
    several = (
        _alone(line, 0) is None and re.search(r"[0-9][\s,]+[0-9]", line) and not LABEL.match(line)
        for _, line in filled[:-1]
    )
    numbers = [number for number, _ in filled[:3]]
    first_stands_apart = len(numbers) == 3 and numbers[1] - numbers[0] > numbers[2] - numbers[1]
    return len(filled) > 3 and not first_stands_apart and not any(several)


def check_length(lines: list[str], name: str) -> None:
    if len(lines) > _MOST_LINES or any(len(line) > 40 * MOST_NUMBERS for line in lines):
        raise too_long(name)


def too_long(name: str) -> BadFile:
    return BadFile("it is far too long for a board, which has 2 to 100 amounts.", name)


def is_title(line: str) -> bool:
    """Words are a title. A mistyped number such as 5OO or l00 is not, and must be reported."""
    label = LABEL.match(line.lstrip('"'))
    if label and re.match(rf"[\s\",;|]*(?:{CURRENCY})?\s*[-0-9]", line.lstrip('"')[label.end() :]):
        return False
    tokens = re.split(r"[\s,;|]+", re.sub(CURRENCY, "", line))
    numbers = sum(token.strip('".').isdecimal() for token in tokens)
    words = [token for token in tokens if re.match(r"[^\w#]*(?![OolI]+(?:\d|\b))[^\W\d]{2}", token)]
    if re.match(r"\W*[0-9]", line) and not re.match(
        r"(?i)\W*(?:[0-9]+[ -]case|20[0-9]{2}\b)", line
    ):
        return False  # "1 million" is a prize that cannot be read, not a title.
    is_rule = re.fullmatch(r"[-=*_~]{3,}", line)
    return bool(is_rule or (words and numbers <= len(words) + 2))


def _alone(line: str, number: int) -> Numeral | None:
    """The line's number, if it has just one among empty cells."""
    return numeral(line.strip(" \t;|").rstrip(", \t").strip("\"'“”"), number)


def _without_row_numbers(filled: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Drop a first column that only counts 1, 2, 3 … (or from 0, as pandas writes it)."""
    counted: list[re.Match[str]] = []
    for _, line in filled:
        match = re.match(r'"?([0-9]{1,3})"?(?:\s*[,;|\t]|[.):]\s)\s*(?=\S)', line)
        if not match or int(match[1]) - len(counted) != int((counted or [match])[0][1]):
            break
        counted.append(match)
    if len(counted) < 4 or int(counted[0][1]) > 1:
        return filled
    # 1,000 / 2,000 / 3,000 are amounts, and so are 0,50 / 1,50 / 2,50.
    decimals = {len(match.string) - match.end() for match in counted}
    if decimals in ({2}, {3}) and all(_alone(match.string, 0) for match in counted):
        return filled
    trimmed = [
        (number, line[match.end() :])
        for (number, line), match in zip(filled, counted, strict=False)
    ]
    return trimmed + filled[len(counted) :]


def _numbers_in(line: str, number: int, name: str, in_one_column: bool) -> list[Numeral]:
    if in_one_column and (single := _alone(line, number)):
        return [single]
    numerals = []
    for cell in _cells(line, number, name):
        found = numeral(cell.strip("\"'“”"), number)
        if found is None:
            raise not_a_number(cell, name, number)
        numerals.append(found)
    return numerals


def _cells(line: str, number: int, name: str) -> list[str]:
    """The numbers of a line that has several, still as text."""
    if re.search(r"[;|\t]", line):
        cells = [cell.strip(" ,") for cell in re.split(r"[;|\t]", line)]
        return [
            part
            for cell in cells
            if cell.strip('" ')
            for part in ([cell] if _alone(cell, number) else _cells(cell, number, name))
        ]
    cells = []
    for piece in re.split(f"({_QUOTED})", line):
        if re.fullmatch(_QUOTED, piece):
            cells += [piece] if piece.strip('"“” ') else []
            continue
        piece = re.sub(rf",(?={CURRENCY})|(?<=[€$£]),", " ", piece)
        piece = re.sub(rf"(?<![0-9])[{THIN_SPACES}]|[{THIN_SPACES}](?![0-9]{{3}}\b)", " ", piece)
        words = [word.strip(",") for word in re.findall(_SIGN_WITH_DIGITS, piece)]
        words = [word for word in words if word]
        commas_separate = len(words) == 1 or not all(numeral(word, number) for word in words)
        cells += [
            part for word in words for part in (word.split(",") if commas_separate else [word])
        ]
    for cell in cells:
        if re.fullmatch(r"0[0-9]{2}", cell):
            cause = (
                f"it is unclear whether {brief(cell)} is an amount or the end of one. "
                "Put each number on its own line, or leave out the thousands separators."
            )
            raise BadFile(cause, name, number)
    return [cell for cell in cells if cell]
