"""The intervals of `compare`, and the range that a fit supports."""

import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from ddlab import DdlabError, deal
from ddlab.deal import bankers, players

US, SIXTEEN = deal.Rules.standard("us"), deal.Rules.standard(16)
BOARD = deal.Rules([1, 5, 20, 50, 100, 400, 1000, 5000], [3, 2, 1, 1], twist=True, swap=True)


def nervous(view, offer):
    return offer > 0.6 * view.mean or offer > view.median + 300


AUDIENCES = {
    "fitted": players.us,
    "mixed": players.mixed([players.uk, players.loss_averse(), nervous], weights=[2, 1, 1]),
    "own": nervous,
    "wagering": players.wagering(nervous, skill=0.6, wheel="wild"),
    "fitted, wagering": players.swapping(players.wagering(players.us, skill=0.4)),
    "rarely dealing": players.target(2_000),
}


@pytest.mark.parametrize("player", AUDIENCES.values(), ids=AUDIENCES)
def test_the_intervals_cover_the_exact_values(player):
    sides = [bankers.classic, bankers.wary(0.3)]
    first, truth = (deal.exact(BOARD, banker=banker, player=player) for banker in sides)
    rows = pd.DataFrame(
        deal.compare(BOARD, bankers=sides, players=player, games=1_000, seed=seed).iloc[1]
        for seed in range(150)
    )
    exact = {
        "winnings": truth.expected_winnings,
        "mean_rounds": truth.mean_rounds,
        "difference": truth.expected_winnings - first.expected_winnings,
    }
    for name, value in exact.items():
        covered = (rows[f"{name}_low"] <= value) & (value <= rows[f"{name}_high"])
        assert covered.mean() >= 0.9, name  # 95%, less three standard errors.
    # Nor are they needlessly wide, though with so few games they allow for a rare one.
    assert np.mean(rows["winnings_high"] - rows["winnings"]) < 3 * rows["winnings"].std()


def test_the_us_show_costs_what_it_does_exactly_from_a_thousandth_of_the_games():
    sides = [bankers.us, bankers.classic, bankers.shares([0.2, 0.3, *[0.4] * 6, 0.5])]
    table = deal.compare(US, bankers=sides, games=20_000, seed=1)
    margin = table["winnings_high"][0] - table["winnings"][0]
    assert abs(table["winnings"][0] - 113_827.17) < 1.5 * margin
    assert (1.96 * 120_000 / 20_000**0.5 / margin) ** 2 > 1_000
    ranges = table[["fit_low", "fit_high"]].to_numpy()
    assert ranges == pytest.approx(np.array([[109, 117], [93, 107], [55, 112]]) * 1e3, rel=0.08)
    assert table["outside"].tolist()[:2] == [0, 0] and table["outside"][2] > 0.3


def test_only_a_fitted_player_has_a_range_and_a_mix_has_its_share_of_it():
    half = players.mixed([players.us, players.never])
    table = deal.compare(US, players=[players.us, half, nervous], games=50_000, seed=1)
    widths = table["fit_high"] - table["fit_low"]
    assert widths[1] == pytest.approx(widths[0] / 2, rel=0.05)
    assert table.loc[2, ["fit_low", "fit_high", "outside"]].isna().all()


def test_outside_counts_the_offers_that_are_put_to_the_player():
    runs = deal.simulate(US, banker=bankers.shares([0.4]), player=players.us, seed=1)
    asked = pd.Series({r: (runs.games["last_round"] >= r).mean() for r in range(1, 10)})
    is_outside = (players.us.shares["low"] > 0.405) | (players.us.shares["high"] < 0.395)
    table = deal.compare(US, bankers=bankers.shares([0.4]), games=10_000, seed=1)
    assert table["outside"][0] == pytest.approx(asked[is_outside].sum() / asked.sum(), abs=0.005)


