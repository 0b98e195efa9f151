"""Long work as a generator that reports its progress, and the way to run one to its end.

A library call runs its task with `finish`, which blocks. A widget runs the same task in the
`Background`, so that clicks are heard. Either stops it by raising KeyboardInterrupt inside it.
"""

import functools
import threading
import time
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future
from contextvars import ContextVar
from typing import Any, Generic, TypeAlias, TypeVar

from ddlab._core import checks
from ddlab._core.errors import DdlabError, warn
from ddlab._core.kernels import Watch, watched_by
from ddlab._run.delays import CompilingNotice, why_uncompiled

T = TypeVar("T")
Task: TypeAlias = Generator[float, None, T]  # Yields the share of the work done, from 0 to 1.

_QUIET_SECONDS = 1.0
_BAR_FORMAT = "{desc} {percentage:3.0f}%|{bar}| {elapsed}, about {remaining} to go"
_stop_request: ContextVar[threading.Event | None] = ContextVar("stop_request", default=None)


def finish(task: Task[T], label: str, progress: bool) -> T:
    """Run a task and return its result, with a progress bar once it has taken a second."""
    show_from = time.monotonic() + _QUIET_SECONDS if checks.flag("progress", progress) else None
    bar, notice = None, CompilingNotice()
    watch = Watch(notice.show if show_from else lambda: None)
    try:
        with watched_by(watch):
            done = next(task)
            while True:
                try:
                    notice.hide()
                    if _lacks_numba(watch):
                        _warn_once(why_uncompiled())
                    if bar is None and show_from and time.monotonic() > show_from and done < 1:
                        bar = _new_bar(label, done)
                    if bar is not None:
                        bar.update(done - bar.n)
                    done = next(task)
                except KeyboardInterrupt as interrupt:
                    done = task.throw(interrupt)
    except StopIteration as end:
        result: T = end.value
        return result
    finally:
        task.close()
        watch.on_compile = lambda: None  # A worker's thread can outlast an interrupt.
        notice.hide()
        if bar is not None:
            bar.close()


def _lacks_numba(watch: Watch) -> bool:
    """Whether the run has lost enough time without Numba to be worth a word."""
    return watch.uncompiled_seconds > max(_QUIET_SECONDS, 0)


_warn_once = functools.cache(warn)


def part(task: Task[T], index: int, parts: int) -> Task[T]:
    """Run a task as part `index` of `parts` equal parts of a larger one."""
    return between(task, index / parts, (index + 1) / parts)


def between(task: Task[T], start: float, end: float) -> Task[T]:
    """Run a task as the stretch of a larger one from the share `start` to the share `end`."""
    try:
        done = next(task)
        while True:
            try:
                yield start + done * (end - start)
            except KeyboardInterrupt as interrupt:
                done = task.throw(interrupt)
            else:
                done = next(task)
    except StopIteration as finished:
        result: T = finished.value
        return result


def stoppable(items: Iterable[T]) -> Iterable[T]:
    """The items of a loop that may be slow, which `Background.stop` can then break into."""
    if (request := _stop_request.get()) is None:
        return items

    def checked() -> Iterator[T]:
        for item in items:
            if request.is_set():
                raise KeyboardInterrupt
            yield item

    return checked()


class Background(Generic[T]):
    """A task on a thread of its own. Call `work` now and then, until `outcome` is done."""

    def __init__(self, task: Task[T]) -> None:
        self.done = 0.0
        self.outcome: Future[T | None] = Future()  # None if it was stopped with nothing to show.
        self._task, self._request = task, threading.Event()
        self._thread: threading.Thread | None = None
        self.is_compiling = False
        self._watch = Watch(lambda: setattr(self, "is_compiling", True))

    @property
    def why_slow(self) -> str:
        """Why Numba is not used, once that has cost some time; and else nothing."""
        return why_uncompiled() if _lacks_numba(self._watch) else ""

    @property
    def is_stopping(self) -> bool:
        return self._request.is_set()

    def stop(self) -> None:
        """Interrupt the task at its next chance. This does not wait for it."""
        self._request.set()

    def work(self, seconds: float) -> None:
        """Start the thread. Where Python has no threads, work here for this long instead."""
        if self._thread is not None:
            return
        thread = threading.Thread(target=self._steps, args=[float("inf")], daemon=True)
        try:
            thread.start()
        except RuntimeError:
            self._steps(time.monotonic() + seconds)
        else:
            self._thread = thread

    def _steps(self, until: float) -> None:
        token = _stop_request.set(self._request)
        try:
            with watched_by(self._watch):
                while time.monotonic() < until:
                    task = self._task
                    self.done = task.throw(KeyboardInterrupt()) if self.is_stopping else next(task)
                    self.is_compiling = False
        except StopIteration as end:
            self.outcome.set_result(end.value)
        except KeyboardInterrupt:
            self.outcome.set_result(None)
        except SystemExit:  # Passed on, it would end the notebook's event loop.
            self.outcome.set_exception(DdlabError("A strategy called exit(). Take that out."))
        except Exception as error:
            self.outcome.set_exception(error)
        finally:
            _stop_request.reset(token)


def _new_bar(label: str, done: float) -> Any:
    from tqdm.auto import tqdm  # It loads ipywidgets in a notebook, so only when needed.

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # No thread of its own, since threads cannot start everywhere.

    # A notebook drops messages that come too fast, hence the interval.
    pace: dict[str, Any] = {"mininterval": 0.2, "miniters": 0}
    return Bar(desc=label, total=1.0, initial=done, leave=False, bar_format=_BAR_FORMAT, **pace)
