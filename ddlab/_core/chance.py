"""All the chance in ddlab: seeds, random draws and the shuffle.

Game i of a seed has one 64-bit *key*: raw word i of NumPy's PCG64, a stream that NumPy promises
never to change. Draw n of that game is SplitMix64's output n from the key (Steele, Lea and Flood,
2014). A draw thus depends on the seed, the game and n alone, never on batches or threads.

Every seeded game depends on each line here, so none of this arithmetic may ever change.
"""

import secrets
from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from ddlab._core import checks
from ddlab._core.kernels import helper, kernel

T = TypeVar("T")
Keys = NDArray[np.uint64]
Words = TypeVar("Words", np.uint64, Keys)

LARGEST_SEED = 2**128 - 1
_STEP = uint64(0x9E3779B97F4A7C15)
_MIX_1 = uint64(0xBF58476D1CE4E5B9)
_MIX_2 = uint64(0x94D049BB133111EB)
_HALF = uint64(32)
_LOW_HALF = uint64(2**32 - 1)
_FIRST_BRANCH = 2**62  # Far past any draw that a game could reach.
_LANES = 256  # Games shuffled side by side: their cards fit in the fastest cache.


def resolve_seed(seed: int | None) -> int:
    """The seed given, or a fresh one that is short enough to write down."""
    if seed is None:
        return secrets.randbelow(10**9)
    return checks.whole_number("seed", seed, 0, LARGEST_SEED)


def game_keys(seed: int, first: int, count: int) -> Keys:
    """The keys of `count` games of this seed, starting at game `first`."""
    generator = np.random.PCG64(seed)
    generator.advance(first)
    return generator.random_raw(count)


@helper
def _mix(bits: Any) -> Any:
    bits = (bits ^ (bits >> uint64(30))) * _MIX_1
    bits = (bits ^ (bits >> uint64(27))) * _MIX_2
    return bits ^ (bits >> uint64(31))


@helper
def word(key: Words, draw: int) -> Words:
    """The 64 random bits of this draw."""
    bits: Words = _mix(key + uint64(draw + 1) * _STEP)
    return bits


@helper
def skipping(key: np.uint64, draws: int) -> np.uint64:
    """The key whose draw 0 is this key's draw number `draws`."""
    return key + uint64(draws) * _STEP


@helper
def below(key: np.uint64, draw: int, bound: int) -> np.uint64:
    """A number from 0 to `bound` - 1, each exactly as likely (Lemire's method, 2019)."""
    size = uint64(bound)
    bits = word(key, draw)
    scaled = (bits >> _HALF) * size
    # 2**32 is seldom a multiple of the bound; the few values left over are drawn again.
    # The first comparison only spares the slow remainder.
    while (scaled & _LOW_HALF) < size and (scaled & _LOW_HALF) < uint64(2**32) % size:
        bits = word(bits, 0)
        scaled = (bits >> _HALF) * size
    return scaled >> _HALF


@helper
def shuffle(items: Any, first: int, count: int, key: np.uint64, draws: int) -> int:
    """Fisher–Yates on `count` items from `first`. Takes and returns the number of draws used."""
    for step in range(1, count):
        place, other = uint64(first + step), uint64(first) + below(key, draws, step + 1)
        items[place], items[other] = items[other], items[place]
        draws += 1
    return draws


def shuffle_many(keys: Keys, count: int) -> NDArray[np.uint8]:
    """`shuffle` of 0 … `count` - 1 for each key: one column a game, for up to 256 items."""
    return shuffle_copies(keys, np.arange(count, dtype=np.uint8))


@kernel
def shuffle_copies(keys: Keys, items: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """`shuffle` of up to 256 items for each key: one column a game.

    Each step is taken for many games at once, so that the processor can overlap them.
    """
    count = len(items)
    orders = np.empty((count, len(keys)), np.uint8)
    block = np.empty((count, _LANES), np.uint8)
    others = np.empty(_LANES, np.uint8)
    for first in range(0, len(keys), _LANES):
        lanes = keys[first : first + _LANES]
        block[0] = items[0]
        for place in range(1, count):
            below_many(lanes, place - 1, place + 1, others)
            item = items[place]
            for game in range(len(lanes)):
                other = others[game]
                block[place, game] = block[other, game]
                block[other, game] = item
        for place in range(count):
            row = orders[place, first:]
            for game in range(len(lanes)):
                row[game] = block[place, game]
    return orders


@helper
def below_many(keys: Keys, draw: int, bound: int, results: NDArray[Any]) -> None:
    """`below` for each key, with its rare second try kept out of the main loop."""
    size = uint64(np.uint32(bound))  # Known to be small, it multiplies faster.
    doubtful = False
    for game in range(len(keys)):
        scaled = (word(keys[game], draw) >> _HALF) * size
        results[game] = scaled >> _HALF
        doubtful |= (scaled & _LOW_HALF) < size
    if doubtful:
        for game in range(len(keys)):
            results[game] = below(keys[game], draw, bound)


def branch(keys: Words, purpose: int) -> Words:
    """Keys for a separate stream of draws, so that one use of chance never shifts another."""
    with np.errstate(over="ignore"):
        return word(keys, _FIRST_BRANCH + purpose)


def uniform(keys: Keys, draw: int) -> NDArray[np.float64]:
    """For each key, a float from 0 up to but not including 1."""
    with np.errstate(over="ignore"):
        return (word(keys, draw) >> uint64(11)) * 2.0**-53


class RandomStream:
    """The draws of one key, taken one after another. Live games use these."""

    def __init__(self, key: np.uint64) -> None:
        self._key = key
        self._draws = 0
        self._coins: dict[int, int] = {}

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        with np.errstate(over="ignore"):
            result = low + int(below(self._key, self._draws, high - low + 1))
        self._draws += 1
        return result

    def coin(self, toss: int) -> bool:
        """Toss number `toss` of this key: one draw serves 64 of them. It uses up no draw."""
        draw, bit = divmod(toss, 64)
        if draw not in self._coins:
            with np.errstate(over="ignore"):
                self._coins = {draw: int(word(self._key, draw))}
        return bool(self._coins[draw] >> bit & 1)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """A new list of these items in random order."""
        result = list(items)
        with np.errstate(over="ignore"):
            self._draws = shuffle(result, 0, len(result), self._key, self._draws)
        return result
