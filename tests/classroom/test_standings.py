"""Intervals and real gaps, against SciPy and against known truths."""

import itertools
import math

import numpy as np
import pytest
from scipy import stats

from ddlab import deal
from ddlab._classroom.tournament.playing import GamesPlayed
from ddlab._classroom.tournament.standings import scored, standings
from ddlab.deal._strategy.utility import Utility


def ranked(rows, utility=math.sqrt):
    worth = utility and Utility(utility)
    return standings(
        {k: scored(GamesPlayed(row, 1, 1), worth, (0, 1e6)) for k, row in rows.items()}
    )


def test_gaps_are_paired_t_tests_with_holms_method():
    rng = np.random.default_rng(1)
    luck = rng.uniform(100, 10_000, 500)
    rows = {f"e{k}": luck + rng.normal(k * k / 2, 10, 500) for k in range(5)}
    board, gaps = ranked(rows)
    pairs = list(itertools.combinations(board["name"], 2))
    assert list(zip(gaps["ahead"], gaps["behind"], strict=True)) == pairs
    plain = [stats.ttest_rel(rows[a] ** 0.5, rows[b] ** 0.5).pvalue for a, b in pairs]
    steps = [p * (len(plain) - k) for k, p in enumerate(sorted(plain))]
    holm = [min(max(steps[: sorted(plain).index(p) + 1]), 1) for p in plain]
    assert gaps["p_value"].tolist() == pytest.approx(holm, rel=1e-6)
    assert 0 < gaps["real"].sum() < len(gaps) and board["low"][0] < board["high"][4]
    real = gaps[gaps["real"]]
    for place, row in enumerate(board.itertuples()):
        beaten = real["behind"][real["ahead"] == row.name].tolist()
        assert (row.best_rank, row.worst_rank) == (
            1 + sum(real["behind"] == row.name),
            5 - len(beaten),
        )
        assert row.clear_of_next == (board["name"].get(place + 1) in beaten)


def test_equal_entries_tie_and_the_cheapest_banker_leads():
    luck = np.arange(100.0)
    board, gaps = ranked({"dear": luck + 1, "a": luck, "b": luck.copy()}, None)
    assert board["name"].tolist() == ["a", "b", "dear"] and board["rank"].tolist() == [1, 1, 3]
    assert gaps["real"].tolist() == [False, True, True] and gaps["gap"].tolist() == [0, 1, 1]


def test_among_equally_good_entries_a_gap_is_seldom_called_real():
    rng, prizes = np.random.default_rng(2), np.array(deal.Rules.standard(26).amounts)
    classes = (dict(enumerate(rng.choice(prizes, (12, 300)))) for _ in range(100))
    assert sum(ranked(rows, None)[1]["real"].any() for rows in classes) <= 9


def test_intervals_cover_the_exact_certainty_equivalent():
    rules = deal.Rules.standard(16)
    best, worth = deal.solve(rules, utility=math.sqrt), Utility(math.sqrt)
    runs = deal.simulate(rules, player=best.player, games=500_000, seed=1)
    samples = runs.games["winnings"].to_numpy().reshape(500, -1)
    ends = [scored(GamesPlayed(each, 1, 1), worth, rules.amounts).figures[1:3] for each in samples]
    assert 0.925 < np.mean([low < best.certainty_equivalent < high for low, high in ends]) < 0.975
