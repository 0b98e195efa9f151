import math
import pickle
import random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ddlab import DdlabError, deal
from ddlab.deal import View, bankers, players
from ddlab.deal._advice.forecast import Forecast
from ddlab.deal._board.rules import offer_stages
from ddlab.deal._solver import plain
from ddlab.deal._solver.choice import Chooser
from ddlab.deal._strategy.player import as_population
from ddlab.deal._strategy.utility import Utility
from tests.support.games import boards

SIXTEEN = deal.Rules.standard(16)
REPEATS = deal.Rules([0, 5, 5, 5, 40, 100, 100, 900], [2, 2, 1, 1, 1], twist=True, swap=True)
CAUTIOUS = players.expected_utility(math.sqrt)


def one_at_a_time(view, offer):
    try:
        return offer / view.high > 0.31
    except ZeroDivisionError:
        return True


PLAIN = [players.us, CAUTIOUS, players.never, players.swapping(players.share(0.6)), one_at_a_time]
WAGERING = [
    players.wagering(players.us, skill=0.7),
    players.wagering(players.us, skill=1, when=players.uk, wheel="bold"),
    players.wagering(players.share(0.4), skill=0.2, when=players.uk),
    players.wagering(players.us, skill=0.5, when=lambda view, offer: view.round == 2),
]


def any_player(data, rules):
    return data.draw(st.sampled_from(PLAIN + WAGERING * rules.twist))


@pytest.mark.parametrize(
    ("board", "banker", "player", "winnings", "rounds"),
    [
        (16, None, CAUTIOUS, 172_701.88, 3.0685),
        (16, bankers.shares([0.6, 0.75, 0.8]), CAUTIOUS, 138_996.41, 1.2876),
        (16, None, None, 175_772.60, 3.3576),
        ("us", bankers.us, players.us, 113_827.17, 7.7585),
    ],
)
def test_the_known_figures(board, banker, player, winnings, rounds):
    truth = deal.exact(deal.Rules.standard(board), banker=banker, player=player, progress=False)
    assert truth.expected_winnings == pytest.approx(winnings, abs=0.00501)
    assert truth.mean_rounds == pytest.approx(rounds, abs=0.0000501)


@pytest.mark.parametrize(("banker", "known"), [(None, 183_246.84), (bankers.us, 204_398.73)])
def test_the_optimal_player_gets_what_solve_says(banker, known):
    truth = deal.exact(SIXTEEN, banker=banker, player=players.optimal(math.sqrt))
    solved = deal.solve(SIXTEEN, banker=banker, utility=math.sqrt)
    assert truth.expected_winnings == pytest.approx(known, abs=0.00501)
    assert solved.mean_rounds == pytest.approx(truth.mean_rounds)
    assert list(solved.deal_chances) == pytest.approx(list(truth.deal_chances))


@pytest.mark.parametrize(
    ("options", "winnings", "digits", "rounds"),
    [
        ({"player": CAUTIOUS}, 123_082.79, 2, 1),
        ({"player": CAUTIOUS, "step": 0.01}, 118_835.63, 2, 1),
        ({"player": CAUTIOUS, "least_rounds": 2.5}, 138_361, 0, 2.5),
        ({"extrapolate": True}, 155_395.19, 2, 3.4459),
    ],
)
def test_the_known_best_bankers(options, winnings, digits, rounds):
    best = deal.best_banker(SIXTEEN, progress=False, **options)
    assert (round(best.expected_winnings, digits), round(best.mean_rounds, 4)) == (winnings, rounds)


def test_just_over_the_certainty_equivalent():
    def just_over(view):
        return (sum(math.sqrt(x) for x in view.remaining) / view.cases_left) ** 2 * (1 + 1e-10)

    truth = deal.exact(SIXTEEN, banker=just_over, player=CAUTIOUS)
    assert (round(truth.expected_winnings, 2), round(truth.mean_rounds, 9)) == (117_774.10, 1)


