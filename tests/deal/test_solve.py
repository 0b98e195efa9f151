import itertools
import math
import random
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ddlab import DdlabError, deal
from ddlab.deal import View, bankers, utilities
from ddlab.deal._advice import adviser as _adviser
from ddlab.deal._solver import plain
from tests.support.games import TINY, boards, to_offer

UTILITIES = [utilities.linear, lambda x: x**0.5, utilities.log(10_000)]


@pytest.mark.parametrize(
    ("board", "utility", "skill", "known"),
    [
        *zip([16] * 3, UTILITIES, [None] * 3, [213_228.12, 129_975.15, 100_935.00], strict=True),
        *zip([20] * 3, UTILITIES, [None] * 3, [308_084.00, 189_165.66, 152_758.18], strict=True),
        *zip([26] * 3, UTILITIES, [None] * 3, [131_478.12, 75_020.03, 59_631.95], strict=True),
        *zip(
            [16] * 3,
            [math.sqrt] * 3,
            [0, 0.5, 1],
            [129_975.15, 134_705.91, 145_316.83],
            strict=True,
        ),
        *zip([26] * 3, [None] * 3, [0, 0.5, 1], [131_478.12, 133_583.82, 155_308.52], strict=True),
    ],
)
def test_the_known_certainty_equivalents(board, utility, skill, known):
    best = deal.solve(deal.Rules.standard(board), utility=utility, skill=skill, progress=False)
    assert best.certainty_equivalent == pytest.approx(known, abs=0.00501)


@pytest.mark.parametrize(("skill", "known"), [(None, 129_975.15), (0.5, 134_705.91)])
def test_the_plain_recurrence_gives_the_known_certainty_equivalents(skill, known):
    rules = deal.Rules.standard(16, twist=skill is not None)
    value = plain.value(rules, bankers.classic, math.sqrt, skill, deal.Game(rules).view)
    assert value**2 == pytest.approx(known, abs=0.00501)


@settings(max_examples=60)
@given(
    boards(most=7),
    st.sampled_from(
        [bankers.classic, bankers.wary(), lambda v: max(v.median, v.remaining[-2]) * 1.1]
    ),
    st.sampled_from([*UTILITIES, math.log1p, lambda x: x**2]),
    st.sampled_from([0, 0.4, 1]),
)
def test_any_tiny_board_against_the_plain_recurrence(rules, banker, utility, skill):
    best = deal.solve(rules, banker=banker, utility=utility, skill=skill if rules.twist else None)

    def playing(left, number):
        view = View(left, round=number, rounds=rules.rounds)
        return plain.value(rules, banker, utility, skill, view)

    assert utility(best.certainty_equivalent) == pytest.approx(
        playing(rules.amounts, 1), rel=1e-9, abs=1e-9
    )
    if utility is utilities.linear:
        assert best.expected_winnings == pytest.approx(
            best.certainty_equivalent, rel=1e-9, abs=1e-9
        )
    game = deal.Game(rules, banker=banker, seed=1)
    while to_offer(game).phase == "offer":
        advice = best.advice(game.view)
        assert advice.offer == game.offer
        assert utility(advice.break_even) == pytest.approx(
            playing(game.view.remaining, game.round + 1), rel=1e-9, abs=1e-9
        )
        assert (
            best.player(game.view, game.offer)
            == {"deal": True, "no deal": False, "wager": "wager"}[advice.action]
        )
        game.no_deal()
        between = best.advice(game.view)
        assert game.phase == "swap" or (between.action, between.offer) == ("open", None)
        assert between.break_even == pytest.approx(advice.break_even, rel=1e-6, abs=1e-6)


def test_the_break_even_offer_is_where_the_advice_turns():
    best, view = deal.solve(TINY, utility=math.sqrt), View([100, 1000], round=2, rounds=3)
    even = ((10 + math.sqrt(1000)) / 2) ** 2
    assert best.advice(view).break_even == pytest.approx(even)
    assert [best.advice(view, offer=even + gap).action for gap in (-0.01, 0.01)] == [
        "no deal",
        "deal",
    ]


