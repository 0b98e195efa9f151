"""Reads the cells of an Excel workbook (.xlsx), within limits."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, time, timedelta
from typing import Any

from ddlab._core.errors import BadFile
from ddlab._text.cells import Date, Formula, Number
from ddlab._text.files import visible

MOST_UNPACKED_BYTES = 100_000_000
MOST_CELLS = 5_000_000  # Gaps count too: one stray cell far away stands for millions.
_NOT_A_WORKBOOK = (
    "it is damaged, or is not an Excel workbook. Save it as plain text or CSV, or as .xlsx."
)


def is_workbook(content: bytes) -> bool:
    """Whether it starts as a workbook does. So does every other zip file."""
    return content.startswith(b"PK\x03\x04")


def read_workbook(content: bytes, name: str) -> dict[str, list[list[str]]]:
    """Each visible sheet's rows from row 1, by its title. Rows may differ in length."""
    try:
        _check_unpacked_size(content, name)
        with warnings.catch_warnings(action="ignore"):  # They are about styles and the like.
            return _sheets(content, name)
    except BadFile:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part happens to raise.
        raise BadFile(_NOT_A_WORKBOOK, name) from error


def _check_unpacked_size(content: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            cause = (
                f"it unpacks to more than the limit of {MOST_UNPACKED_BYTES / 1e6:g} MB. "
                "Save the sheet that you need as CSV."
            )
            raise BadFile(cause, name)
        # A part that understates its size fails its checksum here, where it is read in pieces.
        usual = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
        if any(part.compress_type not in usual for part in archive.infolist()) or archive.testzip():
            raise BadFile(_NOT_A_WORKBOOK, name)


def _sheets(content: bytes, name: str) -> dict[str, list[list[str]]]:
    sheets: dict[str, list[list[str]]] = {}
    count = 0
    for title, row in _rows(content, calculated=False):
        if (count := count + max(len(row), 1)) > MOST_CELLS:
            cause = (
                f"it has more than the limit of {MOST_CELLS:,} cells. "
                "Copy the table that you need into a new workbook."
            )
            raise BadFile(cause, name)
        sheets.setdefault(title, []).append([_cell(cell) for cell in row])
    # openpyxl gives either formulas or their values, and takes a missing value for an empty cell.
    rows = [row for sheet in sheets.values() for row in sheet]
    if any(isinstance(cell, Formula) for row in rows for cell in row):
        for cells, (_, values) in zip(rows, _rows(content, calculated=True), strict=True):
            for place, cell in enumerate(values):
                if cell.value is not None or cell.data_type == "str":
                    cells[place] = _cell(cell)
    return sheets


def _rows(content: bytes, *, calculated: bool) -> Iterator[tuple[str, tuple[Any, ...]]]:
    import openpyxl  # It takes a while to load, and few programs need it.

    book = openpyxl.load_workbook(
        io.BytesIO(content), read_only=True, data_only=calculated, keep_links=False
    )
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # Some programs record a size that leaves rows out.
            yield from ((sheet.title, row) for row in sheet.iter_rows())


def _cell(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "f":
        return Formula(getattr(value, "text", value))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return Number.of(value, cell.number_format or "General")
    if isinstance(value, date | time | timedelta):
        return Date(str(value).removesuffix(" 00:00:00"))
    return visible(str(value)).strip()
