"""The probit, the two shows' audiences, and what a fit says when the data fall short."""

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize
from scipy.stats import norm

from ddlab import DdlabError, deal
from ddlab.deal import View, bankers, players
from tests.support.contestants import PROBIT, SMALL, US, played, probit, recovered

OFFERS = played(probit, 120, seed=1)
OFFERS = OFFERS[OFFERS["offer"] > OFFERS["remaining"].map(min)]  # A fit leaves out any other.


def test_estimates_and_errors_match_a_plain_calculation():
    offers = OFFERS.assign(player=OFFERS["game"] // 4)
    fitted = players.fit(offers)
    share, size = offers["offer"] / offers["remaining"].map(np.mean), offers["offer"] / US.mean
    x = np.column_stack([np.ones(len(offers)), offers["round"], np.log(share), np.log(size)])
    sign = np.where(offers["decision"] == "deal", 1, -1)

    def each(weights):
        return norm.logcdf(sign * (x @ weights))

    def scores(weights):
        return np.column_stack([each(weights + h) - each(weights - h) for h in steps]) / 2e-4

    steps, best = 1e-4 * np.eye(4), minimize(lambda w: -each(w).sum(), np.zeros(4)).x
    bread = np.linalg.inv([(scores(best - h) - scores(best + h)).sum(0) / 2e-4 for h in steps])
    totals = pd.DataFrame(scores(best)).groupby(offers["player"]).sum().to_numpy()
    variances = np.maximum(np.diag(bread @ totals.T @ totals @ bread) * 30 / 29, np.diag(bread))
    assert np.allclose(fitted.parameters, np.column_stack([best, np.sqrt(variances)]), atol=2e-3)
    assert fitted.log_likelihood == pytest.approx(each(best).mean())


def test_copies_of_a_persons_game_do_not_shrink_the_errors():
    named = OFFERS.assign(player=OFFERS["game"])
    copies = pd.concat([named.assign(game=named["game"] + 1000 * k) for k in range(4)])
    errors = [
        players.fit(table, rules=US).parameters["standard_error"]
        for table in (named, copies, copies.drop(columns="player"))
    ]
    assert (errors[1] / errors[0]).between(0.75, 1.001).all()
    assert np.allclose(errors[2] / errors[0], 0.5, atol=0.01)


def test_the_errors_cover_the_truth_about_as_often_as_they_should():
    fits = [recovered("probit", 40, seed) for seed in range(25)]
    misses = np.array(
        [(f.parameters["estimate"] - truth) / f.parameters["standard_error"] for f, truth in fits]
    )
    assert (abs(misses) < 1.96).mean() >= 0.9 and 0.7 < misses.std() < 1.25


def test_games_left_out_are_scored_by_a_fit_that_never_saw_them():
    fitted, total = players.fit(OFFERS), 0
    for fold in range(10):
        held = OFFERS["game"] % 10 == fold
        scores = deal.score_player(players.fit(OFFERS[~held]), OFFERS[held])
        total += scores.loc["all", "log_likelihood"] * held.sum()
    assert fitted.left_out == pytest.approx(total / len(OFFERS))
    assert fitted.round_alone < fitted.left_out < fitted.log_likelihood


def test_a_wager_is_a_deal_and_later_offers_are_not_decisions():
    after = OFFERS[(OFFERS["decision"] == "deal") & (OFFERS["round"] < 9)]
    after = after.assign(round=after["round"] + 1, decision="no deal")
    untidy = pd.concat([OFFERS.replace({"decision": {"deal": "wager"}}), after])
    assert players.fit(untidy, rules=US).parameters.equals(players.fit(OFFERS).parameters)


@pytest.mark.parametrize(
    ("show", "prize", "error", "length"), [("us", 117_242, 16_708, 7.68), ("uk", 16_208, 567, 5.5)]
)
def test_each_audience_matches_its_show(show, prize, error, length):
    sides = {"banker": getattr(bankers, show), "player": getattr(players, show)}
    runs = deal.simulate(deal.Rules.standard(show), **sides, games=100_000, seed=1)
    assert runs.path["player"] == "fast"
    assert abs(runs.games["winnings"].mean() - prize) < 2.5 * error
    assert runs.games["last_round"].mean() == pytest.approx(length, abs=0.12)


def test_an_audience_is_scaled_to_the_amounts_and_the_rounds():
    def chance(scale, round, rounds):
        view = View([0, 400 * scale], round=round, rounds=rounds, board_mean=300 * scale)
        return players.us.chance(view, 150 * scale)

    view = View([0, 400], round=5, rounds=10, board_mean=300)
    assert chance(1, 5, 10) == pytest.approx(probit(view, 150), abs=1e-3)
    assert chance(1e-3, 5, 10) == pytest.approx(chance(1, 5, 10)) == chance(1, 2, 4)
    assert chance(1, 1, 2) == chance(1, 9, 10)
    assert (1 - chance(1, 18, 19)) ** 2 == pytest.approx(1 - chance(1, 9, 10))
    assert players.us.chance(view, 0) == players.us.chance(View([0, 0], round=1, rounds=2), 0) == 0


def test_a_users_function_that_asks_an_audience_stays_on_the_fast_path():
    def cautious(view, offer):
        return players.us(view, offer) or players.uk.chance(view, offer) > 0.5

    assert deal.simulate(player=cautious, games=50, seed=1).path["player"] == "fast"


@pytest.mark.parametrize("pennies", [2, -2])
def test_a_class_against_the_classic_banker_gives_a_player_but_no_effect_of_share(pennies):
    def banker(view):
        return round(bankers.classic(view), pennies) or 1

    offers = played(probit, 60, seed=2, banker=banker)
    offers = offers[offers["offer"] > 1000]
    fitted = players.fit(offers)
    assert fitted.parameters["estimate"].isna().tolist() == [False, False, True, False]
    assert "fixed by the round" in fitted.notes[0] and "unknown" in repr(fitted)
    real = deal.simulate(US, player=players.us, games=5_000, seed=1).games["last_round"]
    copied = deal.simulate(US, player=fitted, games=5_000, seed=1).games["last_round"]
    assert copied.mean() == pytest.approx(real.mean(), abs=0.4)


@pytest.mark.parametrize("model", ["probit", "cara"])
@pytest.mark.parametrize(
    ("chance", "games", "cause"),
    [
        (lambda view, offer, game: 0, 12, "Nobody dealt"),
        (lambda view, offer, game: 1, 12, "Everyone dealt"),
        (lambda view, offer, game: 0.4, 4, "4 people are too few"),
        (lambda view, offer, game: game < 2, 12, "2 deals and 39 refusals"),
        (lambda view, offer, game: offer > view.mean, 14, "sharp line"),
    ],
)
def test_data_that_settle_nothing_give_a_reason_and_no_number(model, chance, games, cause):
    def banker(view):
        return view.mean * (0.3 if view.luck < 0.6 else 1.5) * (1 + view.luck / 5)

    offers = played(chance, games, seed=3, rules=SMALL, banker=banker)
    with pytest.warns(UserWarning, match=cause):
        fitted = players.fit(offers, model=model, banker=bankers.fair)
    assert fitted.parameters.isna().all(axis=None) and cause in fitted.notes[0]
    assert "log-likelihood" not in repr(fitted)
    score = deal.score_player(fitted, offers).loc["all"]
    # No utility explains refusing an offer far above the mean, so only the probit comes close.
    assert abs(score["predicted"] - score["dealt"]) < (0.3 if model == "probit" else 0.5)


def test_deals_that_all_come_in_the_last_round_are_a_sharp_line_too():
    offers = played(lambda view, offer, game: 0.5 * (view.round == 9), 30, seed=1)
    with pytest.warns(UserWarning, match="sharp line"):
        assert players.fit(offers).parameters.isna().all(axis=None)


def test_one_round_leaves_only_the_round_unknown():
    fitted = players.fit(OFFERS[OFFERS["round"] == 7])
    assert list(fitted.parameters.dropna().index) == ["constant", "share", "size"]
    assert "one round" in fitted.notes[0] and list(fitted.shares.index) == [7]


def test_one_persons_games_describe_that_person():
    fitted = players.fit(OFFERS.assign(player="Ann"))
    assert fitted.parameters.equals(players.fit(OFFERS).parameters)
    assert "only them" in fitted.notes[0] and "by 1 person" in repr(fitted)


@pytest.mark.parametrize("model", ["probit", "cara"])
def test_an_unknown_board_is_asked_for(model):
    offers = played(lambda view, offer, game: 0.3, 40, seed=1, rules=SMALL)
    offers.attrs = {}
    with pytest.raises(DdlabError, match="rules="):
        players.fit(offers, model=model)


def test_it_prints_each_estimate_with_its_meaning():
    for shown in repr(players.us), players.us._repr_html_():
        assert "355 decisions (41 deals) by 47 people" in shown and "better than the round" in shown
        assert all(name in shown for name in PROBIT) and "-3.972" in shown


@pytest.mark.parametrize(
    ("offers", "options", "message"),
    [
        (OFFERS.drop(columns="decision"), {}, "no decisions"),
        (OFFERS.assign(decision="maybe"), {}, "'maybe'"),
        (OFFERS[OFFERS["game"] == 0], {}, "two games"),
        (OFFERS.assign(offer=0), {}, "nothing to fit"),
        (OFFERS.assign(offer=1e9), {}, r"Row 0 \(game 0, round 1\) offers over 10 times"),
        (OFFERS, {"rules": SMALL}, "not on this board"),
        (OFFERS, {"rules": "us"}, "rules"),
        (OFFERS, {"model": "logit"}, "probit"),
        (OFFERS, {"model": "crra", "wealth": 0}, "wealth"),
        ("offers.csv", {}, "read_offers"),
    ],
)
def test_bad_input_is_explained(offers, options, message):
    with pytest.raises(DdlabError, match=message):
        players.fit(offers, **options)
