"""The folder in which games are kept as they are played, each as an ordinary saved game.

Every game has a file of its own, with a random name, and a file is replaced whole. Two kernels
can therefore write at once. Where nothing can be written, games are simply not kept.
"""

import contextlib
import os
import secrets
from pathlib import Path
from typing import NamedTuple

import platformdirs

from ddlab._core.errors import DdlabError
from ddlab._text import files

MOST_GAMES = 50
_PATTERN = "game-*.json"


class ShelvedFile(NamedTuple):
    key: str
    when: float
    text: str


def usual_folder() -> Path | None:
    """The user's own data folder, unless DDLAB_GAMES names another or says "off"."""
    setting = os.environ.get("DDLAB_GAMES", "").strip()
    if setting.lower() in ("off", "0", "no", "false"):
        return None
    if setting:
        return files.as_path(setting).absolute()
    return platformdirs.user_data_path("ddlab", appauthor=False) / "games"


def new_key() -> str:
    return f"game-{secrets.token_hex(8)}.json"


class Shelf:
    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.works = folder is not None  # Until a write fails.

    def put(self, key: str, text: str) -> None:
        if self.folder is None:
            return
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            is_new = not (self.folder / key).exists()
            files.write_text(self.folder / key, text)
            for _, path in self._newest_first()[MOST_GAMES:] if is_new else ():
                path.unlink(missing_ok=True)
        except (OSError, DdlabError):
            self.works = False
        else:
            self.works = True

    def drop(self, file: ShelvedFile) -> None:
        """Remove a game, unless another kernel has moved it on since it was read."""
        with contextlib.suppress(OSError, DdlabError):
            if self.folder and files.read_text(self.folder / file.key) == file.text:
                (self.folder / file.key).unlink()

    def games(self) -> list[ShelvedFile]:
        found = []
        for when, path in self._newest_first()[:MOST_GAMES]:
            with contextlib.suppress(DdlabError):
                found.append(ShelvedFile(path.name, when, files.read_text(path)))
        return found

    def _newest_first(self) -> list[tuple[float, Path]]:
        found = []
        with contextlib.suppress(OSError):
            for path in self.folder.glob(_PATTERN) if self.folder else ():
                with contextlib.suppress(OSError):  # Another kernel may just have removed it.
                    found.append((path.stat().st_mtime, path))
        return sorted(found, reverse=True)
