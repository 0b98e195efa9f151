"""A pack: which cards there are, whatever their order."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ddlab._core import checks
from ddlab._core.errors import DdlabError
from ddlab._text.words import counted
from ddlab.war._cards.card import JOKER, RANKS, SUITS, Card

MOST_CARDS = 250  # Simulations keep a place in the deck, and a score, in one byte.


@dataclass(frozen=True, kw_only=True)
class Pack:
    """The cards that War is played with: an even number of them, from 2 to 250.

    Args:
        ranks: How many ranks, counted down from the ace: 8 leaves the sevens and above.
        suits: How many cards of each rank. Two packs together have 8.
        jokers: How many jokers. A joker beats an ace, and ties with a joker.

    Example:
        >>> len(war.Pack(ranks=8)), len(war.Pack(suits=8)), len(war.Pack(jokers=2))
        (32, 104, 54)
        >>> war.Pack(ranks=2, suits=2, jokers=2).cards
        (KH, AH, KD, AD, Joker, Joker)
    """

    ranks: int = len(RANKS)
    suits: int = len(SUITS)
    jokers: int = 0

    def __post_init__(self) -> None:
        vars(self).update(  # The dataclass is frozen, so plain assignment is refused.
            ranks=checks.whole_number("ranks", self.ranks, 1, len(RANKS)),
            suits=checks.whole_number("suits", self.suits, 1, MOST_CARDS),
            jokers=checks.whole_number("jokers", self.jokers, 0, MOST_CARDS),
        )
        if len(self) > MOST_CARDS:
            raise DdlabError(
                f"A pack can have at most {MOST_CARDS} cards, not {len(self):,}. "
                "Use fewer suits or jokers."
            )
        if len(self) % 2:
            raise DdlabError(
                f"{counted(len(self), 'card')} cannot be shared equally between two players. "
                "Use one joker more or fewer."
            )

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card, suit by suit, with the jokers last. A fifth suit is hearts again."""
        return _cards_of(self)

    def __len__(self) -> int:
        return self.ranks * self.suits + self.jokers


STANDARD = Pack()


@functools.lru_cache(maxsize=32)
def _cards_of(pack: Pack) -> tuple[Card, ...]:
    suits = (SUITS * pack.suits)[: pack.suits]
    plain = [Card(rank + suit) for suit in suits for rank in RANKS[-pack.ranks :]]
    return (*plain, *[JOKER] * pack.jokers)


def resolve_pack(pack: Pack | None) -> Pack:
    return STANDARD if pack is None else checks.instance("pack", pack, Pack, "war.Pack(ranks=8)")


def with_pack(title: str, pack: Pack) -> str:
    """A title, with a few words on the pack unless it is the usual one."""
    if pack == STANDARD:
        return title
    details = [counted(pack.suits, "suit")] * (pack.suits != len(SUITS))
    details += [counted(pack.jokers, "joker")] * (pack.jokers > 0)
    return f"{title} with {len(pack)} cards" + (f" ({', '.join(details)})" if details else "")


def deck_fault(cards: Sequence[Card], pack: Pack) -> tuple[str, int | None] | None:
    """What keeps these cards from being the pack, and the place of the first card too many."""
    wanted = Counter(pack.cards)
    left, spare = wanted.copy(), []
    for place, card in enumerate(cards):
        left[card] -= 1
        if left[card] < 0:
            spare.append(place)
    too_often = "there more than once" if max(wanted.values()) == 1 else "there too often"
    faults = [
        f"{_listed(found)} {fault}"
        for found, fault in (
            ([cards[place] for place in spare if cards[place] in wanted], too_often),
            ([cards[place] for place in spare if cards[place] not in wanted], "not in the pack"),
            (list(+left), "missing"),
        )
        if found
    ]
    if not faults:
        return None
    rule = f"{pack} has {len(pack)} cards."
    if pack == STANDARD:
        rule = "A deck has each of the 52 cards once."
        if JOKER in cards or not len(pack) * 0.75 < len(cards) < len(pack) * 1.25:
            rule += " For other cards, name their pack."
    return f"{' and '.join(faults)}. {rule}", spare[0] if spare else None


def _listed(cards: list[Card]) -> str:
    names = [str(card) for card in dict.fromkeys(cards)]
    more = f" and {len(names) - 6} more" if len(names) > 6 else ""
    return f"{', '.join(names[:6])}{more} {'is' if len(names) == 1 else 'are'}"
