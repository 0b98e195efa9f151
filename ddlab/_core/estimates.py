"""Means with their standard errors, gathered batch by batch, and tables of them."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Z_95 = 1.959963984540054  # A normal estimate lies within this many standard errors 95% of the time.


@dataclass(frozen=True)
class Estimate:
    """The mean of some values, and enough about their spread to give its standard error."""

    count: int = 0
    mean: float = math.nan
    squares: float = 0.0  # The sum of squared distances from the mean.

    @classmethod
    def of(cls, values: NDArray[Any]) -> "Estimate":
        if not len(values):
            return cls()
        mean = float(values.mean())
        return cls(len(values), mean, float(np.square(values - mean).sum()))

    @classmethod
    def of_counts(cls, counts: NDArray[np.int64]) -> "Estimate":
        """From how often each of the values 0, 1, 2 … came up."""
        if not (total := int(counts.sum())):
            return cls()
        values = np.arange(len(counts), dtype=float)
        mean = float((values * counts).sum()) / total
        return cls(total, mean, float((np.square(values - mean) * counts).sum()))

    @classmethod
    def of_share(cls, hits: int, tries: int) -> "Estimate":
        return cls.of_counts(np.array([tries - hits, hits], np.int64))

    def __add__(self, other: "Estimate") -> "Estimate":
        # Chan, Golub and LeVeque's update, which stays accurate over a billion games.
        if not self.count or not other.count:
            return self if self.count else other
        count, gap = self.count + other.count, other.mean - self.mean
        squares = self.squares + other.squares + gap * gap * self.count * other.count / count
        return Estimate(count, self.mean + gap * other.count / count, squares)

    @property
    def standard_error(self) -> float:
        if self.count < 2:
            return math.nan
        return math.sqrt(self.squares / (self.count - 1) / self.count)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval."""
        margin = Z_95 * self.standard_error
        return self.mean - margin, self.mean + margin


@dataclass(frozen=True)
class Moments:
    """Like `Estimate`, for several measures of each game, and how they vary together."""

    count: int
    means: NDArray[np.float64]
    products: NDArray[np.float64]  # The sums of products of distances from the means.

    @classmethod
    def of(cls, rows: NDArray[np.float64]) -> "Moments":
        means = rows.mean(axis=1)
        centred = rows - means[:, None]
        return cls(rows.shape[1], means, np.einsum("ig,jg", centred, centred))

    def __add__(self, other: "Moments") -> "Moments":
        count, gap = self.count + other.count, other.means - self.means
        between = np.outer(gap, gap) * (self.count * other.count / count)
        means = self.means + gap * (other.count / count)
        return Moments(count, means, self.products + other.products + between)


def wilson_interval(share: NDArray[Any], tries: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Wilson's 95% interval for a chance, which stays sensible for few tries and near 0 or 1."""
    hits = share * tries
    centre = (hits + Z_95**2 / 2) / (tries + Z_95**2)
    margin = Z_95 * np.sqrt(share * (tries - hits) + Z_95**2 / 4) / (tries + Z_95**2)
    return np.clip(centre - margin, 0, share), np.clip(centre + margin, share, 1)


def readable(value: float) -> str:
    """A figure for a table: cents for large values, four significant digits for small ones."""
    return f"{value:,.2f}" if abs(value) >= 10 else f"{value:.4g}"
