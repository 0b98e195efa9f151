"""Times the studies of bankers, warm and on one thread: `python -m tests.benchmarks.studies`."""

from statistics import median

import numpy as np

from ddlab import deal
from tests.benchmarks import plain
from tests.benchmarks.speed import in_new_process, seconds

US = deal.Rules.standard("us")
SETUP = """
from ddlab import deal
for study in deal.solve, deal.exact, deal.best_banker:
    study(deal.Rules.standard(16))
us, root = deal.Rules.standard("us"), lambda x: x ** 0.5
"""


def mine(view, share, caution):
    return max(share * view.mean - caution * view.std, 0)


def plain_seconds(games):
    return seconds(lambda: [plain.deal_game() for _ in range(20_000)]) * games / 20_000


def simulated():
    to_100 = {"bankers": deal.bankers.us, "precision": 100, "progress": False}
    deal.compare(US, **to_100)
    ratio = median(plain_seconds(5_500_000) / seconds(deal.compare, US, **to_100) for _ in range(9))
    print(f"The US banker's cost to ±100: {ratio:,.0f}× a plain loop's 5.5 million games")
    settings = {"share": np.linspace(0.3, 1, 20), "caution": np.linspace(0, 0.3, 20)}
    taken = seconds(deal.sweep, US, banker=mine, settings=settings, progress=False)
    games = taken / median(plain_seconds(1) for _ in range(5))
    print(f"A 20 × 20 sweep: {taken:.1f} s, as long as {games:,.0f} plain games")


def exact():
    def timed(call):
        return in_new_process(SETUP, f"deal.{call}, progress=False)", OMP_NUM_THREADS="1")[:2]

    solving, _ = timed("solve(us, banker=deal.bankers.us, utility=root")
    for call in "exact(us, banker=deal.bankers.us", "best_banker(us":
        taken, megabytes = timed(call)
        print(f"{call}): {taken:.1f} s, {taken / solving:.1f} times solve's, {megabytes:.0f} MB")


if __name__ == "__main__":
    simulated()
    exact()
