"""Long work says how far it has got with `report`, and whoever watches may stop it there.

A library call does its work inside `showing`, which puts up a bar. A widget makes the same call in
the `Background`, so that clicks are heard, and the reports then go to it instead.
Ctrl-C and Cancel both stop the work by raising KeyboardInterrupt inside it.
"""

import functools
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Any, Generic, TypeVar

from ddlab._core import checks
from ddlab._core.errors import DdlabError, warn
from ddlab._core.kernels import Watch, watched_by
from ddlab._run.delays import CompilingNotice, why_uncompiled

T = TypeVar("T")
Listener = Callable[[float], None]

_QUIET_SECONDS = 1.0
_BAR_FORMAT = "{desc} {percentage:3.0f}%|{bar}| {elapsed}, about {remaining} to go"
_background: ContextVar["Background[Any] | None"] = ContextVar("background", default=None)
_listener: ContextVar[Listener] = ContextVar("listener", default=lambda done: None)


def report(done: float) -> None:
    """Say what share of the work is done, from 0 to 1."""
    _listener.get()(done)


@contextmanager
def showing(label: str, progress: bool) -> Iterator[None]:
    """Pass what the work inside reports to whoever watches."""
    progress, background = checks.flag("progress", progress), _background.get()
    # A call inside another, as by a strategy, is no measure of the whole and must not end early.
    watcher = background.call() if background and not background.in_call else _bar(label, progress)
    with watcher as listener, _heard_by(listener):
        yield


def stretch(start: float, end: float) -> AbstractContextManager[None]:
    """The work inside takes the whole from the share `start` to the share `end`."""
    whole = _listener.get()
    return _heard_by(lambda done: whole(start + done * (end - start)))


def part(index: int, parts: int) -> AbstractContextManager[None]:
    """The work inside is part `index` of `parts` equal parts of the whole."""
    return stretch(index / parts, (index + 1) / parts)


@contextmanager
def _heard_by(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def _bar(label: str, progress: bool) -> Iterator[Listener]:
    """Shows a progress bar once the work has taken a second, and says why it is held up."""
    show_from = time.monotonic() + _QUIET_SECONDS
    bar, notice = None, CompilingNotice()
    watch = Watch(notice.show if progress else lambda: None)

    def move(done: float) -> None:
        nonlocal bar
        notice.hide()
        if _lacks_numba(watch):
            _warn_once(why_uncompiled())
        if bar is None and progress and time.monotonic() > show_from and done < 1:
            bar = _new_bar(label, done)
        if bar is not None:
            bar.update(done - bar.n)

    try:
        with watched_by(watch):
            yield move
    finally:
        watch.on_compile = lambda: None  # A worker's thread can outlast an interrupt.
        notice.hide()
        if bar is not None:
            bar.close()


def _lacks_numba(watch: Watch) -> bool:
    """Whether the run has lost enough time without Numba to be worth a word."""
    return watch.uncompiled_seconds > max(_QUIET_SECONDS, 0)


_warn_once = functools.cache(warn)


def stoppable(items: Iterable[T]) -> Iterable[T]:
    """The items of a loop that may be slow, which `Background.stop` can then break into."""
    if (background := _background.get()) is None:
        return items

    def checked() -> Iterator[T]:
        for item in items:
            background.check()
            yield item

    return checked()


class Background(Generic[T]):
    """Work on a thread of its own. The library calls that it makes report here, and stop here."""

    def __init__(self, work: Callable[[], T]) -> None:
        self.done = 0.0  # The furthest that any of its calls has got.
        self.outcome: Future[T | None] = Future()  # None if it was stopped with nothing to show.
        self.in_call = self.is_compiling = self.is_stopping = False
        self._work = work
        self._watch = Watch(lambda: setattr(self, "is_compiling", True))

    @property
    def why_slow(self) -> str:
        """Why Numba is not used, once that has cost some time; and else nothing."""
        return why_uncompiled() if _lacks_numba(self._watch) else ""

    def start(self) -> None:
        """Start the thread. Where Python has no threads, do all the work now."""
        try:
            threading.Thread(target=self._run, daemon=True).start()
        except RuntimeError:
            self._run()

    def stop(self) -> None:
        """Interrupt the call under way at its next chance, and any later one, without waiting."""
        self.is_stopping = True

    def check(self) -> None:
        if self.is_stopping:
            raise KeyboardInterrupt

    @contextmanager
    def call(self) -> Iterator[Listener]:
        """Follow one library call."""
        self.check()
        self.in_call = True
        try:
            yield self._report
        finally:
            self.in_call = False

    def _report(self, done: float) -> None:
        self.done, self.is_compiling = max(self.done, done), False
        self.check()

    def _run(self) -> None:
        token = _background.set(self)
        try:
            self.check()
            with watched_by(self._watch):
                self.outcome.set_result(self._work())
        except KeyboardInterrupt:
            self.outcome.set_result(None)
        except SystemExit:  # Passed on, it would end the notebook's event loop.
            self.outcome.set_exception(DdlabError("A strategy called exit(). Take that out."))
        except Exception as error:
            self.outcome.set_exception(error)
        finally:
            _background.reset(token)


def _new_bar(label: str, done: float) -> Any:
    from tqdm.auto import tqdm  # It loads ipywidgets in a notebook, so only when needed.

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # No thread of its own, since threads cannot start everywhere.

    # A notebook drops messages that come too fast, hence the interval.
    pace: dict[str, Any] = {"mininterval": 0.2, "miniters": 0}
    return Bar(desc=label, total=1.0, initial=done, leave=False, bar_format=_BAR_FORMAT, **pace)
