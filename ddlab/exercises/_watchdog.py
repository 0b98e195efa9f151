"""Runs a student's function so that it cannot hang, prompt, quit or flood the notebook.

The work goes on in a thread, which counts the lines of the student's code as they run. A count is
the same on every machine, and needs no signals, which Windows lacks. This is no sandbox.
"""

from __future__ import annotations

import builtins
import contextlib
import ctypes
import dis
import inspect
import io
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn, TypeVar

from ddlab._vectorise import LIBRARY_FOLDERS, undisturbed

T = TypeVar("T")
MOST_LINES = 1_000_000  # In one call.
# For loops whose lines are so heavy that counting to MOST_LINES would take too long.
_MOST_CPU_SECONDS, _MOST_BYTES = 3, 50_000_000
_MOST_WAIT_SECONDS = 20  # For a call that is stuck in one line, or whose lines are not counted.
_OPENING_LINES = 20  # These are not timed, since an import among them can be slow.
_MOST_PRINTED = 1_000
_OUR_FOLDER = str(Path(__file__).parents[1] / "_")[:-1]  # With its closing slash.
_LIBRARIES = (_OUR_FOLDER, *LIBRARY_FOLDERS)
# Python 3.11 reports no lines for `while True: pass`, which is this one instruction.
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
_ENDLESS = "Does a loop never end?"
_ASKED = "asked for input(). Use the function's arguments instead: the check fills them in."
_QUIT = "tried to exit. To leave a function with its answer, use `return`."


class Stopped(BaseException):
    """A call was cut short. The message says why, in words that follow the call."""


class _Printout(io.TextIOBase):
    """Keeps only the start of what is printed."""

    text = ""

    def write(self, text: str) -> int:
        if len(self.text) < _MOST_PRINTED:
            self.text += text[:_MOST_PRINTED]
        return len(text)


def is_students(frame: FrameType) -> bool:
    return not frame.f_code.co_filename.startswith(_LIBRARIES)


def _students_frames(innermost: FrameType | None) -> list[FrameType]:
    """The student's calls that are under way, from the inside out."""
    stack = traceback.walk_stack(innermost) if innermost else ()
    return [frame for frame, _ in stack if is_students(frame)]


class Watchdog:
    """Watches every call of `attempt` that is made during `run`."""

    def __init__(self, attempt: object) -> None:
        self.lines = 0  # Run since `count_lines`.
        self.stuck_on: tuple[Any, ...] | None = None  # The arguments of a call that was given up.
        self._namespace: dict[str, Any] = getattr(attempt, "__globals__", {})
        self._printout = _Printout()
        self._last_line = self._cpu_began = 0.0
        self._why_stopped = ""
        self._over = threading.Event()

    @property
    def printed(self) -> str:
        """The start of what was printed since `count_lines`."""
        return self._printout.text

    def run(self, work: Callable[[], T]) -> T:
        """Do the work. Raises Stopped if a call had to be cut short, which is final."""
        outcome: Future[T] = Future()

        def watched() -> None:
            try:
                outcome.set_result(work())
            except BaseException as error:
                outcome.set_exception(Stopped(_QUIT) if isinstance(error, SystemExit) else error)
            finally:
                self._over.set()

        self._over.clear()
        worker = threading.Thread(target=watched, name="ddlab exercise", daemon=True)
        with self._quietly(), undisturbed():
            worker.start()
            try:
                self._wait(worker.ident or 0)
            finally:
                if not self._over.is_set():  # It is stuck, or the student pressed Interrupt.
                    self._why_stopped = (
                        f"gave no answer in {_MOST_WAIT_SECONDS} seconds. {_ENDLESS}"
                    )
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(
                        ctypes.c_ulong(worker.ident or 0), ctypes.py_object(Stopped)
                    )
                    self._over.wait(0.5)
        if self._why_stopped:
            raise Stopped(self._why_stopped)
        return outcome.result()

    def count_lines(self) -> None:
        """Call this from the work, before a call of the attempt. Counting slows the work down."""
        if self._why_stopped:
            raise Stopped
        self._printout.text, self.lines, self._last_line = "", 0, time.monotonic()
        sys.settrace(self._on_call)

    def _wait(self, worker: int) -> None:
        """Wait until the work is over, or one call has gone on for too long."""
        watched, since = None, 0.0
        while not self._over.wait(0.1):  # Short waits let Interrupt through on Windows.
            frames = _students_frames(sys._current_frames().get(worker))  # noqa: SLF001
            if not frames or frames[-1] is not watched:
                watched, since = frames[-1] if frames else None, time.monotonic()
            elif time.monotonic() - since > _MOST_WAIT_SECONDS:
                found = inspect.getargvalues(frames[-1])
                self.stuck_on = tuple(found.locals.get(name) for name in found.args)
                return

    def _on_call(self, frame: FrameType, event: str, value: object) -> Any:
        if not is_students(frame):
            return None
        frame.f_trace_opcodes = _JUMP_TO_ITSELF in frame.f_code.co_code
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, value: object) -> Any:
        if event in ("line", "opcode"):
            self.lines += 1
            now = time.monotonic()
            if self.lines == _OPENING_LINES:
                self._cpu_began = time.thread_time()
            if self._why_stopped or now - self._last_line > 0.005 or self.lines % 1_000 == 0:
                self._check_limits(frame)
            self._last_line = now
        return self._on_line

    def _check_limits(self, frame: FrameType) -> None:
        if self._why_stopped:
            self._stop(self._why_stopped)
        if self.lines >= MOST_LINES:
            self._stop(f"was stopped after running {MOST_LINES:,} lines. {_ENDLESS}")
        if self.lines > _OPENING_LINES and time.thread_time() - self._cpu_began > _MOST_CPU_SECONDS:
            self._stop(f"was stopped after {_MOST_CPU_SECONDS} seconds of work. {_ENDLESS}")
        for name, each in frame.f_locals.items():
            if type(each) in (list, tuple, str) and sys.getsizeof(each) > _MOST_BYTES:
                self._stop(f"was stopped because `{name}` grew huge. {_ENDLESS}")

    def _stop(self, why: str) -> NoReturn:
        self._why_stopped = why
        if any(each.f_code.co_exceptiontable for each in _students_frames(inspect.currentframe())):
            # A bare `except` would swallow Stopped and loop on unwatched, so sleep for good.
            self._over.set()
            threading.Event().wait()
        raise Stopped

    @contextlib.contextmanager
    def _quietly(self) -> Iterator[None]:
        stand_ins: dict[str, Callable[..., object]] = {
            "input": lambda *prompt: self._stop(_ASKED),
            "exit": lambda *status, **options: self._stop(_QUIT),
            "quit": lambda *status, **options: self._stop(_QUIT),
            "display": lambda *values, **options: print(*values),
        }
        with contextlib.ExitStack() as stack:
            stack.enter_context(contextlib.redirect_stdout(self._printout))
            stack.enter_context(contextlib.redirect_stderr(self._printout))
            for name, stand_in in stand_ins.items():
                # A notebook has an `exit` of its own, which would shut the kernel down.
                home = str(getattr(self._namespace.get(name), "__module__", ""))
                for names in vars(builtins), self._namespace if home.startswith("IPython") else {}:
                    if name in names:
                        stack.callback(names.__setitem__, name, names[name])
                        names[name] = stand_in
            yield
