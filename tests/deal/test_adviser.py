"""The adviser's figures, against the solver and against plain counting."""

import functools
import itertools
from dataclasses import replace
from statistics import fmean

import pytest

from ddlab import deal
from ddlab.deal._advice.adviser import SKILL, attitude, example_gamble, outlook
from ddlab.deal._wager.wheels import wheels_after
from tests.support.games import to_offer

RULES = deal.Rules([0, 5, 40, 100, 750, 2_000, 9_000, 50_000], [2, 2, 1, 1, 1], twist=True)


def first_offer(rules=RULES, banker=deal.bankers.us, seed=1):
    return to_offer(deal.Game(rules, banker=banker, seed=seed))


@pytest.mark.parametrize("aversion", [-1, 0, 1, 3])
def test_advice_with_and_without_the_wager_is_the_solvers(aversion):
    game = first_offer()
    solve = functools.partial(deal.solve, banker=game.banker, utility=attitude(RULES, aversion))
    solutions = solve(RULES, skill=SKILL), solve(replace(RULES, twist=False))
    while game.phase == "offer":
        found = outlook(game.record, game.round, aversion)
        for advice, best in zip((found.advice, found.without_wager), solutions, strict=True):
            assert advice.action == best.advice(game.view).action
            assert advice.break_even == pytest.approx(best.advice(game.view).break_even)
        assert not found.estimated
        game.no_deal()
        to_offer(game)


@pytest.mark.parametrize("aversion", [0, 1, 3])
def test_simulated_luck_that_changes_nothing_gives_the_solvers_answer(aversion):
    rules = deal.Rules.standard(16, twist=True)
    exact, estimate = (
        outlook(first_offer(rules, banker).record, 1, aversion)
        for banker in (deal.bankers.us, deal.bankers.noisy(deal.bankers.us, spread=0))
    )
    assert estimate.estimated and estimate.next_offer_better == exact.next_offer_better
    assert estimate.advice.break_even == pytest.approx(exact.advice.break_even)


@pytest.mark.parametrize("aversion", [-1, 0, 1, 3])
def test_the_estimate_is_near_the_exact_answer_for_a_banker_with_two_moods(aversion):
    def moody(view):
        return view.mean * (0.4 + 0.8 * (view.luck < 0.3))

    rules = deal.Rules.standard(16)
    game, utility = first_offer(rules, moody), attitude(rules, aversion)
    offer_at = {rules.cases - each for each in itertools.accumulate(rules.schedule[:-1])}

    def refusing(left):
        return fmean(value(left[:k] + left[k + 1 :]) for k in range(len(left)))

    @functools.cache
    def value(left):
        if len(left) == 1:
            return utility(left[0])
        if len(left) not in offer_at:
            return refusing(left)
        mean, kind = (max(utility(fmean(left) * share), refusing(left)) for share in (0.4, 1.2))
        return 0.7 * mean + 0.3 * kind

    even = outlook(game.record, 1, aversion).advice.break_even
    assert utility(even * 0.99) < refusing(game.view.remaining) < utility(even * 1.01)


def test_an_estimate_knows_neither_the_layout_nor_the_games_luck():
    amounts, found = list(RULES.amounts), []
    for seed, contents in enumerate([amounts, amounts[:5][::-1] + amounts[5:]]):
        game = deal.Game(RULES, banker=deal.bankers.noisy(), contents=contents, seed=seed)
        game.choose(1), game.open(7), game.open(8)
        found.append(outlook(replace(game.record, offers=(50.0,)), 1, 1))
    assert found[0] == found[1] and found[0].estimated


@pytest.mark.parametrize("aversion", [-1, 1, 3])
def test_the_wagers_figures_count_every_way_that_it_can_go(aversion):
    game, utility = first_offer(banker=deal.bankers.fair), attitude(RULES, aversion)
    wager, ways = outlook(game.record, 1, aversion).wager, []
    for marks in itertools.product([True, False], repeat=3):
        passes, wheels = sum(marks), wheels_after(sum(marks))
        worth = {name: sum(utility(game.offer * m) for m in wheels[name]) for name in wheels}
        assert worth[wager.wheels[passes]] == pytest.approx(max(worth.values()))
        chance = SKILL**passes * (1 - SKILL) ** (3 - passes) / 8
        ways += [(chance, multiple) for multiple in wheels[wager.wheels[passes]]]
    assert wager.less == pytest.approx(sum(p for p, multiple in ways if multiple < 1))
    expected = sum(p * utility(game.offer * multiple) for p, multiple in ways)
    assert utility(wager.worth) == pytest.approx(expected, rel=1e-9, abs=0)


def test_the_example_gamble():
    rules = deal.Rules([0, 200_000], [1])
    assert example_gamble(rules, 0) == pytest.approx((100_000, 50_000))
    assert example_gamble(rules, 1)[1] == pytest.approx((10_000 * 110_000) ** 0.5 - 10_000)
