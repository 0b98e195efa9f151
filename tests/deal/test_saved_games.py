import json
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ddlab import BadFile, deal
from ddlab.deal import bankers
from tests.support.games import TINY, boards, legal_moves, move, seeds, state, to_offer

BANKERS = [
    bankers.classic,
    bankers.uk,
    bankers.noisy(bankers.shares([0.2, 1])),
    bankers.rho(0.5),
    bankers.wary(),
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


@given(boards(most=6), seeds, st.sampled_from(BANKERS), st.data())
def test_a_game_saved_at_any_point_goes_on_the_same(path, rules, seed, banker, data):
    game = deal.Game(rules, banker=banker, seed=seed)
    while moves := legal_moves(game):
        game.save(path)
        loaded, chosen = deal.Game.load(path), data.draw(st.sampled_from(moves))
        assert state(loaded) == state(game)
        assert move(loaded, *chosen) == move(game, *chosen) and state(loaded) == state(game)


def test_a_replayed_row_and_a_known_layout_are_saved_too(path):
    for game in (
        deal.simulate(games=9, seed=1).replay(8),
        to_offer(deal.Game(TINY, contents=[10, 1, 1000, 100])),
    ):
        game.save(path)
        assert state(deal.Game.load(path)) == state(game)


def test_format_1_still_opens():
    game = deal.Game.load(Path(__file__).with_name("saved-format-1.json"))
    assert (game.phase, game.challenge.kind, game.rules.currency) == ("wager", "sort", "£")
    assert (game.opened[22], round(game.offer, 2)) == (500.0, 8175.74)


def test_a_custom_banker_must_be_passed_again(path):
    def stingy(view):
        return view.low

    to_offer(deal.Game(TINY, banker=stingy, seed=1)).save(path)
    with pytest.raises(BadFile, match=r"custom banker 'stingy'.*banker="):
        deal.Game.load(path)
    with pytest.raises(BadFile, match="fair does not make the offers"):
        deal.Game.load(path, banker=bankers.fair)
    assert deal.Game.load(path, banker=stingy).phase == "offer"


def test_a_banker_with_its_own_dice_keeps_its_past_offers(path):
    def moody(view):
        return random.random()

    game = to_offer(deal.Game(TINY, banker=moody))
    game.save(path)
    assert deal.Game.load(path, banker=moody).offer == game.offer


def test_a_save_brings_its_own_questions(path, tmp_path):
    (quiz := tmp_path / "q.csv").write_text(
        "level,question,right,wrong1,explanation\n1,Mine?,a,b,So."
    )
    to_offer(deal.Game(deal.Rules.standard(twist=True), quiz=quiz)).save(path)
    quiz.unlink()
    game = deal.Game.load(path)
    game.wager()
    assert game.challenge.prompt == "Mine?"


def test_reformatting_is_not_damage(path):
    game = to_offer(deal.Game(seed=7))
    game.save(path)
    text = json.dumps(json.loads(path.read_text()), indent=4, sort_keys=True).replace(".0,", ",")
    path.write_text(text, "utf-16")
    assert state(deal.Game.load(path)) == state(game)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-30], "cut short"),
        (lambda text: text.replace('"7"', '"8"'), "damaged .it has changed"),
        (lambda text: text.replace('"checksum"', '"x"'), "damaged"),
        (lambda text: text.replace('"version": 2', '"version": 3'), "newer ddlab"),
        (lambda text: "[1, 2]", "not a saved game"),
        (lambda text: "[" * 100_000, "not a saved game"),
    ],
)
def test_a_damaged_or_newer_save_is_explained(path, damage, cause):
    to_offer(deal.Game(seed=7)).save(path)
    path.write_text(damage(path.read_text()))
    with pytest.raises(BadFile, match=cause):
        deal.Game.load(path)
