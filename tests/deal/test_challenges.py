"""The numbers in the wager's challenges fill their ranges, and go no further."""

import pytest

from ddlab import deal
from tests.support.games import to_offer

QUIZ = tuple(deal.Question(level, "Ready?", "yes", ("no",), "") for level in (1, 2, 3))
RULES = deal.Rules([0, 100, 1100], [1, 1], twist=True)


@pytest.mark.parametrize(
    ("offer", "games", "ranges"),
    [
        (50, 200, [(1, 99), (3, 12), (3, 9)]),
        (200, 1_000, [(100, 999), (12, 29), (4, 9)]),
        (400, 2_000, [(-999, 999), (21, 59), (11, 19)]),
    ],
)
def test_the_numbers_reach_both_ends_of_their_ranges(offer, games, ranges):
    to_sort, firsts, seconds, thirds, signs, orders = [], [], [], [], set(), set()
    for seed in range(games):
        game = to_offer(deal.Game(RULES, banker=lambda view: offer, quiz=QUIZ, seed=seed))
        game.wager()
        game.answer("yes")
        orders.add(game.challenge.prompt)
        to_sort += game.answer(game.challenge.choices).choices
        first, _, second, sign, third = game.challenge.prompt.rstrip("?").split()[2:]
        assert int(third) < int(first) * int(second)  # So that no answer is below 1.
        firsts.append(int(first))
        seconds.append(int(second))
        thirds.append(int(third))
        signs.add(sign)
    assert [(min(each), max(each)) for each in (to_sort, firsts, seconds)] == ranges
    assert min(thirds) == 2 and signs == {"+", "−"} and len(orders) == 2
