"""A fixed-size digest of any number of Deal or No Deal games."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ddlab._core.arrays import Floats

# A positive float's bits grow with its value, so its top bits are a bin on a logarithmic scale.
_DROPPED_BITS = 45  # Leaves 128 bins for each doubling: none is wider than 0.8%.


@dataclass(frozen=True)
class Histogram:
    """The bins that are in use, how many amounts fell in each, and their total."""

    bins: NDArray[np.int64]
    counts: NDArray[np.int64]
    totals: Floats

    @classmethod
    def of(cls, amounts: Floats) -> "Histogram":
        bins = np.abs(amounts).view(np.int64) >> _DROPPED_BITS
        # Zero's bin lies far below the rest; counting from it would waste time.
        floor = int(bins.min(where=bins > 0, initial=bins.max())) - 1
        places = np.maximum(bins - floor, 0) * (bins > 0)
        counts, totals = np.bincount(places), np.bincount(places, amounts)
        used = np.flatnonzero(counts)
        return cls(np.where(used > 0, used + floor, 0), counts[used], totals[used].astype(float))

    def __add__(self, other: "Histogram") -> "Histogram":
        bins = np.union1d(self.bins, other.bins)
        counts, totals = np.zeros(len(bins), np.int64), np.zeros(len(bins))
        for part in self, other:
            places = np.searchsorted(bins, part.bins)
            counts[places] += part.counts
            totals[places] += part.totals
        return Histogram(bins, counts, totals)

    @property
    def amounts(self) -> Floats:
        """The mean amount in each bin: exact where a bin holds only one value."""
        return self.totals / self.counts

    def percentiles(self, percents: Floats) -> Floats:
        reached = np.cumsum(self.counts)
        return np.asarray(self.amounts[np.searchsorted(reached, percents / 100 * reached[-1])])
