"""Plays many games in batches, and gathers the results."""

import functools
from array import array
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ddlab._core import checks
from ddlab._core.errors import DdlabError, ExecutorFailed
from ddlab._core.kernels import can_compile
from ddlab._run.progress import report
from ddlab._run.tally import Tally
from ddlab._run.workers import in_order
from ddlab._text.words import counted

MOST_GAMES = 10**12
MOST_ROWS = 20_000_000
MOST_WORKERS = 256
SLOW_BATCH = 500  # For games that run as plain Python: short enough to stop promptly.

Columns = dict[str, NDArray[Any]]  # The last axis runs over games. One with no axis is a note.


R = TypeVar("R")


@dataclass(frozen=True)
class Options:
    """What every simulation is asked: how many games, where to play them and what to keep."""

    games: int
    workers: int | None = None
    executor: Executor | None = None
    keep_games: bool = True

    def checked(self, most_rows: int = MOST_ROWS) -> "Options":
        games = checks.whole_number("games", self.games, 1, MOST_GAMES)
        if checks.flag("keep_games", self.keep_games) and games > most_rows:
            raise DdlabError(
                f"{games:,} games are too many to keep row by row: the limit is {most_rows:,}. "
                "Pass keep_games=False to keep only summaries and distributions."
            )
        if self.executor is not None:
            example = "ProcessPoolExecutor() or, with Dask, client.get_executor()"
            checks.instance("executor", self.executor, Executor, example)
        workers = self.workers
        if workers is not None:
            workers = checks.whole_number("workers", workers, 1, MOST_WORKERS)
        return Options(games, workers, self.executor, self.keep_games)


class Outcome(NamedTuple):
    """What is brought back from one batch: its rows if those are kept, and else its tally."""

    games: int
    notes: dict[str, str]
    rows: Columns
    tally: Tally | None = None
    fingerprint: int = 0


@dataclass(frozen=True)
class Job:
    """How to play a batch of games, given the first one's number and a count, and digest it."""

    play: Callable[[int, int], Columns]
    digest: Callable[[Columns], Tally]
    batch_size: int
    fingerprint: Callable[[Columns], int] | None = None  # For games that users' code could alter.

    def run(self, keep_games: bool, first: int, count: int) -> Outcome:
        batch = self.play(first, count)
        notes = {name: str(batch.pop(name)) for name in list(batch) if not batch[name].ndim}
        if keep_games:
            return Outcome(count, notes, batch)
        fingerprint = self.fingerprint(batch) if self.fingerprint else 0
        return Outcome(count, notes, {}, self.digest(batch), fingerprint)


class Played:
    """The games finished so far: their rows if those are kept, and their tally either way."""

    def __init__(self, job: Job, options: Options) -> None:
        self._digest, self._size, self._fingerprint = job.digest, job.batch_size, job.fingerprint
        self._asked = options.games
        self._rows: Columns = {}
        self._originals: list[pd.DataFrame] = []
        self._fingerprints = array("L")
        # One value, so that an interrupt can never leave the count and the tally apart.
        self._so_far: tuple[int, Tally | None] = (0, None)
        self.kept = options.keep_games
        self.notes: dict[str, str] = {}

    def __len__(self) -> int:
        return self._so_far[0]

    @property
    def partial(self) -> bool:
        return len(self) < self._asked

    def add(self, outcome: Outcome) -> None:
        (done, earlier), tally = self._so_far, outcome.tally
        for name, values in outcome.rows.items():
            if name not in self._rows:
                self._rows[name] = np.empty((*values.shape[:-1], self._asked), values.dtype)
            self._rows[name][..., done : done + outcome.games] = values
        if self._fingerprint:
            self._fingerprints.append(outcome.fingerprint)
        self.notes = outcome.notes | self.notes
        self._so_far = (done + outcome.games, earlier + tally if earlier and tally else tally)

    def played_again(
        self, play: Callable[[int, int], Columns], first: int, count: int
    ) -> Columns | None:
        """Games that were not kept; or None if their batches no longer come out as they did."""
        size, batches = self._size, []
        for start in range(first - first % size, first + count, size):
            batch = play(start, min(size, len(self) - start))
            if self._fingerprint and self._fingerprint(batch) != self._fingerprints[start // size]:
                return None
            batches.append({name: values for name, values in batch.items() if values.ndim})
        wanted = slice(first % size, first % size + count)
        return {
            name: np.concatenate([batch[name] for batch in batches], axis=-1)[..., wanted]
            for name in batches[0]
        }

    def rows(self, first: int = 0, count: int | None = None) -> Columns:
        if not self.kept:
            raise DdlabError(
                "This simulation ran with keep_games=False, so it has no rows. Use summary(), "
                "distribution() or replay(i), or run it again with keep_games=True."
            )
        end = len(self) if count is None else min(first + count, len(self))
        return {name: values[..., first:end] for name, values in self._rows.items()}

    def only(self, count: int, rows: Columns) -> "Played":
        """Some of these games, as a run of their own."""
        played = Played(Job(lambda *_: rows, self._digest, self._size), Options(count))
        played.add(Outcome(count, self.notes, rows))
        return played

    def frame(self, data: Any, columns: "pd.Index[Any] | None" = None) -> pd.DataFrame:
        """Kept rows as a DataFrame that shares their memory."""
        index = pd.RangeIndex(len(self), name="game")
        table = pd.DataFrame(data, index=index, columns=columns, copy=False)
        # pandas copies a frame before editing it while another shares its data. Keeping this
        # one thus protects the rows behind summaries and replays from the user's edits.
        self._originals.append(table)
        return table.copy(deep=int(pd.__version__.partition(".")[0]) < 3)

    @functools.cached_property
    def tally(self) -> Tally:
        if (tally := self._so_far[1]) is not None:
            return tally
        # The same batches as with keep_games=False, so that both round alike.
        starts = range(0, len(self), self._size)
        tallies = (self._digest(self.rows(first, self._size)) for first in starts)
        return functools.reduce(lambda left, right: left + right, tallies)

    def row_number(self, row: int) -> int:
        return checks.whole_number("The game to replay", row, 0, len(self) - 1)

    def headline(self, game: str, seed: int) -> str:
        stopped = f" (partial: stopped before {self._asked:,})" if self.partial else ""
        return f"{counted(len(self), 'game')} of {game}, seed {seed}{stopped}"


def batch_size(compiled: int) -> int:
    """The batch size to use, given the one that suits compiled loops."""
    return compiled if can_compile() else min(compiled, SLOW_BATCH)


def play_all(job: Job, options: Options, present: Callable[[Played], R]) -> R:
    """Play the games and `present` them. After an interrupt, those that were finished."""
    played = Played(job, options)
    size, games = job.batch_size, options.games
    batches = (
        functools.partial(job.run, options.keep_games, first, min(size, games - first))
        for first in range(0, games, size)
    )
    try:
        with closing(in_order(batches, options.workers, options.executor)) as outcomes:
            for outcome in outcomes:
                played.add(outcome)
                report(len(played) / games)
    except KeyboardInterrupt:
        if not played:
            raise
    except ExecutorFailed as error:
        error.results = present(played) if played else None
        raise
    return present(played)
