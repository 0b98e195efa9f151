import datetime
import io
import re
import struct
import zipfile

import openpyxl
import pytest

from ddlab import BadFile
from ddlab._text.cells import Date, Formula, Number
from ddlab._text.workbook import read_workbook
from tests.support.handins import zipped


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
    assert read_workbook(saved(book), "x") == {"Sheet": [[], ["", "prize"], ["0.5"]]}


def test_a_workbook_that_unpacks_too_far_is_refused():
    with pytest.raises(BadFile, match="unpacks to more than the limit of 100 MB"):
        read_workbook(with_padding(100_000_000), "x")


def test_a_workbook_that_understates_its_size_is_refused():
    content = bytearray(with_padding(3_000_000))
    assert read_workbook(bytes(content), "x") == {}
    struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, 10)
    with pytest.raises(BadFile, match="damaged"):
        read_workbook(bytes(content), "x")


def test_gaps_count_as_cells():
    book = openpyxl.Workbook()
    for row in range(1, 400):
        book.active.cell(row, 16_384, 1)
    with pytest.raises(BadFile, match="5,000,000 cells"):
        read_workbook(saved(book), "x")


def test_a_cut_workbook_and_another_zip_file_are_named():
    with zipfile.ZipFile(other := io.BytesIO(), "w") as archive:
        archive.writestr("notes.txt", "hello")
    for content in saved(openpyxl.Workbook())[:-100], other.getvalue():
        with pytest.raises(BadFile, match="not an Excel workbook"):
            read_workbook(content, "x")


@pytest.mark.parametrize(
    ("value", "number_format", "seen"),
    [
        (0.125, "General", "0.125"),
        (0.1 + 0.2, "General", "0.3"),
        (1e15, "General", "1000000000000000"),
        (1 / 6, "# ?/?", "1/6"),
        (1 / 36, "#\\ ??/??", "1/36"),
        (3.5, "# ?/?", "3 1/2"),
        (3.5, "?/?", "7/2"),
        (2, "# ?/?", "2"),
        (0.5, "# ?/8", "4/8"),
        (0.25, "0%", "25%"),
        (0.125, "0%", "13%"),
        (1 / 3, "0.00%", "33.33%"),
        (2.5, "0.00", "2.50"),
        (2.5, "0.0##", "2.5"),
        (100, "0", "100"),
        (1234.5, '"£"#,##0.00', "£1,234.50"),
        (-5, "$#,##0", "-$5"),
        (1000, "#,##0\\ [$€-407];[Red]-#,##0", "1,000 €"),
        (1000, '_("$"* #,##0_);_("$"* \\(#,##0\\)', "$1,000"),
        (5000, '#,##0,"K"', "5K"),
        (12, '0 "sweets"', "12 sweets"),
        (12, 'General" cm"', "12 cm"),
        (1.5e6, "0.00E+00", "1.50E+06"),
        (7, "@", "7"),
    ],
)
def test_a_number_is_what_the_sheet_shows_and_keeps_its_value(value, number_format, seen):
    cell = Number.of(value, number_format)
    assert (cell, cell.value) == (seen, value)


def test_a_formula_gives_its_stored_value_and_is_marked_if_it_has_none():
    book = openpyxl.Workbook()
    book.active.append(["=1+1", '=""', "=2+2", datetime.date(2026, 1, 2), True])
    with zipfile.ZipFile(io.BytesIO(saved(book))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    sheet = re.sub(r"(1\+1</f>)<v ?(/>|></v>)", r"\1<v>2</v>", parts["xl/worksheets/sheet1.xml"])
    parts["xl/worksheets/sheet1.xml"] = sheet.replace('r="B1"', 'r="B1" t="str"')
    (row,) = read_workbook(zipped(parts), "x")["Sheet"]
    assert row == ["2", "", "=2+2", "2026-01-02", "TRUE"]
    assert [*map(type, row)] == [Number, str, Formula, Date, str]
