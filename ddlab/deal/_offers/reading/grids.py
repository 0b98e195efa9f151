"""The cells of a CSV file, a workbook or a DataFrame, all in one form."""

import contextlib
import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Number
from typing import NamedTuple

import numpy as np
import pandas as pd

from ddlab._core import checks
from ddlab._core.errors import BadFile
from ddlab._text import files
from ddlab._text import old_workbooks as workbooks
from ddlab._text.files import FilePath
from ddlab._text.old_tables import SEPARATORS, csv_records

MOST_BYTES = 20_000_000
MOST_LINES = 1_000_000
FRAME_NAME = "The DataFrame"
_MOST_COLUMNS = 16_384  # As in Excel.
_TITLE_LINES = 50  # How far down the headings may stand.

# A number stays a number, because as text 1.234 would be ambiguous.
Cell = str | float | tuple["Cell", ...]


class Record(NamedTuple):
    line: int
    cells: Sequence[Cell]

    def at(self, place: int) -> Cell:
        return self.cells[place] if place < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    """One way to see a source as a table: a row that may be its headings, and the rows under it."""

    name: str
    header: Record
    records: Callable[[], Iterable[Record]]
    separator: str = ""  # Only text has one.


def grids_of(source: FilePath | pd.DataFrame) -> list[Grid]:
    """Every way that is worth trying, from the top down."""
    if isinstance(source, pd.DataFrame):
        return [_frame_grid(source)]
    name, content = str(source), files.read_bytes(source, MOST_BYTES)
    if workbooks.is_workbook(content):
        return [
            Grid(
                f"{name}, sheet {title}", _record(line, row), partial(_numbered, rows[line:], line)
            )
            for title, rows in workbooks.read_sheets(content, name).items()
            for line, row in enumerate(rows[:_TITLE_LINES], 1)
        ]
    text = files.decode(content, name, MOST_BYTES)
    if text.count("\n") > MOST_LINES:
        raise BadFile(f"it is over the limit of {MOST_LINES:,} lines. Split it up.", name)
    return list(_text_grids(text.split("\n"), name))


def _text_grids(lines: list[str], name: str) -> Iterator[Grid]:
    def under(line: int, separator: str) -> Iterator[Record]:
        return map(Record._make, csv_records(lines, line, separator, name))

    top = [text + "\n" for text in lines[: 2 * _TITLE_LINES]]
    for line, text in enumerate(top[:_TITLE_LINES], 1):
        for separator in SEPARATORS:
            headings, last = text.split(separator, _MOST_COLUMNS), line
            # A quoted heading may hold the separator, as "$1,000" does, or a line break.
            reader = csv.reader(top[line - 1 :], delimiter=separator, skipinitialspace=True)
            with contextlib.suppress(csv.Error):
                if len(quoted := next(reader)) > 1:
                    headings, last = quoted, line - 1 + reader.line_num
            if 1 < len(headings) <= _MOST_COLUMNS:
                header = Record(line, [heading.strip() for heading in headings])
                yield Grid(name, header, partial(under, last, separator), separator)


def _frame_grid(frame: pd.DataFrame) -> Grid:
    """Its rows are numbered from 0, as `iloc` has them."""
    levels = [name for name in frame.index.names if name and name not in frame.columns]
    flat = frame.reset_index(levels) if levels else frame
    rows = partial(_numbered, flat.astype(object).to_numpy(), -1)
    return Grid(FRAME_NAME, _record(0, flat.columns), rows)


def _numbered(rows: Iterable[Iterable[object]], above: int) -> Iterator[Record]:
    return (_record(line, row) for line, row in enumerate(rows, above + 1))


def _record(line: int, values: Iterable[object]) -> Record:
    return Record(line, [_cell(value) for value in values])


def _cell(value: object) -> Cell:
    if isinstance(value, str):
        return files.visible(value).strip()
    if isinstance(value, bool | np.bool_):
        return str(value)
    if isinstance(value, Number):
        return "" if np.isnan(number := checks.as_float(value)) else number
    if isinstance(value, list | tuple | np.ndarray):
        return tuple(map(_cell, value))
    if value is None or value is pd.NA or value is pd.NaT:
        return ""
    return str(value).removesuffix(" 00:00:00")


def as_text(cell: Cell) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
