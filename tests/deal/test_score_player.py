"""Scores of players against real decisions, worked by hand."""

from math import log

import pandas as pd
import pytest

from ddlab import DdlabError, deal
from ddlab.deal import players

OFFERS = pd.DataFrame(
    {
        "game": [1, 1, 2, 2],
        "round": [1, 2, 1, 2],
        "remaining": [(0, 100, 200), (0, 200)] * 2,
        "offer": [60, 90, 40, 70],
        "decision": ["no deal", "deal", "no deal", "no deal"],
    }
)


def test_a_player_who_reads_luck_is_scored_by_its_chance():
    scores = deal.score_player(lambda view, offer: view.luck < offer / 100, OFFERS)
    assert scores["decisions"].to_dict() == {1: 2, 2: 2, "all": 4}
    assert scores["dealt"].tolist() == [0, 0.5, 0.25]
    assert scores["predicted"].tolist() == pytest.approx([0.5, 0.8, 0.65])
    assert scores.loc["all", "log_likelihood"] == pytest.approx(log(0.4 * 0.9 * 0.6 * 0.3) / 4)


def test_a_decision_that_the_player_rules_out_counts_as_one_in_a_million():
    scores = deal.score_player(players.never, OFFERS)
    assert scores["log_likelihood"].tolist() == pytest.approx([0, log(1e-6) / 2, log(1e-6) / 4])


def test_in_a_mix_a_refusal_rules_out_those_who_would_have_dealt():
    mix = players.mixed([players.target(50), players.target(80), players.never], weights=[2, 1, 1])
    predicted = deal.score_player(mix, OFFERS[OFFERS["game"] == 1])["predicted"]
    assert predicted.tolist() == pytest.approx([0.5, 0.5, 0.5], abs=1e-5)


def test_a_fitted_player_is_scored_by_its_exact_chance():
    view = deal.View([0, 200], round=2, rounds=3, board_mean=100)
    scores = deal.score_player(players.us, OFFERS, rules=deal.Rules([0, 100, 100, 200], [1, 1, 1]))
    chances = players.us.chance(view, 90), players.us.chance(view, 70)
    assert scores.loc[2, "predicted"] == pytest.approx(sum(chances) / 2)


def test_what_the_table_lacks_is_explained():
    with pytest.raises(DdlabError, match=r"board_mean.*rules="):
        deal.score_player(players.us, OFFERS)
    with pytest.warns(UserWarning, match="leaves out 1 decision"):
        scores = deal.score_player(lambda view, offer: offer < view.last_offer, OFFERS[1:])
    assert scores.loc["all", "decisions"] == 2
