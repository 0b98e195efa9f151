"""Naming and saving a game in a terminal."""

import io
from pathlib import Path

import pytest

from ddlab import deal
from ddlab._console.main import _BANKERS, main

START = "deal --board tiny.txt --seed 1 --no-twist"
DEALT, TO_THE_END = (1, 2, "d"), (1, 2, "n", 3, "n", 4)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    deal.Rules([1, 10, 100, 1000], [1, 1, 1]).save("tiny.txt")

    def program(command, *answers, status=0, terminal=False):
        keyboard = io.StringIO("".join(f"{answer}\n" for answer in answers))
        keyboard.isatty = lambda: terminal
        monkeypatch.setattr("sys.stdin", keyboard)
        assert main(command.split()) == status
        assert not keyboard.read()
        return "".join(capsys.readouterr())

    return program


@pytest.mark.parametrize("banker", _BANKERS)
def test_a_finished_game_is_handed_in_with_its_name_and_banker(run, banker):
    output = run(f"{START} --name Red --banker {banker.upper()} --save g.json", *TO_THE_END)
    assert output.endswith("The game is saved in g.json.\n")
    table = deal.read_games("g.json")
    assert table[["player", "decision"]].to_numpy().tolist() == [["Red", "no deal"]] * 2
    assert table["banker"][0].startswith(banker)


def test_leaving_early_loses_nothing_and_the_game_goes_on_in_the_same_file(run):
    assert "Goodbye" in run(f"{START} --save g.json", 1, 2, "n")
    assert "not used" not in run("deal --load g.json --save ./g.json --name Red", 3, "d", "n")
    assert deal.read_games("g.json")["decision"].tolist() == ["no deal", "deal"]
    output = run("deal --load g.json --save g.json --name Blue --banker us --quiz q.csv", "n")
    assert all(f"--{option} is not used" in output for option in ("name", "banker", "quiz"))
    assert deal.Game.load("g.json").name == "Red"


def test_only_a_terminal_is_asked_to_save_at_the_end(run):
    assert run(START, *TO_THE_END).endswith("The seed of this game was 1.\n")
    run(START, *TO_THE_END, "end.json", terminal=True)
    run(START, *DEALT, "save", "dealt.json", "n")
    assert [deal.Game.load(name).phase for name in ("end.json", "dealt.json")] == ["over"] * 2


def test_a_file_is_not_replaced_unasked_and_a_bad_one_is_reported_first(run):
    Path("g.json").write_text("precious")
    assert "unchanged" in run(f"{START} --save g.json", "n", status=2)
    assert Path("g.json").read_text() == "precious"
    run(f"{START} --save g.json", "y", *DEALT, "n")
    assert deal.Game.load("g.json").phase == "over"
    assert "folder does not exist" in run(f"{START} --save nowhere/g.json", status=2)


def test_a_board_file_in_the_folder_is_pointed_out(run):
    assert "--board" not in run("deal", 16)
    deal.Rules.standard(16).save("Data16.txt")
    for output in run("deal", 16), run("deal --board 16"):
        assert "the option --board Data16.txt" in output
    for board in "18", "Data16.txt":
        assert "This folder has" not in run(f"deal --board {board}")
