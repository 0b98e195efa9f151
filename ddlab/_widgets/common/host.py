"""What a game's board can ask of the place where it is shown."""

from dataclasses import dataclass
from typing import Protocol
from weakref import WeakSet

from ddlab import deal, war

AnyGame = deal.Game | war.Game | war.FullGame
# Games that are being watched again. They ask nothing, and are not kept a second time.
replays: WeakSet[AnyGame] = WeakSet()


@dataclass
class Preferences:
    """What a person has set, which outlasts any one game."""

    adviser: bool = False
    aversion: float = 1.0
    quiz: tuple[deal.Question, ...] | None = None


class Host(Protocol):
    preferences: Preferences

    def menu(self) -> object:
        """Go to the start screen."""

    def play(self, game: AnyGame) -> None:
        """Show another game. The one that is left stays among the recent games."""

    def open_file(self, name: str, content: bytes) -> None:
        """Go on with a saved game, or take a board, quiz or deck to the start screen."""
