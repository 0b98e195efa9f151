"""The one step from any source to rows of cells. Boards, decks, quizzes and offers build on it."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from ddlab._core.errors import BadFile, warn
from ddlab._text import files
from ddlab._text.workbook import is_workbook, read_workbook

SEPARATORS = "\t;|,"
MOST_LINES = 1_000_000
_TITLE_LINES = 50  # How far down the headings may stand.
_MOST_COLUMNS = 16_384  # As in Excel.
_NO_CONTENT = re.compile(r"""[\s,;|"']*|[\s,;|":+]*(?:[-=_~─—]{2}[-=_~─—\s,;|":+]*|:-[-:|\s]*)""")


class Row(NamedTuple):
    line: int
    cells: Sequence[str]

    def at(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    @property
    def is_comment(self) -> bool:
        return not files.without_comment(next(filter(None, self.cells), ""))


@dataclass(frozen=True)
class Sheet:
    """A text, a sheet of a workbook, or any other grid. Text is cut into cells on demand."""

    name: str
    lines: Sequence[str] = ()
    grid: Sequence[Row] = ()

    def rows(self, separator: str = "", after: int = 0) -> Iterator[Row]:
        """The rows that hold anything, below the line `after`. Unparted, a line is one cell."""
        if not self.lines:
            return (row for row in self.grid if row.line > after and any(row.cells))
        if separator:
            return self._records(separator, after)
        lines = enumerate(self.lines[after:], after + 1)
        return (Row(line, [text]) for line, text in lines if not _NO_CONTENT.fullmatch(text))

    def tables(self) -> Iterator[Table]:
        """Each way to see a row near the top as headings. A reader takes the one that it knows."""
        for row in islice(self.rows(), _TITLE_LINES):
            if not self.lines:
                yield Table(self, row)
                continue
            is_wrapped = row.cells[0].count('"') % 2  # A quoted heading goes on in the next line.
            for separator in (each for each in SEPARATORS if is_wrapped or each in row.cells[0]):
                try:
                    header = next(self._records(separator, row.line - 1))
                except (BadFile, StopIteration):
                    continue
                if 1 < len(header.cells) <= _MOST_COLUMNS:
                    yield Table(self, header, separator)

    def _records(self, separator: str, after: int) -> Iterator[Row]:
        # A strict reader reports a quote left open, but also refuses blanks after a closed one.
        after_quote = re.compile(f'" +(?={re.escape(separator)}|$)')
        texts = (after_quote.sub('"', text) + "\n" for text in islice(self.lines, after, None))
        reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
        line = after + 1
        try:
            for cells in reader:
                if not _NO_CONTENT.fullmatch(separator.join(cells)):
                    yield Row(line, [cell.strip() for cell in cells])
                line = after + reader.line_num + 1
        except csv.Error as error:
            cause = f"this row is not valid CSV ({error}). Check its double quotes."
            raise BadFile(cause, self.name, line) from None


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    header: Row
    separator: str = ""

    @property
    def headings(self) -> list[str]:
        return [plain_heading(cell) for cell in self.header.cells]

    def rows(self) -> Iterator[Row]:
        """Those under the header, comments too, but not the header where joined files repeat it."""
        rows = self.sheet.rows(self.separator, self.header.line - 1)
        return (row for row in rows if row.cells != self.header.cells)

    def overflow(self, row: Row) -> BadFile | None:
        """The error for a line of text whose cells have been pushed out of their columns."""
        width = len(self.header.cells)
        if not (self.separator and any(row.cells[width:])):
            return None
        cause = (
            f"this row has more cells than the header's {width}. "
            f"Put double quotes round any cell that contains {self.separator!r}."
        )
        return BadFile(cause, self.sheet.name, row.line)


def plain_heading(cell: str) -> str:
    """In small letters, with one space between its words: "Bank_Offer:" is "bank offer"."""
    return " ".join(re.findall(r"[^\W_]+|%", cell[:200].lower()))


def read_sheets(path: files.FilePath, most: int = files.MOST_BYTES) -> list[Sheet]:
    return sheets_of(files.read_bytes(path, most), str(path), most)


def sheets_of(content: bytes, name: str, most: int = files.MOST_BYTES) -> list[Sheet]:
    """A file's sheets, of which there is at least one."""
    if not is_workbook(content):
        return [_of_lines(files.decode(content, name, most), name)]
    files.check_size(len(content), name, most)
    book = {
        title: rows for title, rows in read_workbook(content, name).items() if any(map(any, rows))
    }
    return [
        Sheet(
            f"{name}, sheet {title}" if len(book) > 1 else name,
            grid=[Row(line, cells) for line, cells in enumerate(rows, 1)],
        )
        for title, rows in book.items()
    ] or [Sheet(name)]


def sheet_of_text(text: str, name: str = "The text") -> Sheet:
    return _of_lines(files.tidy(text, name), name)


def _of_lines(text: str, name: str) -> Sheet:
    if text.count("\n") > MOST_LINES:
        raise BadFile(f"it is over the limit of {MOST_LINES:,} lines. Split it up.", name)
    # Excel's note of the separator is no title.
    return Sheet(name, re.sub(r'(?i)\A"?sep=."?$', "", text, flags=re.MULTILINE).split("\n"))


def likeliest(sheets: Sequence[Sheet], likeness: Callable[[Sheet], int], kind: str) -> Sheet:
    """The first of the sheets that are most like a `kind`. 0 means not at all."""
    if len(sheets) == 1:
        return sheets[0]
    scores = [likeness(sheet) for sheet in sheets]
    best = max(scores)
    first, *others = (each for each, score in zip(sheets, scores, strict=True) if score == best)
    if others and best:
        warn(
            f"{first.name} is read, but not {others[0].name}, which also seems to hold {kind}. "
            "To read that sheet, move it to the front, or save it as CSV."
        )
    return first
