"""The speed of fits, and how often their errors cover the truth.

`python -m tests.benchmarks.contestants [speed | coverage]`
"""

import sys
import time
import warnings

import pandas as pd

from ddlab import deal
from tests.support import contestants

MOST_SECONDS = {"probit": 1, "crra": 30, "cara": 30, "prospect": 30}
# The model, the games in a fit, and the number of fits.
FITS = ("probit", 30, 200), ("crra", 50, 40), ("cara", 50, 60), ("prospect", 300, 16)


def speed():
    offers = contestants.played(contestants.probit, 700, seed=1).head(5_000)
    deal.players.fit(offers.head(300))  # Loads SciPy.
    for model, most in MOST_SECONDS.items():
        start = time.process_time()
        fitted = deal.players.fit(offers, model=model)
        taken = time.process_time() - start
        verdict = "within" if taken < most else "OVER"
        print(f"{model}, {fitted.decisions:,} decisions: {taken:.2f} s, {verdict} {most} s")


def coverage(jobs=FITS):
    """Of the estimates that are given, the share within 1.96 standard errors of the truth."""
    warnings.simplefilter("ignore")
    for model, games, repeats in jobs:
        fits = (contestants.recovered(model, games, seed) for seed in range(repeats))
        misses = pd.DataFrame(
            (fit.parameters["estimate"] - truth).abs() / fit.parameters["standard_error"]
            for fit, truth in fits
        )
        covered = ((misses < 1.96).sum() / misses.count()).round(2).to_dict()
        print(f"{model}, {games} games, {misses.count().min()} of {repeats} fits: {covered}")


if __name__ == "__main__":
    for chosen in sys.argv[1:] or ["speed"]:
        {"speed": speed, "coverage": coverage}[chosen]()
