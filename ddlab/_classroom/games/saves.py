"""The games of Deal or No Deal in what a class handed in."""

from collections.abc import Iterator
from typing import NamedTuple

from ddlab._classroom.handins import HandIn
from ddlab._core.errors import BadFile
from ddlab._text import files, saves
from ddlab.deal._engine.saved import SavedGame, read_saved


class HandedInGame(NamedTuple):
    path: str
    place: str  # The path, and which of its games this is if it has several.
    saved: SavedGame


def games_in(handed_in: list[HandIn], skipped: list[BadFile]) -> Iterator[HandedInGame]:
    """Adds to `skipped` whatever is not a whole save."""
    for file in handed_in:
        try:
            texts = _texts_in(file)
        except BadFile as error:
            skipped.append(error)
            continue
        for place, text in texts.items():
            try:
                yield HandedInGame(file.path, place, read_saved(text, place))
            except BadFile as error:
                skipped.append(error)


def _texts_in(file: HandIn) -> dict[str, str]:
    try:
        text = files.decode(file.content, file.path, saves.MOST_BYTES)
    except BadFile:
        text = ""
    if not text.lstrip().startswith("{"):
        cause = "it is not a saved game" if file.content else "it is empty"
        raise BadFile(f"{cause}. Ask for the file that Save game gives.", file.path)
    fields = saves.parsed(text, file.path)
    if fields.get("format") != saves.BUNDLE_FORMAT:
        return {file.path: text}
    if not (games := saves.unbundled(fields, file.path)):
        raise BadFile("it is a file of recent games, but has none.", file.path)
    return {f"{file.path}, game {number}": each for number, each in enumerate(games, 1)}
