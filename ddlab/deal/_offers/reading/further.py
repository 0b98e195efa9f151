"""The columns that are carried into the table beside its own, such as a player's age."""

import contextlib
import re
from collections.abc import Mapping
from typing import Any

import pandas as pd

from ddlab._core.errors import BadFile, brief, warn
from ddlab.deal._offers.reading.amounts import Unusable
from ddlab.deal._offers.reading.rows import Rows, as_typed

_MISSING = ("", "NA", "N/A", "#N/A", "n/a", "nan", "NaN")
_NAME = re.compile(
    r"^0\d|^\d{16}|[a-df-z]", re.IGNORECASE
)  # Here 007 is not 7, nor class 7b 7 billion.


def further_column(cells: Mapping[int, str], rows: Rows) -> "pd.Series[Any]":
    """From cells by line: numbers if all are numbers, True and False likewise, and else text."""
    filled = {line: cell for line, cell in cells.items() if cell not in _MISSING}
    if filled and {cell.lower() for cell in filled.values()} <= {"true", "false"}:
        truths = {line: cell.lower() == "true" for line, cell in filled.items()}
        return pd.Series(map(truths.get, cells), dtype="boolean")
    plain = {line: cell for line, cell in filled.items() if not _NAME.search(cell)}
    amounts, numbers = rows.amounts(list(plain.items())), {}
    for line, cell in plain.items():
        with contextlib.suppress(Unusable):
            numbers[line] = amounts.number(cell)
    if len(numbers) == len(filled):
        column = pd.Series(map(numbers.get, cells), dtype=float)
        return column.astype(int) if all(map(str.isdecimal, cells.values())) else column
    if len(numbers) >= len(filled) / 2:
        line = min(filled.keys() - numbers.keys())
        cause = f"{brief(str(filled[line]))} is not a number, so its column is kept as text."
        warn(str(BadFile(cause, rows.name, line)))
    return pd.Series([as_typed(cell) or None for cell in cells.values()])
