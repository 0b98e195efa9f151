"""The persistent model, and noise, against offers whose making is known."""

import json
import math
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd
import pytest

from ddlab import DdlabError, deal
from ddlab.deal import View, bankers, players
from ddlab.deal._engine.recipes import from_recipe, recipe_of
from tests.support.games import plain_tables, tables, to_offer

MODELS = ["shares", "rho", "persistent"]
LEFT = (0, 0, 0, 400)  # Its mean is 100, so an offer is its share as a percentage.
BOARD = deal.Rules([0, 10, 100, 1_000, 10_000, 100_000], [2, 1, 1, 1])


def table(games):
    """From each game's offers, round by round. None is a round that the table lacks."""
    rows = [
        (game, number, LEFT, offer)
        for game, offers in enumerate(games)
        for number, offer in enumerate(offers, 1)
        if offer is not None
    ]
    offers = pd.DataFrame(rows, columns=["game", "round", "remaining", "offer"])
    offers.attrs["rules"] = deal.Rules(range(20), [1] * (offers["round"].max() + 1))
    return offers


def moody(games, carry=0.6):
    """Offers around 20, 40 and 60, whose logarithms carry over from round to round."""
    moods = np.random.default_rng(1).normal(0, 0.2, (games, 3))
    for index in 1, 2:
        moods[:, index] += carry * moods[:, index - 1]
    return table(np.exp(moods) * [20, 40, 60])


def shares_offered(banker, games=20_000):
    made, means = (
        deal.simulate(BOARD, banker=each, games=games, seed=2).offers.to_numpy()
        for each in (banker, bankers.fair)
    )
    return made / means


@pytest.mark.parametrize("carry", [0, 0.6])
def test_the_persistent_model_finds_the_carry_that_made_the_offers(carry):
    offers = moody(800, carry).sample(frac=0.8, random_state=1)
    found = bankers.fit(offers, model="persistent").parameters
    assert found["carry"] == pytest.approx(carry, abs=0.07)
    assert found["by_round"] == pytest.approx([0.2, 0.4, 0.6], rel=0.04)


def test_the_persistent_banker_worked_by_hand():
    # Four times the median is followed by twice the median. The last game lacks its first round.
    fitted = bankers.fit(table([(5, 20), (20, 40), (80, 80), (None, 40)]), model="persistent")
    assert fitted.parameters == {"by_round": [0.2, 0.4], "carry": pytest.approx(0.5)}

    def after(offer, mean):
        return fitted(View(LEFT, round=2, rounds=3, offers=[offer], means=[mean]))

    assert [after(90, 50), after(10, 50), after(0, 50), after(0, 0)] == pytest.approx(
        [120, 40, 40, 40]
    )
    assert shares_offered(fitted, 50) == pytest.approx(np.tile([0.2, 0.3, 0.4], (50, 1)))


def test_a_carry_never_crosses_from_one_game_or_over_a_gap():
    steady = [(20, 40, 60)] * 5
    offers = table([*steady, (80, None, 240), (80,), (None, 160), (40, 40)])
    assert bankers.fit(offers, model="persistent").parameters["carry"] == 0


def test_the_persistent_error_is_on_games_left_out_given_the_real_offer_before():
    offers, misses = moody(7), []
    for game, own in offers.groupby("game"):
        fitted = bankers.fit(offers[offers["game"] != game], model="persistent").parameters
        generosity = 1
        for usual, real in zip(fitted["by_round"], own["offer"], strict=True):
            misses.append(abs(100 * usual * generosity ** fitted["carry"] / real - 1))
            generosity = real / (100 * usual)
    assert bankers.fit(offers, model="persistent").error == pytest.approx(np.median(misses))


@pytest.mark.parametrize("model", MODELS)
def test_noise_scatters_offers_as_the_real_ones_are_and_leaves_the_error_alone(model):
    offers = moody(500)
    plain, noisy = (bankers.fit(offers, model=model, noise=noise) for noise in (False, True))
    real, made = offers["offer"].to_numpy().reshape(-1, 3) / 100, shares_offered(noisy)
    assert made.mean(axis=0) == pytest.approx(real.mean(axis=0), rel=0.015)
    assert made.std(axis=0) == pytest.approx(real.std(axis=0), rel=0.07)
    follows = np.corrcoef(np.log(made[:, :2]).T)[0, 1]
    assert follows == pytest.approx(0.6 / math.hypot(1, 0.6) * (model == "persistent"), abs=0.06)
    assert noisy.error == plain.error and "before noise" in repr(noisy)
    assert noisy.parameters.items() > plain.parameters.items()


def test_noise_keeps_the_shape_of_a_lopsided_round():
    made = shares_offered(bankers.fit(table([[0], [30], [30], [30]]), noise=True))[:, 0]
    assert [(made == 0).mean(), np.isclose(made, 0.3).mean()] == pytest.approx(
        [0.24, 0.74], abs=0.02
    )


