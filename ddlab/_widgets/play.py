"""`ddlab.play`: a game, or the start screen, in a cell."""

from typing import Any

from ddlab._core import checks
from ddlab._widgets.common.cells import Board
from ddlab._widgets.common.frame import Frame
from ddlab._widgets.start import AnyGame, board_for, show_menu


def play(game: AnyGame | None = None) -> Board:
    """Show the start screen, or the board for a `deal.Game`, `war.Game` or `war.FullGame`.

        game = deal.Game(seed=7)
        ddlab.play(game)

    The board and the game stay in step, so a later cell can read `game.history()`. After
    `board = ddlab.play()`, `board.game` is whichever game is being played.
    """
    if game is not None:
        kinds: Any = AnyGame
        checks.instance("game", game, kinds, "deal.Game(), war.Game() or war.FullGame()")
    frame = Frame()
    if game is None:
        show_menu(frame)
    else:
        frame.show(board_for(frame, game))
    return Board(frame)
