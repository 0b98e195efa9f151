"""Simulates many games of Deal or No Deal."""

from concurrent.futures import Executor

from ddlab._core.batches import MOST_ROWS, Job, Options, play_all
from ddlab._core.chance import resolve_seed
from ddlab._core.tasks import Task, finish
from ddlab.deal._board.rules import Rules, resolve_rules
from ddlab.deal._simulation.matchup import Contest, schedule
from ddlab.deal._simulation.results import Runs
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
) -> Runs:
    """Play many games and return them as `Runs`.

        runs = deal.simulate(banker=deal.bankers.us, player=deal.players.share(0.7), seed=1)

    `banker(view)` returns an offer, and `player(view, offer)` True for Deal. Left out, they are
    the classic banker and a player who never deals, on the 26 board.

    `workers` is a number of threads, and `executor` any `concurrent.futures.Executor`; neither
    changes the games. `keep_games=False` keeps only summaries, in flat memory. An interrupt
    returns the games finished so far.
    """
    options = Options(games, workers, executor, keep_games)
    return finish(simulation(rules, banker, player, seed, options), "Simulating", progress)


def simulation(
    rules: Rules | None,
    banker: BankerFunction | None,
    player: PlayerFunction | None,
    seed: int | None,
    options: Options,
) -> Task[Runs]:
    rules = resolve_rules(rules)
    options = options.checked(MOST_ROWS * 10 // max(rules.rounds, 10))
    banker, player = classic if banker is None else banker, never if player is None else player
    contest = Contest(rules, banker, player, resolve_seed(seed))
    size, options = schedule(rules, [contest.banker, contest.players], options)
    return Runs(contest, (yield from play_all(Job(contest.play, Tally.of, size), options)))
