"""The column `winnings` of a class's saved games."""

import math

import pytest

from ddlab import deal
from tests.support.games import TINY, known, solution, to_offer


def winnings_read(game, folder):
    game.save(folder / "game.json")
    return deal.read_games(folder / "game.json")["winnings"].tolist()


def refusing_all(game):
    while to_offer(game).phase == "offer":
        game.no_deal()
    return game


@pytest.mark.parametrize("move", ["swap", "keep"])
def test_a_game_played_out_wins_the_case_that_is_held(move, tmp_path):
    game = refusing_all(known(swap=True))
    assert all(map(math.isnan, winnings_read(game, tmp_path)))
    getattr(game, move)()
    assert winnings_read(to_offer(game), tmp_path) == [[100, 1, 1000, 10][game.case - 1]] * 2


def test_a_wager_wins_what_the_wheel_gives(tmp_path):
    game = to_offer(known(twist=True))
    game.wager()
    while game.challenge:
        game.answer(solution(game))
    assert math.isnan(*winnings_read(game, tmp_path))
    multiple = game.spin("wild")
    assert multiple != 1 and winnings_read(game, tmp_path) == [game.offer * multiple]


def test_no_bankers_code_is_needed(tmp_path):
    game = to_offer(deal.Game(TINY, banker=lambda view: 42, seed=1))
    game.deal()
    assert winnings_read(game, tmp_path) == [42]


def test_a_student_who_was_the_banker_won_nothing(tmp_path):
    game = to_offer(deal.Game(TINY, banker="person", seed=1))
    game.make_offer(42)
    game.deal()
    with pytest.warns(UserWarning, match="a person made the offers"):
        assert math.isnan(*winnings_read(game, tmp_path))
