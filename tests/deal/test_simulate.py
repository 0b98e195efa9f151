import itertools
import math
import random
import random as renamed
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

from ddlab import DdlabError, deal
from ddlab.deal import bankers, players
from tests.support.games import TINY, boards, plain_tables, seeds, tables

SLOW = "game by game"


def close(runs, name, exact):
    estimate, error = runs.summary().loc[name]
    return abs(estimate - exact) < 4 * error


def test_the_classic_offers_have_their_known_means_and_spreads():
    runs = deal.simulate(games=400_000, seed=1)
    assert runs.rules.mean == pytest.approx(131_478.115, abs=1e-3)
    assert all(close(runs, f"offer_{r}", r / 10 * 131_478.115) for r in range(1, 10))
    assert runs.offers.std()[[1, 5, 9]].tolist() == pytest.approx(
        [2_777.88, 46_297.92, 158_119.44], rel=0.005
    )
    assert close(runs, "winnings", 131_478.115) and not runs.games["dealt"].any()
    assert list(runs.games) == ["winnings", "dealt", "last_round", "case_amount"]


@pytest.mark.parametrize("player", [players.in_round(3), players.target(150_000), players.mixed()])
def test_against_a_fair_banker_every_player_wins_the_mean(player):
    assert close(
        deal.simulate(banker=bankers.fair, player=player, games=100_000, seed=2),
        "winnings",
        131_478.115,
    )


def test_a_tiny_board_against_all_its_layouts():
    def won(layout):
        offers = (sum(layout[:3]) / 9, sum(layout[:2]) / 3)
        return next((offer for offer in offers if offer >= 120), layout[0])

    exact = np.mean([won(layout) for layout in itertools.permutations(TINY.amounts)])
    assert close(
        deal.simulate(TINY, player=players.target(120), games=200_000, seed=3), "winnings", exact
    )


def test_summaries_equal_pandas_on_the_rows():
    runs = deal.simulate(player=players.mixed(), games=50_000, seed=4)
    table = (
        runs.games.drop(columns="case_amount").join(runs.offers.add_prefix("offer_")).astype(float)
    )
    assert np.allclose(runs.summary(), table.agg(["mean", "sem"]).T, rtol=1e-9)
    dealt = runs.games[runs.games["dealt"]]
    assert (runs.deal_rates() * len(runs)).round().tolist() == np.bincount(dealt["last_round"])[
        1:
    ].tolist()
    assert runs.distribution() @ runs.distribution().index == pytest.approx(
        table["winnings"].mean()
    )
    lean = deal.simulate(games=50_000, seed=4, keep_games=False)
    assert np.allclose(lean.offer_percentiles(), runs.offer_percentiles(), rtol=0.008)


@settings(max_examples=40)
@given(boards(), seeds)
def test_every_row_replays_on_any_board(rules, seed):
    player = players.swapping(players.mixed())
    if rules.twist:
        player = players.wagering(player, skill=0.5, when=lambda view, offer: view.luck < 0.3)
    runs = deal.simulate(rules, banker=bankers.noisy(), player=player, games=8, seed=seed)
    for number, row in runs.games.iterrows():
        game = runs.replay(number)
        assert (game.winnings, game.round, game.case_amount) == tuple(
            row[["winnings", "last_round", "case_amount"]]
        )
    assert tables(runs) == plain_tables(rules, bankers.noisy(), player, games=8, seed=seed)
    assert "winnings" in repr(runs) and runs.offers.shape == (8, rules.rounds - 1)


def test_own_random_numbers_are_drawn_for_each_game_even_when_rare():
    generator, dice = np.random.default_rng(1), random.Random(1).random

    def impulse():
        return dice() < 0.002

    random.seed(1)
    for player in (
        lambda view, offer: random.random() < 0.002,
        lambda view, offer: (offer < 0) | (generator.uniform() < 0.002),
        lambda view, offer: impulse(),
        lambda view, offer: renamed.uniform(0, 1) < 0.002,
        players.mixed([lambda view, offer: impulse()]),
    ):
        runs = deal.simulate(player=player, games=10_000, seed=1)
        assert runs.path["player"] == SLOW and close(runs, "dealt", 1 - 0.998**9)
        row = runs.games["dealt"].idxmax()
        assert runs.replay(row).winnings == runs.games["winnings"][row]


def test_a_strategy_with_state_sees_each_game_whole_and_in_order():
    seen, ticks = [], itertools.count()

    def diarist(view, offer):
        seen.append(view.round)
        return view.round == 2

    class Counting:
        calls = 0

        def __call__(self, view):
            self.calls += 1
            return self.calls - 1

    for banker in Counting(), lambda view: next(ticks):
        runs = deal.simulate(banker=banker, player=diarist, games=600)
        assert runs.offers.to_numpy().ravel().tolist() == list(range(5400))
    assert seen == [1, 2] * 1200


