"""One entry's games: what is sent to its process, what happens there, and what comes back."""

import contextlib
import functools
import io
import pickle
import random
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import numpy as np

import ddlab
from ddlab._classroom.running.child import Errand, Reporter
from ddlab._classroom.running.code import Notebook, Script, StudentCode
from ddlab._classroom.running.supervisor import Supervisor
from ddlab._classroom.tournament import loading
from ddlab._classroom.tournament.loading import Role, explained, global_generator
from ddlab._core.arrays import Floats
from ddlab._core.errors import DdlabError
from ddlab._text.words import counted
from ddlab.deal import Rules, View, simulate
from ddlab.deal._strategy.calling import check_strategy
from ddlab.deal._strategy.player import as_population

_MOST_OUTPUT = 1_000_000
_LONGEST_CAUSE = 1_000
_SEED_PYTHON, _DEFAULT_RNG = random.Random.seed, np.random.default_rng


class GamesPlayed(NamedTuple):
    winnings: Floats
    mean_rounds: float
    deal_rate: float
    note: str = ""
    is_fast: bool = True


class Failure(NamedTuple):
    cause: str


class Terms(NamedTuple):
    """The games that every entry plays, and their limits."""

    role: Role
    opponent: bytes  # A pickle, so that every entry meets it as it was at the start.
    rules: Rules
    games: int
    seed: int
    seconds: float
    megabytes: int

    def simulate(self, banker: Any, player: Any) -> GamesPlayed:
        runs = simulate(
            self.rules,
            banker=banker,
            player=player,
            games=self.games,
            seed=self.seed,
            progress=False,
        )
        if runs.partial:
            raise KeyboardInterrupt
        winnings = np.array(runs.games["winnings"], float)
        rounds, dealt = (float(runs.games[column].mean()) for column in ("last_round", "dealt"))
        return GamesPlayed(winnings, rounds, dealt, is_fast=not runs.note)

    def preload(self, code: StudentCode) -> None:
        def curious(view: View, offer: float) -> bool:
            return offer > view.median + view.std + view.high

        import cloudpickle  # noqa: F401

        simulate(self.rules, player=curious, games=8, seed=0, progress=False)
        if isinstance(code, Script):
            for name in set(re.findall(r"\w+", code.text)) & set(ddlab.__all__):
                getattr(ddlab, name)

    def run(self, code: StudentCode, reporter: Reporter) -> None:
        def stop(cause: str) -> NoReturn:
            reporter.tell(Failure(_short(cause)))
            reporter.finish()

        note = ""
        try:
            opponent = pickle.loads(self.opponent)
            _limit_memory(self.megabytes)
            _seed_generators(self.seed)
            if isinstance(code, Notebook):
                strategy, note = loading.from_notebook(code, self.role, reporter)
                _Terminal(stop).take_over()
                reporter.begin("playing", self.seconds)
            else:
                _Terminal(stop).take_over()
                reporter.begin("loading", self.seconds)
                deadline = time.monotonic() + self.seconds
                strategy = loading.from_script_or_pickle(code, self.role)
                reporter.begin("playing", deadline - time.monotonic())
            played = self._play(strategy, opponent)
        except BaseException as error:
            if isinstance(error.__cause__ or error, MemoryError):
                stop(f"It needed more than {self.megabytes:,} MB of memory. Keep less data.")
            stop(f"{explained(error, code)} {note}")
        reporter.tell(played._replace(note=_short(note)))

    def _play(self, strategy: Any, opponent: Any) -> GamesPlayed:
        check_strategy(self.role, strategy)
        if self.role == "player" and any(each.skill for each in as_population(strategy).members):
            raise DdlabError("It claims a skill at the wager, which cannot be tested. Use skill=0.")
        if self.role == "player":
            return self.simulate(banker=opponent, player=strategy)
        return self.simulate(banker=strategy, player=opponent)


def play(supervisor: Supervisor, code: StudentCode, terms: Terms) -> GamesPlayed | Failure:
    report, _ = supervisor.run(Errand(code, terms.run, terms.preload))
    if report.news:
        outcome: GamesPlayed | Failure = report.news[-1]
        return outcome
    if report.exit_code is not None:
        return Failure(
            f"Its process exited before the games were over (code {report.exit_code}). Take out "
            "any call that exits. If there is none, it crashed or ran out of memory."
        )
    seconds, step = terms.seconds, report.last_step.name
    when, mend = "before its first game", "do a long search beforehand and type in its result"
    if step == "playing":
        when = f"while playing {counted(terms.games, 'game')}"
        mend = f"move slow work out of the {terms.role}, so that it is done once"
    elif isinstance(code, Notebook):
        seconds, when = code.seconds, f"in code cell {step}"
    return Failure(
        f"It ran out of time ({counted(seconds, 'second')}) {when}. "
        f"Look for a loop that never ends, or {mend}."
    )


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


class _Terminal(io.RawIOBase):
    """Nobody types at it or reads it. It stops an entry at once, which could swallow an error."""

    def __init__(self, stop: Callable[[str], NoReturn]) -> None:
        self._stop, self._written = stop, 0

    def take_over(self: Any) -> None:
        text = io.TextIOWrapper(self, "utf-8", "replace", write_through=True)
        sys.stdin = sys.stdout = sys.stderr = text

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> NoReturn:
        self._stop(loading.ASKED_FOR_INPUT)

    def write(self, data: Any) -> int:
        self._written += len(data)
        if self._written > _MOST_OUTPUT:
            self._stop(f"Its output went over {_MOST_OUTPUT / 1e6:g} MB. Take out print().")
        return len(data)