@settings(max_examples=40)
@given(boards(most=6), st.sampled_from([bankers.us, bankers.fair, bankers.wary()]), st.data())
def test_exact_against_the_plain_recurrence(rules, banker, data):
    mix = players.mixed([any_player(data, rules), any_player(data, rules)], weights=[1, 3])
    truth = deal.exact(rules, banker=banker, player=mix)

    def mean(score):
        scores = [plain.mean_score(rules, banker, each, score) for each in mix.members]
        return pytest.approx(np.dot(mix.weights, scores), rel=1e-9, abs=1e-12 * (1 + rules.mean))

    assert truth.expected_winnings == mean(lambda prize, round: prize)
    assert truth.mean_rounds == mean(lambda prize, round: round)
    for number, chance in (truth.deal_chances + truth.wager_chances).items():
        assert chance == mean(lambda prize, round, number=number: round == number)


@settings(max_examples=40)
@given(boards(most=6).filter(lambda rules: rules.rounds > 1), st.data())
def test_the_best_banker_against_the_plain_recurrence(rules, data):
    (player,) = as_population(any_player(data, rules)).members
    best = deal.best_banker(rules, player=player, step=0.25, extrapolate=True)
    least = plain.least_cost(rules, [[0, 0.25, 0.5, 0.75, 1]] * rules.rounds, player, 0)
    paid = plain.mean_score(rules, best.banker, player, lambda prize, round: prize)
    length = plain.mean_score(rules, best.banker, player, lambda prize, round: round)
    assert [least, paid] == pytest.approx([best.expected_winnings] * 2, abs=1e-9 * (1 + rules.mean))
    assert length == pytest.approx(best.mean_rounds)


@pytest.mark.parametrize("price", [10, 40, 150])
def test_no_banker_is_cheaper_for_the_length(price):
    grids = [[0, 0.25, 0.5, 0.75, 1]] * REPEATS.rounds
    near = [plain.least_cost(REPEATS, grids, CAUTIOUS, price + k * 1e-4) for k in (0, 1)]
    length = (near[0] - near[1]) / 1e-4  # The slope of the least cost is minus the length.
    best = deal.best_banker(REPEATS, player=CAUTIOUS, step=0.25, least_rounds=length - 1e-6)
    assert best.mean_rounds == pytest.approx(length, abs=1e-4)
    assert best.expected_winnings == pytest.approx(near[0] + price * length, abs=0.01)


def test_a_wagering_mix_agrees_with_its_simulation():
    mix = players.mixed(
        [*WAGERING, players.swapping(CAUTIOUS), players.optimal(math.sqrt, skill=1)]
    )
    truth = deal.exact(REPEATS, banker=bankers.us, player=mix)
    games = deal.simulate(REPEATS, banker=bankers.us, player=mix, games=200_000, seed=1).games
    for seen, known in [
        (games["winnings"], truth.expected_winnings),
        (games["last_round"], truth.mean_rounds),
        (games["wagered"], truth.wager_chances.sum()),
    ]:
        assert abs(seen.mean() - known) < 4 * seen.sem()


def test_a_fitted_utility_model_is_asked_one_offer_at_a_time():
    rules = deal.Rules([1, 20, 100, 400, 1000], [1, 1, 1, 1])
    offers = pd.DataFrame({"game": range(40), "round": 3, "offer": range(201, 601, 10)})
    offers["remaining"] = [(1, 1000)] * 40
    offers["decision"] = ["no deal"] * 10 + ["deal", "no deal"] * 10 + ["deal"] * 10
    fitted = players.fit(offers, model="cara", rules=rules)
    paid = plain.mean_score(rules, bankers.classic, fitted, lambda prize, round: prize)
    assert deal.exact(rules, player=fitted).expected_winnings == pytest.approx(paid)
    with pytest.raises(DdlabError, match="the limit is 500,000"):
        deal.exact(player=fitted)


def test_the_best_banker_keeps_to_the_shares_that_were_seen():
    rules = deal.Rules([1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000], [1] * 10)
    best, free = deal.best_banker(rules), deal.best_banker(rules, extrapolate=True)
    table = deal.compare(
        rules, bankers={"best": best.banker, "free": free.banker}, games=2_000, seed=1
    )
    assert table["outside"][0] == 0 < table["outside"][1]
    assert free.expected_winnings < best.expected_winnings
    assert "guess" in repr(free)
    assert "guess" not in repr(best)


