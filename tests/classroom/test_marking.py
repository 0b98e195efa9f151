"""`ddlab mark`."""

import csv
import shutil

import nbformat
import pytest

from ddlab._classroom.marking.notebook import checked_in, defined_in
from ddlab._console.main import main
from ddlab.exercises import _BY_NAME, _LESSONS
from tests.support import course

IMPORTS = "from ddlab import exercises"
NAMES = ["play_winner", "draw_error", "tie_chance"]


def answer(name, body=None, check=True):
    source = f"def {name}(*given):\n    {body}\n" if body else _BY_NAME[name].source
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
    hand_in(
        room / "=1+1/06.ipynb", answer("play_winner", "return ("), answer("draw_error", None, 0)
    )
    hand_in(room / "=1+1/again.ipynb", IMPORTS, answer("draw_error", "return 1"))
    (room / "Damaged").mkdir()
    (room / "Damaged/06.ipynb").write_text('{"cells": [')
    hand_in(room / "Zoë/.ipynb_checkpoints/06-checkpoint.ipynb", IMPORTS, answer("tie_chance"))
    zipped = tmp_path / "class.zip"
    shutil.make_archive(room, "zip", room)
    assert marks(zipped, "--students", "folder") == {
        "student": [*NAMES, "total", "files"],
        "'=1+1": ["wrong", "correct", "not attempted", "1", "'=1+1/06.ipynb; =1+1/again.ipynb"],
        "Damaged": ["", "", "", "", "Damaged/06.ipynb"],
        "Zoë": ["correct", "wrong", "not attempted", "1", "Zoë/06.ipynb"],
    }
    printed = capsys.readouterr().out
    assert "Skipped Damaged/06.ipynb" in printed and "code cell 6 crashed Python" in printed


def test_a_cell_that_never_ends_is_left_out(tmp_path, capsys):
    stubborn = "while True:\n  try:\n    print('x' * 99)\n  except BaseException:\n    pass"
    stuck = answer("play_winner", "return 'one'", check=False) + stubborn
    hand_in(tmp_path / "class/one.ipynb", IMPORTS, stuck, answer("tie_chance", None, False))
    found = marks(tmp_path / "class", "--cell-seconds", "4")
    assert found["one"] == ["wrong", "correct", "1", "one.ipynb"]
    assert "code cell 2 ran for over 4 seconds" in capsys.readouterr().out


def test_a_notebook_is_stopped_at_its_own_limit(tmp_path, capsys):
    hand_in(tmp_path / "class/one.ipynb", "import time; time.sleep(1.1)", answer("tie_chance"))
    assert marks(tmp_path / "class", "--seconds", "1")["one"] == ["", "", "one.ipynb"]
    assert "marks may be missing" in capsys.readouterr().out


def test_each_of_nbgraders_students_has_a_row(tmp_path):
    for name, body in ("alee", None), ("bkim", "return 1"), ("cfox", "return 2"):
        hand_in(tmp_path / f"class/submitted/{name}/ps1/06.ipynb", answer("draw_error", body))
    found = {name: row[0] for name, row in marks(tmp_path / "class").items()}
    assert found == {"student": "draw_error", "alee": "correct", "bkim": "wrong", "cfox": "wrong"}


def test_a_lesson_that_was_not_handed_in_differs_from_one_not_attempted(tmp_path):
    def moodle(name, file):
        return tmp_path / f"class/{name}_{ord(name[0])}_assignsubmission_file/{file}"

    hand_in(moodle("Ann", "06.ipynb"), answer("draw_error"), answer("tie_chance"))
    hand_in(moodle("Ann", "08.ipynb"), answer("share_taken", "..."))
    hand_in(moodle("Bob", "06.ipynb"), answer("draw_error"))
    hand_in(moodle("Cy", "06.ipynb"), answer("draw_error", "..."))
    moodle("Cy", "08.ipynb").write_text("{")
    hand_in(moodle("Dan", "06.pdf"))
    assert {name: row[:-1] for name, row in marks(tmp_path / "class").items()} == {
        "student": ["draw_error", "tie_chance", "share_taken", "total"],
        "Ann": ["correct", "correct", "not attempted", "2"],
        "Bob": ["correct", "not attempted", "not handed in", "1"],
        "Cy": ["not attempted", "not attempted", "", "0"],
        "Dan": ["not handed in", "not handed in", "not handed in", "0"],
    }


def test_marking_again_keeps_each_earlier_table_that_differs(tmp_path, capsys):
    hand_in(tmp_path / "class/one.ipynb", answer("draw_error"))
    first = marks(tmp_path / "class")
    assert marks(tmp_path / "class") == first and len([*tmp_path.glob("*.csv")]) == 1
    edited = "student;draw_error;remark\r\none;correct;très bien\r\n".encode("cp1252")
    (tmp_path / "marks.csv").write_bytes(edited)
    (tmp_path / "marks-earlier-1.csv").write_text("older")
    assert marks(tmp_path / "class") == first
    assert (tmp_path / "marks-earlier-1.csv").read_text() == "older"
    assert (tmp_path / "marks-earlier-2.csv").read_bytes() == edited
    assert capsys.readouterr().out.count("is kept as marks-earlier-2.csv") == 1


@pytest.mark.parametrize("gradebook", [b"student,midterm,total\none,71,71\n", b"PK\x03\x04\x00"])
def test_a_gradebook_is_refused_at_once_and_left_alone(tmp_path, capsys, gradebook):
    hand_in(tmp_path / "class/one.ipynb", answer("draw_error"))
    (table := tmp_path / "grades.csv").write_bytes(gradebook)
    assert main(["mark", str(tmp_path / "class"), "--csv", str(table)]) == 2
    printed = capsys.readouterr()
    assert table.read_bytes() == gradebook and "a new file" in printed.err and not printed.out


@pytest.mark.parametrize(
    ("table", "mend"), [("marks.csv", "has no notebook"), ("none/marks.csv", "cannot go to")]
)
def test_a_wrong_place_is_explained_at_once(tmp_path, capsys, table, mend):
    assert main(["mark", str(tmp_path), "--csv", str(tmp_path / table)]) == 2
    assert mend in capsys.readouterr().err and not [*tmp_path.iterdir()]


def test_any_copy_of_notebook_04_counts_for_that_lesson_alone(tmp_path):
    released = ["cautious_offer", "paired_error", "cheapest_banker", "show_offer"]
    hand_in(tmp_path / "class/Red.ipynb", IMPORTS, *map(answer, released))
    hand_in(tmp_path / "class/Blue.ipynb", IMPORTS, answer("best_offer"))
    found = marks(tmp_path / "class")
    assert found["Red"][:-2] == ["correct"] * 4 + ["not handed in"]
    assert found["Blue"][:-2] == ["not handed in"] * 4 + ["correct"]


@pytest.mark.parametrize("path", course.NOTEBOOKS, ids=lambda path: path.stem)
def test_no_notebook_gives_away_the_mark_for_another(path):
    source = "\n".join(course.code(course.read(path)))
    assert defined_in(source) & _BY_NAME.keys() == checked_in(source) & _BY_NAME.keys()
    own = [lesson for lesson in _LESSONS if f"._{path.name[:2]}_" in lesson.__name__]
    assert checked_in(source) & _BY_NAME.keys() <= {e.name for x in own for e in x.EXERCISES}
