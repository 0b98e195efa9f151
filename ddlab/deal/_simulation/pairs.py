"""Plays the pairs of a comparison: all at once if every strategy is pure, and else in turn."""

import functools
import itertools
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ddlab._core.arrays import Floats
from ddlab._core.chance import game_keys
from ddlab._core.errors import DdlabError, ExecutorFailed
from ddlab._core.estimates import Estimate
from ddlab._run.batches import MOST_ROWS, Columns, Job, Options, Played, play_all
from ddlab._run.tally import Tally
from ddlab._run.tasks import Task, part
from ddlab.deal._board.rules import Rules
from ddlab.deal._model.actions import DEAL
from ddlab.deal._simulation.batched import ExaminedMix, offers_of
from ddlab.deal._simulation.layouts import Layouts
from ddlab.deal._simulation.matchup import Matchup, allowed_options, best_batch_size, why_slow
from ddlab.deal._strategy.calling import PlayerFunction
from ddlab.deal._strategy.examined import Examined

R = TypeVar("R")
_MOST_GAMES_IN_TURN = 5 * MOST_ROWS  # Their winnings are kept, for the differences.
_LARGE_BATCHES_A_STEP = 128  # The work between two chances to stop.


Pair = Tally  # One banker against one player: winnings, difference, dealt, last_round and notes.
Present = Callable[[Mapping[tuple[int, int], Pair]], R]  # By the banker's and the player's place.


def _estimates(rows: NDArray[Any]) -> list[Estimate]:
    means = rows.mean(axis=1)
    squares = np.square(rows - means[:, None]).sum(axis=1)
    return [
        Estimate(rows.shape[1], *each)
        for each in zip(means.tolist(), squares.tolist(), strict=True)
    ]


def _pairs(games: Mapping[str, NDArray[Any]], first: Floats, notes: Sequence[str]) -> list[Pair]:
    """From one player's games, with a row for each banker, and their winnings against the first."""
    measures = {name: games[name] for name in ("winnings", "dealt", "last_round")}
    measures["difference"] = games["winnings"] - first
    estimates = {name: _estimates(rows) for name, rows in measures.items()}
    return [
        Tally({name: each[row] for name, each in estimates.items()}, notes=Counter([note]))
        for row, note in enumerate(notes)
    ]


@dataclass(frozen=True)
class Pairings:
    rules: Rules
    seed: int
    bankers: list[Examined]
    mixes: list[ExaminedMix]

    @property
    def is_pure(self) -> bool:
        functions = itertools.chain(self.bankers, *(mix.functions for mix in self.mixes))
        return all(function.is_pure for function in functions)

    def all_at_once(self, options: Options, present: Present[R]) -> Task[R]:
        width = best_batch_size(self.rules, self.bankers, self.mixes)
        pairs = len(self.bankers) * len(self.mixes)
        size = max(min(width, width * _LARGE_BATCHES_A_STEP // pairs), 100)
        job = Job(functools.partial(self._play, width), lambda batch: batch["tally"][0], size)
        return play_all(job, options, lambda played: present(played.tally))

    def _play(self, width: int, first: int, count: int) -> Columns:
        """Each player meets several bankers in one call, as if their games were one batch."""
        layouts = Layouts(self.rules, game_keys(self.seed, first, count))
        pairs: dict[tuple[int, int], Pair] = {}
        against_first: dict[int, Floats] = {}
        for start in range(0, len(self.bankers), together := max(width // count, 1)):
            bankers = self.bankers[start : start + together]
            offers = np.concatenate([offers_of(banker, layouts) for banker in bankers], axis=1)
            wide = layouts.only(np.tile(np.arange(count), len(bankers))) if bankers[1:] else layouts
            for column, mix in enumerate(self.mixes):
                actions = mix.actions(wide, offers.__getitem__, wide.indexes)
                ended = _measures(vars(mix.endings(wide, offers, actions)))
                games = {name: values.reshape(-1, count) for name, values in ended.items()}
                baseline = against_first.setdefault(column, games["winnings"][0].copy())
                slow = why_slow("player", mix.functions)
                notes = [f"{why_slow('banker', [banker])} {slow}".strip() for banker in bankers]
                for row, pair in enumerate(_pairs(games, baseline, notes), start):
                    pairs[row, column] = pair
        return {"tally": np.array([Tally(sorted(pairs.items()))])}


def _measures(batch: Columns) -> Columns:
    """What a comparison keeps of a batch, with any notes."""
    return {
        "winnings": batch["winnings"],
        "dealt": batch["action"] == DEAL,
        "last_round": batch["last_round"].astype(np.uint8),
        **{name: note for name, note in batch.items() if not note.ndim},
    }


def pair_by_pair(
    pairings: Pairings, players: Sequence[PlayerFunction], options: Options, present: Present[R]
) -> Task[R]:
    """Each pair plays all its games before the next starts, just as separate simulations would."""
    pairs: dict[tuple[int, int], Pair] = {}
    against_first: dict[int, Floats] = {}

    def add(row: int, column: int, played: Played) -> bool:
        games = {name: values[None] for name, values in played.rows().items()}
        baseline = against_first.setdefault(column, games["winnings"][0])[: len(played)]
        note = " ".join(note for _, note in sorted(played.notes.items()))
        (pairs[row, column],) = _pairs(games, baseline, [note])
        return played.partial

    if options.games > _MOST_GAMES_IN_TURN:
        raise DdlabError(
            f"A strategy here is not known to be pure, so each pair can play at most "
            f"{_MOST_GAMES_IN_TURN:,} games. Ask for fewer."
        )
    options = replace(options, keep_games=True)
    places = list(itertools.product(range(len(pairings.bankers)), range(len(pairings.mixes))))
    try:
        for done, (row, column) in enumerate(places):
            # Looked at afresh, since an earlier pair may have changed what these two read.
            banker = Examined(pairings.bankers[row].survey.function, pairings.bankers[row].name)
            mix = ExaminedMix(players[column], pairings.rules, pairings.mixes[column].name)
            matchup = Matchup(pairings.rules, banker, mix, pairings.seed)
            size = best_batch_size(pairings.rules, [banker], [mix])
            job = Job(functools.partial(_play_pair, matchup), Tally, size)  # Never digested.
            allowed = allowed_options(options, matchup.functions)
            task = play_all(job, allowed, functools.partial(add, row, column))
            if (yield from part(task, done, len(places))):
                break
    except KeyboardInterrupt:
        if not pairs:
            raise
    except ExecutorFailed as error:
        error.results = present(pairs) if pairs else None
        raise
    return present(pairs)


def _play_pair(matchup: Matchup, first: int, count: int) -> Columns:
    return _measures(matchup.play(first, count))
