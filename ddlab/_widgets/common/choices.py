"""The boards, bankers, players and rules that the start screen and the lab offer."""

from typing import Any

import ipywidgets

from ddlab import deal, war
from ddlab._core import checks
from ddlab._text.words import counted
from ddlab._widgets.common.kit import Action, Kit
from ddlab.war._cards.pack import with_pack
from ddlab.war._full.rules import pickups_of
from ddlab.war._wording import PICKUP_WORDS

DEAL, WAR, FULL_WAR, BANKER = "Deal or No Deal", "War", "Full War", "Be the banker"
OWN_BOARD = "Yours"
# These three are kept as Python, since the lab shows what it runs.
BOARDS = {
    str(board).upper(): f"deal.Rules.standard({board!r})"
    for board in (*range(16, 27, 2), "us", "uk")
}
BANKERS = {
    "Classic": "deal.bankers.classic",
    "US show": "deal.bankers.us",
    "UK show": "deal.bankers.uk",
    "Fair": "deal.bankers.fair",
    "Rho model": "deal.bankers.rho()",
    "Wary": "deal.bankers.wary()",
    "Noisy": "deal.bankers.noisy()",
}
PLAYERS = {
    "US contestants": "deal.players.us",
    "UK contestants": "deal.players.uk",
    "Invented mix": "deal.players.mixed()",
    "Cautious": "deal.players.expected_utility(deal.utilities.log(10_000))",
    "Wants 70%": "deal.players.share(0.7)",
    "Loss-averse": "deal.players.loss_averse()",
    "Wants 100,000": "deal.players.target(100_000)",
    "Never deals": "deal.players.never",
}
PACKS = {
    "52 cards": war.Pack(),
    "36 cards, six up": war.Pack(ranks=9),
    "32 cards, seven up": war.Pack(ranks=8),
    "52 cards and 2 jokers": war.Pack(jokers=2),
    "two packs": war.Pack(suits=8),
    "two packs and 4 jokers": war.Pack(suits=8, jokers=4),
}
PICKUPS = {words: name for name, words in PICKUP_WORDS.items()}
_PICKUPS_IN_PLAY = {**PICKUPS, "as I choose": "person"}
_SHORTS = {
    "loses": "lose",
    "draws": "draw",
    "plays last card": "last_card",
    "both lay fewer": "match",
}


def evaluated(code: str, **variables: object) -> Any:
    """The value of an expression that ddlab wrote."""
    return eval(code, {"deal": deal, "war": war, **variables})


def pack_in_words(pack: war.Pack) -> str:
    """Nothing for the usual pack."""
    if pack == war.Pack():
        return ""
    labels = {each: label for label, each in PACKS.items()}
    return labels.get(pack, with_pack("a pack", pack))


def pickup_in_words(pickup: object) -> str:
    """What follows "picks up": the words of its control, or a function's name."""
    if callable(pickup):
        return f"by {checks.name_of(pickup).replace('<lambda>', 'your function')}"
    return next(label for label, name in _PICKUPS_IN_PLAY.items() if name == pickup)


def war_rules_in_words(rules: war.Rules) -> str:
    """The options that are not the default, in the words of their controls."""
    usual = war.Rules()
    one, two = map(pickup_in_words, pickups_of(rules))
    shorts = {name: label for label, name in _SHORTS.items()}
    words = {
        "face_down": f"{rules.face_down} face down",
        "pickup": f"pick up {one}" if one == two else f"one picks up {one}, two {two}",
        "short": f"short of cards: {shorts[rules.short]}",
        "reshuffle": "reshuffle won cards",
        "max_rounds": f"at most {counted(rules.max_rounds, 'round')}",
    }
    return ", ".join(
        text for option, text in words.items() if getattr(rules, option) != getattr(usual, option)
    )


class WarRuleControls:
    """With `person`, either side's pick-up can be left to whoever is at the board.

    Without `show_pickups`, they stay at random, for the caller to replace.
    """

    def __init__(
        self,
        kit: Kit,
        changed: Action | None = None,
        *,
        person: bool = False,
        show_pickups: bool = True,
    ) -> None:
        pickups = _PICKUPS_IN_PLAY if person else PICKUPS
        self._one = kit.dropdown("One picks up", pickups, changed)
        self._two = kit.dropdown("Two picks up", pickups, changed)
        self._face_down = kit.dropdown(
            "Face down", {str(n): n for n in (3, 0, 1, 2, 4, 5)}, changed
        )
        self._short = kit.dropdown("Short of cards", _SHORTS, changed)
        self._reshuffle = kit.checkbox("Reshuffle won cards", False, changed)
        for side in self._one, self._two:  # A reshuffle undoes any order.
            ipywidgets.dlink((self._reshuffle, "value"), (side, "disabled"))
        sides = [self._one, self._two] if show_pickups else []
        self.root = kit.box("dd-row", *sides, self._face_down, self._short, self._reshuffle)

    def rules(self) -> war.Rules:
        one, two = self._one.value, self._two.value
        return war.Rules(
            face_down=self._face_down.value,
            pickup=one if one == two else (one, two),
            short=self._short.value,
            reshuffle=self._reshuffle.value,
        )
