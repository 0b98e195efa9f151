"""Tests whether a function shuffles fairly."""

# Students' shuffles do use NumPy's global generator, so it has to be seeded.
# ruff: noqa: NPY002

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ddlab._core import checks
from ddlab._core.chance import resolve_seed
from ddlab._core.errors import DdlabError, brief
from ddlab._run.progress import report, showing

Shuffler = Callable[[list[int]], object]
_MOST_CARDS, _MOST_TRIALS = 200, 10_000_000
_FALSE_ALARMS = 0.001  # How often a fair shuffle fails, over both tests together.
_BATCH = 500


@dataclass(frozen=True, repr=False, eq=False)
class ShuffleCheck:
    """The verdict on a shuffle, as returned by `war.check_shuffle`.

    Attributes:
        name: The name of the function that shuffled.
        counts: How often each card (column) landed in each position (row).
        statistic: How far those counts are from even, as a chi-squared statistic.
        expected: About what a fair shuffle gives for `statistic`.
        p_value: The chance that a fair shuffle gives a statistic this large.
        order_p_value: The same for a second test, of the order in which cards 0, 1 and 2 come out.
        seed: The seed that gives this check again.

    Example:
        >>> check = war.check_shuffle(sorted, cards=3, trials=30)
        >>> check.passed, check.counts[0].tolist()
        (False, [30, 0, 0])
    """

    name: str
    counts: pd.DataFrame
    statistic: float
    expected: int
    p_value: float
    order_p_value: float
    seed: int

    @property
    def passed(self) -> bool:
        """Whether neither test found a fault."""
        return _passes(self.p_value) and _passes(self.order_p_value)

    def __repr__(self) -> str:
        verdict = "no sign of bias" if self.passed else "biased"
        name = " ".join(self.name.split())  # A carriage return would overwrite the line.
        return (
            f"{name}: {verdict} in {self.counts[0].sum():,} shuffles.\n"
            f"Test 1, positions: {_shown(self.p_value)}. Chi-squared is {self.statistic:,.0f}; "
            f"a fair shuffle gives about {self.expected:,}.\n"
            f"Test 2, order of the first three cards: {_shown(self.order_p_value)}."
        )


def check_shuffle(
    shuffle: Shuffler,
    *,
    cards: int = 52,
    trials: int = 20_000,
    seed: int | None = None,
    progress: bool = True,
) -> ShuffleCheck:
    """Shuffle the list 0, 1, 2 … many times, and test whether the results are fair.

    A fair shuffle fails one time in a thousand. `plot.shuffle_check` draws the results.

    Args:
        shuffle: A function that takes a list, and shuffles it or returns a shuffled copy.
        cards: The length of the list, from 3 to 200.
        trials: How many times to shuffle: at least ten times `cards`.
        seed: A whole number that makes Python's `random` and `np.random` repeatable, during this
            test only.
        progress: Whether a long check shows how far it has got.

    Example:
        >>> import random
        >>> war.check_shuffle(random.shuffle, cards=5, trials=1_000, seed=1).passed
        True
    """
    if not callable(shuffle):
        raise DdlabError(f"Give a function that shuffles a list, not {brief(shuffle)}.")
    cards = checks.whole_number("cards", cards, 3, _MOST_CARDS)
    trials = checks.whole_number("trials", trials, 10 * cards, _MOST_TRIALS)
    seed = resolve_seed(seed)
    with _seeded_globals(seed), showing("Shuffling", progress):
        places, orders = _count(shuffle, cards, trials)

    from scipy.special import chdtrc

    # Each row and column has a fixed total, which makes Pearson's sum too large by n / (n - 1).
    statistic, freedom = _pearson(places) * (cards - 1) / cards, (cards - 1) ** 2
    counts = pd.DataFrame(places).rename_axis(index="position", columns="card")
    p_values = float(chdtrc(freedom, statistic)), float(chdtrc(len(orders) - 1, _pearson(orders)))
    return ShuffleCheck(checks.name_of(shuffle), counts, statistic, freedom, *p_values, seed)


def _passes(p_value: float) -> bool:
    return p_value > _FALSE_ALARMS / 2


def _shown(p_value: float) -> str:
    figure = f"p = {p_value:.2g}" if p_value > 1e-6 else "p < 0.000001"
    return f"{'passed' if _passes(p_value) else 'FAILED'} ({figure})"


def _pearson(counts: NDArray[np.int64]) -> float:
    return float(np.square(counts - counts.mean()).sum() / counts.mean())


def _count(shuffle: Shuffler, cards: int, trials: int) -> tuple[NDArray[np.int64], ...]:
    places, orders = np.zeros((cards, cards), np.int64), np.zeros(6, np.int64)
    for first in range(0, trials, _BATCH):
        results = np.array([_once(shuffle, cards) for _ in range(min(_BATCH, trials - first))], int)
        np.add.at(places, (np.arange(cards), results), 1)
        # A mere cut of the deck passes the test of positions, but not this one.
        zero, one, two = np.argsort(results)[:, :3].T
        np.add.at(orders, 3 * (zero < one) + (two > zero) + (two > one), 1)
        report(first / trials)
    return places, orders


def _once(shuffle: Shuffler, cards: int) -> list[int]:
    items, name = list(range(cards)), checks.name_of(shuffle)
    try:
        returned: Any = shuffle(items)
        result = items if returned is None else checks.listed("Its result", returned, 2 * cards)
        if sorted(result) == list(range(cards)):
            return result
    except Exception as error:
        raise DdlabError(
            f"{name} raised {type(error).__name__} ({error}) on the list 0 to {cards - 1}. "
            "It must take one list, and shuffle it or return a shuffled copy."
        ) from error
    raise DdlabError(
        f"{name} lost or doubled a card: it gave {brief(result)}. Keep each card once."
    )


@contextmanager
def _seeded_globals(seed: int) -> Iterator[None]:
    python_state, numpy_state = random.getstate(), np.random.get_state()
    random.seed(seed)
    np.random.seed(seed % 2**32)
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)
