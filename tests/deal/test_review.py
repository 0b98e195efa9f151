"""The decisions that the review after a game lists."""

from ddlab.deal._engine.record import decisions_of
from tests.support.games import known


def test_each_decision_stands_beside_its_own_offer_and_playing_on_is_left_out():
    game = known()
    game.choose(1)
    game.open(2)  # 10, 100 and 1,000 are left, and the offer is a third of their mean.
    game.no_deal()
    game.open(4)
    game.deal()
    assert decisions_of(game.record) == [(1, 370 / 3, "no deal"), (2, 1100 / 3, "deal")]

    game = known()
    game.choose(1)
    game.open(3)
    game.deal()
    game.play_on()
    game.open(4)
    game.no_deal()
    assert decisions_of(game.record) == [(1, 37 / 3, "deal")]
