import numpy as np
import pytest
from scipy.stats import binomtest

from ddlab import war


@pytest.mark.parametrize(
    "cards",
    [
        {},
        {"pack": war.Pack(ranks=8)},
        {"pack": war.Pack(ranks=2, suits=120, jokers=10)},
        {"decks": [war.Deck.shuffled(1), war.Deck.shuffled(2)]},
        {"hands": (["AH", "2C", "KD"], ["3S"])},
        {"hands": ([10**9] * 5, [0])},
    ],
)
def test_the_weight_is_that_of_the_hand_dealt_and_comes_last(cards):
    runs = war.simulate_full(war.Rules(max_rounds=50), games=6, seed=1, **cards)
    dealt = [runs.replay(row).record.hands[0] for row in range(6)]
    weights = [sum(getattr(card, "rank", card) - 8 for card in hand) for hand in dealt]
    assert runs.games.iloc[:, -1].name == "weight_one"
    assert runs.games["weight_one"].tolist() == weights
    assert set(runs.wins_by_weight().index) <= set(weights)


def test_wins_by_weight_count_the_games_that_ended_whether_or_not_they_are_kept():
    options = {"rules": war.Rules(pickup="high", max_rounds=200), "games": 5_000, "seed": 1}
    runs = war.simulate_full(**options)
    table, ended = runs.wins_by_weight(), runs.games.query("outcome in ['one', 'two', 'draw']")
    won = (ended["outcome"] == "one").groupby(ended["weight_one"])
    assert table["games"].to_dict() == won.size().to_dict() and len(ended) < 5_000
    assert table["one_wins"].tolist() == pytest.approx(won.mean().tolist())
    interval = binomtest(won.sum()[-7], won.size()[-7]).proportion_ci(method="wilson")
    assert table.loc[-7, ["low", "high"]].tolist() == pytest.approx(list(interval))
    assert war.simulate_full(**options, keep_games=False).wins_by_weight().equals(table)


def test_a_repeated_deck_counts_once_where_there_is_no_chance():
    decks, rules = [war.Deck.shuffled(seed) for seed in range(5)], war.Rules(pickup="winner")
    once, often = (war.simulate_full(rules, decks=decks, games=n).wins_by_weight() for n in (5, 50))
    assert often.to_numpy() == pytest.approx(once.to_numpy() * [10, 1, 1, 1])


def test_a_point_of_weight_is_worth_the_known_amount():
    games = war.simulate_full(games=100_000, seed=1).games
    slope, middle = np.polyfit(games["weight_one"], games["outcome"] == "one", 1)
    assert slope == pytest.approx(0.008, abs=0.0006) and middle == pytest.approx(0.5, abs=0.006)
