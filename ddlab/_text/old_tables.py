"""Reads and writes CSV tables with named columns."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from ddlab._core.errors import BadFile
from ddlab._text.files import without_comment

SEPARATORS = ",;\t|"
_TITLE_LINES = 50  # How far down the header may stand.


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]
    separator: str

    def whole_number(self, column: str, most: int) -> int | None:
        """The cell as a number from 1 to `most`, or None."""
        try:
            value = float(self.cells[column].replace(",", "."))
        except ValueError:
            return None
        return int(value) if value.is_integer() and 1 <= value <= most else None


def read_rows(
    text: str,
    name: str,
    needed: Collection[str],
    aliases: Mapping[str, str] | None = None,
    *,
    is_row: Callable[[dict[str, str]], bool] = lambda _: False,
) -> list[Row]:
    """The rows under the header that has the `needed` columns, without blanks and comments.

    `is_row` is shown the cells of a line that looks like a comment, and may keep it.
    """
    lines = text.split("\n")
    start, separator, header = _find_header(lines, name, needed, aliases or {})
    for column in needed:
        if header.count(column) > 1:
            raise BadFile(f"two columns are called {column}. Rename one.", name, start + 1)

    def keeps(line: str) -> bool:
        cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator))
        return len(cells) > 1 and is_row(dict(zip(header, cells, strict=False)))

    rows = []
    for line, cells in csv_records(lines, start + 1, separator, name, keeps):
        if not any(cells) or [_column_name(cell) for cell in cells] == header:
            continue
        if any(cells[len(header) :]):
            raise _too_many_cells(header, separator, name, line)
        padded = cells + [""] * len(header)
        rows.append(Row(line, dict(zip(header, padded, strict=False)), separator))
    if not rows:
        raise BadFile("there are no rows under the header. Add some.", name, start + 1)
    return rows


def has_header(
    text: str, needed: Collection[str], aliases: Mapping[str, str] | None = None
) -> bool:
    try:
        _find_header(text.split("\n"), "", needed, aliases or {})
    except BadFile:
        return False
    return True


def only_columns(text: str, name: str, wanted: Collection[str]) -> str:
    """If the text is a table with some `wanted` columns, it without the others, line for line."""
    lines = text.split("\n")
    for start, separator in product(range(min(len(lines), _TITLE_LINES)), SEPARATORS):
        header = [_column_name(cell) for cell in without_comment(lines[start]).split(separator)]
        kept = [place for place, column in enumerate(header) if column in wanted]
        has_others = kept and len(kept) < max(kept[-1] + 1, sum(map(bool, header)))
        if not has_others or not _heads_a_table(lines[start:], header, separator):
            continue
        reduced = [*lines[:start], *[""] * (len(lines) - start)]
        for line, cells in csv_records(lines, start + 1, separator, name):
            if any(cells[len(header) :]):
                raise _too_many_cells(header, separator, name, line)
            # A short row, such as a schedule under the table, is kept whole.
            chosen = [cells[k] for k in kept] if len(cells) >= len(header) else []
            reduced[line - 1] = "\t".join(chosen if any(chosen) else cells).replace("\n", " ")
        return "\n".join(reduced)
    return text


def _heads_a_table(lines: list[str], header: list[str], separator: str) -> bool:
    """The title "Prizes, in pounds" above 1,000 and 2,500 must not pass for a header."""
    rows = [row for line in lines[1:] if (row := without_comment(line).strip("\n "))][:2]
    spaced = ", " if separator == "," and ", " in lines[0] else separator
    names_only = not any(re.fullmatch(r"[\W\d]+|.", column) for column in header)
    return names_only and all(spaced in row for row in rows)


def _too_many_cells(header: list[str], separator: str, name: str, line: int) -> BadFile:
    cause = (
        f"this row has more cells than the header's {len(header)}. "
        f"Put double quotes round any cell that contains {separator!r}."
    )
    return BadFile(cause, name, line)


def _column_name(cell: str) -> str:
    return re.sub(r"[\s_-]+", "", cell).strip("#\"'").lower()


def _find_header(
    lines: list[str], name: str, needed: Collection[str], aliases: Mapping[str, str]
) -> tuple[int, str, list[str]]:
    closest: list[str] = []
    for index, line in enumerate(lines[:_TITLE_LINES]):
        for separator in SEPARATORS:
            names = [_column_name(cell) for cell in line.split(separator)]
            header = [
                each if aliases.get(each) in names else aliases.get(each, each) for each in names
            ]
            found = [column for column in needed if column in header]
            if len(found) == len(needed):
                return index, separator, header
            closest = max(closest, found, key=len)
    missing = ", ".join(column for column in needed if column not in closest)
    cause = f"no column is called {missing}. The header must name: {', '.join(needed)}."
    raise BadFile(cause, name)


def csv_records(
    lines: list[str],
    start: int,
    separator: str,
    name: str,
    keeps: Callable[[str], bool] = lambda _: False,
) -> Iterator[tuple[int, list[str]]]:
    begins = start  # The index of the line where the record being read begins.
    # A strict reader reports a quote left open, but would also refuse blanks after a closed one.
    after_quote = re.compile(f'" +(?={re.escape(separator)}|$)')

    def source() -> Iterator[str]:
        for index in range(start, len(lines)):
            line = lines[index].strip()
            is_comment = index == begins and not (without_comment(line) or line[1:2].isdigit())
            yield (
                "\n"
                if is_comment and not keeps(line)
                else after_quote.sub('"', lines[index]) + "\n"
            )

    reader = csv.reader(source(), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            yield begins + 1, [cell.strip() for cell in cells]
            begins = start + reader.line_num
    except csv.Error as error:
        cause = f"this row is not valid CSV ({error}). Check its double quotes."
        raise BadFile(cause, name, begins + 1) from None
