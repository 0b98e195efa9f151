"""The recent games: those played in one cell, and those that are kept on disk."""

import contextlib
import json
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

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


class Summary(NamedTuple):
    words: str
    is_over: bool
    name: str | None = None  # A save of War holds none.


def summary(text: str, file: str) -> Summary:
    fields = saves.parsed(text, file)
    if fields.get("game") == "full":  # To play a long one again takes seconds.
        with saves.reporting_damage(file):
            state = (
                f"{'over ' if fields['over'] else ''}after {counted(fields['battles'], 'battle')}"
            )
        return Summary(f"{FULL_WAR}, {state}", fields["over"])
    opened = saved_game(text, file)
    if isinstance(opened, war.Game):
        state = f"{opened.points[0]} to {opened.points[1]} after {counted(opened.plays, 'play')}"
        return Summary(f"{WAR}, {state}", opened.outcome is not None)
    game = deal.Game.from_record(opened.record) if isinstance(opened, SavedGame) else opened
    assert isinstance(game, deal.Game)
    as_banker = game is opened and not callable(game.banker)
    title, verb = (BANKER, "paid") if as_banker else (DEAL, "won")
    rules = game.rules
    state = f"round {game.round} of {rules.rounds}"
    if game.winnings is not None:
        state = f"{verb} {money(game.winnings, rules.currency)}"
    board = f"{rules.cases} cases to {money(rules.amounts[-1], rules.currency)}"
    return Summary(f"{title}, {state} · {board}", game.winnings is not None, game.name)


@dataclass(eq=False)
class RecentGame:
    text: str = ""  # As it was last saved.
    game: AnyGame | None = None  # Once it has been on this board.
    player: str = ""  # Who was at the start screen, for a save that holds no name.
    when: float = field(default_factory=time.time)
    key: str = field(default_factory=new_key)
    source: ShelvedFile | None = None  # From another kernel or cell.

    @cached_property
    def summary(self) -> Summary:
        return summary(self.text, self.key)

    @property
    def owner(self) -> str:
        return self.player if self.summary.name is None else self.summary.name

    def in_words(self) -> str:
        """Such as "War, 4 to 2 after 3 plays · Ann · 14 Mar 09:05"."""
        when = f"{datetime.fromtimestamp(self.when):%d %b %H:%M}"
        return f"{self.summary.words} · {self.owner or 'no name'} · {when}"


class RecentGames:
    def __init__(self, shelf: Shelf, player: Callable[[], str]) -> None:
        """`player` gives the name that is typed on the start screen."""
        self.shelf, self.player = shelf, player
        self._here: list[RecentGame] = []  # Played or opened in this cell.
        self._others: dict[ShelvedFile, RecentGame] = {}

    def newest_first(self) -> list[RecentGame]:
        ours = {each.key for each in self._here} | {each.source for each in self._here}
        others = {}
        for file in self.shelf.games():
            if file.key not in ours and file not in ours:
                each = RecentGame(file.text, player=file.player, when=file.when, source=file)
                each = self._others.get(file, each)
                with contextlib.suppress(DdlabError):  # Damaged, or from a newer ddlab.
                    if each.summary:
                        others[file] = each
        self._others = others
        begun = [each for each in self._here if each.text]
        return sorted([*begun, *others.values()], key=lambda each: -each.when)[:MOST_GAMES]

    def mine(self) -> list[RecentGame]:
        """The games in the typed name, and those in no name that were played or opened here."""
        name = self.player().casefold().split()
        mine = [
            each
            for each in self.newest_first()
            if (each.owner.casefold().split() == name if each.owner else each in self._here)
        ]
        if not mine:
            raise DdlabError(
                "None of these games is known to be yours. Type your Name as the list shows it. "
                "A game with no name counts once you have reopened it."
            )
        return mine

    def adopt(self, game: AnyGame, recent: RecentGame | None = None) -> RecentGame:
        """Give a place in the list to a game that is about to be shown."""
        recent = recent or next((each for each in self._here if each.game is game), None)
        if recent is None:
            recent = RecentGame(player=self.player())
            if game.moves if isinstance(game, deal.Game) else game.plays:
                with contextlib.suppress(DdlabError):  # Too long to save, but it can be shown.
                    recent.text = saved_file(game)[1]
        recent.game = game
        self._put_first(recent)
        return recent

    def keep(self, recent: RecentGame, game: AnyGame) -> None:
        """Call this after each move."""
        with contextlib.suppress(DdlabError):  # Too long to save: it stays as it was last kept.
            recent.text, recent.when = saved_file(game)[1], time.time()
        vars(recent).pop("summary", None)
        self._shelve(recent)

    def add(self, texts: list[str], file: str, player: str = "") -> list[RecentGame]:
        """Keep the uploaded saves that are not kept yet, and return the place of each."""
        for text in texts:
            summary(text, file)  # One that is damaged is refused before anything is written.
        known = {_content(each.text): each for each in self.newest_first()}
        for text in reversed(texts):
            new = RecentGame(text, player=player or self.player(), key=new_key("upload"))
            self._put_first(recent := known.setdefault(_content(text), new))
            if recent.source is None:
                self._shelve(recent)
        return [known[_content(text)] for text in texts]

    def forget(self, games: list[RecentGame]) -> None:
        for each in games:
            self.shelf.remove(each.key)
            if each.source:
                self.shelf.drop(each.source)
        self._here = [each for each in self._here if each not in games]

    def _put_first(self, recent: RecentGame) -> None:
        rest = [each for each in self._here if each is not recent and each.text]
        self._here = [recent, *rest][:MOST_GAMES]

    def _shelve(self, recent: RecentGame) -> None:
        is_war = not isinstance(recent.game, deal.Game)
        self.shelf.put(recent.key, recent.text, recent.player if is_war else "")
        if recent.source and self.shelf.works:
            self.shelf.drop(recent.source)


def _content(text: str) -> str:
    """The same for two saves that differ only in layout."""
    return json.dumps(json.loads(text), sort_keys=True)
