"""Simulates many games of one-pass War."""

from __future__ import annotations

import functools
from concurrent.futures import Executor

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ddlab._core.chance import resolve_seed
from ddlab._core.estimates import Estimate
from ddlab._core.kernels import kernel
from ddlab._run.batches import Columns, Job, Options, batch_size, play_all
from ddlab._run.progress import showing
from ddlab._run.tally import Tally, shares
from ddlab.war._cards.pack import Pack
from ddlab.war._cards.sources import DeckList, DeckSource
from ddlab.war._one_pass.game import Game
from ddlab.war._outcomes import ENDINGS, leader, summary_name
from ddlab.war._results import WarResults, sums_by_deck

_BATCH = 32_768


@functools.cache
def outcome_by_points(cards: int) -> pd.Categorical[str]:
    """The outcome for each score that player one can have with this many cards."""
    return pd.Categorical([leader(points, cards - points) for points in range(cards + 1)], ENDINGS)


@kernel
def _score(decks: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Rows of one's points and of wars, for decks of ranks given one column a game."""
    rows = np.zeros((3, decks.shape[1]), np.uint8)
    points, wars, pot = rows[0], rows[1], rows[2]
    for play in range(len(decks) // 2):
        ones, twos = decks[2 * play], decks[2 * play + 1]
        for game in range(len(points)):
            one, two = ones[game], twos[game]
            at_stake = np.uint8(pot[game] + 2)
            points[game] += at_stake * (one > two)
            pot[game] = at_stake * (one == two)
            wars[game] += one == two
    for game in range(len(points)):
        points[game] += pot[game] // 2
    return rows[:2]


def _play(decks: DeckSource, first: int, count: int) -> Columns:
    points, wars = _score(decks.ranks(first, count))
    return {"points_one": points, "wars": wars, **decks.place_column(first, count)}


def _tally_of(cards: int, batch: Columns) -> Tally:
    points, wars = batch["points_one"], batch["wars"]
    tally = Tally(
        points_one=np.bincount(points, minlength=cards + 1),
        wars=np.bincount(wars, minlength=cards // 2 + 1),
    )
    if "deck" in batch:
        by_points = outcome_by_points(cards)
        outcomes = {summary_name(each): np.take(each == by_points, points) for each in ENDINGS}
        measures = {**outcomes, "points_one": points, "wars": wars}
        tally["by_deck"] = sums_by_deck(batch["deck"], measures)
    return tally


class Results(WarResults):
    """Simulated games of one-pass War, as returned by `war.simulate`.

    Example:
        >>> results = war.simulate(games=3, seed=3)
        >>> results.games
              points_one  points_two  wars outcome
        game
        0             25          27     4     two
        1             22          30     3     two
        2             26          26     1    draw
        >>> results.replay(2)
        <War after 26 of 26 plays: 26–26; a draw>
    """

    @functools.cached_property
    def games(self) -> pd.DataFrame:
        """A table of the games: points_one, points_two, wars (tied plays) and outcome."""
        rows = self._played.rows()
        # Full-size integers, so that a student's arithmetic on them cannot overflow.
        points = rows["points_one"].astype(np.int64)
        return self._played.frame(
            {
                "points_one": points,
                "points_two": len(self.pack) - points,
                "wars": rows["wars"].astype(np.int64),
                "outcome": outcome_by_points(len(self.pack))[points],
                **self._decks.name_column(len(self)),
            }
        )

    def _estimates(self) -> dict[str, Estimate]:
        points, by_points = self._tally["points_one"], outcome_by_points(len(self.pack))
        return {
            **{
                summary_name(each): Estimate.of_share(points[each == by_points].sum(), len(self))
                for each in ENDINGS
            },
            "points_one": Estimate.of_counts(points),
            "wars": Estimate.of_counts(self._tally["wars"]),
        }

    def distribution(self, column: str = "points_one") -> pd.Series[float]:
        """The share of games with each value of a column.

        Args:
            column: "points_one" or "wars".
        """
        return shares({name: self._tally[name] for name in ("points_one", "wars")}, column)

    def replay(self, row: int) -> Game:
        """One of the games, played to its end.

        Args:
            row: Its row in `games`, counted from 0.
        """
        return Game(self._decks.deck(self._played.row_number(row))).finish()

    def _report(self) -> tuple[str, pd.DataFrame]:
        return self._headline("War"), self.summary()


def simulate(
    *,
    games: int | None = None,
    seed: int | None = None,
    decks: DeckList | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    keep_games: bool = True,
    pack: Pack | None = None,
) -> Results:
    """Play many games of one-pass War.

    Args:
        games: How many games to play. The default is 10,000, or one for each of `decks`.
        seed: A whole number. The same seed always gives the same games.
        decks: Your own decks, played in turn: a list of decks or files, or a folder. With more
            games than decks they are reused, and the standard errors then depend on the number of
            decks.
        workers: How many threads to use. It never changes the games.
        executor: A `concurrent.futures.Executor` to play the games on, such as other processes.
        progress: Whether a long simulation shows how far it has got.
        keep_games: False keeps only summaries and distributions, which saves memory.
        pack: A `war.Pack`. The default is the pack of `decks`, or else the usual 52 cards.

    Example:
        >>> war.simulate(games=1_000, seed=3).summary().round(3)
                    estimate  standard_error
        one_wins       0.418           0.016
        two_wins       0.439           0.016
        draw           0.143           0.011
        points_one    25.931           0.174
        wars           1.512           0.038
    """
    source = DeckSource(resolve_seed(seed), decks, pack)
    options = Options(source.games(games), workers, executor, keep_games).checked()
    tally = functools.partial(_tally_of, len(source.pack))
    job = Job(functools.partial(_play, source), tally, batch_size(_BATCH))
    with showing("Simulating", progress):
        return play_all(job, options, functools.partial(Results, source))
