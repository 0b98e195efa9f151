"""The life of the process that runs a student's code: get ready, run, and wait to be ended."""

import contextlib
import importlib
import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, NoReturn

from ddlab._classroom.running.code import Notebook, StudentCode

FINISHED = "finished"


class TimedStep(NamedTuple):
    name: int | str  # A number is a cell's.
    seconds: float


class Reporter(NamedTuple):
    """The child's line to its supervisor. What it tells is kept, even if it then crashes."""

    pipe: Connection

    def tell(self, news: object) -> None:
        self.pipe.send(news)

    def begin(self, step: int | str, seconds: float) -> None:
        self.tell(TimedStep(step, seconds))

    def finish(self) -> NoReturn:
        self.begin(FINISHED, 0)
        while True:  # Windows can find its descendants only while it lives.
            threading.Event().wait()


class Errand(NamedTuple):
    """A student's code, and what a child is to do with it."""

    code: StudentCode
    run: Callable[[Any, Reporter], None]
    preload: Callable[[Any], None] | None = None

    def warm_up(self) -> None:
        """Load and compile what will be needed, before the clock starts."""
        if isinstance(self.code, Notebook):
            importlib.import_module("ddlab._classroom.running.shell")
        if self.preload:
            self.preload(self.code)


def live(errand: Errand, folder: str, pipe: Connection) -> None:
    if sys.platform != "win32":
        os.setsid()  # A group of its own, which can be ended as a whole.
    threading.Thread(target=_end_if_orphaned, daemon=True).start()
    errand.warm_up()
    os.environ["IPYTHONDIR"] = tempfile.tempdir = folder  # The supervisor clears it away.
    if not isinstance(errand.code, bytes):
        os.chdir(tempfile.mkdtemp())
    sys.argv = [""]
    with open(os.devnull, "r+", encoding="utf-8", errors="replace") as nowhere:  # noqa: PTH123
        sys.stdin = sys.stdout = sys.stderr = nowhere
        errand.run(errand.code, reporter := Reporter(pipe))
        reporter.finish()


def end_with_descendants(pid: int) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True, check=False)
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)


def _end_if_orphaned() -> None:
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        end_with_descendants(os.getpid())
