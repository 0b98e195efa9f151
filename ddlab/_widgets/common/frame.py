"""The frame that stays in a cell's output while screens come and go inside it."""

import asyncio
import functools
import logging
import threading
from collections.abc import Callable, Coroutine
from html import escape
from pathlib import Path
from typing import Any, Literal

import traitlets

from ddlab._core import watchers
from ddlab._core.errors import DdlabError
from ddlab._widgets.common.kit import Action, Kit, Widget, mark, show
from ddlab._widgets.common.transfers import Script, Transfers

_HERE = Path(__file__).parent
_log = logging.getLogger("ddlab")


@functools.cache
def _style_sheet() -> str:
    """The common styles, and then each screen's own."""
    sheets = sorted(_HERE.parent.rglob("*.css"), key=lambda path: (path.parent != _HERE, path))
    return "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)


class _Keys(Script):
    """Its inbox counts the repaints."""

    _esm = (_HERE / "keys.js").read_text(encoding="utf-8")
    drawn = traitlets.Int(0).tag(sync=True)  # How many of them the browser has dealt with.


class Screen:
    """One thing to look at. A subclass builds `root` from `kit`, and draws its state in `paint`."""

    root: Widget
    game: Any = None

    def __init__(self, frame: "Frame") -> None:
        self.frame = frame
        self.kit = Kit(self.run, frame.transfers)
        self.message = self.kit.html("dd-message dd-hidden")
        self.closed = False
        self._busy = True  # Nothing is painted until the screen is built and shown.
        self._watched: list[tuple[Any, Callable[[], None]]] = []
        self._tasks: set[asyncio.Task[None]] = set()

    def paint(self) -> None:
        raise NotImplementedError

    def still(self) -> str:
        """The screen in words, for where widgets cannot be shown."""
        return repr(self.game)

    def follow(self, game: Any) -> None:
        """Repaint whenever this game moves, also by code in another cell."""
        self.game = game
        self.watch(game, lambda: self.run(lambda: None))

    def watch(self, game: Any, moved: Callable[[], None]) -> None:
        """Call `moved` after each of the game's moves, for as long as this screen is open."""
        watchers.of(game).append(moved)
        self._watched.append((game, moved))

    def appear(self) -> None:
        """Paint for the first time, now that the screen is built."""
        self._busy = False
        self.run(lambda: None)

    def run(self, action: Action, *, keep_message: bool = False) -> None:
        """Do something and repaint once. Jupyter hides errors in callbacks, so they show here."""
        # Clicks may arrive on another thread than the one that runs cells.
        with self.frame.lock:
            if self.closed:
                return
            if self._busy:
                action()
                return
            self._busy = True
            try:
                if not keep_message:
                    self.say("")
                self._attempt(action)
                if not self.closed:
                    self._attempt(self.paint)
                self.frame.repainted()
            finally:
                self._busy = False

    def start_task(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Run `work` between clicks. It should return once the screen is closed."""
        try:
            task = asyncio.get_running_loop().create_task(work())
        except RuntimeError:
            raise DdlabError("This needs a running notebook. Start one with `ddlab`.") from None
        self._tasks.add(task)  # The event loop alone would not keep it alive.
        task.add_done_callback(self._tasks.discard)

    def close(self) -> None:
        self.closed = True
        while self._watched:
            game, moved = self._watched.pop()
            watchers.of(game).remove(moved)
        self.kit.close()

    def _attempt(self, action: Action) -> None:
        try:
            action()
        except DdlabError as error:
            self.say(str(error))
        except Exception as error:
            _log.exception("A ddlab board failed")
            self.say(f"Something went wrong in ddlab ({error!r}). Run the cell again.", "crash")

    def say(self, text: str, kind: Literal["refusal", "crash", "news"] = "refusal") -> None:
        self.message.value = escape(text)
        show(self.message, text)
        for each in "crash", "news":
            mark(self.message, f"dd-{each}", kind == each)


class Frame:
    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.screen: Screen | None = None
        self.menu: Screen | None = None  # Kept while games come and go, with its settings.
        self.transfers = Transfers(_dom_classes=["dd-hidden"])
        self._kit = Kit(lambda action: None, self.transfers)
        self._keys = self._kit.make(_Keys, "dd-hidden")
        self._holder = self._kit.box("dd-column")
        self.root = self._kit.box(
            "dd-root dd-column mathjax_ignore tex2jax_ignore",
            self._kit.html("dd-hidden", f"<style>{_style_sheet()}</style>"),
            self._keys,
            self.transfers,
            self._holder,
        )

    @property
    def game(self) -> Any:
        return self.screen and self.screen.game

    def show(self, screen: Screen) -> None:
        if screen is self.screen:
            return
        old, self.screen = self.screen, screen
        screen.appear()
        self._holder.children = (screen.root,)
        if old is not None and old is not self.menu:
            old.close()

    def repainted(self) -> None:
        self._keys.inbox.value += 1

    @property
    def is_behind(self) -> bool:
        """Whether a browser is watching, and has yet to draw the last repaint."""
        return bool(0 < self._keys.drawn < self._keys.inbox.value)

    def close(self) -> None:
        with self.lock:
            for screen in filter(None, (self.screen, self.menu)):
                screen.close()
            self._kit.close()
            self.transfers.layout.close()
            self.transfers.close()
