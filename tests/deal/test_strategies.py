"""The contract: live play, both simulation paths and the solver agree on every strategy."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from ddlab import DdlabError, deal
from ddlab.deal import View, bankers, players, utilities
from tests.support.games import plain_tables, tables

RULES = deal.Rules(
    [0.01, 0.1, 5, 5, 750, 10_000, 35_000, 250_000, 1e6], [3, 2, 1, 1, 1], swap=True, twist=True
)
OFFERS = pd.DataFrame(
    {
        "game": [1, 1, 2, 2],
        "round": [1, 2] * 2,
        "remaining": [(1, 2, 3), (1, 3)] * 2,
        "offer": [0.5, 1.9, 0.7, 1.7],
    }
)
CHOICES = pd.DataFrame(
    {
        "game": range(20),
        "round": 1,
        "remaining": [(0, 40)] * 20,
        "offer": range(5, 25),
        "decision": ["no deal"] * 6 + ["deal", "no deal"] * 4 + ["deal"] * 6,
    }
)
BANKERS = {
    "classic": bankers.classic,
    "fair": bankers.fair,
    "us": bankers.us,
    "uk": bankers.uk,
    "shares": bankers.shares([0.2, 0.9]),
    "rho": bankers.rho(),
    "wary": bankers.wary(),
    "noisy": bankers.noisy(bankers.us),
    "fit": bankers.fit(OFFERS),
}
PLAYERS = {
    "never": players.never,
    "in_round": players.in_round(2),
    "share": players.share(0.6),
    "target": players.target(100_000),
    "expected_utility": players.expected_utility(math.sqrt),
    "loss_averse": players.loss_averse(),
    "mixed": players.mixed(),
    "us": players.us,
    "uk": players.uk,
    "fit": players.fit(CHOICES),
    "swapping": players.swapping(players.share(0.9)),
    "wagering": players.wagering(players.target(50_000), skill=0.7),
    "optimal": deal.solve(RULES, utility=utilities.cara(1e-6), skill=0.8).player,
}


def test_no_built_in_strategy_is_left_out():
    assert set(BANKERS) == set(bankers.__all__) and set(PLAYERS) == set(players.__all__)


@pytest.mark.parametrize("banker", BANKERS.values(), ids=BANKERS)
@pytest.mark.parametrize("player", PLAYERS.values(), ids=PLAYERS)
def test_live_play_and_both_paths_agree(banker, player, monkeypatch):
    fast = deal.simulate(RULES, banker=banker, player=player, games=60, seed=11)
    monkeypatch.setattr("ddlab._vectorise.vectorised._MOST_PATHS", 0)
    slow = deal.simulate(RULES, banker=banker, player=player, games=60, seed=11)
    assert set(fast.path.values()) == {"fast"} and set(slow.path.values()) == {"game by game"}
    assert fast.games.equals(slow.games) and fast.offers.equals(slow.offers)

    assert tables(fast.head(12)) == plain_tables(RULES, banker, player, games=12, seed=11)


@pytest.mark.parametrize("name", sorted(set(BANKERS) - {"noisy"}))
def test_the_solver_agrees_with_its_own_simulation(name):
    best = deal.solve(RULES, banker=BANKERS[name], utility=utilities.log(50_000), skill=0.9)
    runs = deal.simulate(RULES, banker=BANKERS[name], player=best.player, games=100_000, seed=12)
    worth, (mean, error) = np.log(50_000 + runs.games["winnings"]), runs.summary().loc["winnings"]
    assert abs(mean - best.expected_winnings) < 4 * error
    assert abs(worth.mean() - math.log(50_000 + best.certainty_equivalent)) < 4 * worth.sem()
    assert np.allclose(runs.deal_rates(), best.deal_chances, atol=0.007)
    assert runs.games["wagered"].mean() == pytest.approx(best.wager_chances.sum(), abs=0.007)


@pytest.mark.parametrize("banker", BANKERS.values(), ids=BANKERS)
@pytest.mark.parametrize(
    "rules",
    [deal.Rules([0, 0], [1]), deal.Rules([0, 0, 0], [1, 1]), deal.Rules(range(100), [1] * 99)],
)
def test_every_banker_works_on_any_board(banker, rules):
    runs = deal.simulate(
        replace(rules, swap=True), banker=banker, player=players.share(0.5), games=20, seed=1
    )
    assert runs.path["banker"] == "fast" and (runs.offers >= 0).all(axis=None)


def offers_of(banker, rounds):
    return [banker(View([0, 200], round=r, rounds=rounds)) for r in range(1, rounds)]


def test_bankers_worked_by_hand():
    assert offers_of(bankers.us, 10) == pytest.approx(
        [10.6, 21.6, 37.3, 51.9, 63.1, 73.7, 87.1, 91.3, 97.7]
    )
    assert offers_of(bankers.uk, 7) == pytest.approx([23.3, 33.8, 41.1, 45.5, 53.4, 68.0])
    assert offers_of(bankers.shares([0.2, 0.6, 0.8]), 6) == pytest.approx([20, 40, 60, 70, 80])
    assert offers_of(bankers.rho(0.5, first=0.2), 4) == pytest.approx([20, 40, 70])
    assert offers_of(bankers.wary(0.25), 2) == [75] and offers_of(bankers.wary(9), 2) == [0]
    assert bankers.noisy(bankers.fair, spread=0.2)(View([100], round=1, rounds=2, luck=0)) == 80


@pytest.mark.parametrize(
    ("player", "break_even"),
    [
        (players.share(0.7), 140),
        (players.target(55), 55),
        (players.loss_averse(3), 100),
        (players.expected_utility(utilities.linear), 200),
        (players.expected_utility(utilities.crra(0.5)), 100),
        (players.expected_utility(utilities.crra(1, wealth=50)), 100),
        (players.expected_utility(utilities.crra(2, wealth=100)), 200 / 3),
        (players.expected_utility(utilities.cara(0.01)), -100 * math.log((1 + math.exp(-4)) / 2)),
    ],
)
def test_players_worked_by_hand(player, break_even):
    view = View([0, 400], round=1, rounds=2)
    assert player(view, break_even + 0.01) and not player(view, break_even - 0.01)


def test_seventy_percent_is_seventy_percent_whatever_the_rounding():
    assert deal.simulate(player=players.share(0.7), games=5_000, seed=1).deal_rates()[7] == 1


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: deal.simulate(banker=bankers.wary), "brackets"),
        (lambda: deal.simulate(player=players.share), "brackets"),
        (lambda: deal.simulate(banker="classic"), "must be a function"),
        (lambda: deal.solve(RULES, utility=utilities.log), "with its settings"),
        (lambda: players.share(70), "from 0 to 10"),
        (lambda: players.wagering(players.never, skill=2), "from 0 to 1"),
        (lambda: players.mixed([players.never], weights=[1, 2]), "one weight for each"),
        (lambda: bankers.shares([]), "at least one"),
    ],
)
def test_slips_with_strategies_are_explained(make, message):
    with pytest.raises(DdlabError, match=message):
        make()