def test_a_precision_is_reached_with_the_same_table_on_any_workers():
    options = {"bankers": [bankers.us, bankers.wary()], "precision": 150, "seed": 2}
    table = deal.compare(US, **options)
    margins = table["winnings_high"] - table["winnings"]
    assert 75 < margins.max() <= 150 and not table.attrs["partial"]
    assert table.equals(deal.compare(US, **options, workers=3))
    with ThreadPoolExecutor(2) as pool:
        assert table.equals(deal.compare(US, **options, executor=pool))


def test_a_precision_out_of_reach_is_reported():
    with pytest.raises(DdlabError, match="would take over"):
        deal.compare(US, precision=0.001)
    with pytest.warns(UserWarning, match="known only to"):
        assert deal.compare(US, precision=1, games=5_000)["games"][0] == 5_000


def test_no_figure_has_more_digits_than_its_margin_has_two():
    row = deal.compare(SIXTEEN, players=players.mixed(), games=2_000, seed=1).iloc[0]
    assert 1_000 <= row["winnings_high"] - row["winnings"] < 10_000
    assert row["winnings"] % 100 == row["winnings_low"] % 100 == row["saving"] % 100 == 0


@pytest.mark.parametrize("player", [players.us, players.uk])
def test_a_fitted_player_takes_no_sure_loss_and_refuses_no_sure_gain(player):
    view = deal.View([750_000, 1_000_000], round=9, rounds=10, board_mean=US.mean)
    chances = [player.chance(view, offer) for offer in (500_000, 750_000, 800_000, 1_000_000)]
    assert chances[:2] == [0, 0] and 0 < chances[2] < chances[3] == 1
    for offer, rate in (lambda view: view.low, 0), (lambda view: view.high, 1):
        runs = deal.simulate(US, banker=offer, player=player, games=500, seed=1)
        assert runs.games["dealt"].mean() == rate and runs.path["player"] == "fast"


def test_the_optimal_player_is_solved_against_each_banker():
    knowing = players.optimal(math.sqrt)
    table = deal.compare(SIXTEEN, bankers=[bankers.classic, bankers.us], players=knowing, seed=1)
    assert table["winnings"].tolist() == pytest.approx([183_246.84, 204_398.73], abs=350)
    runs = deal.simulate(SIXTEEN, banker=bankers.us, player=knowing, games=20, seed=1)
    assert "optimal(sqrt) against us" in repr(runs)
    assert runs.replay(3).winnings == runs.games["winnings"][3]
    with pytest.raises(DdlabError, match="must be told its banker"):
        knowing(deal.View([1, 2], round=1, rounds=2), 1)


@pytest.mark.parametrize("model", ["probit", "cara"])
def test_what_is_made_of_ddlabs_own_parts_can_be_pickled(model):
    noisy = bankers.noisy(bankers.rho(), spread=0.5)
    runs = deal.simulate(BOARD, banker=noisy, player=players.us, games=60, seed=1)
    offers = pd.concat([runs.replay(k).decisions().assign(game=k) for k in range(60)])
    fitted = players.fit(offers.drop(columns="player", errors="ignore"), model=model, rules=BOARD)
    everyone = players.mixed([fitted, players.mixed(), players.in_round(2), players.target(90)])
    sides = {
        "banker": bankers.fit(offers, model="persistent", noise=True, rules=BOARD),
        "player": players.wagering(everyone, skill=0.5, wheel="bold"),
    }
    things = [
        runs,
        fitted,
        deal.simulate(BOARD, **sides, games=30, seed=1, keep_games=False),
        deal.design(BOARD, games=50, step=0.2, seed=1),
        deal.solve(BOARD, banker=bankers.wary(), utility=deal.utilities.crra(2, wealth=9)),
    ]
    copies = pickle.loads(pickle.dumps(things))
    assert [*map(repr, copies)] == [*map(repr, things)]
    assert copies[2].replay(7).winnings == things[2].replay(7).winnings
    tables = [deal.compare(BOARD, players=x[1], games=200, seed=1) for x in (things, copies)]
    assert tables[0].equals(tables[1]) and tables[0]["fit_low"][0] < tables[0]["winnings_low"][0]