def test_the_break_even_offer_is_the_least_that_will_do():
    best = deal.solve(deal.Rules([0, 100, 400], [1, 1]), utility=lambda x: x // 50)
    assert best.advice(View([0, 400], round=1, rounds=2)).break_even == pytest.approx(200)


def test_a_small_policy_lists_every_position():
    policy = deal.solve(TINY, banker=bankers.shares([0.1, 0.9]), utility=math.sqrt).policy()
    last = policy[policy["round"] == 2]
    assert len(policy) == 4 + 6 and sorted(last.itertuples(index=False, name=None)) == sorted(
        (
            2,
            (a + b) / 2,
            (b - a) / 2,
            "deal" if 0.9 * (a + b) / 2 > (a**0.5 + b**0.5) ** 2 / 4 else "no deal",
        )
        for a, b in itertools.combinations(TINY.amounts, 2)
    )


def test_a_risk_neutral_player_never_deals_even_with_a_fair_banker():
    assert deal.solve(deal.Rules.standard(18), banker=bankers.fair).deal_chances.sum() == 0


@pytest.mark.parametrize("twist", [False, True])
def test_the_boards_adviser_agrees_with_the_whole_solution(twist):
    rules = deal.Rules.standard(16, twist=twist)
    # As the manual has it: a wealth of a tenth of the board's mean, and a skill of 0.75.
    best = deal.solve(
        rules, utility=lambda x: -1 / (21_322.8125 + x), skill=0.75 if twist else None
    )
    game = deal.Game(rules, seed=3)
    while to_offer(game).phase == "offer":
        view, found, whole = (
            game.view,
            _adviser.outlook(game.record, game.round, 2),
            best.advice(game.view),
        )
        assert (found.advice.action, found.advice.break_even) == (
            whole.action,
            pytest.approx(whole.break_even),
        )
        assert found.case_beats_offer == fmean(amount > game.offer for amount in view.remaining)
        if game.round < 3:
            later = itertools.combinations(
                view.remaining, view.cases_left - rules.schedule[game.round]
            )
            better = fmean(fmean(left) * (game.round + 1) / 4 > game.offer for left in later)
        assert found.next_offer_better == (pytest.approx(better) if game.round < 3 else None)
        game.no_deal()


def test_a_method_that_is_never_called_does_not_count_against_a_banker():
    class Tuned:
        def __call__(self, view):
            return self.share() * view.mean

        def share(self):
            return 0.5

        def fit(self, offers):
            self.chosen = offers.sample(5)

    assert deal.solve(TINY, banker=Tuned()).certainty_equivalent == pytest.approx(TINY.mean)
    Tuned.share = lambda self: random.uniform(0, 1)
    with pytest.raises(DdlabError, match="random numbers"):
        deal.solve(TINY, banker=Tuned())


def remembering():
    offers = [0]

    def banker(view):
        offers.append(max(offers[-1], view.mean))
        return offers[-1]

    return banker


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rules": deal.Rules(range(29), [1])}, "at most 28 cases"),
        ({"banker": bankers.noisy()}, "uses view.luck"),
        ({"banker": lambda view: max(view.last_offer, 1)}, "history"),
        ({"banker": lambda view: random.random()}, "its own random numbers"),
        ({"banker": remembering()}, "remembers"),
        ({"utility": math.log, "skill": 0.5}, r"for 0.*utilities\.log\(10_000\)"),
        ({"utility": np.log, "banker": lambda view: 0}, "for 0"),
        ({"utility": utilities.crra(2), "skill": 0}, "for 0"),
        ({"utility": lambda x: -x}, "increases with money"),
        ({"utility": lambda x: 1 - 1 / (x + 1e6) ** 2}, "leave out any constant"),
        ({"utility": utilities.cara(5)}, "lower its aversion"),
        ({"utility": lambda x: None}, "returned None"),
        ({"skill": 1.5}, "skill must be"),
    ],
)
def test_what_cannot_be_solved_is_refused_in_plain_words(options, message):
    with pytest.raises(DdlabError, match=message):
        deal.solve(**{"rules": TINY, **options})


def test_advice_is_only_for_positions_of_the_solved_game():
    best = deal.solve(TINY)
    with pytest.raises(DdlabError, match="not on the board"):
        best.advice(deal.Game().view)
    with pytest.raises(DdlabError, match="not on the board"):
        deal.simulate(deal.Rules([2, 20, 200, 2000], [1, 1, 1]), player=best.player, games=5)


def test_a_slip_in_a_utility_gets_no_advice_about_logarithms():
    with pytest.raises(DdlabError, match=r"TypeError.*Write a power as x \*\* 0.5, not with \^.$"):
        deal.solve(deal.Rules([1, 10, 100], [1, 1]), utility=lambda x: x ^ 0.5)
