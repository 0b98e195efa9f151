"""`ddlab.play`: a game, or the start screen, in a cell."""

from __future__ import annotations

from typing import Any

from ddlab._core import checks
from ddlab._widgets.common.cells import Board
from ddlab._widgets.common.frame import Frame
from ddlab._widgets.common.host import AnyGame
from ddlab._widgets.start.lobby import Lobby
from ddlab._widgets.start.shelf import Shelf, usual_folder


def play(game: AnyGame | None = None, *, autosave: bool = True) -> Board:
    """Show the start screen, or the board for a game.

    Each click on the board is a move in the game, so a later cell can read `game.history()`. After
    `board = ddlab.play()`, `board.game` is whichever game is being played.

    Args:
        game: A `deal.Game`, `war.Game` or `war.FullGame`.
        autosave: Whether to keep games on this computer as they are played, so that the start
            screen can offer to resume them.

    Example:
        >>> game = deal.Game(seed=7)
        >>> board = ddlab.play(game)
        <Deal or No Deal, 26 cases, round 1 of 10. Choose your own case.>...
        >>> board.game is game
        True
    """
    if game is not None:
        kinds: Any = AnyGame
        checks.instance("game", game, kinds, "deal.Game(), war.Game() or war.FullGame()")
    folder = usual_folder() if checks.flag("autosave", autosave) else None
    lobby = Lobby(frame := Frame(), Shelf(folder))
    if game is None:
        lobby.menu()
    else:
        lobby.play(game)
    return Board(frame)
