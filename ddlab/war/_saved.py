"""What the saves of both kinds of War share. A save says how the game began and how far it got."""

from typing import Any, Literal

from ddlab._core import saves
from ddlab._core.errors import BadFile
from ddlab.war._cards.deck import Deck

Kind = Literal["one pass", "full"]
_VERSION = 1


def sealed(kind: Kind, deck: Deck | None, **fields: Any) -> str:
    cards = None if deck is None else " ".join(map(str, deck))
    return saves.sealed(saves.WAR_FORMAT, _VERSION, {"game": kind, "deck": cards, **fields})


def unsealed(kind: Kind, text: str, name: str) -> dict[str, Any]:
    fields = saves.unsealed(text, name, saves.WAR_FORMAT, _VERSION)
    if fields.get("game") != kind:
        other = "war.Game" if kind == "full" else "war.FullGame"
        raise BadFile(f"it is the other kind of War. Open it with {other}.load.", name)
    return fields
