"""Contestants who look one offer ahead, against the models' plain formulas."""

import math

import pytest

from ddlab import DdlabError, deal
from ddlab.deal import View, bankers, players
from tests.support.contestants import SMALL, TRUTH, US, looking_ahead, played, probit, recovered
from tests.support.games import plain_tables, tables

OFFERS = played(looking_ahead("cara", TRUTH["cara"]), 60, seed=1, rules=SMALL)


@pytest.mark.parametrize("model", TRUTH)
def test_known_settings_are_recovered(model):
    fitted, truth = recovered(model, 400, seed=1)
    estimates, errors = fitted.parameters["estimate"], fitted.parameters["standard_error"]
    assert ((estimates - truth).abs() < 3 * errors).all() and (errors < 0.5 * truth).all()
    assert fitted.round_alone < fitted.left_out < fitted.log_likelihood


@pytest.mark.parametrize("model", TRUTH)
def test_the_chance_follows_the_formula_where_next_offers_are_many_and_few(model):
    offers = played(probit, 15, seed=1, banker=bankers.rho(0.7))
    fitted = players.fit(offers, model=model)

    def by_rho(view, offer, left):
        share = offer / view.mean
        return (share + (1 - share) * 0.7 ** (9 - view.round)) * sum(left) / len(left)

    plain = looking_ahead(model, fitted.settings, by_rho)
    condensing = 0.01 if model == "prospect" else 5e-4  # It blurs the kink a little.
    for round, left, opens in (2, 15, 4), (3, 11, 3), (6, 5, 1), (9, 2, 1):
        view = View(
            US.amounts[-left:], round=round, rounds=10, board_mean=US.mean, opens_next=opens
        )
        for offer in 0.6 * view.mean, 0.95 * view.mean:
            slack = condensing if round < 6 else 1e-9
            assert fitted.chance(view, offer) == pytest.approx(plain(view, offer), abs=slack)


def test_a_banker_is_shown_the_next_position_on_either_path():
    def remembers(view):
        return (view.last_offer + view.offers[-1] + view.means[-1]) / 4 + view.low * view.round

    def one_at_a_time(view):
        return remembers(view) + 0 * len(str(view.mean))

    def next_offer(view, offer, left):
        return (2 * offer + view.mean) / 4 + min(left) * (view.round + 1)

    view = View(SMALL.amounts[2:], round=1, rounds=5, opens_next=2)
    for banker in remembers, one_at_a_time:
        fitted = players.fit(OFFERS, model="cara", banker=banker)
        plain = looking_ahead("cara", fitted.settings, next_offer)
        assert fitted.chance(view, 20_000) == pytest.approx(plain(view, 20_000))
    with pytest.raises(DdlabError, match=r"lacks an earlier round.*Leave such games out"):
        players.fit(OFFERS[OFFERS["round"] > 1], model="cara", banker=remembers)


def test_the_player_plays_the_same_games_in_a_simulation_and_live():
    fitted = players.fit(OFFERS, model="crra", banker=bankers.fair)
    runs = deal.simulate(SMALL, banker=bankers.us, player=fitted, games=15, seed=2)
    assert tables(runs) == plain_tables(SMALL, bankers.us, fitted, games=15, seed=2)
    assert runs.games["last_round"].nunique() > 1


def test_it_answers_on_a_board_too_large_to_list_and_on_one_with_no_risk():
    fitted = players.fit(OFFERS, model="cara", banker=bankers.fair)
    large = View(range(0, 40_000, 1_000), round=1, rounds=5, opens_next=20)
    assert fitted.chance(large, 15_000) < 0.01 and fitted.chance(large, 24_000) > 0.99
    assert math.isclose(fitted.chance(large, 19_450), 0.5, abs_tol=0.1)
    certain = View([50, 50], round=4, rounds=5)
    assert fitted.chance(certain, 49) < 0.01 and fitted.chance(certain, 51) > 0.99
