"""What a solved game reports, against every way that a tiny game can go."""

import itertools
import math
from statistics import fmean

import pytest

from ddlab import DdlabError, deal
from ddlab.deal import View

AMOUNTS = (1, 30, 200, 450, 1000)
WHEELS = [  # As in the rules.
    [0.5, 0.75, 0.75, 0.75, 1, 1.25, 1.25, 1.5],
    [0, 0, 0.5, 0.5, 1, 1.5, 2, 2],
    [0, 0, 0, 0, 0, 0, 2.5, 5],
]


def banker(view):
    return view.mean * 0.6 + view.low * 0.5


def wager(offer, utility, skill):
    """Each chance and prize of a wager, with the best wheel picked after the challenges."""
    for results in itertools.product([True, False], repeat=3):
        chance, passes = math.prod(skill if won else 1 - skill for won in results), sum(results)
        wheels = [[offer * slot for slot in [1] * passes + each[passes:]] for each in WHEELS]
        for prize in max(wheels, key=lambda prizes: fmean(map(utility, prizes))):
            yield chance / 8, prize


def endings(left, utility, skill):
    """The chance, prize, action and round of each ending under the best play, a case a round."""
    if len(left) == 1:
        return [(1, left[0], "no deal", None)]
    number, found = len(AMOUNTS) - len(left) + 1, []
    for rest in itertools.combinations(left, len(left) - 1):
        options = [endings(rest, utility, skill)]
        if len(rest) > 1:
            offer = fmean(rest) * 0.6 + min(rest) * 0.5
            options.append([(1, offer, "deal", number)])
            options.append([(*each, "wager", number) for each in wager(offer, utility, skill)])
        best = max(options, key=lambda ends: sum(end[0] * utility(end[1]) for end in ends))
        found += [(chance / len(left), *others) for chance, *others in best]
    return found


def solved(utility, skill):
    rules = deal.Rules(AMOUNTS, [1] * 4, twist=True)
    return deal.solve(rules, banker=banker, utility=utility, skill=skill)


@pytest.mark.parametrize(
    ("utility", "skill", "action"),
    [(math.sqrt, 0.1, "deal"), (math.sqrt, 0.8, "wager"), (lambda x: x**1.5, 0.5, "wager")],
)
def test_the_winnings_and_chances_of_the_best_play(utility, skill, action):
    best, ends = solved(utility, skill), endings(AMOUNTS, utility, skill)
    assert action in {end[2] for end in ends}
    assert best.expected_winnings == pytest.approx(sum(end[0] * end[1] for end in ends))
    assert utility(best.certainty_equivalent) == pytest.approx(
        sum(end[0] * utility(end[1]) for end in ends)
    )
    for name, chances in ("deal", best.deal_chances), ("wager", best.wager_chances):
        assert chances.to_dict() == pytest.approx(
            {r: sum(end[0] for end in ends if end[2:] == (name, r)) for r in (1, 2, 3)}
        )


@pytest.mark.parametrize("skill", [0.1, 0.8])
@pytest.mark.parametrize("unit", [1e-30, 1e30])
def test_the_unit_of_a_utility_changes_nothing(unit, skill):
    usual, scaled = solved(math.sqrt, skill), solved(lambda x: unit * math.sqrt(x), skill)
    assert scaled.policy().equals(usual.policy())
    assert scaled.expected_winnings == pytest.approx(usual.expected_winnings)


def test_advice_is_given_at_just_the_positions_that_a_game_passes_through():
    rules = deal.Rules(range(10), [3, 2, 2, 1, 1])
    cases_left = {1: [10, 9, 8, 7], 2: [7, 6, 5], 3: [5, 4, 3], 4: [3, 2], 5: [2, 1]}
    best = deal.solve(rules)
    for number, count in itertools.product(cases_left, range(1, 11)):
        view = View(range(count), round=number, rounds=5)
        if count in cases_left[number]:
            # The classic banker never tempts someone who cares only for the mean.
            assert best.advice(view).break_even == pytest.approx((count - 1) / 2)
        else:
            with pytest.raises(DdlabError, match="not on the board"):
                best.advice(view)
