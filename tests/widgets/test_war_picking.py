"""A person plays one side of full War."""

import asyncio
from unittest import mock

import pytest

from ddlab import war
from ddlab._core import watchers
from ddlab._widgets.common import kit
from tests.widgets.test_war_board import in_a_notebook, until

YOU = war.Rules(pickup=("person", "random"))


@pytest.fixture(autouse=True)
def no_click_is_a_double_click(monkeypatch):
    monkeypatch.setattr(kit, "_DOUBLE_CLICK_SECONDS", 0)


def built_in(*pickup):
    return war.FullGame(rules=war.Rules(pickup=pickup), seed=3).finish()


def after_a_war(show):
    rules = war.Rules(pickup=("person", "low"), face_down=1)
    screen = show(war.FullGame.from_hands([5, 2, 9, 7], [5, 3, 4, 8], rules))
    screen.click("Next battle", "Next battle")
    return screen


def test_cards_go_under_in_the_order_clicked_and_a_click_can_be_taken_back(show):
    screen = after_a_war(show)
    assert "You win 6 cards." in screen.text and "Player one (you) 7 cards " in screen.text
    assert screen.game.record.battles[-1].held_one == 7
    assert screen.markup.count("a face-down card") == 2
    assert screen.find("Next battle").disabled
    screen.click(2, 9, 4, "2\n#1")
    assert screen.has("9\n#1") and screen.has("4\n#2")
    fives = [each for each in screen.widgets() if getattr(each, "description", "") == "5"]
    fives[1].click()
    screen.click(3, 2)
    assert screen.game.hands[0] == (7, 9, 4, 5, 3, 2, 5)
    assert "under your hand: 9 4 5 3 2 5" in screen.text and not screen.has("Highest first")


@pytest.mark.parametrize(
    ("label", "order"),
    [("Highest first", (9, 5, 5, 4, 3, 2)), ("Lowest first", (2, 3, 4, 5, 5, 9))],
)
def test_one_click_picks_up_a_whole_pot(show, label, order):
    screen = after_a_war(show)
    screen.click(4, label)
    assert screen.game.hands[0] == (7, *order)


def test_a_half_made_choice_goes_when_code_picks_up(show):
    game = war.FullGame.from_hands([5, 9, 8], [5, 2, 3, 4], war.Rules(pickup="person", face_down=0))
    screen = show(game)
    screen.click("Next battle", "Next battle", 9)
    game.pick_up(game.pot)
    screen.click("Next battle")
    assert "Player one wins 2 cards." in screen.text
    screen.click(3)
    assert game.hands[0][-2:] == (3, 8)


@pytest.mark.parametrize(("way", "rule"), [("highest", "high"), ("lowest", "low")])
def test_skipping_keeps_to_the_chosen_way_and_saves_once(show, way, rule):
    screen = show(game := war.FullGame(rules=YOU, seed=3))
    screen.click("Skip to my pot", f"Always {way} first", "Menu", "Back to the game")
    watchers.of(game).append(moved := mock.Mock())
    screen.click("Skip to the end")
    assert game.record.battles == built_in(rule, "random").record.battles
    assert moved.call_count == 1
    screen.click("New game", "Skip to the end")
    assert screen.game is not game and screen.game.outcome and screen.game.rules == YOU


def test_a_person_can_be_player_two(show):
    screen = show(game := war.FullGame(rules=war.Rules(pickup=("winner", "person")), seed=3))
    screen.click("Skip to my pot")
    assert game.picking == "two" and "Player two (you)" in screen.text


@in_a_notebook
async def test_auto_play_waits_for_a_choice_and_then_keeps_to_a_way(show, monkeypatch):
    screen = show(game := war.FullGame(rules=YOU, seed=3))
    screen.set("Speed", "Fast")
    screen.click("Auto-play")
    await until(lambda: game.picking)
    battles = game.battles
    for _ in range(20):
        await asyncio.sleep(0)
    assert game.battles == battles and screen.has("Pause")
    screen.click("Always lowest first")
    await until(lambda: game.battles >= 30)
    assert game.record.battles[:30] == built_in("low", "random").record.battles[:30]


def test_a_game_is_resumed_saved_and_watched_again_as_the_same_game(show, tmp_path, monkeypatch):
    monkeypatch.setenv("DDLAB_GAMES", str(tmp_path))
    screen = show()
    screen.click("Full War")
    screen.set("One picks up", "as I choose")
    screen.set("Seed", "3")
    screen.click("Start", *["Skip to my pot", "Lowest first"] * 5, "Skip to my pot")
    assert "one picks up as I choose, two in random order" in screen.text
    resumed, opened = show(), show()
    resumed.click("Resume")
    opened.upload("war-game.json", screen.download("Save game").encode())
    for other in resumed, opened:
        assert other.game.record == screen.game.record and other.has("Highest first")
    resumed.click("Always highest first", "Skip to the end")
    played = resumed.game
    resumed.click("Watch again")
    assert resumed.game.battles == 0 and not resumed.has("Ask me each time")
    resumed.click("Skip to the end")
    assert resumed.game.record == played.record
    resumed.click("Try this deal again", "Skip to my pot")
    assert resumed.game.picking and resumed.game.deck == played.deck


def test_a_function_is_named_and_its_failure_is_told_as_its_own(show):
    def tens_first(pot):
        return pot[10]

    screen = show(war.FullGame(rules=war.Rules(pickup=(tens_first, "high")), seed=3))
    assert "one picks up by tens_first, two highest first" in screen.text
    screen.click("Skip to the end")
    assert "Your pick-up function tens_first failed" in screen.text
    assert "IndexError" in screen.text and "went wrong in ddlab" not in screen.text


@pytest.mark.parametrize("waiting", [False, True])
def test_no_order_is_asked_for_when_won_cards_are_reshuffled(show, waiting):
    game = war.FullGame(rules=war.Rules(pickup="person", reshuffle=True), seed=3)
    screen = show(game.finish() if waiting else game)
    assert not screen.has("Highest first") and "goes under" not in screen.text
    screen.click("Skip to the end")
    assert game.outcome
    screen.click("Menu", "Full War")
    screen.set("Reshuffle won cards", True)
    assert screen.find("One picks up").disabled
