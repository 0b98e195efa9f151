"""What the saves of both kinds of War share. A save says how the game began and how far it got."""

from dataclasses import asdict
from typing import Any, Literal

from ddlab._core.errors import BadFile
from ddlab._text import saves
from ddlab.war._cards.deck import Deck
from ddlab.war._cards.pack import STANDARD, Pack

Kind = Literal["one pass", "full"]
# Version 1 has the usual pack and one of these pick-ups. It is still written wherever it will do.
_VERSION = 2
_FIRST_PICKUPS = ("random", "winner", "seat", "alternate", "high")


def sealed(kind: Kind, deck: Deck | None, **fields: Any) -> str:
    cards = None if deck is None else " ".join(map(str, deck))
    fields = {"game": kind, "deck": cards, **fields}
    if deck is not None and deck.pack != STANDARD:
        fields["pack"] = asdict(deck.pack)
    has_new_pickup = kind == "full" and fields["rules"]["pickup"] not in _FIRST_PICKUPS
    version = _VERSION if "pack" in fields or has_new_pickup else 1
    return saves.sealed(saves.WAR_FORMAT, version, fields)


def unsealed(kind: Kind, text: str, name: str) -> dict[str, Any]:
    fields = saves.unsealed(text, name, saves.WAR_FORMAT, _VERSION)
    if fields.get("game") != kind:
        other = "war.Game" if kind == "full" else "war.FullGame"
        raise BadFile(f"it is the other kind of War. Open it with {other}.load.", name)
    return fields


def saved_deck(fields: dict[str, Any]) -> Deck:
    return Deck(str(fields["deck"]).split(), pack=Pack(**fields.get("pack", {})))
