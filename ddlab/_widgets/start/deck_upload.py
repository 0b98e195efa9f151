"""Reads an uploaded deck, with the pack that has been chosen."""

from contextlib import suppress

from ddlab import war
from ddlab._core.errors import BadFile
from ddlab._widgets.common.choices import PACKS
from ddlab.war._cards.deck import deck_from_text
from ddlab.war._cards.deck_file import pack_of


def uploaded_deck(text: str, name: str, chosen: war.Pack) -> war.Deck:
    """A file that names its pack is read with that one."""
    named = pack_of(text, name, None)
    try:
        return deck_from_text(text, name, chosen if named == war.Pack() else named)
    except BadFile:
        if fitting := _fitting_pack(text, name):
            raise BadFile(
                "its cards are of another pack than the one in use. "
                f"On the start screen, set War's Pack to “{fitting}” and open it again.",
                name,
            ) from None
        raise


def _fitting_pack(text: str, name: str) -> str | None:
    for label, pack in PACKS.items():
        with suppress(BadFile):
            deck_from_text(text, name, pack)
            return label
    return None
