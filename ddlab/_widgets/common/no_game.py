"""Puts `board.game.history()` before Start into words that a beginner can act on.

`board.game` has to stay None, since programs test for that. So the program still meets its
AttributeError, and only what the notebook shows is changed, for the one cell.
"""

from types import TracebackType
from typing import Any, get_args

from IPython.core.getipython import get_ipython

from ddlab._core.errors import DdlabError
from ddlab._widgets.common.host import AnyGame

_NO_GAME = (
    "There is no game on the board yet. Press Start or Resume on the board, "
    "and then run this cell again."
)


def explain_if_used() -> None:
    """Until the running cell ends, explain the error that comes of taking None for a game."""
    shell: Any = get_ipython()
    if shell is None or shell.custom_exceptions:  # IPython has room for only one handler.
        return

    def stop(_result: object = None) -> None:
        shell.events.unregister("post_run_cell", stop)
        if shell.CustomTB is ours:
            shell.set_custom_exc((), None)

    shell.set_custom_exc((AttributeError,), _show)
    ours = shell.CustomTB
    shell.events.register("post_run_cell", stop)


def _show(
    shell: Any,
    kind: type[AttributeError],
    error: AttributeError,
    trace: TracebackType,
    tb_offset: int | None = None,
) -> None:
    if error.obj is None and any(hasattr(game, error.name or "") for game in get_args(AnyGame)):
        shell.showtraceback((DdlabError, DdlabError(_NO_GAME), trace), exception_only=True)
    else:
        shell.showtraceback((kind, error, trace), tb_offset=tb_offset)
