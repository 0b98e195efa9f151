"""What a board adds to a save for a teacher: who played, and whether the adviser was on."""

import json

import pytest

from ddlab import deal
from ddlab._widgets.common import kit
from tests.support.games import known, to_offer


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


def test_a_name_typed_late_or_corrected_reaches_the_save(show, folder):
    screen = show()
    screen.click(16, "Start")
    screen.open_round()
    screen.click("Deal", "Menu")
    for typed in "Rde", "Red":
        screen.set("Name", typed)
        screen.click("Back to the game")
        assert f"now saved as {typed}'s" in screen.text
        assert json.loads(screen.download("Save game"))["name"] == typed
        screen.click("Menu")
    screen.set("Name", "Blue")  # The next student.
    screen.click("Start")
    assert deal.read_games(folder)["player"].tolist() == ["Red"]


@pytest.mark.parametrize("owner", ["", "Red"])
def test_an_opened_game_takes_the_name_unless_it_is_anothers(show, owner):
    saved = show(to_offer(deal.Game(name=owner)), autosave=False).download("Save game")
    screen = show()
    screen.set("Name", "Blue")
    screen.upload("game.json", saved.encode())
    screen.click("Menu", "Back to the game")
    if owner:
        assert screen.game.name == "Red" and "This game is Red's" in screen.text
        screen.click("Menu", "Put my name on it")
    assert json.loads(screen.download("Save game"))["name"] == "Blue"
