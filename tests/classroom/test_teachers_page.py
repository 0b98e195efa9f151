"""docs/teachers.md, followed from the zip that a course website gives."""

import re
from pathlib import Path

import nbformat
import pandas as pd
import pytest

from ddlab._console.main import main
from tests.support import classroom
from tests.support.docs import TEACHERS, examples, run_examples
from tests.support.games import to_offer
from tests.support.handins import packed
from tests.support.layouts import CLASS, name_in, path_in

RIGHT = "def tie_chance(ranks, suits):\n    return (suits - 1) / (ranks * suits - 1)"
WRONG = "def tie_chance(ranks, suits):\n    return 1 / ranks"


def hand_in(zip_name, layout, file, contents):
    paths = [path_in(layout, student, file) for student in CLASS]
    Path(zip_name).write_bytes(packed(dict(zip(paths, contents, strict=True))))


def notebook(source):
    return nbformat.writes(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]))


def saved(game):
    game.save("save.json")
    return Path("save.json").read_bytes()


# The other layouts are named by the same code, which test_students.py tries on all of them.
@pytest.mark.parametrize("layout", ["nbgrader", "files"])
def test_each_student_gets_their_own_games_rank_and_marks(layout, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, games = [name_in(layout, student) for student in CLASS], classroom.class_games(3)
    (shown,) = (code for _, code in examples(TEACHERS) if code.startswith("def player"))
    entries = [shown, "def player(view, offer):\n    return True", "def player("]
    hand_in("handed-in.zip", layout, "deal-game.json", map(saved, games))
    hand_in("entries.zip", layout, "08-how-people-really-decide.py", entries)
    homework = map(notebook, [WRONG, RIGHT, WRONG])
    hand_in("homework.zip", layout, "06-war-by-the-numbers.ipynb", homework)
    Path("mine.csv").write_text("question,right,wrong1\nMine?,yes,no")

    made = run_examples(TEACHERS)
    (command,) = re.findall(r"(?m)^!ddlab (.*)", TEACHERS.read_text(encoding="utf-8"))
    assert main(command.split()) == 0

    won = made["offers"].groupby("player")["winnings"].first()
    assert won.to_dict() == {name: game.winnings for name, game in zip(names, games, strict=True)}
    assert made["contest"].leaderboard["name"].tolist() == names[:2]
    assert made["contest"].failures["name"].tolist() == names[2:]
    marks = pd.read_csv("marks.csv", index_col="student")["tie_chance"]
    assert marks.to_dict() == dict(zip(names, ["wrong", "correct", "wrong"], strict=True))
    to_offer(made["quiz_game"]).wager()
    assert made["quiz_game"].challenge.prompt == "Mine?"
