"""Times ddlab against plain Python: `python -m tests.benchmarks.speed [section ...]`."""

import math
import os
import subprocess
import sys
import tempfile
import time

import numpy as np
from scipy.stats import chisquare

from ddlab import deal, war
from ddlab.deal._advice import adviser as _adviser
from ddlab.deal._board.rules import STANDARD_BOARDS
from tests.benchmarks import plain
from tests.support import course
from tests.support.games import to_offer

REPEATS = 9
PEAK = "open('/proc/self/status').read().split('VmHWM:')[1].split()[0]"  # In kB, on Linux.


def seconds(work, *arguments, **options):
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def with_arithmetic(view, offer):
    return offer >= 0.7 * view.mean


def with_if(view, offer):
    if offer >= 0.7 * view.mean:  # noqa: SIM103 - the `if` is the point.
        return True
    return False


def with_three_conditions(view, offer):
    if view.round > 2 and offer > max(0.6 * view.mean, view.median) and view.std > view.mean:
        return True
    return offer > 400_000


SHARES = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]


def with_min(view):
    return min(view.mean * SHARES[view.round - 1], 250_000)


def with_round_and_sqrt(view):
    return round(0.5 * view.mean + math.sqrt(view.high), -2)


def with_log(view, offer):
    return math.log(1 + offer) > 11.5


def with_remaining(view):
    return (sum(view.remaining) - view.remaining[-1]) / len(view.remaining)


def with_try(view, offer):
    try:
        return offer >= 0.7 * view.mean
    except ZeroDivisionError:
        return False


def deal_job(games, **strategies):
    def tables(**options):
        runs = deal.simulate(progress=False, **strategies, **options)
        return runs.games, runs.offers

    return plain.deal_game, 20_000, tables, games


def pickup_job(one, two):
    def table(**options):
        return war.simulate_full(war.Rules(pickup=(one, two)), progress=False, **options).games

    return lambda: plain.full_game_by_player(one, two), 1_000, table, 100_000


JOBS = {  # The plain loop and its games; the library and its games.
    "Deal or No Deal": deal_job(1_000_000, player=with_arithmetic),
    "One-pass War": (
        plain.one_pass_game,
        20_000,
        lambda **o: war.simulate(progress=False, **o).games,
        2_000_000,
    ),
    "Full War": (
        plain.full_game,
        1_000,
        lambda **o: war.simulate_full(progress=False, **o).games,
        300_000,
    ),
    "Full War, highest first against random": pickup_job("high", "random"),
    "Full War, highest first on both sides": pickup_job("high", "high"),
}
STRATEGIES = {
    "A player with one `if`": deal_job(1_000_000, player=with_if),
    "A player with three conditions": deal_job(500_000, player=with_three_conditions),
    "A banker with `min` and a list": deal_job(1_000_000, banker=with_min),
    "players.mixed()": deal_job(500_000, player=deal.players.mixed()),
    "A banker with `round` and `math.sqrt`": deal_job(300_000, banker=with_round_and_sqrt),
    "A player with `math.log`": deal_job(300_000, player=with_log),
    "A banker with `sum(view.remaining)`": deal_job(300_000, banker=with_remaining),
    "A player with `try`, game by game": deal_job(40_000, player=with_try),
}


def ratios(jobs=JOBS):
    """Each pair is timed back to back, so that a busy machine slows both alike."""
    for name, (loop, loop_games, library, games) in jobs.items():
        library(games=games)
        rates = [
            (
                loop_games
                / seconds(
                    lambda loop=loop, count=loop_games: all(
                        loop() is not None for _ in range(count)
                    )
                ),
                games / seconds(library, games=games),
                games / seconds(library, games=games, workers=2),
            )
            for _ in range(REPEATS)
        ]
        slow, one, two = np.array(rates).T
        print(
            f"{name}: {np.median(one / slow):.3g}× "
            f"(from {min(one / slow):.3g} to {max(one / slow):.3g}); "
            f"plain {np.median(slow):,.0f} and ddlab {np.median(one):,.0f} games/s; "
            f"two threads {np.median(two / one):.2f}× one"
        )


def strategies():
    ratios(STRATEGIES)


