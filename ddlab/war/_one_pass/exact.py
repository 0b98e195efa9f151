"""The exact distribution of the points in one-pass War."""

from __future__ import annotations

from dataclasses import astuple
from fractions import Fraction
from math import comb, prod
from typing import Any

import pandas as pd

from ddlab._core import checks
from ddlab._core.errors import DdlabError
from ddlab.war._cards.pack import STANDARD, Pack, resolve_pack

MOST_EXACT_CARDS = 104


def exact_points(*, ranks: int = 13, suits: int = 4, pack: Pack | None = None) -> pd.Series[Any]:
    """The exact chance of each score for player one in one-pass War, as fractions.

    Args:
        ranks: How many ranks the deck has.
        suits: How many cards of each rank. In all, there must be an even number, up to 104.
        pack: A `war.Pack` of up to 104 cards, in place of `ranks` and `suits`.

    Example:
        >>> war.exact_points(ranks=2, suits=2)[2]
        Fraction(2, 3)
        >>> round(float(war.exact_points()[26]), 4)  # The chance of a draw.
        0.138
    """
    ranks, suits = checks.whole_number("ranks", ranks, 1), checks.whole_number("suits", suits, 1)
    jokers = 0
    if pack is not None:
        if (ranks, suits) != (STANDARD.ranks, STANDARD.suits):
            raise DdlabError("Give a pack, or ranks and suits, not both.")
        ranks, suits, jokers = astuple(resolve_pack(pack))
    cards = ranks * suits + jokers
    if cards > MOST_EXACT_CARDS or cards % 2:
        what = "ranks × suits" if pack is None else "For exact chances, the pack"
        raise DdlabError(
            f"{what} must be an even number of cards, at most {MOST_EXACT_CARDS}, not {cards:,}."
        )
    chances = [Fraction(0)] * (cards + 1)
    for ties, chance in enumerate(tie_chances(ranks, suits, jokers)):
        ways = _ways_to_score(cards // 2, ties) if chance else []
        total = sum(ways)
        for points, count in enumerate(ways):
            chances[points] += chance * count / total
    index = pd.RangeIndex(cards + 1, name="points_one")
    return pd.Series(chances, index=index, name="chance", dtype=object)


def tie_chances(ranks: int, suits: int, jokers: int = 0) -> list[Fraction]:
    """The chance of exactly 0, 1, 2 … tied plays, by inclusion and exclusion."""
    cards = ranks * suits + jokers
    ways = [1]  # To pick k separate pairs of equal rank, from the ranks so far.
    for size in [suits] * ranks + [jokers]:
        in_one_rank = [comb(size, 2 * n) * _pairings(2 * n) for n in range(size // 2 + 1)]
        ways = [
            sum(ways[k - new] * n for new, n in enumerate(in_one_rank) if 0 <= k - new < len(ways))
            for k in range(len(ways) + len(in_one_rank) - 1)
        ]
    at_least = [
        Fraction(n * _pairings(cards - 2 * k), _pairings(cards)) for k, n in enumerate(ways)
    ]
    return [
        sum(
            ((-1) ** (k - ties) * comb(k, ties) * at_least[k] for k in range(ties, len(ways))),
            Fraction(0),
        )
        for ties in range(len(ways))
    ]


def _pairings(cards: int) -> int:
    """The ways to split this many cards into pairs."""
    return prod(range(1, cards, 2))


def _ways_to_score(plays: int, ties: int) -> list[int]:
    """For each score, the ways to place the ties and pick the winners of the other plays.

    All of these are equally likely: plays can be reordered, and a play's two cards exchanged.
    """
    ways = [0] * (2 * plays + 1)
    decided = plays - ties
    for won in range(decided + 1):
        for at_end in range(ties + 1):  # Ties that end the deck give one point each.
            for in_my_pots in range(ties - at_end + 1):
                in_theirs = ties - at_end - in_my_pots
                count = _spreads(in_my_pots, won) * _spreads(in_theirs, decided - won)
                ways[2 * (won + in_my_pots) + at_end] += comb(decided, won) * count
    return ways


def _spreads(ties: int, pots: int) -> int:
    """The ways to share identical ties among pots."""
    return comb(ties + pots - 1, ties) if pots else int(ties == 0)
