"""What the saves of both kinds of War share. A save says how the game began and how far it got."""

from dataclasses import asdict
from typing import Any, Literal

from ddlab._core.errors import BadFile
from ddlab._text import saves
from ddlab.war._cards.deck import Deck
from ddlab.war._cards.pack import Pack

Kind = Literal["one pass", "full"]
_VERSION = 2  # Version 1 knew only the usual pack, and fewer pick-ups.


def sealed(kind: Kind, deck: Deck | None, **fields: Any) -> str:
    cards = None if deck is None else " ".join(map(str, deck))
    pack = {} if deck is None else asdict(deck.pack)
    fields = {"game": kind, "deck": cards, "pack": pack, **fields}
    return saves.sealed(saves.WAR_FORMAT, _VERSION, fields)


def unsealed(kind: Kind, text: str, name: str) -> dict[str, Any]:
    fields = saves.unsealed(text, name, saves.WAR_FORMAT, _VERSION)
    if fields.get("game") != kind:
        other = "war.Game" if kind == "full" else "war.FullGame"
        raise BadFile(f"it is the other kind of War. Open it with {other}.load.", name)
    return fields


def saved_deck(fields: dict[str, Any]) -> Deck:
    return Deck(str(fields["deck"]).split(), pack=Pack(**fields.get("pack", {})))
