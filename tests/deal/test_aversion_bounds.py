"""The range of risk aversion that decisions allow, held against the solver."""

import math
from dataclasses import replace

import pandas as pd
import pytest

from ddlab import DdlabError, deal
from ddlab.deal._advice.aversion import bounds_of
from ddlab.deal._engine.record import decisions_of, view_of
from ddlab.deal._model.streams import Stream
from ddlab.deal._simulation.plain import play

BOARD = deal.Rules([1, 5, 20, 100, 400, 1_000, 2_500, 6_000], [2, 2, 1, 1, 1])
WEALTH = BOARD.mean / 10
TOSS = deal.Rules([0, 50, 300], [1, 1])


def optimal(aversion, banker):
    utility = deal.utilities.crra(aversion, wealth=WEALTH)
    return deal.solve(BOARD, banker=banker, utility=utility).player


def table(games):
    rows = [
        (name, round, view_of(game.record, Stream.PLAYER, round).remaining, offer, answer)
        for name, game in enumerate(games)
        for round, offer, answer in decisions_of(game.record)
    ]
    return pd.DataFrame(rows, columns=["game", "round", "remaining", "offer", "decision"])


def played(player, banker, numbers):
    return [play(deal.Game(BOARD, banker=banker, seed=2, number=n), player) for n in numbers]


def tosses(*decisions, **columns):
    offers, answers = zip(*decisions, strict=True)
    games = range(len(offers))
    fields = {"game": games, "round": 1, "remaining": [(0, 300)] * len(games)}
    return pd.DataFrame(fields | {"offer": offers, "decision": answers} | columns)


@pytest.mark.parametrize("banker", [deal.bankers.classic, deal.bankers.us])
@pytest.mark.parametrize("aversion", [0.4, 1.3, 2.5])
def test_optimal_play_is_bracketed_and_each_bound_is_sharp(banker, aversion):
    games = played(optimal(aversion, banker), banker, range(5))
    found = deal.aversion_bounds(table(games), rules=BOARD)  # It knows these bankers.
    assert found["consistent"].all()
    assert (found["low"] <= aversion).all() and (aversion <= found["high"]).all()
    for number, (game, (low, high, *_)) in enumerate(zip(games, found.values, strict=True)):
        assert bounds_of(game.record) == (low, high)
        for edge, inwards in (low, 0.01), (high, -0.01):
            for step in (inwards, -inwards) if math.isfinite(edge) else ():
                (other,) = played(optimal(edge + step, banker), banker, [number])
                assert (other.moves == game.moves) == (step == inwards)


def test_a_coin_toss_has_a_closed_form():
    # With 100 in hand, a sure 100 equals the toss under the logarithm, and 150 under money.
    found = deal.aversion_bounds(tosses((100, "deal"), (150, "no deal")), rules=TOSS, wealth=100)
    assert found["low"].tolist() == [pytest.approx(1, abs=1e-4), -math.inf]
    assert found["high"].tolist() == [math.inf, pytest.approx(0, abs=1e-4)]


def test_one_persons_games_are_pooled_and_may_contradict_each_other():
    offers = tosses((100, "deal"), (150, "no deal"), (150, "deal"), (100, "no deal"), (9, "wager"))
    found = deal.aversion_bounds(offers.assign(player=[*"aabbb"]), rules=TOSS, wealth=100)
    rows = found.round(3).astype(object).fillna("empty").T.to_dict("list")
    assert rows == {"a": ["empty", "empty", 2, False], "b": [0, 1, 2, True]}


def test_no_aversion_explains_a_choice_that_is_sure_to_be_worse():
    found = deal.aversion_bounds(tosses((301, "no deal"), (0, "deal")), rules=TOSS)
    assert not found["consistent"].any() and found[["low", "high"]].isna().all(axis=None)


def test_an_unknown_banker_is_expected_to_rise_from_the_present_share():
    banker = deal.bankers.rho(first=0.37)
    offers = table(played(optimal(1.5, banker), banker, range(4)))
    told = deal.aversion_bounds(offers, rules=BOARD, banker=banker)
    pd.testing.assert_frame_equal(deal.aversion_bounds(offers, rules=BOARD), told, atol=1e-4)
    assert not told.equals(deal.aversion_bounds(offers, rules=BOARD, banker=deal.bankers.fair))


@pytest.mark.parametrize(
    ("offers", "rules", "mend"),
    [
        (tosses((1, None)), TOSS, "no decisions"),
        (tosses((1, "deal")), None, "Give it as rules="),
        (tosses((1, "deal")), BOARD, "cannot happen on this board"),
        (tosses((1, "deal")), replace(TOSS, schedule=(2,)), "cannot happen on this board"),
    ],
)
def test_a_table_that_cannot_be_used_is_explained(offers, rules, mend):
    with pytest.raises(DdlabError, match=mend):
        deal.aversion_bounds(offers, rules=rules)
