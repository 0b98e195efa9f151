"""A fresh Python that starts a process for each entry, times it and ends it.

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
from collections.abc import Generator
from multiprocessing.connection import wait
from typing import IO, Any, Self

from ddlab._classroom.tournament import runner
from ddlab._classroom.tournament.heat import Failure, Finish, Heat
from ddlab._core.errors import DdlabError
from ddlab._core.words import counted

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
        self._heats, self._has_answered = self._process.stdin, False
        self._outcomes: queue.SimpleQueue[Finish | Failure] = queue.SimpleQueue()
        threading.Thread(
            target=_read_all, args=(self._process.stdout, self._outcomes), daemon=True
        ).start()
        return self

    def __exit__(self, *_: object) -> None:
        with contextlib.suppress(OSError):
            self._heats.close()  # This tells it to end its entry and itself.
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(30 if self._has_answered else 1)
        self._process.kill()
        self._process.wait()
        self._errors.close()
        self._folder.cleanup()

    def play(self, heat: Heat) -> Generator[float, None, Finish | Failure]:
        with contextlib.suppress(OSError):  # If it has ended, that is reported below.
            pickle.dump(heat, self._heats)
            self._heats.flush()
        while self._process.poll() is None:
            with contextlib.suppress(queue.Empty):
                outcome, self._has_answered = self._outcomes.get(timeout=0.1), True
                return outcome
            yield 0
        self._errors.seek(0)
        last_words = "".join(self._errors.read().decode(errors="replace").splitlines()[-1:])
        raise DdlabError(
            "The process that runs the entries ended unexpectedly "
            f"({last_words or f'code {self._process.returncode}'}). Run the tournament again."
        )


def _read_all(stream: IO[bytes], into: "queue.SimpleQueue[Any]") -> None:
    with stream, contextlib.suppress(EOFError, pickle.UnpicklingError):
        while stream.readline() not in (_GREETING, b""):  # Python's start-up files may print.
            pass
        while True:
            into.put(pickle.load(stream))


def serve(start_method: str, folder: str) -> None:
    """The supervisor's own end: answer each heat, until the user's process hangs up or dies."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in 0, 1:
        os.dup2(nowhere, stream)
    replies.write(b"\n" + _GREETING)
    heats: queue.SimpleQueue[Heat] = queue.SimpleQueue()
    starting = threading.Lock()
    running: list[Any] = []

    def listen() -> None:
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                heats.put(pickle.load(requests))
        with starting:
            for process in running:
                _end(process)
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    context: Any = multiprocessing.get_context(start_method)
    while True:
        heat = heats.get()
        if start_method == "fork":
            runner.warm_up(heat)
        os.dup2(nowhere, 2)  # From here on, anything written there would be an entry's.
        ours, theirs = context.Pipe(duplex=False)
        arguments = heat, tempfile.mkdtemp(dir=folder), theirs
        with starting, theirs:
            running.append(context.Process(target=runner.run, args=arguments))
            running[0].start()
        with ours:
            outcome = _watch(heat, running[0], ours)
        with starting:
            _end(process := running.pop())
        pickle.dump(outcome or _ended_early(process.exitcode), replies)
        replies.flush()
        process.close()


def _watch(heat: Heat, process: Any, pipe: Any) -> Finish | Failure | None:
    """What the entry reports within its time; or None if its process ends without a word."""
    deadline, stage = time.monotonic() + _SECONDS_TO_GET_READY, ""
    while wait([pipe, process.sentinel], max(deadline - time.monotonic(), 0)):
        try:
            message = pipe.recv() if pipe.poll() else None
        except Exception:  # It has gone, or what it sent makes no sense here.
            message = None
        if not isinstance(message, str):
            process.join(0 if message else 1)  # Its exit code may come a moment later.
            return message
        if (stage := message) == runner.READY:
            deadline = time.monotonic() + heat.seconds
    late = f"It ran out of time ({counted(heat.seconds, 'second')})"
    if stage == runner.LOADED:
        return Failure(
            f"{late} while playing {counted(heat.games, 'game')}. Look for a loop that never ends, "
            f"or move slow work out of the {heat.role}, so that it is done once."
        )
    return Failure(
        f"{late} before its first game. Look for a loop that never ends, or do a long search "
        "beforehand and type in its result."
    )


def _end(process: Any) -> None:
    runner.end_with_descendants(process.pid)
    process.kill()  # It may not have made its group yet.
    process.join()


def _ended_early(code: int) -> Failure:
    return Failure(
        f"Its process exited before the games were over (code {code}). Take out any call that "
        "exits. If there is none, it crashed or ran out of memory."
    )
