"""Shows a frame in the running cell, and closes it when that cell is run again."""

from __future__ import annotations

from html import escape
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from ddlab._widgets.common.compat import view_bundle
from ddlab._widgets.common.frame import Frame

_NEEDS_KERNEL = "Run this cell again, in Jupyter, to use it."
_boards_by_cell: dict[str, list[tuple[str | None, Board]]] = {}  # Each with the run that made it.


class Board:
    """A board or lab on show, as returned by `ddlab.play` and `ddlab.lab`.

    Example:
        >>> board = ddlab.play(deal.Game(seed=7))
        <Deal or No Deal, 26 cases, round 1 of 10. Choose your own case.>...
        >>> board.game.seed
        7
        >>> board.close()
    """

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        cell, self._made_in = _running_cell()
        if cell is not None:
            _watch_cells()
            _boards_by_cell.setdefault(cell, []).append((self._made_in, self))
        self._display()

    @property
    def game(self) -> Any:
        """The game on the board now, or None if there is none yet."""
        return self._frame.game

    def close(self) -> None:
        """Take the board away. Its game stays as it is."""
        self._frame.close()

    def __repr__(self) -> str:
        return self._frame.screen.still() if self._frame.screen else ""

    def _ipython_display_(self) -> None:
        # It showed itself when it was made, so being a cell's last line must not show it twice.
        if _running_cell()[1] != self._made_in:
            self._display()

    def _display(self) -> None:
        if self._frame.screen is None or self._frame.screen.closed:
            print(f"{self!r}\nThis board is closed. Call ddlab.play() for a new one.")
        elif get_ipython() is None:
            print(f"{self!r}\nBoards need a notebook: run `ddlab`. Or play here with `ddlab deal`.")
        else:
            page = f'<p class="mathjax_ignore">{escape(repr(self))}<br><i>{_NEEDS_KERNEL}</i></p>'
            fallbacks = {"text/plain": f"{self!r}\n{_NEEDS_KERNEL}", "text/html": page}
            display(fallbacks | view_bundle(self._frame.root), raw=True)  # type: ignore[no-untyped-call]


def _running_cell() -> tuple[str | None, str | None]:
    """Which cell is running, and which run of it this is."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    metadata = request.get("metadata", {})
    # A front end that does not name its cells leaves only their code to tell them apart.
    cell = metadata.get("cellId") or metadata.get("colab", {}).get("cell_id")
    return cell or request.get("content", {}).get("code"), request.get("header", {}).get("msg_id")


def _watch_cells() -> None:
    events = get_ipython().events  # type: ignore[union-attr]
    if _close_replaced not in events.callbacks["pre_run_cell"]:
        events.register("pre_run_cell", _close_replaced)


def _close_replaced(_event: object = None) -> None:
    cell, run = _running_cell()
    if cell in _boards_by_cell and _boards_by_cell[cell][0][0] != run:
        for _, board in _boards_by_cell.pop(cell):
            board.close()
