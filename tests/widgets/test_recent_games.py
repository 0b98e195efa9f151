import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import ddlab
from ddlab import deal, war
from ddlab._text import saves
from ddlab._widgets.common import kit
from ddlab._widgets.common.saves import saved_file
from ddlab._widgets.start import shelf
from tests.support.games import TINY, known, state, to_offer

BOARD = b"1\n2\n3\n4\n5\n\n2\n2\n1"
QUIZ = b"level,question,right,wrong1\n1,Mine?,yes,no"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("DDLAB_GAMES", str(tmp_path / "games"))
    monkeypatch.setattr(kit, "_DOUBLE_CLICK_SECONDS", 0)
    return tmp_path / "games"


def listed(screen):
    return [
        label.split(". ")[1].split(" · ")[0] for label, _ in screen.find("Recent games").options
    ]


def test_each_move_is_kept_and_another_board_resumes_the_unfinished_game(show, folder):
    assert not show().has("Resume")
    show(game := known())
    assert not folder.exists()
    to_offer(game)
    show(cards := war.Game(seed=1))
    cards.finish()
    later = show()
    assert sorted(listed(later)) == [
        "Deal or No Deal, round 1 of 3",
        f"War, {cards.points[0]} to {cards.points[1]} after 26 plays",
    ]
    later.click("Resume")
    assert later.game is not game and state(later.game) == state(game)
    later.click("Deal", "Menu")
    assert listed(later)[0] == "Deal or No Deal, won $122.33" and later.has("Reopen")
    assert len(listed(later)) == len([*folder.iterdir()]) == 2


def test_two_kernels_that_go_on_with_one_game_both_keep_theirs(show):
    show(game := known())
    game.choose(1)
    other = show()
    other.click("Resume")
    game.open(2)
    other.click(3, "Deal")
    assert sorted(listed(show())) == [
        "Deal or No Deal, round 1 of 3",
        "Deal or No Deal, won $12.33",
    ]


def test_the_folder_is_bounded_even_with_many_writers(folder):
    def write(number):
        mine = shelf.Shelf(folder)
        for _ in range(30):
            mine.put(shelf.new_key(), str(number) * 999)
            assert mine.works and all(len(kept.text) == 999 for kept in mine.games())

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(write, range(3)))
    assert len([*folder.iterdir()]) == shelf.MOST_GAMES


def test_keeping_can_be_switched_off(show, folder, monkeypatch):
    show(known(), autosave=False).click(1, 2)
    monkeypatch.setenv("DDLAB_GAMES", "off")
    monkeypatch.chdir(folder.parent)
    screen = show(known())
    screen.click(1, 2, "Menu")
    assert (
        not [*folder.parent.iterdir()] and len(listed(screen)) == 1 and "cannot" not in screen.text
    )


def test_the_usual_folder_is_the_users_own(monkeypatch, tmp_path):
    monkeypatch.delenv("DDLAB_GAMES")
    for variable in "HOME", "XDG_DATA_HOME":
        monkeypatch.setenv(variable, str(tmp_path))
    assert shelf.usual_folder().parts[-2:] == ("ddlab", "games")


def test_nowhere_to_write_and_damaged_files_do_no_harm(show, folder):
    folder.write_text("A file stands where the folder should be.")
    screen = show(known())
    screen.click(1, 2, "Deal", "Menu")
    assert "cannot be kept on this computer" in screen.text and len(listed(screen)) == 1
    folder.unlink()
    folder.mkdir()
    for junk in [b"", b"{", b"\0\1\2", b'{"format": "ddlab war game"}', b"[]"]:
        (folder / shelf.new_key()).write_bytes(junk)
    assert not show().has("Recent games")


def test_a_game_against_your_own_banker_is_resumed_once_it_is_defined(show, monkeypatch):
    def stingy(view):
        return view.low

    show(deal.Game(TINY, banker=stingy, seed=1)).click(1, 2)
    later = show()
    later.click("Resume")
    assert "your own banker, stingy" in later.text and later.game is None
    stingy.__module__ = "__main__"
    monkeypatch.setattr(sys.modules["__main__"], "stingy", stingy, raising=False)
    later.click("Resume")
    assert later.game.banker is stingy and later.has("Deal")


def test_the_recent_games_travel_as_one_file(show, monkeypatch):
    screen = show(known())
    screen.click(1, 2, "Menu", "Full War", "Start", "Next battle", "Menu")
    bundle = screen.download("Download all")
    assert [each["format"] for each in json.loads(bundle)["games"]] == [
        "ddlab war game",
        "ddlab deal game",
    ]
    elsewhere = show(autosave=False)
    for _ in range(2):
        elsewhere.upload("ddlab-games.json", bundle.encode())
    assert listed(elsewhere) == listed(screen) and "include the 2 games" in elsewhere.text


def test_no_file_wipes_the_game_that_is_under_way(show, tmp_path):
    screen = show(game := known(), autosave=False)
    screen.click(1, 2)
    for content in BOARD, QUIZ, str(war.Deck()).encode():
        screen.upload("mine.txt", content)
        assert ("on your quiz" if content == QUIZ else "is ready") in screen.text
        screen.click("Back to the game")
        assert screen.game is game
    to_offer(deal.Game(seed=1)).save(tmp_path / "other.json")
    screen.upload("other.json", (tmp_path / "other.json").read_bytes())
    screen.click("Menu")
    screen.find("Recent games").index = 1
    screen.click("Resume")
    assert screen.game is game


