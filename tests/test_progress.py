"""The bar of every long job starts near nothing, never goes back, and ends near the whole."""

import random

import numpy as np
import pytest
import tqdm.auto

from ddlab import deal, war
from ddlab._run import progress

SMALL = deal.Rules([1, 20, 100, 400, 1000], [1, 1, 1, 1])
LEAN = {"games": 300_000, "seed": 1, "keep_games": False}
JOBS = {
    "simulate": lambda: deal.simulate(**LEAN),
    "compare": lambda: deal.compare(games=LEAN["games"], seed=1),
    "solve": lambda: deal.solve(deal.Rules.standard(16), utility=deal.utilities.log(100)),
    "design": lambda: deal.design(SMALL, player=deal.players.share(0.5), games=50, seed=1),
    "war": lambda: war.simulate(**LEAN),
    "full war": lambda: war.simulate_full(war.Rules(max_rounds=10), **LEAN),
    "shuffle check": lambda: war.check_shuffle(random.shuffle, cards=3, trials=20_000, seed=1),
}


@pytest.fixture
def shown(monkeypatch):
    """Each share of the work that a bar shows, with no wait before the bar appears."""
    shares = []

    class Bar(tqdm.auto.tqdm):
        def update(self, n):
            super().update(n)
            shares.append(self.n / self.total)

    monkeypatch.setattr(tqdm.auto, "tqdm", Bar)
    monkeypatch.setattr(progress, "_QUIET_SECONDS", -1)
    return shares


@pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)
def test_a_bar_only_rises_and_ends_near_the_whole(job, shown):
    job()
    assert 0 <= shown[0] < 0.25 and 0.9 <= shown[-1] <= 1
    assert min(np.diff(shown)) > -1e-12


@pytest.mark.parametrize("name", ["solve", "design"])
def test_the_first_of_two_stages_ends_at_half(name, shown):
    JOBS[name]()
    assert max(share for share in shown if share <= 0.5) == pytest.approx(0.5, abs=0.001)


@pytest.mark.parametrize("name", ["simulate", "compare", "war", "full war"])
def test_a_simulations_bar_is_the_share_of_games_played(name, shown):
    JOBS[name]()
    *batches, last = np.diff([0, *shown]) * LEAN["games"]
    size = round(batches[0])
    assert batches == pytest.approx([size] * len(batches))
    assert last == pytest.approx(LEAN["games"] % size or size)
