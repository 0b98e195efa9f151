"""The options of full War."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Literal, get_args

from ddlab._core import checks
from ddlab._core.errors import DdlabError, warn
from ddlab.war._cards.card import DECK_SIZE, Card
from ddlab.war._full.pickups import Picker, Pickers, PickupFunction, as_typed, checked_pickers

Short = Literal["lose", "draw", "last_card", "match"]
SHORTS: tuple[Short, ...] = get_args(Short)
MOST_IN_HAND = 500
MOST_ROUNDS = 1_000_000

GivenCards = Iterable[int | str | Card]
Cards = tuple[Card | int, ...]  # Cards, or the bare ranks of a made-up hand.


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The options of full War.

    Args:
        face_down: How many cards each player lays face down in a war.
        pickup: The order in which won cards go under the winner's hand. Choose "random", "winner"
            (the winner's cards first), "seat" (player one's first), "alternate" (a card from each
            player in turn, starting with player one), "high" (highest rank first) or "low" (lowest
            first). With "person", you choose by calling `game.pick_up`. You can also give a
            function. It takes the pot as a list, with player one's cards as laid and then player
            two's, and returns them in its own order. A pair, like `("high", "random")`, gives each
            player their own rule.
        reshuffle: Whether won cards wait in a pile, to be shuffled in when the hand runs out.
        short: What happens when a player has too few cards for a war. Choose "lose" (the first to
            run out loses), "draw", "last_card" (that player turns up their last card) or "match"
            (both lay fewer cards).
        max_rounds: A game is stopped after this many rounds, with the outcome "capped".

    Example:
        >>> rules = war.Rules(pickup="winner", face_down=1)
        >>> war.FullGame(rules=rules, seed=3).finish()
        <Full War after 168 rounds: 0 cards to 48; outcome two>
    """

    face_down: int = 3
    pickup: Pickers = "random"
    reshuffle: bool = False
    short: Short = "lose"
    max_rounds: int = 100_000

    def __post_init__(self) -> None:
        vars(self).update(  # The dataclass is frozen, so plain assignment is refused.
            face_down=checks.whole_number("face_down", self.face_down, 0),
            pickup=checked_pickers(self.pickup),
            reshuffle=checks.flag("reshuffle", self.reshuffle),
            short=checks.one_of("short", self.short, SHORTS),
            max_rounds=checks.whole_number("max_rounds", self.max_rounds, 1, MOST_ROUNDS),
        )


def resolve_rules(rules: Rules | None) -> Rules:
    return Rules() if rules is None else checks.instance("rules", rules, Rules, "war.Rules()")


def pickups_of(rules: Rules) -> tuple[Picker, Picker]:
    """Player one's way of picking up, and player two's."""
    return rules.pickup if isinstance(rules.pickup, tuple) else (rules.pickup, rules.pickup)


def functions_of(rules: Rules) -> tuple[PickupFunction, ...]:
    return tuple(picker for picker in pickups_of(rules) if callable(picker))


def has_chance(rules: Rules) -> bool:
    """Whether the seed has a say after the deal."""
    return "random" in pickups_of(rules) or rules.reshuffle


def changed_options(rules: Rules) -> str:
    """The options that differ from the default, as they would be typed."""
    changed = [each.name for each in fields(rules) if getattr(rules, each.name) != each.default]
    typed = {**vars(rules), "pickup": as_typed(rules.pickup), "short": repr(rules.short)}
    return ", ".join(f"{name}={typed[name]}" for name in changed)


def checked_hands(hands: tuple[GivenCards, GivenCards]) -> tuple[Cards, Cards]:
    both = checks.listed("hands", hands, 2)
    if len(both) != 2:
        raise DdlabError("hands must be two lists, like hands=([14, 14], [2, 3, 4]).")
    one, two = both
    return _checked_hand("Hand one", one), _checked_hand("Hand two", two)


def _checked_hand(name: str, hand: GivenCards) -> Cards:
    return tuple(
        Card(card)
        if isinstance(card, str | Card)
        else checks.whole_number("A rank", card, 0, 10**9)
        for card in checks.listed(name, hand, MOST_IN_HAND)
    )


def warn_of_card_numbers(hands: tuple[Cards, Cards]) -> None:
    """Hands that are exactly 0 to 51 are almost surely a deck, and not 52 ranks."""
    cards = [*hands[0], *hands[1]]
    if len(cards) == DECK_SIZE and set(cards) == set(range(DECK_SIZE)):
        warn(
            "These hands hold the numbers 0 to 51, which are read as 52 different ranks, so there "
            "can be no war. If they are card numbers, give [war.Card(n) for n in hand] for each "
            "hand. If you do mean ranks, number them from 1 to 52."
        )
