"""The folder in which games are kept as they are played, each as an ordinary saved game.

Every game has a file of its own, with a random name, and a file is replaced whole. Two kernels
can therefore write at once. Where nothing can be written, games are simply not kept.
A save of War holds no name, so its player's stands beside it, in a file that ends in ".name".
"""

import contextlib
import os
import re
import secrets
from pathlib import Path
from typing import NamedTuple

import platformdirs

from ddlab._core.errors import DdlabError
from ddlab._text import files, saves

MOST_GAMES = 50
_KEY = re.compile(r"(game|upload)-[0-9a-f]{16}\.json")  # Any other file is the user's.


class ShelvedFile(NamedTuple):
    key: str
    when: float
    text: str
    player: str


def usual_folder() -> Path | None:
    """The user's own data folder, unless DDLAB_GAMES names another or says "off"."""
    setting = os.environ.get("DDLAB_GAMES", "").strip()
    if setting.lower() in ("off", "0", "no", "false"):
        return None
    if setting:
        return files.as_path(setting).absolute()
    return platformdirs.user_data_path("ddlab", appauthor=False) / "games"


def new_key(origin: str = "game") -> str:
    return f"{origin}-{secrets.token_hex(8)}.json"


class Shelf:
    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.works = folder is not None  # Until a write fails.

    def put(self, key: str, text: str, player: str = "") -> None:
        if self.folder is None:
            return
        path = self.folder / key
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            is_new = not path.exists()
            if player and is_new:
                files.write_text(path.with_suffix(".name"), player, private=True)
            files.write_text(path, text, private=True)
            for _, old in self._newest_first()[MOST_GAMES:] if is_new else ():
                self.remove(old.name)
        except (OSError, DdlabError):
            self.works = False
        else:
            self.works = True

    def remove(self, key: str) -> None:
        if self.folder:
            (self.folder / key).unlink(missing_ok=True)
            (self.folder / key).with_suffix(".name").unlink(missing_ok=True)

    def drop(self, file: ShelvedFile) -> None:
        """Remove a game, unless another kernel has moved it on since it was read."""
        with contextlib.suppress(OSError, DdlabError):
            if self.folder and _read(self.folder / file.key) == file.text:
                self.remove(file.key)

    def games(self) -> list[ShelvedFile]:
        found = []
        for when, path in self._newest_first()[:MOST_GAMES]:
            with contextlib.suppress(DdlabError):
                label = path.with_suffix(".name")
                player = _read(label) if label.exists() else ""
                found.append(ShelvedFile(path.name, when, _read(path), player))
        return found

    def _newest_first(self) -> list[tuple[float, Path]]:
        found = []
        with contextlib.suppress(OSError):
            for path in self.folder.iterdir() if self.folder else ():
                with contextlib.suppress(OSError):  # Another kernel may just have removed it.
                    if _KEY.fullmatch(path.name):
                        found.append((path.stat().st_mtime, path))
                        path.chmod(0o600)  # 0.2.0 let every account read its files.
        return sorted(found, reverse=True)


def _read(path: Path) -> str:
    return files.read_text(path, saves.MOST_BYTES)
