"""The numbers of a typed board, and what its labels say about them."""

import re
from dataclasses import dataclass

from ddlab._core.errors import BadFile, brief
from ddlab.deal._board.lines import LABEL, MOST_NUMBERS, Found, breaks_at, declarations, too_long
from ddlab.deal._board.numerals import decimal_mark
from ddlab.deal._board.typed.layout import OF_SCHEDULE, find_layout
from ddlab.deal._board.typed.prizes import Splitter
from ddlab.deal._board.typed.schedule import ends_in_a_schedule

_COUNTED = re.compile(r"(?i)(?<=[0-9]) +(rounds?|cases?)\b")


@dataclass
class Typed:
    found: Found
    heading: str
    schedule_from: int | None = None  # How many numbers precede the first label of a schedule.
    rounds: bool | None = None  # Whether a number of rounds starts the schedule, if labels tell.

    def has_schedule(self, values: list[float]) -> bool:
        is_bare = [not re.search(r"[^-+0-9.,\s]", each.text) for each in self.found.numerals]
        return ends_in_a_schedule(values, is_bare, self.found.breaks)

    def lacks_rounds(self, counts: list[float]) -> bool:
        """Whether the labelled schedule is just its counts."""
        if not counts or self.rounds is not None:
            return bool(counts) and not self.rounds
        opens_all_but_one = sum(counts) + 1 == self.schedule_from
        return opens_all_but_one or counts[0] != len(counts) - 1


def read_typed(text: str, name: str) -> Typed:
    layout, found = find_layout(text, name), declarations(text)
    found.title = found.title or layout.title
    typed = Typed(found, layout.heading)
    parts = [(number, *_label_and_rest(line)) for number, line in layout.lines]
    labelled = next((k for k, part in enumerate(parts) if OF_SCHEDULE.search(part[1])), None)
    splitter = Splitter([(number, rest) for number, _, rest in parts[:labelled] if rest], name)
    gaps: list[tuple[int, int]] = []
    previous = 0
    for index, (number, label, rest) in enumerate(parts):
        if index == labelled:
            typed.schedule_from, typed.rounds = len(found.numerals), _announces_rounds(label, rest)
        if found.numerals:
            gaps.append((number - previous, len(found.numerals)))
        if typed.schedule_from is not None:
            rest = rest.replace(",", ", ")  # Counts have no thousands.
        found.numerals += splitter.amounts(rest, number)
        if len(found.numerals) > MOST_NUMBERS:
            raise too_long(name)
        previous = number
    found.breaks = breaks_at(gaps)
    if layout.counts:
        if labelled is not None:
            raise BadFile("it has two schedules. Keep one.", name, parts[labelled][0])
        typed.schedule_from, typed.rounds = len(found.numerals), False
        for number, cell in layout.counts:
            found.numerals += splitter.amounts(_COUNTED.sub("", cell).replace(",", ", "), number)
    _check_decimal_commas(found, name)
    return typed


def _label_and_rest(line: str) -> tuple[str, str]:
    start = line.lstrip(' \t"')
    if label := LABEL.match(start):
        rest = start[label.end() :]
        if line.lstrip().startswith('"'):
            rest = rest.replace('"', "", 1)
        rest = re.sub(r"^\s*(?:\([^0-9]*\):?|are\b:?|(?i:open)\b)", "", rest)
        return label[0], _COUNTED.sub("", rest).strip()
    counted = _COUNTED.search(line)
    return (counted[1], _COUNTED.sub("", line)) if counted else ("", line)


def _announces_rounds(label: str, rest: str) -> bool | None:
    several = len(re.findall("[0-9]+", rest)) > 1
    if re.search(r"(?i)round\s*[0-9]|cases", label):
        return False
    return None if several else True


def _check_decimal_commas(found: Found, name: str) -> None:
    """One slip such as 1,00 must not turn every 1,000 into 1."""
    if decimal_mark(found.numerals, name) != ",":
        return
    slip = next((each for each in found.numerals if "." not in each.values), None)
    for each in found.numerals:
        if slip and re.search(",[0-9]{3}", each.text):
            cause = (
                f"{brief(slip.text)} has a decimal comma, but {brief(each.text)} (line "
                f"{each.line}) seems to have thousands. Write all numbers the same way."
            )
            raise BadFile(cause, name, slip.line)
