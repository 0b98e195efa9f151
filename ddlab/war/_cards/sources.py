"""Where a simulation's cards come from: fresh shuffles, or the user's own decks."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ddlab._core import checks, files
from ddlab._core.chance import game_keys, shuffle_many
from ddlab._core.errors import BadFile, DdlabError
from ddlab.war._cards.card import DECK_SIZE
from ddlab.war._cards.deck import Deck

DeckList = files.FilePath | Iterable[Deck | files.FilePath | Iterable[int]]
_DEFAULT_GAMES = 10_000
_MOST_DECKS = 100_000
_NOT_DECKS = ("thumbs.db", "desktop.ini")  # Left in folders by Windows.


class Decks:
    """Game i plays shuffle i of the seed, or else the user's decks in turn."""

    def __init__(self, seed: int, decks: DeckList | None) -> None:
        self.seed = seed
        self._own: NDArray[np.uint8] | None = None
        if decks is not None:
            given = _listed(decks)
            self._names = [
                Path(each).name if isinstance(each, str | os.PathLike) else str(place)
                for place, each in enumerate(given)
            ]
            self._own = np.array([[int(card) for card in _deck(each)] for each in given], np.uint8)

    def games(self, asked: int | None) -> int:
        if asked is not None:
            return asked
        return _DEFAULT_GAMES if self._own is None else len(self._own)

    def cards(self, first: int, count: int) -> NDArray[np.uint8]:
        """The decks of these games, one column each."""
        if self._own is None:
            return shuffle_many(game_keys(self.seed, first, count), DECK_SIZE)
        return np.ascontiguousarray(self._own[self.place_column(first, count)["deck"]].T)

    def deck(self, game: int) -> Deck:
        if self._own is None:
            return Deck.shuffled(self.seed, number=game)
        return Deck(self._own[game % len(self._own)])

    def place_column(self, first: int, count: int) -> dict[str, NDArray[np.int32]]:
        """Which of the user's decks these games play, as places in the list."""
        if self._own is None:
            return {}
        return {"deck": (np.arange(first, first + count) % len(self._own)).astype(np.int32)}

    def name_column(self, games: int) -> dict[str, object]:
        """Which of the user's decks each game played: a file's name, or a place in the list."""
        if self._own is None:
            return {}
        return {"deck": pd.Categorical(self._names)[np.arange(games) % len(self._names)]}


def _listed(decks: DeckList) -> list[Deck | files.FilePath | Iterable[int]]:
    if isinstance(decks, Deck):
        return [decks]
    if not isinstance(decks, str | os.PathLike):
        if listed := checks.listed("decks", decks, _MOST_DECKS):
            return listed
        raise DdlabError("decks is empty. Give at least one deck.")
    folder = files.as_path(decks)
    if not folder.is_dir():
        return [decks]
    try:
        paths = [path for path in folder.iterdir() if path.is_file() and _could_be_deck(path.name)]
    except OSError as error:
        raise BadFile(f"it cannot be read ({error.strerror}).", str(decks)) from None
    if not paths:
        raise BadFile("there are no files in this folder. Put deck files in it.", str(decks))
    # deck2 comes before deck10.
    paths.sort(key=lambda path: re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), path.name))
    return [*checks.listed("A folder of decks", paths, _MOST_DECKS)]


def _could_be_deck(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.lower() not in _NOT_DECKS


def _deck(given: Deck | files.FilePath | Iterable[int]) -> Deck:
    if isinstance(given, str | os.PathLike):
        return Deck.read(given)
    return given if isinstance(given, Deck) else Deck(given)
