"""Simulates many games of Deal or No Deal."""

from __future__ import annotations

import functools
from concurrent.futures import Executor

from ddlab._core.chance import resolve_seed
from ddlab._run.batches import MOST_ROWS, Job, Options, play_all
from ddlab._run.progress import showing
from ddlab.deal._board.rules import Rules, resolve_rules
from ddlab.deal._simulation.matchup import allowed_options, best_batch_size, matchup_of
from ddlab.deal._simulation.results import Results, fingerprint, tally_of
from ddlab.deal._solver.meeting import Meetings
from ddlab.deal._strategy.calling import BankerFunction, PlayerFunction, check_strategy
from ddlab.deal.bankers import classic
from ddlab.deal.players import never


def simulate(
    rules: Rules | None = None,
    *,
    banker: BankerFunction | None = None,
    player: PlayerFunction | None = None,
    games: int = 10_000,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    keep_games: bool = True,
) -> Results:
    """Play many games. If you interrupt it, you get the games that have finished.

    Args:
        rules: The board. The default is the standard 26 cases.
        banker: A function that takes a view and returns an offer. The default is `bankers.classic`.
        player: A function that takes a view and an offer, and returns True for Deal. The default
            player never deals.
        games: How many games to play.
        seed: A whole number that makes the games repeatable. The default is a new one, which is
            kept in the results.
        workers: How many threads to use. It never changes the games.
        executor: A `concurrent.futures.Executor` to play on, such as a pool of processes. It never
            changes the games.
        progress: Whether to show a progress bar after a second.
        keep_games: False saves memory, by keeping only summaries and distributions.

    Example:
        >>> runs = deal.simulate(banker=deal.bankers.us, player=deal.players.share(0.7), seed=1)
        >>> round(runs.games["winnings"].mean())
        95541
    """
    rules = resolve_rules(rules)
    most_rows = MOST_ROWS * 10 // max(rules.rounds, 10)
    options = Options(games, workers, executor, keep_games).checked(most_rows)
    banker, player = classic if banker is None else banker, never if player is None else player
    check_strategy("banker", banker)
    player = Meetings(rules).facing(player, banker)
    matchup = matchup_of(rules, banker, player, resolve_seed(seed))
    size = best_batch_size([matchup])
    job = Job(matchup.play, tally_of, size, fingerprint)
    options = allowed_options(options, [matchup])
    present = functools.partial(Results, matchup.setting(), banker, player)
    with showing("Simulating", progress):
        return play_all(job, options, present)