def test_no_banker_at_the_ends_of_what_was_seen_is_cheaper_or_longer_than_the_best():
    lowest = deal.exact(SIXTEEN, banker=deal.bankers.shares(players.us.shares["low"][[1, 5, 9]]))
    best = deal.best_banker(SIXTEEN, least_rounds=lowest.mean_rounds - 1e-6)
    assert best.expected_winnings <= lowest.expected_winnings + 1e-6


def test_the_best_banker_works_everywhere_with_repeated_amounts():
    best = pickle.loads(pickle.dumps(deal.best_banker(REPEATS, least_rounds=3, extrapolate=True)))
    banker = best.banker
    assert banker.__name__ == "best_banker(us, least_rounds=3, extrapolate=True)"
    assert deal.exact(REPEATS, banker=banker).expected_winnings == best.expected_winnings
    runs = deal.simulate(REPEATS, banker=banker, games=300, seed=1)
    slow = deal.simulate(REPEATS, banker=lambda v: best.banker(v), games=300, seed=1)
    assert "game by game" not in repr(runs)
    assert "game by game" in repr(slow)
    pd.testing.assert_frame_equal(runs.games, slow.games)
    view = View([0, 5, 5, 100, 100, 900], round=1, rounds=5)
    forecast = Forecast(banker, view.remaining, offer_stages(REPEATS)[1:])
    worth = forecast.playing_on(Chooser(Utility(math.sqrt), 0)) ** 2
    solved = deal.solve(REPEATS, banker=banker, utility=math.sqrt)
    assert forecast.fast
    assert solved.advice(view).break_even == pytest.approx(worth)


@pytest.mark.parametrize(
    "other",
    [
        SIXTEEN,
        deal.Rules([0, 5, 5, 5, 41, 100, 100, 900], REPEATS.schedule),
        deal.Rules([0, 5, 5, 5, 5, 100, 100, 900], REPEATS.schedule),
        deal.Rules([0, 5, 5, 5, 40, 100, 900, 900], REPEATS.schedule),
    ],
)
def test_on_another_board_the_best_banker_says_so(other):
    banker = deal.best_banker(REPEATS, player=CAUTIOUS).banker
    with pytest.raises(DdlabError, match=r"Call deal\.best_banker with this board"):
        deal.simulate(other, banker=banker, games=200, seed=1)


@pytest.mark.parametrize("study", [deal.exact, deal.best_banker])
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"player": lambda view, offer: view.luck < 0.5}, "uses view.luck"),
        ({"player": lambda view, offer: offer < view.last_offer}, "the game's history"),
        ({"player": lambda view, offer: random.random() < 0.5}, "draws its own random"),
        ({"player": lambda view, offer: "deal"}, "must return True"),
        ({"player": WAGERING[0]}, "twist=True"),
        ({"rules": deal.Rules(range(29))}, "at most 28 cases"),
    ],
)
def test_what_neither_can_do(study, options, cause):
    with pytest.raises(DdlabError, match=cause):
        study(**{"rules": SIXTEEN, **options})


@pytest.mark.parametrize(
    ("study", "options", "cause"),
    [
        (deal.exact, {"banker": bankers.noisy()}, "uses view.luck"),
        (deal.exact, {"player": players.wagering(players.optimal(abs), skill=1)}, "its own wagers"),
        (deal.best_banker, {"player": players.mixed()}, "this is a mix"),
        (deal.best_banker, {"player": players.optimal(abs)}, "changes with its banker"),
        (deal.best_banker, {"player": players.in_round(2), "least_rounds": 3}, "show has 2"),
        (deal.best_banker, {"rules": deal.Rules([1, 2], [1])}, "no offers"),
        (deal.best_banker, {"rules": None, "player": one_at_a_time}, "one offer at a time"),
    ],
)
def test_what_one_cannot_do(study, options, cause):
    with pytest.raises(DdlabError, match=cause):
        study(**{"rules": SIXTEEN, **options})