def comparisons():
    """The time for each game of each pair, which should not grow with the number of pairs."""
    for size, games in (1, 2_500_000), (5, 100_000), (50, 1_000), (50, 10_000):
        sides = {
            "bankers": [deal.bankers.shares([k / 100, 1]) for k in range(size)],
            "players": [deal.players.share(0.5 + k / 100) for k in range(size)],
        }
        best = min(seconds(deal.compare, **sides, games=games, progress=False) for _ in range(3))
        each = 1e9 * best / size**2 / games
        print(f"{size} × {size} on {games:,} games: {best:.2f} s, {each:.0f} ns each")


def in_new_process(setup, work, clock="perf_counter", **environment):
    """The seconds that `work` takes, and the process's peak megabytes."""
    code = f"import time\n{setup}\nt = time.{clock}()\n{work}\n"
    code += f"print(time.{clock}() - t, {PEAK})"
    output = subprocess.check_output(
        [sys.executable, "-c", code], env=os.environ | environment, text=True
    )
    *lines, last = output.splitlines()
    elapsed, kilobytes = map(float, last.split())
    return elapsed, kilobytes / 1000, lines


def start_up():
    print(f"import ddlab: {min(in_new_process('', 'import ddlab')[0] for _ in range(5)):.3f} s")
    print(
        f"from ddlab import deal, war: {in_new_process('', 'from ddlab import deal, war')[0]:.2f} s"
    )


def compiling():
    """Processor seconds in a new process, with an empty cache and then with a full one."""
    setup = "from ddlab import deal, war; from ddlab._console import warm_up"
    for work in (
        "deal.simulate(progress=False).games",
        "war.simulate(progress=False).games",
        "war.simulate_full(progress=False).games",
        "war.simulate_full(war.Rules(reshuffle=True), progress=False).games",
        "war.simulate_full(war.Rules(pickup='seat'), progress=False).games",
        "[run(games=2, progress=False) for run in warm_up._simulations()]",
    ):
        with tempfile.TemporaryDirectory() as cache:
            job = setup, work, "process_time"
            cold, cached = (in_new_process(*job, NUMBA_CACHE_DIR=cache)[0] for _ in range(2))
        print(f"{work}: {cold:.1f} s compiling, {cached:.1f} s from the cache")


def solver():
    for label, options in {
        "26 cases": "utility=lambda x: x ** 0.5",
        "26 cases with the wager": "utility=lambda x: x ** 0.5, skill=0.5",
        "28 cases": "deal.Rules(range(28), [6, 5, 4, 3, 2, 2] + [1] * 5), utility=lambda x: x**0.5",
    }.items():
        elapsed, megabytes, _ = in_new_process(
            "from ddlab import deal", f"deal.solve({options}, progress=False)"
        )
        print(f"Solving {label}: {elapsed:.1f} s, {megabytes:.0f} MB")
    _adviser.warm_up()
    first_offers = [
        to_offer(deal.Game(deal.Rules.standard(b, twist=True), seed=1)) for b in STANDARD_BOARDS
    ]
    slowest = max(seconds(_adviser.outlook, game.record, 1, 1.5) for game in first_offers)
    print(f"The slowest advice on a standard board: {1000 * slowest:.0f} ms")


def billion():
    work = "runs = war.simulate(games=10**9, seed=1, keep_games=False, progress=False)"
    work += "; print(*runs.distribution())"
    elapsed, megabytes, (shares,) = in_new_process("from ddlab import war", work)
    seen, exact = np.array(shares.split(), float) * 1e9, war.exact_points().to_numpy(float) * 1e9
    fit = chisquare(seen[exact > 0], exact[exact > 0])
    print(f"A billion one-pass games: {elapsed:.0f} s, {megabytes:.0f} MB")
    print(f"χ² {fit.statistic:.1f} on {(exact > 0).sum() - 1} degrees, p = {fit.pvalue:.2f}")
    print(f"Draws: {seen[26] / 1e9:.6f} ± {math.sqrt(seen[26] * (1 - seen[26] / 1e9)) / 1e9:.6f}")


def notebooks():
    with tempfile.TemporaryDirectory() as folder:
        for path in course.NOTEBOOKS:
            print(f"{path.name}: {course.execute(path, folder)[1]:.0f} s")


SECTIONS = {
    section.__name__: section
    for section in (
        ratios,
        strategies,
        comparisons,
        start_up,
        compiling,
        solver,
        billion,
        notebooks,
    )
}

if __name__ == "__main__":
    for chosen in sys.argv[1:] or ["ratios", "strategies", "start_up", "compiling", "solver"]:
        SECTIONS[chosen]()
