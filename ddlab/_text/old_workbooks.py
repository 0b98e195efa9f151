"""Reads the cells of an Excel workbook (.xlsx), within limits."""

import io
import warnings
import zipfile
from typing import Any

from ddlab._core.errors import BadFile

MOST_UNPACKED_BYTES = 100_000_000
MOST_CELLS = 5_000_000  # Gaps count too: one stray cell far away stands for millions.

Sheet = list[list[object]]
_NOT_A_WORKBOOK = (
    "it is damaged, or is not an Excel workbook. Save it as plain text or CSV, or as .xlsx."
)


def is_workbook(content: bytes) -> bool:
    """Whether it starts as a workbook does. So does every other zip file."""
    return content.startswith(b"PK\x03\x04")


def read_sheets(content: bytes, name: str, *, with_formats: bool = False) -> dict[str, Sheet]:
    """Each visible sheet's rows from row 1, by its title. Rows may differ in length.

    A cell is None, text, a number, a truth value or a date. A formula gives its last value.
    `with_formats` makes each cell that has a value a pair of it and its number format.
    """
    try:
        _check_unpacked_size(content, name)
        with warnings.catch_warnings(action="ignore"):  # They are about styles and the like.
            return _sheets(content, name, with_formats)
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


def _sheets(content: bytes, name: str, with_formats: bool) -> dict[str, Sheet]:
    import openpyxl  # It takes a while to load, and few programs need it.

    book = openpyxl.load_workbook(
        io.BytesIO(content), read_only=True, data_only=True, keep_links=False
    )
    sheets: dict[str, Sheet] = {}
    cells = 0
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # Some programs record a size that leaves rows out.
        rows = sheets[sheet.title] = []
        for row in sheet.iter_rows(values_only=not with_formats):
            if (cells := cells + max(len(row), 1)) > MOST_CELLS:
                cause = (
                    f"it has more than the limit of {MOST_CELLS:,} cells. "
                    "Copy the table that you need into a new workbook."
                )
                raise BadFile(cause, name)
            rows.append([*map(_with_format, row)] if with_formats else list(row))
    return sheets


def _with_format(cell: Any) -> object:
    return None if cell.value is None else (cell.value, cell.number_format or "")
