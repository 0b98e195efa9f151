"""The boards and the lab."""

from typing import Any

from ddlab import deal
from ddlab._core import checks
from ddlab._widgets.cells import Board
from ddlab._widgets.frame import Frame
from ddlab._widgets.start import AnyGame, board_for, show_menu
from ddlab.deal._asking import BankerFunction, PlayerFunction, check_strategy
from ddlab.deal._compare import Strategies, named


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


def lab(
    rules: deal.Rules | None = None,
    *,
    bankers: Strategies[BankerFunction] | None = None,
    players: Strategies[PlayerFunction] | None = None,
) -> Board:
    """Show simulations of both games behind controls, with charts, a table and their code.

        ddlab.lab(bankers={"mine": my_banker})

    Your own `rules`, `bankers` and `players` are offered beside the built-in ones.
    """
    from ddlab._widgets.lab_screen import LabScreen  # Only the lab needs matplotlib.

    if rules is not None:
        checks.instance("rules", rules, deal.Rules, "deal.Rules.standard(26)")
    own_bankers: dict[str, BankerFunction] = {} if bankers is None else named("bankers", bankers)
    own_players: dict[str, PlayerFunction] = {} if players is None else named("players", players)
    for role, own in ("banker", own_bankers), ("player", own_players):
        for strategy in own.values():
            check_strategy(role, strategy)
    frame = Frame()
    screen = LabScreen(frame, rules, own_bankers, own_players)
    frame.show(screen)
    screen.run(screen.rerun)
    return Board(frame)
