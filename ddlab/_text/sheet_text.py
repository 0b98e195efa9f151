"""A small workbook as the text that a spreadsheet would save, for the readers of text files."""

import re
from datetime import date
from decimal import Decimal

from ddlab._text import files
from ddlab._text.old_workbooks import is_workbook, read_sheets


def text_of(content: bytes, name: str) -> str:
    """A file's text, or a workbook's first sheet that is not empty, with tabs between cells."""
    if not is_workbook(content):
        return files.decode(content, name)
    files.check_size(len(content), name)
    for sheet in read_sheets(content, name, with_formats=True).values():
        rows = [[_cell_text(cell) for cell in row] for row in sheet]
        if used := sorted({place for row in rows for place, cell in enumerate(row) if cell}):
            files.check_size(len(used) * len(rows), name)
            lines = ("\t".join(row[k] if k < len(row) else "" for k in used) for row in rows)
            return files.tidy("\n".join(lines), name)
    return ""


def _cell_text(cell: object) -> str:
    value, number_format = cell if isinstance(cell, tuple) else (cell, "")
    if isinstance(value, date):
        return f"{value:%B %d %Y}"
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _number_text(value, number_format)
    text = " ".join(str("" if value is None else value).split())
    return '"' + text.replace('"', '""') + '"' if '"' in text else text


def _number_text(value: float, number_format: str) -> str:
    """In full, with the sign or word that its format shows: £5 for "£"#,##0."""
    shown = number_format.split(";")[0]
    if "%" in shown:
        return f"{value * 100:.15g}%"
    digits = f"{Decimal(f'{value:.15g}'):f}"
    if re.search(r"\.[0-9]{3}$", digits):
        digits += "0"  # Three decimals would look like a thousands separator.
    if sign := re.search(r"[$£¥\u20a0-\u20bf]", re.sub(r"_.|\[\$", "", shown)):
        return sign[0] + digits
    word = re.search(r'[0#]\\? ?" ?([^\W\d][^"0-9]*)"', shown)
    return f"{digits} {word[1]}" if word else digits
