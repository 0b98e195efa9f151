"""What a board adds to a save for a teacher: who played, and whether the adviser was on."""

import json

import pytest

from ddlab import deal
from ddlab._widgets.common import kit
from tests.support.games import known


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("DDLAB_GAMES", str(tmp_path / "games"))
    monkeypatch.setattr(kit, "_DOUBLE_CLICK_SECONDS", 0)
    return tmp_path / "games"


def test_the_name_reaches_every_save_and_the_next_game(show, folder, tmp_path):
    screen = show()
    screen.set("Name", " <b>Red</b> ")
    screen.click(16, "Start")
    screen.open_round()
    screen.click("Deal")
    assert "<b>Red</b> · " in screen.text
    assert json.loads(screen.download("Save game"))["name"] == "<b>Red</b>"
    screen.click("New game", "Menu")
    assert screen.game.name == "<b>Red</b>"
    (tmp_path / "all.json").write_text(screen.download("Download all"))
    for source in folder, tmp_path / "all.json":
        table = deal.read_games(source)
        assert table[["player", "advised"]].to_numpy().tolist() == [["<b>Red</b>", False]]
    screen.click("Be the banker", "Start")
    assert (screen.game.name, screen.game.banker) == ("<b>Red</b>", "person")


def test_a_game_from_code_brings_its_name_to_the_start_screen(show):
    screen = show(deal.Game(name="Red"))
    screen.click("Menu")
    assert screen.find("Name").value == "Red"
    screen.set("Name", "x" * 101)
    screen.click("Start")
    assert "at most 100 characters" in screen.text


def test_a_look_at_the_adviser_is_saved_at_once_and_for_good(show, folder):
    screen = show(known())
    screen.open_round()
    for is_on in True, False:
        screen.set("Adviser", is_on)
        (kept,) = folder.glob("*.json")
        assert json.loads(kept.read_text())["advised"] is True
    screen.click("Deal")
    assert deal.read_games(folder)["advised"].tolist() == [True]


def test_the_adviser_does_not_count_when_nothing_is_being_decided(show):
    screen = show(known())
    screen.set("Adviser", True)
    screen.click(1)
    screen.set("Adviser", False)
    screen.open_round()
    screen.click("Deal")
    screen.set("Adviser", True)
    screen.click("Play on")
    screen.open_round()
    assert (screen.game.phase, screen.game.record.advised) == ("offer", False)


def test_a_name_typed_late_reaches_a_game_without_one_and_renames_no_other(show, folder):
    screen = show()
    screen.click(16, "Start")
    screen.open_round()
    screen.click("Deal", "Menu")
    for typed in "Red", "Blue":
        screen.set("Name", typed)
        screen.click("Back to the game")
        assert json.loads(screen.download("Save game"))["name"] == "Red"
        screen.click("Menu")
    assert deal.read_games(folder)["player"].tolist() == ["Red"]
