"""The life of an entry's own process: get ready, play the games, report, and wait to be ended."""

import contextlib
import functools
import io
import multiprocessing
import os
import pickle
import random
import re
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

import ddlab
from ddlab._classroom.tournament.heat import Failure, Finish, Heat, finish_of, global_generator
from ddlab._classroom.tournament.loading import explained, load
from ddlab._core.errors import DdlabError
from ddlab.deal._model.view import View
from ddlab.deal._simulation.simulate import simulate
from ddlab.deal._strategy.calling import check_strategy
from ddlab.deal._strategy.player import as_population

READY, LOADED = "ready", "loaded"
_MOST_OUTPUT = 1_000_000
_LONGEST_CAUSE = 1_000
_SEED_PYTHON, _DEFAULT_RNG = random.Random.seed, np.random.default_rng
Stop = Callable[[str], NoReturn]


def warm_up(heat: Heat) -> None:
    """Load and compile what the games will need, before the clock starts."""

    def curious(view: View, offer: float) -> bool:
        return offer > view.median + view.std + view.high

    import cloudpickle  # noqa: F401

    simulate(heat.rules, player=curious, games=8, seed=0, progress=False)
    if heat.entry.kind == "script":  # Of a notebook's imports, only those that are needed run.
        for name in set(re.findall(r"\w+", heat.entry.content.decode())) & set(ddlab.__all__):
            getattr(ddlab, name)


def end_with_descendants(pid: int) -> None:
    """End an entry's process, and any that it started."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True, check=False)
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)


def run(heat: Heat, folder: str, supervisor: Connection) -> None:
    if sys.platform != "win32":
        os.setsid()  # A group of its own, which can be ended as a whole.
    threading.Thread(target=_end_if_orphaned, daemon=True).start()

    def report(outcome: Finish | Failure) -> NoReturn:
        supervisor.send(outcome)
        while True:  # Windows can find its descendants only while it lives.
            threading.Event().wait()

    def stop(cause: str) -> NoReturn:
        report(Failure(_short(cause)))

    warm_up(heat)
    if heat.entry.kind != "function":
        os.chdir(folder)
    sys.stdin, sys.stdout, sys.stderr = (_Terminal(stop).as_text() for _ in range(3))
    sys.argv = [heat.entry.file]
    note = ""
    try:
        opponent = pickle.loads(heat.opponent)
        _limit_memory(heat.megabytes)
        supervisor.send(READY)
        strategy, note = load(heat.entry, heat.role, lambda: _seed_generators(heat.seed))
        supervisor.send(LOADED)
        finish = _play(heat, strategy, opponent)
    except BaseException as error:
        if isinstance(error.__cause__ or error, MemoryError):
            stop(f"It needed more than {heat.megabytes:,} MB of memory. Keep less data.")
        stop(f"{explained(error, heat.entry)} {note}")
    report(finish._replace(note=_short(note)))


def _play(heat: Heat, strategy: Any, opponent: Any) -> Finish:
    check_strategy(heat.role, strategy)
    if heat.role == "player" and any(each.skill for each in as_population(strategy).members):
        raise DdlabError("It claims a skill at the wager, which cannot be tested. Use skill=0.")
    player, banker = (strategy, opponent) if heat.role == "player" else (opponent, strategy)
    runs = simulate(
        heat.rules, banker=banker, player=player, games=heat.games, seed=heat.seed, progress=False
    )
    if runs.partial:
        raise DdlabError("It raised KeyboardInterrupt. Take that out.")
    return finish_of(runs)


def _short(text: str) -> str:
    text = " ".join(text.encode(errors="replace").decode().split())
    half = _LONGEST_CAUSE // 2
    return text if len(text) <= _LONGEST_CAUSE else f"{text[:half]} … {text[-half:]}"


def _seed_generators(seed: int) -> None:
    """Seed the global generators, and any that the entry makes without a seed of its own."""
    seeds = random.Random(seed)

    def given_or_next(given: Any) -> Any:
        return seeds.getrandbits(32) if given is None else given

    def seed_python(self: random.Random, a: Any = None, version: int = 2) -> None:
        _SEED_PYTHON(self, given_or_next(a), version)

    random.Random.seed = seed_python  # type: ignore[method-assign]
    random.seed = functools.partial(seed_python, global_generator("random"))
    np.random.default_rng = lambda seed=None: _DEFAULT_RNG(given_or_next(seed))
    random.seed()
    np.random.seed(given_or_next(None))  # noqa: NPY002 - Entries do draw from this one.


def _limit_memory(megabytes: int) -> None:
    """Allow this much beyond what Python and ddlab have taken. Only Linux enforces a limit."""
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(OSError, ValueError):  # A lower limit may be in force already.
            pages = int(Path("/proc/self/statm").read_text().split()[0])
            most = pages * resource.getpagesize() + megabytes * 1_000_000
            resource.setrlimit(resource.RLIMIT_AS, (most, most))


def _end_if_orphaned() -> None:
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        end_with_descendants(os.getpid())


class _Terminal(io.RawIOBase):
    """Nobody types at it or reads it. It stops an entry at once, which could swallow an error."""

    def __init__(self, stop: Stop) -> None:
        self._stop, self._written = stop, 0

    def as_text(self: Any) -> io.TextIOWrapper:
        return io.TextIOWrapper(self, "utf-8", "replace", write_through=True)

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> NoReturn:
        self._stop("It asked for input, and nobody is there to type. Take out input().")

    def write(self, data: Any) -> int:
        self._written += len(data)
        if self._written > _MOST_OUTPUT:
            self._stop(f"Its output went over {_MOST_OUTPUT / 1e6:g} MB. Take out print().")
        return len(data)
