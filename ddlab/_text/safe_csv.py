"""Writes tables as CSV in which users' text stays text."""

from __future__ import annotations

import re
from numbers import Number
from typing import Any

import pandas as pd

from ddlab._core import checks
from ddlab._text.files import FilePath, write_text


def save_csv(table: pd.DataFrame | pd.Series[Any], path: FilePath) -> None:
    """Write any table to a CSV file that is safe to open in a spreadsheet, replacing any there.

    Text that a spreadsheet would run as a formula, such as the name `=1+1`, gets a `'` in front.
    The labels of the rows come first, unless they are only row numbers without a name.

    Args:
        table: A pandas DataFrame, or one column of it.
        path: The file's name.

    Example:
        >>> import pandas as pd
        >>> ddlab.save_csv(pd.DataFrame({"player": ["=1+1"], "winnings": [75]}), "class.csv")
        >>> pd.read_csv("class.csv")
          player  winnings
        0  '=1+1        75
    """
    if isinstance(table, pd.Series):
        table = table.to_frame()
    checks.instance("table", table, pd.DataFrame, 'deal.read_games("handed-in.zip")')
    if table.index.name is not None or not pd.api.types.is_integer_dtype(table.index):
        table = table.reset_index(allow_duplicates=True)
    write_text(path, f"\ufeff{csv_text(table)}")  # The mark tells Excel that this is UTF-8.


def csv_text(table: pd.DataFrame) -> str:
    """A table as CSV in which a spreadsheet takes no text for a formula, or for several cells."""
    rows = [table.columns, *table.astype(object).where(table.notna(), "").to_numpy()]
    # A lone empty cell is quoted, or its row would pass for a blank line.
    return "".join((",".join(map(_csv_cell, row)) or '""') + "\n" for row in rows)


def _csv_cell(cell: object) -> str:
    text = str(cell)
    if isinstance(cell, Number):  # 1.125 gains a 0, or a reader might take it for a thousand.
        return text + "0" if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text) else text
    if re.match(r"[\t\r\n]|\s*[=+@-]", text):
        text = f"'{text}"
    # Python's own writer leaves bare a carriage return, and the tabs and semicolons at which some
    # spreadsheets split.
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;\t\r\n]', text) else text