def test_luck_is_uniform_and_separate_for_each_side_and_round():
    runs = deal.simulate(
        banker=lambda v: v.luck, player=lambda v, offer: v.luck < offer, games=40_000, seed=6
    )
    assert close(runs, "offer_1", 0.5) and abs(runs.offers[1].corr(runs.offers[2])) < 0.02
    assert runs.deal_rates()[[1, 2]].tolist() == pytest.approx([0.5, 0.25], abs=0.01)


@pytest.mark.parametrize(
    ("role", "strategy", "message"),
    [
        ("banker", lambda view: None, "returned nothing"),
        ("banker", lambda view: view.mean * math.nan, "returned nan"),
        ("banker", lambda view: view.mean * math.inf, "returned inf"),
        ("banker", lambda view: view.mean - 2_000 * (view.high < 300) * view.high, "returned -"),
        ("banker", lambda view: view.mean > 5, "returned True"),
        ("banker", lambda view: "100", "returned '100'"),
        ("banker", lambda view: 1 / (view.high - 1_000_000) ** 2, "ZeroDivisionError"),
        ("banker", lambda view: view.average, "no 'average'; it has round, rounds"),
        ("player", lambda view, offer: None, "returned nothing"),
        ("player", lambda view, offer: offer, "True for Deal"),
        ("player", lambda view, offer: "no", "True for Deal"),
        ("player", lambda view, offer: ~(offer > 5), "returned -2"),
        ("player", lambda view: True, r"player\(view, offer\)"),
    ],
)
@pytest.mark.filterwarnings("ignore:Bitwise inversion")
def test_a_faulty_strategy_is_named_with_the_position(role, strategy, message):
    strategy.__name__ = "mine"
    with pytest.raises(
        DdlabError, match=rf"(?s)The {role} mine (?=.*{message})(?=.*in round \d.*View\(\[\d)"
    ):
        deal.simulate(**{role: strategy}, games=2_000, seed=1)


def test_a_player_is_not_blamed_for_offers_after_their_deal():
    runs = deal.simulate(player=lambda view, offer: offer / (2 - view.round) > 0, games=50)
    assert (runs.games["last_round"] == 1).all()


def test_the_wager_pays_its_closed_form():
    rules = replace(TINY, twist=True)
    for wheel, skill, mean in ("steady", 0, 0.96875), ("bold", 0.5, 1.1171875), (None, 1, 1.3125):
        player = players.wagering(players.in_round(1), skill=skill, wheel=wheel)
        runs = deal.simulate(rules, banker=lambda view: 1, player=player, games=200_000, seed=7)
        assert close(runs, "winnings", mean) and runs.games["wagered"].all()
    with pytest.raises(DdlabError, match="twist=True"):
        deal.simulate(TINY, player=player)


def test_swapping_changes_the_case_but_not_the_odds():
    rules = replace(TINY, swap=True)
    kept, swapped = (
        deal.simulate(rules, player=p, games=50_000, seed=8) for p in (None, players.swapping())
    )
    assert (kept.games["winnings"] != swapped.games["winnings"]).all()
    assert close(swapped, "winnings", TINY.mean)


def test_a_population_is_drawn_by_weight_once_a_game():
    inner = players.mixed([players.in_round(2), players.in_round(3)])
    runs = deal.simulate(
        player=players.mixed([players.in_round(1), inner], weights=[1, 3]), games=50_000, seed=9
    )
    assert runs.deal_rates().tolist() == pytest.approx([0.25, 0.375, 0.375, *[0] * 6], abs=0.01)


def test_the_view_in_an_error_can_be_pasted():
    def banker(view):
        return view.mean * view.luck - 2 * view.last_offer

    with pytest.raises(DdlabError) as raised:
        deal.simulate(banker=banker, games=50, seed=1)
    view = eval(re.search(r"deal\.View\(.*\)(?=\. )", str(raised.value))[0])
    assert f"returned {banker(view)!r}" in str(raised.value)


@pytest.mark.parametrize("keep_games", [True, False])
def test_a_prize_is_found_in_the_distribution(keep_games):
    rules = deal.Rules([0.01, 1000, 1003], [1, 1])
    shares = deal.simulate(rules, games=30_000, seed=1, keep_games=keep_games).distribution()
    assert shares[0.01] == pytest.approx(1 / 3, abs=0.01) and len(shares) == 2 + keep_games
