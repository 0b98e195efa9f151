"""Takes away the title, bullets and numbering round a typed board's numbers."""

import re
from dataclasses import dataclass
from itertools import takewhile

from ddlab._core.errors import BadFile, brief
from ddlab._text.files import without_comment
from ddlab.deal._board.lines import LABEL, MOST_NUMBERS, check_length, is_title, too_long
from ddlab.deal._board.numerals import CURRENCY
from ddlab.deal._board.typed.amount import amount, looks_like_an_amount
from ddlab.deal._board.typed.table import Line, is_aside, names_the_prizes, read_table

OF_SCHEDULE = re.compile(r"(?i)round|schedule|cases")  # Tells its labels from the amounts'.
_EDGES = " \t,;|\"'"
_RULE = re.compile(r'[\s|:+,;"]*[-=_~─—][-=_~─—\s|:+,;"]*[-=_~─—][\s|:+,;"]*')
_BULLET = re.compile(
    r'^("?)\s*(?:[•◦▪▫‣⁃●○■□►▶➢➤→✓✔☐·*>\uf0b7\uf0a7]\s*|[-–—+o]\s+(?=\S)|\(?(?:[0-9]{1,3}|[a-z])'
    r"(?:\.\s+|\)\s*)(?=\S)|(?i:(?:(?:brief|suit)?case|box|envelope|bag|cup|door|prize)"
    r"\s*(?:[0-9]{1,3}|[a-z])\s*(?:[:=,;|\t]|[-–—]\s))\s*)"
)
_LEAD_IN = re.compile(  # Words before a list: "Blue: 1p, 5p".
    r"[^0-9]*?(?::|\bare\b:?)"
    r"(?=[^0-9a-zA-Z]*[0-9](?:\S*(?:,| and) ?\W?[0-9]|(?:\S* +\W?[0-9]){2}))"
)
_MOST_HEADING_LINES = 50
_SUBHEADING = re.compile(r"(?i)[^0-9]*:|(?:low|high|blue|red|left|right|small|big)\b[^0-9]*")
_SCALED_HEADING = re.compile(
    rf"(?i)(?:^|\(|\bin )\s*{CURRENCY}?\s*"
    r"(?:'?000s?|[kmpc¢]|thousands|millions|pence|pennies|cents)\s*(?:\)|:?$)"
)


@dataclass(frozen=True)
class Layout:
    lines: list[Line]  # The prizes, and any schedule below them.
    counts: list[Line]  # A schedule in a column of its own.
    title: str
    heading: str  # The words just above the prizes.


def find_layout(text: str, name: str) -> Layout:
    lines = _filled_lines(text, name)
    listed = {number for number, line in lines if _BULLET.match(line)}
    if len(listed) == 1:  # One dash is more likely a minus sign.
        listed = set()
    bare = [(n, _BULLET.sub(r"\1", line) if n in listed else line) for n, line in lines]
    units = {
        word
        for _, line in bare[1:]
        for word in re.findall(r"[0-9] +([^\W\d]+(?: [^\W\d]+)*)", line[:200])[:1]
    }
    top = lines[:_MOST_HEADING_LINES] if re.search("[0-9]", text) else lines
    above = list(takewhile(lambda each: each[0] not in listed and _is_words(each[1], units), top))
    # Rows such as "Pencil,1" under a header are no titles.
    headers = [k for k, (_, line) in enumerate(above) if names_the_prizes(line)]
    if headers and all(re.search(r"[,;|\t]", line) for _, line in above[headers[0] :]):
        above = above[: headers[0] + 1]
    rows, rest = (
        [each for each in some[len(above) :] if not is_aside(each[1])] for some in (lines, bare)
    )
    table = read_table(above[-1][1], rows, name) if above else None
    words = [line.strip(_EDGES) for _, line in above]
    lead_in = _LEAD_IN.match(rest[0][1][:200]) if rest else None
    heading = table.heading if table else lead_in[0] if lead_in else "".join(words[-1:])
    if _SCALED_HEADING.search(heading[:200]):
        cause = f"{brief(heading)} changes what the numbers mean. Write them like 50p or £5K."
        raise BadFile(cause, name, above[-1][0] if above else rest[0][0])
    titles = [
        each
        for each in (words[:-1] if table else words)
        if not (LABEL.match(each) or each.lower().startswith("sep=") or is_aside(each))
    ]
    title = titles[0][:80].rstrip(":") if titles else ""
    if table:
        return Layout(table.prizes, table.counts, title, heading)
    rest = [(n, _without_lead_in(line)) for n, line in rest]
    if name.lower().endswith(".csv") and _is_columns(rest):
        rest = [(number, line.replace(",", ";")) for number, line in rest]
    return Layout(_without_row_numbers(rest), [], title, heading)


