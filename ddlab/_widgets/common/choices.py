"""The boards, bankers, players and rules that the start screen and the lab offer."""

from typing import Any, NamedTuple

from ddlab import deal, war
from ddlab._core.words import counted
from ddlab._widgets.common.kit import Action, Kit

DEAL, WAR, FULL_WAR = "Deal or No Deal", "War", "Full War"
BOARDS: dict[str, int | str] = {**{str(n): n for n in range(16, 27, 2)}, "US": "us", "UK": "uk"}


class Choice(NamedTuple):
    """Something that can be chosen, and how the lab writes it in Python."""

    value: Any
    code: str


BANKERS = {
    "Classic": Choice(deal.bankers.classic, "deal.bankers.classic"),
    "US show": Choice(deal.bankers.us, "deal.bankers.us"),
    "UK show": Choice(deal.bankers.uk, "deal.bankers.uk"),
    "Fair": Choice(deal.bankers.fair, "deal.bankers.fair"),
    "Rho model": Choice(deal.bankers.rho(), "deal.bankers.rho()"),
    "Wary": Choice(deal.bankers.wary(), "deal.bankers.wary()"),
    "Noisy": Choice(deal.bankers.noisy(), "deal.bankers.noisy()"),
}
PLAYERS = {
    "US contestants": Choice(deal.players.us, "deal.players.us"),
    "UK contestants": Choice(deal.players.uk, "deal.players.uk"),
    "Invented mix": Choice(deal.players.mixed(), "deal.players.mixed()"),
    "Cautious": Choice(
        deal.players.expected_utility(deal.utilities.log(10_000)),
        "deal.players.expected_utility(deal.utilities.log(10_000))",
    ),
    "Wants 70%": Choice(deal.players.share(0.7), "deal.players.share(0.7)"),
    "Loss-averse": Choice(deal.players.loss_averse(), "deal.players.loss_averse()"),
    "Wants 100,000": Choice(deal.players.target(100_000), "deal.players.target(100_000)"),
    "Never deals": Choice(deal.players.never, "deal.players.never"),
}
_PICKUPS = {
    "in random order": "random",
    "winner's first": "winner",
    "one's first": "seat",
    "alternately": "alternate",
    "highest first": "high",
}
_SHORTS = {
    "loses": "lose",
    "draws": "draw",
    "plays last card": "last_card",
    "both lay fewer": "match",
}


def war_rules_in_words(rules: war.Rules) -> str:
    """The options that are not the default, in the words of their controls."""
    usual = war.Rules()
    pickups, shorts = ({v: k for k, v in each.items()} for each in (_PICKUPS, _SHORTS))
    words = {
        "face_down": f"{rules.face_down} face down",
        "pickup": f"pick up {pickups.get(str(rules.pickup), rules.pickup)}",
        "short": f"short of cards: {shorts[rules.short]}",
        "reshuffle": "reshuffle won cards",
        "max_rounds": f"at most {counted(rules.max_rounds, 'round')}",
    }
    return ", ".join(
        text for option, text in words.items() if getattr(rules, option) != getattr(usual, option)
    )


class WarRuleControls:
    def __init__(self, kit: Kit, changed: Action | None = None) -> None:
        self._face_down = kit.dropdown(
            "Face down", {str(n): n for n in (3, 0, 1, 2, 4, 5)}, changed
        )
        self._pickup = kit.dropdown("Pick up", _PICKUPS, changed)
        self._short = kit.dropdown("Short of cards", _SHORTS, changed)
        self._reshuffle = kit.checkbox("Reshuffle won cards", False, changed)
        self.root = kit.box("dd-row", self._face_down, self._pickup, self._short, self._reshuffle)

    def rules(self) -> war.Rules:
        return war.Rules(
            face_down=self._face_down.value,
            pickup=self._pickup.value,
            short=self._short.value,
            reshuffle=self._reshuffle.value,
        )
