"""Simulates many games of Deal or No Deal."""

from __future__ import annotations

import functools
from concurrent.futures import Executor

from ddlab._core.batches import MOST_ROWS, Job, Options, play_all
from ddlab._core.chance import resolve_seed
from ddlab._core.tasks import Task, finish
from ddlab.deal._board.rules import Rules, resolve_rules
from ddlab.deal._simulation.matchup import allowed_options, best_batch_size, matchup_of
from ddlab.deal._simulation.results import Results, fingerprint
from ddlab.deal._simulation.tally import Tally
from ddlab.deal._strategy.calling import BankerFunction, PlayerFunction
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
    """Play many games. An interrupt returns those finished so far.

    Args:
        rules: The board. Left out, the standard 26 cases.
        banker: A function from a view to an offer. Left out, the classic banker.
        player: A function from a view and an offer to True for Deal. Left out, never deals.
        games: How many games to play.
        seed: A whole number that fixes the games. Left out, a fresh one, kept in the results.
        workers: A number of threads. It does not change the games.
        executor: Any `concurrent.futures.Executor`, such as a pool of processes. Nor does this.
        progress: Whether to show a bar if this takes over a second.
        keep_games: False keeps only summaries and distributions, however many games there are.

    Example:
        >>> runs = deal.simulate(banker=deal.bankers.us, player=deal.players.share(0.7), seed=1)
        >>> round(runs.games["winnings"].mean())
        95541
    """
    options = Options(games, workers, executor, keep_games)
    return finish(simulation(rules, banker, player, seed, options), "Simulating", progress)


def simulation(
    rules: Rules | None,
    banker: BankerFunction | None,
    player: PlayerFunction | None,
    seed: int | None,
    options: Options,
) -> Task[Results]:
    rules = resolve_rules(rules)
    options = options.checked(MOST_ROWS * 10 // max(rules.rounds, 10))
    banker, player = classic if banker is None else banker, never if player is None else player
    matchup = matchup_of(rules, banker, player, resolve_seed(seed))
    size = best_batch_size(rules, [matchup.banker], [matchup.crowd])
    job = Job(matchup.play, Tally.of, size, fingerprint)
    options = allowed_options(options, matchup.functions)
    present = functools.partial(Results, matchup.setting(), banker, player)
    return (yield from play_all(job, options, present))
