"""All the sets of amounts that can be left, one layer of equal-sized sets at a time.

A set is a subset of the low half of the board joined with a subset of the high half. A layer is
thus a few rectangular blocks, and opening a case is a sparse product along one side of each.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ddlab._core.arrays import Floats, Indexes
from ddlab.deal._batch.positions import AmountsLeft

_CHUNK = 65_536  # Positions handled at a time: their arrays stay in cache.


class _Half:
    """The subsets of some amounts, grouped by size."""

    def __init__(self, amounts: Floats) -> None:
        from scipy.sparse import csr_array

        self.items = len(amounts)
        holds = (np.arange(2**self.items)[:, None] >> np.arange(self.items)) & 1
        self.size_of = holds.sum(axis=1)
        self.place_of = np.empty(len(holds), np.int64)  # Among the subsets of its size.
        self.amounts: list[Floats] = []  # By size, subset and member.
        self.without_one: list[Any] = []  # By size: 1 where removing a member gives that subset.
        for size in range(self.items + 1):
            masks = np.flatnonzero(self.size_of == size)
            self.place_of[masks] = np.arange(len(masks))
            members = np.nonzero(holds[masks])[1].reshape(len(masks), size)
            smaller = self.place_of[masks[:, None] ^ (1 << members)].ravel()
            layout = (np.ones(len(smaller)), smaller, np.arange(len(masks) + 1) * size)
            shape = (len(masks), len(self.amounts[-1]) if size else 1)
            self.without_one.append(csr_array(layout, shape=shape))
            self.amounts.append(amounts[members])

    def count(self, size: int) -> int:
        return len(self.amounts[size])


class Subsets:
    """A layer is a flat array with a value for each set of one size."""

    def __init__(self, ascending: Floats) -> None:
        self.amounts = ascending
        middle = len(ascending) // 2
        self._low, self._high = _Half(ascending[:middle]), _Half(ascending[middle:])

    def _splits(self, size: int) -> range:
        """How many of a set's amounts can come from the low half."""
        return range(max(0, size - self._high.items), min(size, self._low.items) + 1)

    def _starts(self, size: int) -> NDArray[np.int64]:
        """Where each split's block starts in the layer, then where the last one ends."""
        areas = np.zeros(self._low.items + 2, np.int64)
        for split in self._splits(size):
            areas[split + 1] = self._low.count(split) * self._high.count(size - split)
        return np.cumsum(areas)

    def count(self, size: int) -> int:
        return int(self._starts(size)[-1])

    def _blocks(self, layer: Floats, size: int) -> dict[int, Floats]:
        starts = self._starts(size)
        return {
            split: layer[starts[split] : starts[split + 1]].reshape(self._low.count(split), -1)
            for split in self._splits(size)
        }

    def mask(self, remaining: Sequence[float]) -> int | None:
        """The bits of these amounts, or None if they are not all on the board.

        Of equal amounts the first are used, so that sets which look alike are looked up alike.
        """
        bits = defaultdict(list)
        for rank, amount in enumerate(self.amounts.tolist()):
            bits[amount].append(1 << rank)
        try:
            return sum(bits[amount].pop(0) for amount in remaining)
        except IndexError:
            return None

    def masks(self, left: AmountsLeft, size: int) -> Indexes | None:
        """`mask` for many sets of this size at once."""

        def total(values: Any) -> Indexes:
            return np.asarray(np.rint(left.mean_of(values.astype(float)) * size), np.intp)

        amounts, firsts, copies = np.unique(self.amounts, return_index=True, return_counts=True)
        once = copies == 1
        masks = total((left.board[:, None] == amounts[once]) @ 2 ** firsts[once])
        for amount, first, most in zip(amounts[~once], firsts[~once], copies[~once], strict=True):
            masks += (2 ** np.minimum(total(left.board == amount), most) - 1) << first
        # An amount that is not on the board, or is left too often, makes a mask lack a bit.
        high, low = np.divmod(masks % 2 ** len(self.amounts), 2**self._low.items)
        return masks if (self._low.size_of[low] + self._high.size_of[high] == size).all() else None

    def places(self, masks: Any, size: int) -> Any:
        """Where sets stand in their layer. Bit k of a mask stands for the k-th lowest amount."""
        low, high = masks & (2**self._low.items - 1), masks >> self._low.items
        widths = np.array([self._high.count(k) for k in range(self._high.items + 1)])
        row = self._low.place_of[low] * widths[self._high.size_of[high]]
        return self._starts(size)[self._low.size_of[low]] + row + self._high.place_of[high]

    def chunks(self, size: int) -> Iterator[tuple[slice, AmountsLeft]]:
        """Parts of a layer: their place in it, and their sets."""
        start = 0
        for split in self._splits(size):
            lows, highs = self._low.amounts[split], self._high.amounts[size - split]
            high_columns = list(np.ascontiguousarray(highs.T)[:, None, :])
            step = max(_CHUNK // len(highs), 1)
            for first in range(0, len(lows), step):
                rows = lows[first : first + step]
                end = start + len(rows) * len(highs)
                columns = [*rows.T[..., None], *high_columns]
                yield slice(start, end), AmountsLeft((len(rows), len(highs)), columns.copy)
                start = end

    def singles(self, values: Floats) -> Floats:
        """The layer of sets of one amount, given each amount's value."""
        layer = np.empty(len(values))
        layer[self.places(1 << np.arange(len(values)), 1)] = values
        return layer

    def before_each_opening(self, singles: Floats) -> Iterator[tuple[int, Floats]]:
        """Each larger size, with its layer of means over the case opened.

        Changes made to a layer carry into the next. Two buffers take turns, because fresh memory
        for each layer is slow to get.
        """
        layer, buffers = singles, np.empty((2, self.count(len(singles) // 2)))
        for size in range(2, len(singles) + 1):
            layer = self._before_opening(layer, size - 1, buffers[size % 2][: self.count(size)])
            yield size, layer

    def _before_opening(self, layer: Floats, size: int, result: Floats) -> Floats:
        smaller = self._blocks(layer, size)
        for split, block in self._blocks(result, size + 1).items():
            block[:] = (
                self._low.without_one[split] @ smaller[split - 1] if split - 1 in smaller else 0
            )
            if split in smaller:
                _add_along_rows(block, self._high.without_one[size + 1 - split], smaller[split])
        result /= size + 1
        return result

    def after_opening(self, chances: Floats, size: int) -> Floats:
        """The chance of each set one smaller than `size`, once a random case is opened."""
        result = np.zeros(self.count(size - 1))
        larger = self._blocks(chances, size)
        for split, block in self._blocks(result, size - 1).items():
            if split + 1 in larger:
                block += self._low.without_one[split + 1].T.tocsr() @ larger[split + 1]
            if split in larger:
                _add_along_rows(
                    block, self._high.without_one[size - split].T.tocsr(), larger[split]
                )
        result /= size
        return result


def _add_along_rows(block: Floats, matrix: Any, source: Floats) -> None:
    """`block += source @ matrix.T`, a few rows at a time so that transposing stays in cache."""
    step = max(_CHUNK // 2 // max(source.shape[1], block.shape[1]), 1)
    for first in range(0, len(block), step):
        block[first : first + step] += (matrix @ source[first : first + step].T).T
