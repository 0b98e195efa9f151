"""Simulates many games of one-pass War."""

import functools
from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ddlab._core.batches import Columns, Job, Options, Played, batch_size, play_all
from ddlab._core.chance import resolve_seed
from ddlab._core.estimates import Estimate, shares, summary_table
from ddlab._core.kernels import kernel
from ddlab._core.results import Simulated
from ddlab._core.tasks import Task, finish
from ddlab.war._cards.card import DECK_SIZE, RANKS
from ddlab.war._cards.sources import DeckList, Decks
from ddlab.war._one_pass.game import PLAYS, Game

_BATCH = 32_768
_RANKS = np.uint8(len(RANKS))


@kernel
def _score(decks: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """One's points and the number of wars, for decks given one column a game."""
    points, wars, pot = np.zeros((3, decks.shape[1]), np.uint8)
    for play in range(PLAYS):
        ones, twos = decks[2 * play], decks[2 * play + 1]
        for game in range(len(points)):
            one, two = np.uint8(ones[game] % _RANKS), np.uint8(twos[game] % _RANKS)
            at_stake = np.uint8(pot[game] + 2)
            points[game] += at_stake * (one > two)
            pot[game] = at_stake * (one == two)
            wars[game] += one == two
    for game in range(len(points)):
        points[game] += pot[game] // 2
    return points, wars


def _play(decks: Decks, first: int, count: int) -> Columns:
    points, wars = _score(decks.cards(first, count))
    return {"points_one": points, "wars": wars}


@dataclass(frozen=True)
class _Tally:
    points: NDArray[np.int64]
    wars: NDArray[np.int64]

    @classmethod
    def of(cls, batch: Columns) -> "_Tally":
        points = np.bincount(batch["points_one"], minlength=DECK_SIZE + 1)
        return cls(points, np.bincount(batch["wars"], minlength=PLAYS + 1))

    def __add__(self, other: "_Tally") -> "_Tally":
        return _Tally(self.points + other.points, self.wars + other.wars)


class Runs(Simulated[_Tally]):
    """Simulated games of one-pass War, as returned by `war.simulate`.

    `games` is a DataFrame with a row a game. `summary()` gives the main figures with their
    standard errors, and `replay(i)` gives row i as a game.
    """

    def __init__(self, decks: Decks, played: Played[_Tally]) -> None:
        super().__init__(played, decks.seed)
        self._decks = decks

    @functools.cached_property
    def games(self) -> pd.DataFrame:
        """A row a game: points_one, points_two, wars (tied plays) and outcome."""
        rows = self._played.rows()
        points = rows["points_one"]
        codes = (points < PLAYS).view(np.int8) + 2 * (points == PLAYS).view(np.int8)
        return self._played.frame(
            {
                # Full-size integers, so that a student's arithmetic on them cannot overflow.
                "points_one": points.astype(np.int64),
                "points_two": (DECK_SIZE - points).astype(np.int64),
                "wars": rows["wars"].astype(np.int64),
                "outcome": pd.Categorical.from_codes(codes, pd.Index(["one", "two", "draw"])),
                **self._decks.name_column(len(self)),
            }
        )

    def summary(self) -> pd.DataFrame:
        """The chance of each outcome, and the mean points and wars, with standard errors."""
        points = self._played.tally.points
        wins = {"one_wins": points[PLAYS + 1 :], "two_wins": points[:PLAYS], "draw": points[PLAYS]}
        estimates = {name: Estimate.of_share(hits.sum(), len(self)) for name, hits in wins.items()}
        estimates["points_one"] = Estimate.of_counts(points)
        estimates["wars"] = Estimate.of_counts(self._played.tally.wars)
        return summary_table(estimates)

    def distribution(self, column: str = "points_one") -> "pd.Series[float]":
        """The share of games with each value of "points_one" or "wars"."""
        tally = self._played.tally
        return shares({"points_one": tally.points, "wars": tally.wars}, column)

    def replay(self, row: int) -> Game:
        """Game number `row`, counted from 0, played to its end."""
        return Game(self._decks.deck(self._played.row_number(row))).finish()

    def _report(self) -> tuple[str, pd.DataFrame]:
        return self._played.headline("War", self.seed), self.summary()


def simulate(
    *,
    games: int | None = None,
    seed: int | None = None,
    decks: DeckList | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    keep_games: bool = True,
) -> Runs:
    """Play many games of one-pass War, 10,000 unless `games` says otherwise.

        runs = war.simulate(games=100_000, seed=3)

    `decks` plays your own decks in turn, once each by default: a list of decks or files, or a
    folder. `workers`, `executor`, `progress` and `keep_games` are as in `deal.simulate`.
    """
    source = Decks(resolve_seed(seed), decks)
    options = Options(source.games(games), workers, executor, keep_games)
    return finish(simulation(source, options), "Simulating", progress)


def simulation(decks: Decks, options: Options) -> Task[Runs]:
    options = options.checked()
    job = Job(functools.partial(_play, decks), _Tally.of, batch_size(_BATCH))
    return Runs(decks, (yield from play_all(job, options)))
