"""One run of a study, which may call a user's function that prints a lot or never returns."""

import signal
import sys
import threading
import time
import traceback
import weakref
from collections.abc import Callable
from typing import Any

from ddlab._run.progress import Background
from ddlab._widgets.lab.study import Findings

_PATIENCE_SECONDS = 1.0  # From being asked to stop to being interrupted, and between interrupts.
_MOST_INTERRUPTS = 3
_MOST_PRINTED = 2_000  # Characters.
_BROKEN_BY_INTERRUPTS = {"ddlab._core.kernels", "importlib._bootstrap"}
_runs: "weakref.WeakSet[StudyRun]" = weakref.WeakSet()


class StudyRun(Background[Findings]):
    def __init__(self, study: Callable[[], Findings]) -> None:
        super().__init__(self._with_prints_kept)
        self.printed, self.interrupts = "", 0
        self.thread: int | None = None
        self._study = study
        self._has_heard = False
        self._waiting_since = time.monotonic()
        _runs.add(self)

    @property
    def is_stuck(self) -> bool:
        return self.interrupts >= _MOST_INTERRUPTS and not self.outcome.done()

    @property
    def is_over(self) -> bool:
        """Whether there is no point in waiting for it."""
        return self.outcome.done() or self.is_stuck

    @property
    def trouble(self) -> str:
        if self.is_stuck:
            return (
                "A banker or player will not stop, and may slow everything down. Take out any "
                "endless loop, long wait or bare “except:”, and restart the kernel."
            )
        return bool(self.interrupts) * (
            "A banker or player was slow to answer, and had to be interrupted. If yours has an "
            "endless loop, mend it and run the lab's cell again, or click its name to leave it out."
        )

    def check(self) -> None:
        self._has_heard = self.is_stopping
        super().check()

    def insist(self) -> None:
        """Call this often. It interrupts a run that has not heard `stop`, as Ctrl-C would."""
        now = time.monotonic()
        if self._has_heard or not (self.is_stopping and self.in_call) or self._is_loading():
            self._waiting_since = now
        elif now - self._waiting_since > _PATIENCE_SECONDS:
            import ctypes  # Python has no other way to raise an exception in another thread.

            thread, error = ctypes.c_ulong(self.thread or 0), ctypes.py_object(KeyboardInterrupt)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)
            self._waiting_since, self.interrupts = now, self.interrupts + 1

    def keep(self, text: str) -> None:
        self.printed += text[: _MOST_PRINTED - len(self.printed)]

    def _is_loading(self) -> bool:
        top = sys._current_frames().get(self.thread or 0)  # noqa: SLF001 - It is documented.
        modules = {frame.f_globals.get("__name__") for frame, _ in traceback.walk_stack(top)}
        return bool(modules & _BROKEN_BY_INTERRUPTS)

    def _with_prints_kept(self) -> Findings:
        self.thread = threading.get_ident()
        diverted = {name: _Diverted(getattr(sys, name), self) for name in ("stdout", "stderr")}
        vars(sys).update(diverted)
        try:
            return self._study()
        finally:
            self.thread = None
            for name, each in diverted.items():
                if getattr(sys, name) is each:  # Or else someone has redirected it since.
                    setattr(sys, name, each.stream)


class _Diverted:
    """Gives a run what its own thread writes. `redirect_stdout` would silence other cells too."""

    def __init__(self, stream: Any, run: StudyRun) -> None:
        self.stream, self._run = stream, run

    def write(self, text: str) -> int:
        is_the_runs = threading.get_ident() == self._run.thread
        (self._run.keep if is_the_runs else self.stream.write)(text)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


def hear_the_stop_button() -> None:
    """Between cells, a kernel ignores Jupyter's stop button. Have it stop every run instead."""

    def stop_all(*_: object) -> None:
        for run in list(_runs):
            run.stop()

    is_ignored = signal.getsignal(signal.SIGINT) is signal.SIG_IGN
    if is_ignored and threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGINT, stop_all)
