"""The boards, bankers, players and rules that the start screen and the lab offer.

Strategies are given as code, because the lab shows the code that reproduces its results.
"""

from typing import Any

from ddlab import deal, war
from ddlab._widgets.common.kit import Action, Kit

DEAL, WAR, FULL_WAR = "Deal or No Deal", "War", "Full War"
BOARDS: dict[str, int | str] = {**{str(n): n for n in range(16, 27, 2)}, "US": "us", "UK": "uk"}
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
    "Mixed audience": "deal.players.mixed()",
    "Cautious": "deal.players.expected_utility(deal.utilities.log(10_000))",
    "Wants 70%": "deal.players.share(0.7)",
    "Loss-averse": "deal.players.loss_averse()",
    "Wants 100,000": "deal.players.target(100_000)",
    "Never deals": "deal.players.never",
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


def strategy(code: str) -> Any:
    """The strategy that one of the lines above stands for. No user's text ever comes here."""
    return eval(code, {"deal": deal})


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