def _filled_lines(text: str, name: str) -> list[Line]:
    lines = text.split("\n")
    check_length([line for line in lines if without_comment(line).strip(_EDGES)], name)
    filled = []
    for number, written in enumerate(lines, 1):
        # A "#" that heads a column or numbers a case starts no comment.
        line = re.sub(r"#(?= ?[,;|\t]\s?\w)|(?<=[Cc]ase )#|(?<=[Bb]ox )#", " ", written)
        line = re.sub(r"\*\*|__|[`\[\]]|\\(?=\$)", "", without_comment(line)).strip(" ")
        if line.strip(_EDGES) and not _RULE.fullmatch(line[:100]):
            filled.append((number, line.strip("|") if line.startswith("|") else line))
    if sum(len(re.findall("[0-9]+", line)) for _, line in filled) > 5 * MOST_NUMBERS:
        raise too_long(name)
    return filled


def _is_words(line: str, units: set[str]) -> bool:
    """Whether a line at the top is a title or a header, and not the first of the prizes."""
    if _LEAD_IN.match(line[:200]) or looks_like_an_amount(line, units):
        return False
    signs = len(re.findall(rf"{CURRENCY} ?[0-9]|[0-9][pc]\b", line))
    return signs < 3 and is_title(line.strip())


def _without_lead_in(line: str) -> str:
    if (label := LABEL.match(line.lstrip('"'))) and OF_SCHEDULE.search(label[0]):
        return line
    if _SUBHEADING.fullmatch(line.strip(_EDGES)):
        return ""
    lead_in = _LEAD_IN.match(line[:200])
    return line[lead_in.end() :] if lead_in else line


def _is_columns(lines: list[Line]) -> bool:
    """Whether 1,100 is two cells. A spreadsheet would have put quotes round one amount."""
    return all(re.fullmatch(r"[0-9.]+,(?:[1-9][0-9.]*)?", line) for _, line in lines)


def _without_row_numbers(lines: list[Line]) -> list[Line]:
    """Drop a first column that only counts 1, 2, 3 … (or from 0, as pandas writes it)."""
    starts = (re.match(r'\s*"?([0-9]{1,3})"?[\s,;|:]+(?=[^\s,;|])', line) for _, line in lines)
    counted: list[re.Match[str]] = []
    for match in starts:
        if not match or int(match[1]) - len(counted) != int((counted or [match])[0][1]):
            break
        counted.append(match)
    # 1,000 / 2,000 / 3,000 are amounts, and so are 1 sweet / 2 sweets / 3 sweets.
    widths = {len(match.string) - match.end() for match in counted}
    is_one_amount = [amount(match.string.strip(_EDGES), 0) for match in counted]
    has_second = all(re.search("[0-9]", match.string[match.end() :]) for match in counted)
    if len(counted) < 3 or int(counted[0][1]) > 1 or not has_second:
        return lines
    is_grouped = all(re.match(r"[0-9]{2,3}\b", match.string[match.end() :]) for match in counted)
    if all(is_one_amount) and is_grouped and len(widths) == 1:
        return lines
    kept = [(n, line[match.end() :]) for (n, line), match in zip(lines, counted, strict=False)]
    return kept + lines[len(counted) :]
