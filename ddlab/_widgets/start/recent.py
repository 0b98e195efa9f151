"""The recent games: those played in one cell, and those that are kept on disk."""

import contextlib
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from ddlab import deal, war
from ddlab._core.errors import DdlabError
from ddlab._text import saves
from ddlab._text.money import money
from ddlab._text.words import counted
from ddlab._widgets.common.host import AnyGame
from ddlab._widgets.common.saves import saved_file, saved_game
from ddlab._widgets.start.shelf import MOST_GAMES, Kept, Shelf, new_key
from ddlab.deal._engine.saved import SavedGame


@dataclass(eq=False)
class Entry:
    game: AnyGame | SavedGame  # A game against a custom banker stays a save until it is opened.
    when: float = field(default_factory=time.time)
    key: str = field(default_factory=new_key)
    text: str = ""  # As it was last saved.
    source: Kept | None = None  # The file of another kernel or cell that it came from.


class Recent:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self._own: list[Entry] = []
        self._others: dict[Kept, Entry] = {}

    def entries(self) -> list[Entry]:
        """Newest first."""
        ours = {each.key for each in self._own} | {each.source for each in self._own}
        others = {}
        for kept in self.shelf.games():
            if kept.key not in ours and kept not in ours:
                with contextlib.suppress(DdlabError):  # Damaged, or from a newer ddlab.
                    others[kept] = self._others.get(kept) or Entry(
                        saved_game(kept.text, kept.key), kept.when, text=kept.text, source=kept
                    )
        self._others = others
        begun = [each for each in self._own if each.text]
        return sorted([*begun, *others.values()], key=lambda each: -each.when)[:MOST_GAMES]

    def adopt(self, game: AnyGame, entry: Entry | None = None) -> Entry:
        """The entry for a game that is about to be shown."""
        entry = entry or next((each for each in self._own if each.game is game), None)
        entry = entry or Entry(game, text=saved_file(game)[1] if _has_begun(game) else "")
        entry.game = game
        self._own = [entry, *(each for each in self._own if each is not entry and each.text)]
        del self._own[MOST_GAMES:]
        return entry

    def keep(self, entry: Entry, game: AnyGame) -> None:
        """Call this after each move."""
        entry.when, entry.text = time.time(), saved_file(game)[1]
        self.shelf.put(entry.key, entry.text)
        if entry.source and self.shelf.works:
            self.shelf.drop(entry.source)

    def bundle(self) -> str:
        return saves.bundled(each.text for each in self.entries())

    def add_bundle(self, text: str, name: str) -> int:
        """List the games of a downloaded file beside these, and return how many it has."""
        games = saves.unbundled(saves.parsed(text, name), name)
        known = [saves.parsed(each.text, name) for each in self.entries()]
        new = [each for each in games[:MOST_GAMES] if saves.parsed(each, name) not in known]
        self._own += [Entry(saved_game(each, name), text=each) for each in reversed(new)]
        return len(games)


def _has_begun(game: AnyGame) -> bool:
    return bool(game.moves if isinstance(game, deal.Game) else game.plays)


def is_over(entry: Entry) -> bool:
    game = _viewable(entry)
    return game.winnings is not None if isinstance(game, deal.Game) else game.outcome is not None


def _viewable(entry: Entry) -> AnyGame:
    return (
        deal.Game.from_record(entry.game.record)
        if isinstance(entry.game, SavedGame)
        else entry.game
    )


def in_words(entry: Entry) -> str:
    """Such as "Deal or No Deal, round 3 of 10 · 14 Mar 09:05"."""
    game = _viewable(entry)
    if isinstance(game, deal.Game):
        as_banker = not callable(game.banker) and not isinstance(entry.game, SavedGame)
        title = "Be the banker" if as_banker else "Deal or No Deal"
        state = f"round {game.round} of {game.rules.rounds}"
        if game.winnings is not None:
            state = f"{'paid' if as_banker else 'won'} {money(game.winnings, game.rules.currency)}"
    elif isinstance(game, war.Game):
        title, state = (
            "War",
            f"{game.points[0]} to {game.points[1]} after {counted(game.plays, 'play')}",
        )
    else:
        title = "Full War"
        state = f"{'over ' if game.outcome else ''}after {counted(game.rounds, 'round')}"
    return f"{title}, {state} · {datetime.fromtimestamp(entry.when):%d %b %H:%M}"


def playable(entries: Iterable[Entry]) -> list[AnyGame]:
    return [each.game for each in entries if not isinstance(each.game, SavedGame)]
