"""The options of full War."""

from collections.abc import Iterable
from dataclasses import dataclass, fields

from ddlab._core import checks
from ddlab.war._cards.card import Card

# The compiled loop knows an option by its place in these lists.
PICKUPS = ("random", "winner", "seat", "alternate", "high")
SHORTS = ("lose", "draw", "last_card", "match")
OUTCOMES = ("one", "two", "draw", "cycle", "capped")
MOST_IN_HAND = 500
MOST_ROUNDS = 1_000_000

Hand = Iterable[int | str | Card]


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The options of full War.

    face_down    cards each player lays face down in a war
    pickup       the order in which a pot goes under the winner's hand: "random"; "winner" (the
                 winner's cards, then the loser's); "seat" (one's, then two's); "alternate" (one's
                 first, two's first, one's second…); "high" (highest rank first)
    reshuffle    whether won cards wait in a pile, shuffled in when the hand runs out
    short        too few cards for a war: "lose" (first out loses); "draw"; "last_card" (the short
                 player turns up their last); "match" (both lay fewer)
    max_rounds   where a game is stopped, as "capped"
    """

    face_down: int = 3
    pickup: str = "random"
    reshuffle: bool = False
    short: str = "lose"
    max_rounds: int = 100_000

    def __post_init__(self) -> None:
        vars(self).update(  # The dataclass is frozen, so plain assignment is refused.
            face_down=checks.whole_number("face_down", self.face_down, 0),
            pickup=checks.one_of("pickup", self.pickup, PICKUPS),
            reshuffle=checks.flag("reshuffle", self.reshuffle),
            short=checks.one_of("short", self.short, SHORTS),
            max_rounds=checks.whole_number("max_rounds", self.max_rounds, 1, MOST_ROUNDS),
        )


def resolve_rules(rules: Rules | None) -> Rules:
    return Rules() if rules is None else checks.instance("rules", rules, Rules, "war.Rules()")


def has_chance(rules: Rules) -> bool:
    """Without chance, a position that comes up twice will come up for ever."""
    return rules.pickup == "random" or rules.reshuffle


def leader(one: int, two: int) -> str:
    """The outcome if these points, or these cards held, decide the game."""
    return "draw" if one == two else "one" if one > two else "two"


def changed_options(rules: Rules) -> str:
    """The options that differ from the default, as they would be typed."""
    changed = [each.name for each in fields(rules) if getattr(rules, each.name) != each.default]
    return ", ".join(f"{name}={getattr(rules, name)!r}" for name in changed)


def checked_hand(name: str, hand: Hand) -> list[Card | int]:
    """A hand of cards, or of bare ranks."""
    return [
        Card(card)
        if isinstance(card, str | Card)
        else checks.whole_number("A rank", card, 0, 10**9)
        for card in checks.listed(name, hand, MOST_IN_HAND)
    ]