def test_settings_and_files_outlast_the_menu_and_other_games(show, tmp_path):
    screen = show()
    screen.upload("mine.txt", BOARD)
    screen.upload("quiz.csv", QUIZ)
    screen.click("16", "Yours", "Start")
    screen.set("Adviser", True)
    screen.set("Risk aversion", 2)
    screen.click("Menu", "Back to the game")
    assert (screen.find("Adviser").value, screen.find("Risk aversion").value) == (True, 2)
    assert screen.game.rules.cases == 5
    (finished := to_offer(known(twist=True))).deal()
    finished.save(tmp_path / "game.json")
    screen.upload("game.json", (tmp_path / "game.json").read_bytes())
    screen.click("New game")
    to_offer(screen.game).wager()
    assert screen.game.challenge.prompt == "Mine?"


def test_a_swap_that_the_board_cannot_offer_is_pointed_out(show):
    screen = show()
    screen.set("Swap at the end", True)
    assert "no swap" not in screen.text
    screen.click("18")
    screen.upload("mine.txt", b"1\n2\n3\n4\n5\n\n2\n2\n2")
    assert "This board has no swap" in screen.text


def test_autosave_must_be_true_or_false():
    with pytest.raises(ddlab.DdlabError, match="autosave must be True or False"):
        ddlab.play(autosave="no")


@pytest.mark.filterwarnings("error:Your quiz")
def test_a_quiz_without_the_wager_gets_a_note_and_no_warning(show):
    screen = show()
    screen.upload("quiz.csv", QUIZ)
    screen.set("The Banker's Wager", False)
    assert "only the Banker's Wager asks them" in screen.text
    screen.click("Start")
    to_offer(first := screen.game).deal()
    screen.click("New game")
    assert screen.game is not first and not screen.game.rules.twist


def test_opened_files_are_kept_once_and_outlast_the_cell(show, tmp_path):
    to_offer(known()).save(save := tmp_path / "save.json")
    bundle = saves.bundled([saved_file(war.Game(seed=1).finish())[1]])
    for _ in range(2):
        show().upload("ddlab-games.json", bundle.encode())
        show().upload("save.json", save.read_bytes())
        assert len(listed(show())) == 2


def test_long_games_are_listed_without_being_played_and_their_download_opens(show, monkeypatch):
    def long_game(seed):
        fields = saves.unsealed(saved_file(war.FullGame(seed=seed))[1], "", saves.WAR_FORMAT, 2)
        fields |= {"battles": 50_000, "choices": [["AH", "KD"]] * 50_000}
        return saves.sealed(saves.WAR_FORMAT, 2, fields)

    bundle = saves.bundled(map(long_game, (1, 2)))
    monkeypatch.delattr("ddlab.war._full.saved.played_again")
    (screen := show()).upload("ddlab-games.json", bundle.encode())
    assert len(bundle) > 1e6 and listed(show()) == ["Full War, after 50,000 battles"] * 2
    assert json.loads(screen.download("Download all")) == json.loads(bundle)
    with pytest.raises(ddlab.DdlabError, match="over 7 MB"):
        saves.bundled([bundle] * 6)


def test_only_ddlabs_files_are_deleted_and_they_are_private(show, folder):
    folder.mkdir()
    for name in "game-0.json", "game-0123456789abcdef.json":
        to_offer(known()).save(folder / name)
    assert len(listed(show())) == 1
    if sys.platform != "win32":
        show(known()).click(1)
        assert {path.stat().st_mode & 0o777 for path in folder.glob("game-??*.json")} == {0o600}
    for _ in range(shelf.MOST_GAMES):
        shelf.Shelf(folder).put(shelf.new_key(), "")
    assert (folder / "game-0.json").exists() and len([*folder.iterdir()]) == shelf.MOST_GAMES + 1


def test_a_game_of_war_comes_back_as_its_players(show):
    (screen := show()).set("Name", "Ann")
    screen.click("War", "Start", "Next play", "Menu")
    bundle = screen.download("Download all")
    screen.click("Forget mine", "Forget mine")
    assert "Your games are deleted" in screen.text and not screen.has("Recent games")
    show().upload("ddlab-games.json", bundle.encode())
    assert [each.owner for _, each in show().find("Recent games").options] == ["Ann"]


def test_students_download_and_forget_only_their_own(show):
    show(known()).click(1)
    for name in "Ann", "Bo":
        (screen := show()).set("Name", name)
        screen.click("Start", 1, "Menu", "Full War", "Start", "Next battle")
    (screen := show()).click("Download all")
    assert "Type your Name" in screen.text
    assert "· 26 cases to $1,000,000 · Bo ·" in screen.find("Recent games").options[1][0]
    screen.set("Name", "ann")
    games = json.loads(screen.download("Download all"))["games"]
    assert [each.get("name") for each in games] == [None, "Ann"] and "left out 3" in screen.text
    screen.click("Forget mine")
    assert len(listed(show())) == 5
    screen.click("Forget mine")
    left = [each.owner for _, each in show().find("Recent games").options]
    assert left == ["Bo", "Bo", ""]
