"""A DataFrame as rows of cells."""

from decimal import Decimal
from numbers import Integral, Real

import numpy as np
import pandas as pd

from ddlab._core.checks import as_float
from ddlab._text.cells import Number
from ddlab._text.files import visible
from ddlab._text.sheets import Row, Sheet, Table


def table_of_frame(frame: pd.DataFrame) -> Table:
    """Its rows are numbered from 0, as `iloc` has them."""
    levels = [name for name in frame.index.names if name and name not in frame.columns]
    flat = frame.reset_index(levels) if levels else frame
    values = flat.astype(object).where(flat.notna(), "").to_numpy()
    grid = [Row(line, list(map(_cell, row))) for line, row in enumerate(values)]
    return Table(Sheet("The DataFrame", grid=grid), Row(-1, list(map(_cell, flat.columns))))


def _cell(value: object) -> str:
    if isinstance(value, list | tuple | np.ndarray):
        # Written with a power of ten, 1.234 cannot be taken for a thousand.
        return " ".join(f"{as_float(x):.17e}" if isinstance(x, Real) else str(x) for x in value)
    if isinstance(value, Real | Decimal) and not isinstance(value, Integral):
        return Number.of(float(value))
    return visible(str(value)).strip().removesuffix(" 00:00:00")
