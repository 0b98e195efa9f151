"""The recent games: those played in one cell, and those that are kept on disk."""

import contextlib
import time
from dataclasses import dataclass, field
from datetime import datetime

from ddlab import deal, war
from ddlab._core.errors import DdlabError
from ddlab._text import saves
from ddlab._text.money import money
from ddlab._text.words import counted
from ddlab._widgets.common.choices import BANKER, DEAL, FULL_WAR, WAR
from ddlab._widgets.common.host import AnyGame
from ddlab._widgets.common.saves import saved_file, saved_game
from ddlab._widgets.start.shelf import MOST_GAMES, Shelf, ShelvedFile, new_key
from ddlab.deal._engine.saved import SavedGame


@dataclass(eq=False)
class RecentGame:
    game: AnyGame | SavedGame  # A game against a custom banker stays a save until it is opened.
    when: float = field(default_factory=time.time)
    key: str = field(default_factory=new_key)
    text: str = ""  # As it was last saved.
    source: ShelvedFile | None = None  # From another kernel or cell.

    @property
    def is_over(self) -> bool:
        game = self._viewable()
        return (game.winnings if isinstance(game, deal.Game) else game.outcome) is not None

    def in_words(self) -> str:
        """Such as "Deal or No Deal, round 3 of 10 · 14 Mar 09:05"."""
        game = self._viewable()
        if isinstance(game, deal.Game):
            as_banker = not callable(game.banker) and not isinstance(self.game, SavedGame)
            title, verb = (BANKER, "paid") if as_banker else (DEAL, "won")
            state = f"round {game.round} of {game.rules.rounds}"
            if game.winnings is not None:
                state = f"{verb} {money(game.winnings, game.rules.currency)}"
        elif isinstance(game, war.Game):
            title = WAR
            state = f"{game.points[0]} to {game.points[1]} after {counted(game.plays, 'play')}"
        else:
            title = FULL_WAR
            state = f"{'over ' if game.outcome else ''}after {counted(game.rounds, 'round')}"
        return f"{title}, {state} · {datetime.fromtimestamp(self.when):%d %b %H:%M}"

    def _viewable(self) -> AnyGame:
        game = self.game
        return deal.Game.from_record(game.record) if isinstance(game, SavedGame) else game


class RecentGames:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self._own: list[RecentGame] = []
        self._others: dict[ShelvedFile, RecentGame] = {}

    def newest_first(self) -> list[RecentGame]:
        ours = {each.key for each in self._own} | {each.source for each in self._own}
        others = {}
        for file in self.shelf.games():
            if file.key not in ours and file not in ours:
                with contextlib.suppress(DdlabError):  # Damaged, or from a newer ddlab.
                    others[file] = self._others.get(file) or RecentGame(
                        saved_game(file.text, file.key), file.when, text=file.text, source=file
                    )
        self._others = others
        begun = [each for each in self._own if each.text]
        return sorted([*begun, *others.values()], key=lambda each: -each.when)[:MOST_GAMES]

    def adopt(self, game: AnyGame, recent: RecentGame | None = None) -> RecentGame:
        """Give a place in the list to a game that is about to be shown."""
        has_begun = game.moves if isinstance(game, deal.Game) else game.plays
        recent = recent or next((each for each in self._own if each.game is game), None)
        recent = recent or RecentGame(game, text=saved_file(game)[1] if has_begun else "")
        recent.game = game
        self._own = [recent, *(each for each in self._own if each is not recent and each.text)]
        del self._own[MOST_GAMES:]
        return recent

    def keep(self, recent: RecentGame, game: AnyGame) -> None:
        """Call this after each move."""
        recent.when, recent.text = time.time(), saved_file(game)[1]
        self.shelf.put(recent.key, recent.text)
        if recent.source and self.shelf.works:
            self.shelf.drop(recent.source)

    def bundle(self) -> str:
        return saves.bundled(each.text for each in self.newest_first())

    def add_bundle(self, text: str, name: str) -> int:
        """List the games of a downloaded file beside these, and return how many it has."""
        games = saves.unbundled(saves.parsed(text, name), name)
        known = [saves.parsed(each.text, name) for each in self.newest_first()]
        new = [each for each in games[:MOST_GAMES] if saves.parsed(each, name) not in known]
        self._own += [RecentGame(saved_game(each, name), text=each) for each in reversed(new)]
        return len(games)
