"""The life of an entry's own process: get ready, play the games, report, and wait to be ended."""

import contextlib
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
from ddlab._core.errors import DdlabError
from ddlab.deal._model.view import View
from ddlab.deal._simulation.simulate import simulate
from ddlab.deal._strategy.calling import check_strategy
from ddlab.deal._strategy.player import as_population
from ddlab.deal._tournament.heat import Failure, Finish, Heat, finish_of
from ddlab.deal._tournament.loading import explained, load

READY, LOADED = "ready", "loaded"
MOST_OUTPUT = 1_000_000  # Characters.
_LONGEST_CAUSE = 1_000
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
    # These stop the entry there and then, since it might swallow an exception.
    sys.stdin, sys.stdout = _NoInput(stop), _CountedOutput(stop)
    sys.stderr = sys.stdout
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
    """Seed the global generators, and any that NumPy is asked to make without a seed."""
    seeds = np.random.SeedSequence(seed % 2**64)
    random.seed(seed)
    np.random.seed(seeds.generate_state(4))  # noqa: NPY002 - Entries do draw from this one.

    def default_rng(seed: Any = None) -> np.random.Generator:
        return _default_rng(seeds.spawn(1)[0] if seed is None else seed)

    np.random.default_rng = default_rng


_default_rng = np.random.default_rng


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


class _NoInput(io.StringIO):
    def __init__(self, stop: Stop) -> None:
        super().__init__()
        self._stop = stop

    def read(self, size: int | None = -1) -> NoReturn:
        self._stop("It asked for input, and nobody is there to type. Take out input().")

    def readline(self, size: int = -1) -> NoReturn:  # type: ignore[override]
        self.read()


class _CountedOutput(io.StringIO):
    def __init__(self, stop: Stop) -> None:
        super().__init__()
        self._stop, self._written = stop, 0

    def write(self, text: str) -> int:
        self._written += len(text)
        if self._written > MOST_OUTPUT:
            self._stop(f"Its output went over {MOST_OUTPUT:,} characters. Take out print().")
        return len(text)
