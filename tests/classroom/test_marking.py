"""`ddlab mark`."""

import csv
import shutil

import nbformat
import pytest

from ddlab._classroom.marking.notebook import checked_in, defined_in
from ddlab._console.main import main
from ddlab.exercises import _BY_NAME
from tests.support import course

IMPORTS = "from ddlab import exercises"
NAMES = ["play_winner", "draw_error", "tie_chance"]


def answer(name, body=None, check=True):
    source = f"def {name}(*given):\n    {body}\n" if body else course.RELEASED_SOLUTIONS[name]
    return source + (f'\nexercises.check("{name}", {name})' if check else "")


def hand_in(path, *sources):
    forged = nbformat.v4.new_output("stream", text="✓ Correct.")
    cells = [nbformat.v4.new_code_cell(source, outputs=[forged]) for source in sources]
    kernel = {"name": "the-students-own", "display_name": "Python"}
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def marks(folder, *options):
    table = folder.parent / "marks.csv"
    assert main(["mark", str(folder), "--csv", str(table), *options]) == 0
    with table.open(encoding="utf-8-sig", newline="") as file:
        return {row[0]: row[1:] for row in csv.reader(file)}


def test_a_class_is_marked_past_every_kind_of_trouble(tmp_path, capsys):
    room = tmp_path / "class"
    hand_in(
        room / "Zoë/06.ipynb",
        IMPORTS,
        "1 / 0",
        "input()",
        "exit()",
        answer("play_winner") + ";",
        "import os; os._exit(1)",
        answer("draw_error", "return 0.5"),
        answer("tie_chance", "..."),
    )
    hand_in(room / "=Bo/06.ipynb", answer("play_winner", "return ("), answer("draw_error", None, 0))
    hand_in(room / "=Bo/again.ipynb", IMPORTS, answer("draw_error", "return 1"))
    (room / "Damaged").mkdir()
    (room / "Damaged/06.ipynb").write_text('{"cells": [')
    hand_in(room / "Zoë/.ipynb_checkpoints/06-checkpoint.ipynb", IMPORTS, answer("tie_chance"))
    zipped = tmp_path / "class.zip"
    shutil.make_archive(room, "zip", room)
    assert marks(zipped) == {
        "student": NAMES,
        "'=Bo": ["wrong", "correct", "not attempted"],
        "Damaged": ["", "", ""],
        "Zoë": ["correct", "wrong", "not attempted"],
    }
    printed = capsys.readouterr().out
    assert "Skipped Damaged/06.ipynb" in printed and "code cell 6 crashed Python" in printed


def test_a_cell_that_never_ends_is_left_out(tmp_path, capsys):
    stubborn = "while True:\n  try:\n    print('x' * 99)\n  except BaseException:\n    pass"
    stuck = answer("play_winner", "return 'one'", check=False) + stubborn
    hand_in(tmp_path / "class/one.ipynb", IMPORTS, stuck, answer("tie_chance", None, False))
    found = marks(tmp_path / "class", "--cell-seconds", "10")
    assert found == {"student": ["play_winner", "tie_chance"], "one": ["wrong", "correct"]}
    assert "code cell 2 ran for over 10 s" in capsys.readouterr().out


def test_a_notebook_is_stopped_at_its_own_limit(tmp_path, capsys):
    hand_in(tmp_path / "class/one.ipynb", "import time; time.sleep(1.1)", answer("tie_chance"))
    assert marks(tmp_path / "class", "--seconds", "1")["one"] == [""]
    assert "marks may be missing" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("table", "mend"), [("marks.csv", "has no notebook"), ("none/marks.csv", "cannot go to")]
)
def test_a_wrong_place_is_explained_at_once(tmp_path, capsys, table, mend):
    assert main(["mark", str(tmp_path), "--csv", str(tmp_path / table)]) == 2
    assert mend in capsys.readouterr().err and not [*tmp_path.iterdir()]


@pytest.mark.parametrize("path", course.NOTEBOOKS, ids=lambda path: path.stem)
def test_no_notebook_gives_away_the_mark_for_another(path):
    source = "\n".join(course.code(course.read(path)))
    assert defined_in(source) & _BY_NAME.keys() == checked_in(source) & _BY_NAME.keys()
