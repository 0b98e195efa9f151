"""The envelope of a saved game: JSON with a format's name, its version and a checksum."""

import contextlib
import json
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

from ddlab._core import checks
from ddlab._core.errors import BadFile, DdlabError, brief

DEAL_FORMAT, WAR_FORMAT = "ddlab deal game", "ddlab war game"
BUNDLE_FORMAT, _BUNDLE_VERSION = "ddlab recent games", 1
MOST_BYTES = 7_000_000  # In base64, this still fits the 10 MiB of one message to Jupyter.
_GAME_OF = {DEAL_FORMAT: "Deal or No Deal", WAR_FORMAT: "War"}


def sealed(format: str, version: int, fields: dict[str, Any]) -> str:
    whole = {"format": format, "version": version, **fields, "checksum": _checksum(fields)}
    lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in whole.items())
    return _within_limit("{\n" + ",\n".join(lines) + "\n}\n", "Play with a lower max_rounds.")


def _within_limit(text: str, advice: str) -> str:
    if len(text.encode()) > MOST_BYTES:
        raise DdlabError(f"A file of over {MOST_BYTES / 1e6:g} MB could not be opened. {advice}")
    return text


def _checksum(fields: dict[str, Any]) -> str:
    """Catches damage that would still make a legal game, such as a changed digit of the seed."""
    # JSON tools may reorder keys and write 5.0 as 5; neither is damage.
    canonical = json.dumps(json.loads(json.dumps(fields), parse_int=float), sort_keys=True)
    return f"{zlib.crc32(canonical.encode()):08x}"


def parsed(text: str, name: str) -> dict[str, Any]:
    """The JSON object in the text, or an empty one if it holds something else."""
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = "it is not a saved game, or is damaged or cut short. Try another copy."
        raise BadFile(cause, name, getattr(error, "lineno", None)) from None
    return whole if isinstance(whole, dict) else {}


def unsealed(text: str, name: str, format: str, newest: int) -> dict[str, Any]:
    """The saved fields, if this is a whole save of a version that can be read."""
    fields = parsed(text, name)
    if (found := fields.pop("format", None)) != format:
        if other := _GAME_OF.get(str(found)):
            raise BadFile(f"it is a saved game of {other}. Open it with that game.", name)
        raise BadFile("it is not a saved game. Choose a file written by game.save().", name)
    version = fields.pop("version", None)
    if checks.is_whole(version) and version > newest:
        cause = (
            f"it was saved by a newer ddlab (format {brief(version)}). Upgrade ddlab to open it."
        )
        raise BadFile(cause, name)
    with reporting_damage(name):
        if version not in range(1, newest + 1):
            raise DdlabError("it has no version")
        if fields.pop("checksum") != _checksum(fields):
            raise DdlabError("it has changed since it was saved")
    return fields


def bundled(saves: Iterable[str], player: str = "") -> str:
    """One file that holds several saves. It names their player, since a save of War does not."""
    games = ",\n".join(each.strip() for each in saves)
    head = json.dumps({"format": BUNDLE_FORMAT, "version": _BUNDLE_VERSION, "player": player})
    advice = "Reopen your games one by one, and press Save game."
    return _within_limit(f'{head[:-1]}, "games": [\n{games}\n]}}\n', advice)


def unbundled(bundle: dict[str, Any], name: str) -> list[str]:
    """The text of each save in a `parsed` file of that format."""
    if bundle.get("version") != _BUNDLE_VERSION or not isinstance(bundle.get("games"), list):
        raise BadFile("it is damaged, or from a newer ddlab. Try another copy.", name)
    return [json.dumps(each) for each in bundle["games"]]


@contextlib.contextmanager
def reporting_damage(name: str) -> Iterator[None]:
    """Whatever goes wrong while a save's fields are used is put down to the file."""
    try:
        yield
    except (ValueError, TypeError, LookupError, RecursionError) as error:
        detail = str(error).rstrip(".") if isinstance(error, DdlabError) else "a part is missing"
        raise BadFile(f"the saved game is damaged ({detail}). Try another copy.", name) from error
