"""A fresh Python that starts a process for each errand, times it and ends it.

The user's own process cannot do this. It has threads, so it cannot fork safely, and `spawn` would
run a script that has no `__main__` guard all over again.
"""

import contextlib
import multiprocessing
import os
import pickle
import queue
import subprocess
import sys
import tempfile
import threading
import time
from multiprocessing.connection import wait
from typing import IO, Any, NamedTuple, Self

from ddlab._classroom.running import child
from ddlab._classroom.running.child import Errand, TimedStep
from ddlab._classroom.running.code import Notebook
from ddlab._core.errors import DdlabError
from ddlab._run import progress
from ddlab._text.words import counted

# A fork has ddlab loaded already. Windows has none, and on macOS it is not safe.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_SECONDS_TO_GET_READY = 600
_GREETING = b"ddlab\n"
_PROGRAM = (
    f"import sys; sys.path[:] = sys.argv[3:]; import {__name__} as s; s.serve(*sys.argv[1:3])"
)
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # The order of a set of words is then the same every time.
    "MPLBACKEND": "agg",  # plt.show() then opens no window and does not wait.
    "DDLAB_GAMES": "off",
    **{f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")},
}


class ChildReport(NamedTuple):
    news: list[Any]
    last_step: TimedStep
    seconds: float  # Since its first step.
    exit_code: int | None  # None if it was still alive: finished, or out of time.


class Supervisor:
    """The user's end. Leaving the `with` block, in any way, ends every process."""

    def __enter__(self) -> Self:
        self._folder = tempfile.TemporaryDirectory(prefix="ddlab-", ignore_cleanup_errors=True)
        self._errors = tempfile.TemporaryFile()
        paths = [os.path.abspath(path) for path in sys.path]  # noqa: PTH100
        self._process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, START_METHOD, self._folder.name, *paths],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            env=os.environ | _ENVIRONMENT,
            # Ctrl-C must reach only the user's process, which then winds this one down.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert self._process.stdin and self._process.stdout
        self._errands, self._has_answered = self._process.stdin, False
        self._reports: queue.SimpleQueue[ChildReport] = queue.SimpleQueue()
        threading.Thread(
            target=_read_all, args=(self._process.stdout, self._reports), daemon=True
        ).start()
        return self

    def __exit__(self, *_: object) -> None:
        with contextlib.suppress(OSError):
            self._errands.close()  # This tells it to end its child and itself.
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(30 if self._has_answered else 1)
        self._process.kill()
        self._process.wait()
        self._errors.close()
        self._folder.cleanup()

    def run(self, errand: Errand) -> tuple[ChildReport, dict[int, str]]:
        """The report, and the cells that were left out because they hung or crashed Python.

        After each such cell the notebook starts again, while its time lasts. All news is kept.
        """
        news = []
        while True:
            report = self._run_once(errand)
            news += report.news
            code, (cell, allowed) = errand.code, report.last_step
            if not isinstance(code, Notebook) or not isinstance(cell, int):
                break
            if report.exit_code is None and allowed < code.cell_seconds:
                break  # It is the notebook's time that ran out, and not the cell's.
            late = f"ran for over {counted(code.cell_seconds, 'second')}"
            why = f"{late if report.exit_code is None else 'crashed Python'}, and was left out"
            left_out, seconds = code.left_out | {cell: why}, code.seconds - report.seconds
            errand = errand._replace(code=code._replace(left_out=left_out, seconds=seconds))
        return report._replace(news=news), code.left_out if isinstance(code, Notebook) else {}

    def _run_once(self, errand: Errand) -> ChildReport:
        with contextlib.suppress(OSError):  # If it has ended, that is reported below.
            pickle.dump(errand, self._errands)
            self._errands.flush()
        while self._process.poll() is None:
            with contextlib.suppress(queue.Empty):
                report, self._has_answered = self._reports.get(timeout=0.1), True
                return report
            progress.report(0)  # Whoever watches can stop the wait here.
        self._errors.seek(0)
        last_words = "".join(self._errors.read().decode(errors="replace").splitlines()[-1:])
        raise DdlabError(
            "The process that runs the students' code ended unexpectedly "
            f"({last_words or f'code {self._process.returncode}'}). Try again."
        )


def _read_all(stream: IO[bytes], into: "queue.SimpleQueue[Any]") -> None:
    with stream, contextlib.suppress(EOFError, pickle.UnpicklingError):
        while stream.readline() not in (_GREETING, b""):  # Python's start-up files may print.
            pass
        while True:
            into.put(pickle.load(stream))


def serve(start_method: str, folder: str) -> None:
    """The supervisor's own end: run each errand, until the user's process hangs up or dies."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in 0, 1:
        os.dup2(nowhere, stream)
    replies.write(b"\n" + _GREETING)
    errands: queue.SimpleQueue[Errand] = queue.SimpleQueue()
    starting = threading.Lock()
    running: list[Any] = []

    def listen() -> None:
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                errands.put(pickle.load(requests))
        with starting:
            for process in running:
                _end(process)
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    context: Any = multiprocessing.get_context(start_method)
    while True:
        errand = errands.get()
        if start_method == "fork":
            errand.warm_up()
        os.dup2(nowhere, 2)  # From here on, anything written there would be a student's.
        ours, theirs = context.Pipe(duplex=False)
        arguments = errand, tempfile.mkdtemp(dir=folder), theirs
        with starting, theirs:
            running.append(context.Process(target=child.live, args=arguments))
            running[0].start()
        with ours:
            report = _watch(running[0], ours)
        with starting:
            _end(process := running.pop())
        pickle.dump(report, replies)
        replies.flush()
        process.close()


def _watch(process: Any, pipe: Any) -> ChildReport:
    """Listen until the child has finished, has died, or has taken too long over a step."""
    news, step = [], TimedStep("getting ready", _SECONDS_TO_GET_READY)
    first, deadline = None, time.monotonic() + step.seconds
    while (left := deadline - time.monotonic()) > 0:
        if not wait([pipe, process.sentinel], left):
            break
        try:
            message = pipe.recv() if pipe.poll() else None
        except Exception:  # It has gone, or what it sent makes no sense here.
            message = None
        if message is None:
            process.join(1)  # Its exit code may come a moment later.
            break
        if isinstance(message, TimedStep):
            step, now = message, time.monotonic()
            first, deadline = first or now, now + step.seconds
        else:
            news.append(message)
    return ChildReport(news, step, time.monotonic() - first if first else 0, process.exitcode)


def _end(process: Any) -> None:
    child.end_with_descendants(process.pid)
    process.kill()  # It may not have made its group yet.
    process.join()
