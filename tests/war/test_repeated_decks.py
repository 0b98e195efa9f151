"""Standard errors and intervals when `games=` repeats the user's decks."""

from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

from ddlab import war
from ddlab._run import batches
from ddlab.war._results import effective_games

DECKS = [war.Deck.shuffled(seed) for seed in range(30)]
SEAT = war.Rules(pickup="seat", max_rounds=1_500)  # No chance, and some games do not end.
CAPPED = war.Rules(max_rounds=200)  # Chance, and a deck's games end only sometimes.
SIMULATE = {
    "one pass": lambda **options: war.simulate(seed=1, **options),
    "seat": lambda **options: war.simulate_full(SEAT, seed=1, **options),
    "capped": lambda **options: war.simulate_full(CAPPED, seed=1, **options),
}


def values_of(row, games):
    """The value in each game that a row of the summary averages."""
    if row not in games:
        return (games["outcome"] == row.removesuffix("_wins")).astype(float)
    return games[row][~games["outcome"].isin(["cycle", "capped"])]


def error_between_decks(row, games):
    values = values_of(row, games)
    decks = values.groupby(games["deck"], observed=True)
    # The variance of a weighted mean of independent values.
    variance = sum((size / len(values)) ** 2 * decks.mean().var() for size in decks.size())
    return max(variance**0.5, values.sem())


def errors(runs):
    return runs.summary()["standard_error"].to_dict()


@pytest.mark.parametrize("kind", SIMULATE)
@pytest.mark.parametrize("games", [12, 30])
def test_decks_played_once_are_independent_games(kind, games):
    runs = SIMULATE[kind](decks=DECKS, games=games)
    assert errors(runs) == approx({row: values_of(row, runs.games).sem() for row in errors(runs)})
    assert "repeat" not in repr(runs)


@pytest.mark.parametrize("kind", ["one pass", "seat"])
def test_without_chance_repeats_never_shrink_an_error(kind):
    once = errors(SIMULATE[kind](decks=DECKS))
    assert errors(SIMULATE[kind](decks=DECKS, games=3_000)) == approx(once)
    for games in 31, 40, 59, 1_000:
        uneven = errors(SIMULATE[kind](decks=DECKS, games=games))
        assert all(0.999999 * once[row] <= uneven[row] <= 1.07 * once[row] for row in once)


@pytest.mark.parametrize("kind", SIMULATE)
@pytest.mark.parametrize("games", [44, 41_003])  # The larger takes several batches.
def test_errors_are_between_decks_whether_or_not_games_are_kept(kind, games):
    kept = SIMULATE[kind](decks=DECKS, games=games)
    expected = {row: error_between_decks(row, kept.games) for row in errors(kept)}
    assert errors(kept) == approx(expected)
    means = [values_of(row, kept.games).mean() for row in expected]
    assert kept.summary()["estimate"].tolist() == approx(means)
    assert (
        "The games repeat 30 decks" in repr(kept)
        and kept.games.columns.drop("weight_one", errors="ignore")[-1] == "deck"
    )
    unkept = SIMULATE[kind](decks=DECKS, games=games, keep_games=False, workers=2)
    assert unkept.summary().equals(kept.summary())
    assert kind == "one pass" or unkept.wins_by_aces().equals(kept.wins_by_aces())


@pytest.mark.parametrize("keep_games", [True, False])
def test_a_partial_run_counts_the_games_that_it_played(keep_games, monkeypatch):
    monkeypatch.setattr(batches, "report", Mock(side_effect=KeyboardInterrupt))
    runs = war.simulate(decks=DECKS, games=10**6, keep_games=keep_games)
    games = war.simulate(decks=DECKS, games=len(runs)).games
    assert runs.partial
    assert errors(runs) == approx({row: error_between_decks(row, games) for row in errors(runs)})


@pytest.mark.parametrize("kind", ["one pass", "seat"])
def test_a_lone_deck_without_chance_has_no_error(kind):
    assert SIMULATE[kind](decks=DECKS[:1], games=100).summary()["standard_error"].isna().all()


def test_a_lone_deck_with_chance_has_the_error_over_its_games():
    runs = war.simulate_full(decks=DECKS[:1], games=500, seed=1)
    assert errors(runs) == approx({row: values_of(row, runs.games).sem() for row in errors(runs)})
    wins = int((runs.games["outcome"] == "one").sum())
    interval = stats.binomtest(wins, 500).proportion_ci(method="wilson")
    assert runs.wins_by_aces().iloc[0].tolist() == approx([500, wins / 500, *interval])


def test_a_lone_deck_among_others_counts_as_one_game_for_its_aces():
    runs = war.simulate_full(decks=DECKS[:3], games=3_000, seed=1)
    lone = runs.wins_by_aces().query("games == 1_000")
    assert len(lone) and (lone["high"] - lone["low"] > 0.79).all()


def test_errors_match_the_spread_over_fresh_sets_of_decks():
    """The meaning of a standard error, with no formula."""
    random = np.random.default_rng(1)
    summaries = pd.concat(
        war.simulate_full(
            decks=[random.permutation(52) for _ in range(8)], games=404, seed=seed
        ).summary()
        for seed in range(300)
    )
    for row in "one_wins", "rounds":
        estimates, reported = summaries.loc[row].to_numpy().T
        assert np.sqrt(np.mean(reported**2)) == approx(estimates.std(), rel=0.12)


@pytest.mark.parametrize("decks", [2, 5, 40])
def test_intervals_under_chance_cover_the_truth_and_gain_from_repeats(decks):
    random, games = np.random.default_rng(1), np.full(decks, 200)
    covered, worth = [], []
    for _ in range(1_000):
        wins = random.binomial(games, random.beta(14, 6, decks))  # Decks differ, about 0.7.
        worth.append(effective_games(wins, games, has_chance=True))
        covered.append(abs(wins.mean() / 200 - 0.7) <= 1.96 * (0.7 * 0.3 / worth[-1]) ** 0.5)
    assert np.mean(covered) > 0.93
    assert decks == 2 or np.median(worth) > 5 * decks
