import io
import struct
import zipfile

import openpyxl
import pytest

from ddlab import BadFile
from ddlab._core import workbooks


def saved(book):
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def with_padding(size):
    stream = io.BytesIO(saved(openpyxl.Workbook()))
    with (
        zipfile.ZipFile(stream, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("padding.xml", "w") as part,
    ):
        for _ in range(size // 1_000_000):
            part.write(bytes(1_000_000))
    return stream.getvalue()


def test_cells_keep_their_places_and_hidden_sheets_are_left_out():
    book = openpyxl.Workbook()
    book.active["B2"], book.active["A3"] = "prize", 0.5
    book.create_sheet("Workings").sheet_state = "hidden"
    assert workbooks.read_sheets(saved(book), "x") == {"Sheet": [[], [None, "prize"], [0.5]]}


def test_a_workbook_that_unpacks_too_far_is_refused():
    with pytest.raises(BadFile, match="unpacks to more than the limit of 100 MB"):
        workbooks.read_sheets(with_padding(100_000_000), "x")


def test_a_workbook_that_understates_its_size_is_refused():
    content = bytearray(with_padding(3_000_000))
    assert workbooks.read_sheets(bytes(content), "x") == {"Sheet": []}
    struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, 10)
    with pytest.raises(BadFile, match="damaged"):
        workbooks.read_sheets(bytes(content), "x")


def test_gaps_count_as_cells():
    book = openpyxl.Workbook()
    for row in range(1, 400):
        book.active.cell(row, 16_384, 1)
    with pytest.raises(BadFile, match="5,000,000 cells"):
        workbooks.read_sheets(saved(book), "x")


def test_a_cut_workbook_and_another_zip_file_are_named():
    with zipfile.ZipFile(other := io.BytesIO(), "w") as archive:
        archive.writestr("notes.txt", "hello")
    for content in saved(openpyxl.Workbook())[:-100], other.getvalue():
        with pytest.raises(BadFile, match="not an Excel workbook"):
            workbooks.read_sheets(content, "x")
