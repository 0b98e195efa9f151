"""The way between the start screen and the boards, which sees to it that no game is lost."""

import warnings

from ddlab import deal, war
from ddlab._text import files, saves
from ddlab._text.sheets import sheets_of
from ddlab._text.words import counted
from ddlab._text.workbook import is_workbook
from ddlab._widgets.common.frame import Frame, Screen
from ddlab._widgets.common.host import AnyGame, Preferences, replays
from ddlab._widgets.common.saves import against_own_banker, notebook_bankers, saved_game
from ddlab._widgets.deal.banker_board import BankerBoard
from ddlab._widgets.deal.board import DealBoard
from ddlab._widgets.start.recent import RecentGame, RecentGames
from ddlab._widgets.start.screen import StartScreen
from ddlab._widgets.start.shelf import MOST_GAMES, Shelf
from ddlab._widgets.start.upload import read_upload
from ddlab._widgets.war.board import WarBoard
from ddlab.deal._engine.recipes import recipe_of
from ddlab.deal._engine.record import checked_name
from ddlab.deal._engine.saved import SavedGame
from ddlab.deal._strategy.calling import BankerFunction


class Lobby:
    def __init__(self, frame: Frame, shelf: Shelf) -> None:
        self._frame, self._recent = frame, RecentGames(shelf, self._player)
        self.preferences = Preferences()
        self._start: StartScreen | None = None
        self._own_bankers: list[BankerFunction] = []

    def menu(self) -> StartScreen:
        if self._start is None:
            self._frame.menu = self._start = StartScreen(
                self._frame, self, self._recent, self.reopen
            )
        self._start.welcome(self._frame.game)
        self._frame.show(self._start)
        return self._start

    def play(self, game: AnyGame, recent: RecentGame | None = None) -> None:
        if game in replays and not isinstance(game, deal.Game):
            self._frame.show(WarBoard(self._frame, game, self))
            return
        kept = self._recent.adopt(game, recent)
        board: Screen
        if not isinstance(game, deal.Game):
            board = WarBoard(self._frame, game, self)
        elif not callable(game.banker):
            board = BankerBoard(self._frame, game, self)
        else:
            board = DealBoard(self._frame, game, self)
            if not recipe_of(game.banker) and game.banker not in self._own_bankers:
                self._own_bankers.append(game.banker)
        board.watch(game, lambda: self._recent.keep(kept, game))
        self._frame.show(board)
        if (start := self._start) and isinstance(game, deal.Game):
            board.run(lambda: board.say(start.sign(game), "news"))

    def reopen(self, recent: RecentGame) -> None:
        game = recent.game or saved_game(recent.text, "This game")
        if isinstance(game, SavedGame):
            # Only the user's own games may name a function of the notebook. An upload may not.
            is_own = recent.source and recent.source.key.startswith("game")
            named = notebook_bankers(game.banker_name) if is_own else []
            game = against_own_banker(game, "This game", [*named, *self._own_bankers])
        self.play(game, recent)

    def open_file(self, name: str, content: bytes) -> None:
        text = "" if is_workbook(content) else files.decode(content, name, saves.MOST_BYTES)
        if not (text.lstrip().startswith("{") or name.lower().endswith(".json")):
            files.check_size(len(content), name)
            with warnings.catch_warnings(
                record=True, action="always", category=UserWarning
            ) as said:
                sheets = sheets_of(content, name)
                found = read_upload(sheets, self._pack(), is_at_war=self._is_at_war())
            (start := self.menu()).take(found)
            start.announce(" ".join(str(x.message) for x in said if x.category is UserWarning))
        elif (fields := saves.parsed(text, name)).get("format") == saves.BUNDLE_FORMAT:
            texts, player = saves.unbundled(fields, name)[:MOST_GAMES], fields.get("player")
            games = counted(len(self._recent.add(texts, name, checked_name(player))), "game")
            self.menu().announce(f"The recent games now include the {games} in that file.")
        else:
            game = saved_game(text, name)
            if isinstance(game, SavedGame):
                game = against_own_banker(game, name, self._own_bankers)
            self.play(game, *self._recent.add([text], name))

    def _player(self) -> str:
        return self._start.player if self._start else ""

    def _pack(self) -> war.Pack:
        """The pack on the table, or else the one chosen on the start screen."""
        screen = self._frame.screen
        if isinstance(screen, WarBoard) and screen.game.deck:
            return screen.game.deck.pack
        return self._start.pack if self._start else war.Pack()

    def _is_at_war(self) -> bool:
        screen = self._frame.screen
        return screen.is_at_war if isinstance(screen, StartScreen) else isinstance(screen, WarBoard)
