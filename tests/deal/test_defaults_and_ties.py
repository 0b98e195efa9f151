"""The ready-made strategies at their default settings, and at offers that exactly break even."""

import math

import pytest

from ddlab import deal
from ddlab.deal import View, bankers, players, utilities

VIEW = View([0, 400], round=2, rounds=4, luck=0)


def test_the_default_utilities_and_bankers():
    assert utilities.log()(5) == pytest.approx(math.log(10_005), rel=1e-12)
    assert utilities.crra(0.5)(9) == 6
    assert bankers.wary()(VIEW) == 200 - 200 / 4
    assert bankers.noisy()(VIEW) == pytest.approx(80)
    assert bankers.rho()(VIEW) == pytest.approx(200 * (0.106 + 0.894 * 0.778**2))


def test_the_default_audience_is_the_one_in_the_manual():
    top, audience = 1_000_000, players.mixed()
    break_evens = [
        math.sqrt(10_000 * (10_000 + top)) - 10_000,
        math.sqrt(100_000 * (100_000 + top)) - 100_000,
        top / 4,
        top / (1 + 2.25),
        0.9 * top / 2,
    ]
    view = View([0, top], round=1, rounds=2)
    assert audience.weights == pytest.approx([0.2] * 5)
    for member, even in zip(audience.members, break_evens, strict=True):
        assert member(view, even + 0.01) and not member(view, even - 0.01)


@pytest.mark.parametrize(("left", "even"), [([0, 0], 0), ([0, 400], 200), ([0.1, 0.2, 0.3], 0.2)])
def test_a_tie_goes_to_no_deal_but_reaching_a_goal_is_enough(left, even):
    view = View(left, round=1, rounds=2)
    best = deal.solve(deal.Rules([*left, 1000], [1, len(left) - 1]))
    assert best.advice(view, offer=even).action == "no deal"
    assert not players.expected_utility(utilities.linear)(view, even)
    assert not players.loss_averse(1)(view, even)
    assert players.share(1)(view, even) and players.target(even)(view, even)


@pytest.mark.parametrize("step", [1, 0.5, 0.1])
def test_a_design_tries_shares_from_nothing_to_the_whole_mean(step):
    rules = deal.Rules([1, 20, 100, 400], [1, 1, 1])
    options = {"step": step, "games": 50, "seed": 1}
    takes_anything = deal.design(rules, player=players.in_round(1), **options)
    assert takes_anything.shares[0] == 0
    stays_only_if_fair = deal.design(
        rules, player=lambda view, offer: offer < 0.99 * view.mean, least_rounds=3, **options
    )
    assert stays_only_if_fair.shares == [1, 1]


def test_a_design_rises_steadily_through_the_offers_that_nobody_takes():
    rules = deal.Rules([1, 20, 100, 400, 700, 1000], [1] * 5)

    def waits_for_the_last_offer(view, offer):
        return (view.round == 4) & (offer > 0.75 * view.mean)

    found = deal.design(rules, player=waits_for_the_last_offer, step=0.1, games=50, seed=1)
    assert found.shares == [0.2, 0.4, 0.6, 0.8]
