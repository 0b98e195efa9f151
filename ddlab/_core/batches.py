"""Plays many games in batches, here, on threads or on an executor, and gathers the results."""

import functools
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Generic, Protocol, Self, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ddlab._core import checks
from ddlab._core.errors import DdlabError
from ddlab._core.kernels import can_compile
from ddlab._core.tasks import Task
from ddlab._core.words import counted

MOST_GAMES = 10**12
MOST_ROWS = 20_000_000
MOST_WORKERS = 256
SLOW_BATCH = 500  # For games that run as plain Python: short enough to stop promptly.
_IN_FLIGHT_ON_EXECUTOR = 16

Columns = dict[str, NDArray[Any]]  # The last axis of each array runs over games.


class Tally(Protocol):
    """A fixed-size digest of some games. Adding two gives the digest of both."""

    def __add__(self, other: Self) -> Self: ...


T = TypeVar("T", bound=Tally)
B = TypeVar("B")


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


@dataclass(frozen=True)
class Job(Generic[T]):
    """How to play a batch of games, given the first one's number and a count, and digest it."""

    play: Callable[[int, int], Columns]
    digest: Callable[[Columns], T]
    batch_size: int

    def play_and_digest(self, first: int, count: int) -> T:
        return self.digest(self.play(first, count))


class Played(Generic[T]):
    """The games finished so far: their rows if those are kept, and their tally either way."""

    def __init__(self, job: Job[T], options: Options) -> None:
        self._job = job
        self._asked = options.games
        self._rows: Columns = {}
        self._originals: list[pd.DataFrame] = []
        # One value, so that an interrupt can never leave the count and the tally apart.
        self._so_far: tuple[int, T | None] = (0, None)
        self.kept = options.keep_games

    def __len__(self) -> int:
        return self._so_far[0]

    @property
    def partial(self) -> bool:
        return len(self) < self._asked

    def add_rows(self, count: int, batch: Columns) -> None:
        done = len(self)
        for name, values in batch.items():
            if name not in self._rows:
                self._rows[name] = np.empty((*values.shape[:-1], self._asked), values.dtype)
            self._rows[name][..., done : done + count] = values
        self._so_far = (done + count, None)

    def add_tally(self, count: int, tally: T) -> None:
        done, earlier = self._so_far
        self._so_far = (done + count, tally if earlier is None else earlier + tally)

    def rows(self, first: int = 0, count: int | None = None) -> Columns:
        if not self.kept:
            raise DdlabError(
                "This simulation ran with keep_games=False, so it has no rows. Use summary(), "
                "distribution() or replay(i), or run it again with keep_games=True."
            )
        end = len(self) if count is None else min(first + count, len(self))
        return {name: values[..., first:end] for name, values in self._rows.items()}

    def only(self, count: int, rows: Columns) -> "Played[T]":
        """Some of these games, as a run of their own."""
        played = Played(self._job, Options(count))
        played.add_rows(count, rows)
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
    def tally(self) -> T:
        if (tally := self._so_far[1]) is not None:
            return tally
        # The same batches as with keep_games=False, so that both round alike.
        starts = range(0, len(self), self._job.batch_size)
        tallies = (self._job.digest(self.rows(first, self._job.batch_size)) for first in starts)
        return functools.reduce(lambda left, right: left + right, tallies)

    def row_number(self, row: int) -> int:
        return checks.whole_number("The game to replay", row, 0, len(self) - 1)

    def headline(self, game: str, seed: int) -> str:
        stopped = f" (partial: stopped before {self._asked:,})" if self.partial else ""
        return f"{counted(len(self), 'game')} of {game}, seed {seed}{stopped}"


def batch_size(compiled: int) -> int:
    """The batch size to use, given the one that suits compiled loops."""
    return compiled if can_compile() else min(compiled, SLOW_BATCH)


def play_all(job: Job[T], options: Options) -> Task[Played[T]]:
    """Play the games. After an interrupt, the result holds those that were finished."""
    played = Played(job, options)
    work: Callable[[int, int], Any] = job.play if options.keep_games else job.play_and_digest
    add: Callable[[int, Any], None] = played.add_rows if options.keep_games else played.add_tally
    try:
        with closing(_in_order(work, job.batch_size, options)) as batches:
            for count, batch in batches:
                add(count, batch)
                yield len(played) / options.games
    except KeyboardInterrupt:
        if not played:
            raise
    return played


def _in_order(
    work: Callable[[int, int], B], size: int, options: Options
) -> Generator[tuple[int, B], None, None]:
    """Each batch's size and result, in order, with only a few batches under way at a time."""
    spans = ((first, min(size, options.games - first)) for first in range(0, options.games, size))
    if options.executor is None and options.workers in (None, 1):
        for first, count in spans:
            yield count, work(first, count)
        return

    executor = options.executor or ThreadPoolExecutor(options.workers)
    most_in_flight = 2 * options.workers if options.workers else _IN_FLIGHT_ON_EXECUTOR
    if not isinstance(executor, ThreadPoolExecutor):
        work = _portable(work)
    in_flight: deque[tuple[int, Future[B]]] = deque()
    try:
        for first, count in spans:
            in_flight.append((count, executor.submit(work, first, count)))
            if len(in_flight) >= most_in_flight:
                yield in_flight[0][0], in_flight.popleft()[1].result()
        while in_flight:
            yield in_flight[0][0], in_flight.popleft()[1].result()
    finally:
        for _, future in in_flight:
            future.cancel()
        if options.executor is None:
            executor.shutdown(wait=False)


def _portable(work: Callable[[int, int], B]) -> Callable[[int, int], B]:
    """`work` in a form that any executor can send, even if it holds a lambda."""
    import cloudpickle

    try:
        return functools.partial(_unpack_and_run, cloudpickle.dumps(work))
    except Exception as error:
        raise DdlabError(
            f"A strategy cannot be sent to the executor ({error}). Use workers= instead."
        ) from error


def _unpack_and_run(packed: bytes, first: int, count: int) -> Any:
    import cloudpickle

    return cloudpickle.loads(packed)(first, count)