def test_noise_stops_at_the_highest_real_share_and_the_highest_amount():
    offers = moody(50)
    fitted = bankers.fit(offers, model="persistent", noise=True)
    lavish = View(LEFT, round=2, rounds=4, offers=[300], means=[100], luck=1)
    assert fitted(lavish) == pytest.approx(offers["offer"][offers["round"] == 2].max())
    generous = bankers.fit(table([[50], [130]]), noise=True)
    assert generous(View([90, 110], round=1, rounds=2, luck=1)) == 110


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    "games",
    [
        [(20, 40), (20, 40)],
        [(0, 0, 50), (0, 0, 70), (0, 30, 0)],
        [(None, 10, 20, None, 50), (None, 30, 60, None, 90)],
    ],
)
def test_thin_or_odd_offers_make_a_banker_for_any_board(model, games):
    fitted = bankers.fit(table(games), model=model, noise=True)
    for rules in deal.Rules([0, 0, 0], [1, 1]), deal.Rules([1, 9], [1]), deal.Rules.standard(26):
        runs = deal.simulate(rules, banker=fitted, games=200, seed=1)
        assert runs.path["banker"] == "fast" and (runs.offers <= max(rules.amounts)).all(axis=None)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("noise", [False, True])
def test_live_play_the_fast_path_and_a_reopened_game_agree(model, noise, tmp_path):
    fitted, player = bankers.fit(moody(20), model=model, noise=noise), players.share(0.6)
    fast = deal.simulate(BOARD, banker=fitted, player=player, games=40, seed=3)
    assert fast.path["banker"] == "fast"
    assert tables(fast) == plain_tables(BOARD, fitted, player, games=40, seed=3)

    game = to_offer(deal.Game(BOARD, banker=fitted, seed=3))
    game.save(tmp_path / "game.json")
    reopened = deal.Game.load(tmp_path / "game.json")
    for each in game, reopened:
        each.no_deal()
    assert to_offer(reopened).offer == to_offer(game).offer == fast.offers.iloc[0, 1]


def test_a_noisy_fit_travels_to_other_processes():
    options = {"banker": bankers.fit(moody(20), model="persistent", noise=True), "games": 99}
    with ProcessPoolExecutor(1) as pool:
        there = deal.simulate(BOARD, executor=pool, seed=1, **options)
    assert there.offers.equals(deal.simulate(BOARD, seed=1, **options).offers)


@pytest.mark.parametrize(
    "change",
    [{"factors": []}, {"factors": [[], [], []]}, {"most_shares": [1]}, {"factors": [[-1]] * 3}],
)
def test_damaged_noise_in_a_save_is_refused(change):
    recipe = json.loads(json.dumps(recipe_of(bankers.fit(moody(5), noise=True))))
    with pytest.raises(DdlabError, match="factors"):
        from_recipe(recipe | change)


def test_what_cannot_be_fitted_or_solved_is_explained():
    with pytest.raises(DdlabError, match="consecutive rounds"):
        bankers.fit(table([(10, None, 50), (20, None, 60)]), model="persistent")
    with pytest.raises(DdlabError, match="noise must be True or False"):
        bankers.fit(moody(5), noise=0.2)
    with pytest.raises(DdlabError, match="history"):
        deal.solve(BOARD, banker=bankers.fit(moody(5), model="persistent"))


def early_deals(rules, banker):
    """Games in which everyone dealt in round 2, as a cautious class might."""
    runs = deal.simulate(rules, banker=banker, player=players.in_round(2), games=4, seed=1)
    return pd.concat(runs.replay(row).decisions().assign(game=row) for row in range(4))


@pytest.mark.parametrize("noise", [False, True])
@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("rules", [BOARD, deal.Rules.standard("us")], ids=["kept", "recognised"])
def test_a_table_that_stops_early_is_not_stretched_over_the_whole_show(rules, model, noise):
    real = bankers.rho(0.8, first=0.2)
    offers = early_deals(rules, real)
    offers.attrs = {"rules": rules} if rules is BOARD else {}
    stops = f"stops at round 2, but its board has offers until round {rules.rounds - 1}"
    with pytest.warns(UserWarning, match=stops):
        fitted = bankers.fit(offers, model=model, noise=noise)
    with pytest.warns(UserWarning, match=stops):
        assert deal.score(real, offers).loc["all", "median_error"] == pytest.approx(0)
    for round in 1, 2:
        view = View(LEFT, round=round, rounds=rules.rounds)
        assert fitted(view) == pytest.approx(real(view), rel=1e-4)


def test_a_short_show_on_a_standard_board_s_amounts_is_known_by_its_rules():
    short = deal.Rules(deal.Rules.standard("us").amounts, [6, 5, 4])
    offers = deal.read_offers(early_deals(short, bankers.shares([0.2, 0.7])), rules=short)
    assert bankers.fit(offers).parameters["by_round"] == pytest.approx([0.2, 0.7])


def test_a_round_without_offers_is_named():
    runs = deal.simulate(deal.Rules.standard(16), games=3, seed=1)
    offers = pd.concat([runs.replay(row).decisions().assign(game=row) for row in range(3)])
    with pytest.warns(UserWarning, match="no offer in round 1 or 2"):
        deal.bankers.fit(offers[offers["round"] == 3])
