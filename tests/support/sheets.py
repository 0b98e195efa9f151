"""One grid of cells, saved in the ways in which people save it."""

import csv
import io

import openpyxl

FORMS = [",", ";", "\t", "|", "xlsx"]


def workbook(**sheets):
    """A cell may be a pair of a value and its number format."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for line, row in enumerate(rows, 1):
            for place, cell in enumerate(row, 1):
                if isinstance(cell, tuple):
                    sheet.cell(line, place, cell[0]).number_format = cell[1]
                elif cell != "":
                    sheet.cell(line, place, cell)
    book.save(content := io.BytesIO())
    return content.getvalue()


def saved(rows, form):
    if form == "xlsx":
        return workbook(Sheet1=rows)
    csv.writer(text := io.StringIO(), delimiter=form).writerows(rows)
    return text.getvalue().encode()
