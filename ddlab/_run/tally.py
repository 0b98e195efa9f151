"""What is kept of some games when their rows are not."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ddlab._core import checks


class Tally(dict[Any, Any]):
    """Estimates, counts or further tallies, by name. A sum of two covers the games of both."""

    def __add__(self, other: "Tally") -> "Tally":
        return Tally({name: _sum(part, other[name]) for name, part in self.items()})


def _sum(left: Any, right: Any) -> Any:
    if not isinstance(left, np.ndarray):
        return left + right
    # Two results of np.bincount may differ in length.
    total, shorter = (left.copy(), right) if len(left) >= len(right) else (right.copy(), left)
    total[: len(shorter)] += shorter
    return total


def shares(counts: Mapping[str, NDArray[np.int64]], column: str) -> "pd.Series[float]":
    """One of several results of `np.bincount`, as shares of its total."""
    chosen = counts[checks.one_of("column", column, counts)]
    index = pd.RangeIndex(len(chosen), name=column)
    return pd.Series(chosen / max(chosen.sum(), 1), index=index, name="share")
