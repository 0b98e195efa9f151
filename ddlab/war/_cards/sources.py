"""Where a simulation's cards come from: fresh shuffles, or the user's own decks."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ddlab._core import checks
from ddlab._core.chance import game_keys, shuffle_copies
from ddlab._core.errors import BadFile, DdlabError
from ddlab._text import files
from ddlab.war._cards.card import JOKER_NUMBER, LOWEST_RANK, Card, numbered
from ddlab.war._cards.deck import Deck
from ddlab.war._cards.pack import Pack, resolve_pack

DeckList = files.FilePath | Iterable[Deck | files.FilePath | Iterable[int]]
_DEFAULT_GAMES = 10_000
_MOST_DECKS = 100_000
_NOT_DECKS = ("thumbs.db", "desktop.ini")  # Left in folders by Windows.


class DeckSource:
    """Game i plays shuffle i of the seed, or else the user's decks in turn."""

    def __init__(self, seed: int, decks: DeckList | None, pack: Pack | None = None) -> None:
        self.seed, self.pack = seed, resolve_pack(pack)
        self._own: NDArray[np.uint8] | None = None
        if decks is not None:
            given = _listed(decks)
            self._names = [
                Path(each).name if isinstance(each, str | os.PathLike) else str(place)
                for place, each in enumerate(given)
            ]
            own = [_deck(each, pack) for each in given]
            self.pack = own[0].pack if pack is None else pack
            for name, deck in zip(self._names, own, strict=True):
                if deck.pack != self.pack:
                    raise DdlabError(
                        f"Deck {name} is of {deck.pack}, not of {self.pack}. "
                        "Simulate one pack at a time."
                    )
            self._own = np.array([[int(card) for card in deck] for deck in own], np.uint8)
            self._own_ranks = _ranks(map(numbered, range(JOKER_NUMBER + 1)))[self._own]

    def games(self, asked: int | None) -> int:
        if asked is not None:
            return asked
        return _DEFAULT_GAMES if self._own is None else len(self._own)

    def ranks(self, first: int, count: int) -> NDArray[np.uint8]:
        """The decks of these games, one column each, as ranks from 0 for a two."""
        if self._own is None:
            return shuffle_copies(game_keys(self.seed, first, count), _ranks(self.pack.cards))
        places = self.place_column(first, count)["deck"]
        return np.ascontiguousarray(self._own_ranks[places].T)

    def deck(self, game: int) -> Deck:
        if self._own is None:
            return Deck.shuffled(self.seed, number=game, pack=self.pack)
        return Deck(self._own[game % len(self._own)], pack=self.pack)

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


def _deck(given: Deck | files.FilePath | Iterable[int], pack: Pack | None) -> Deck:
    if isinstance(given, str | os.PathLike):
        return Deck.read(given, pack=pack)
    return given if isinstance(given, Deck) else Deck(given, pack=pack)


def _ranks(cards: Iterable[Card]) -> NDArray[np.uint8]:
    return np.array([card.rank - LOWEST_RANK for card in cards], np.uint8)
