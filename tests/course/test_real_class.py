"""Notebook 08 runs on a real class's saved games once one line is changed."""

import nbformat
import pytest

from ddlab import deal
from tests.support import classroom, course

(NOTEBOOK,) = (path for path in course.NOTEBOOKS if path.name.startswith("08"))
LINE, CHANGED = "handed_in = None", 'handed_in = "handed-in.zip"'


def test_the_prose_names_the_change():
    notebook = course.read(NOTEBOOK)
    assert "\n".join(course.code(notebook)).count(LINE) == 1
    assert f"`{CHANGED}`" in course.prose(notebook)


@pytest.mark.parametrize(
    ("students", "board", "banker", "strays", "warning"),
    [
        (30, "us", deal.bankers.us, 1, "2 different boards"),
        (8, "uk", deal.bankers.classic, 0, "8 people are too few"),
    ],
    ids=["thirty and one on the wrong board", "eight on a board of their own"],
)
def test_it_studies_their_games_and_its_figures_stay_true(
    students, board, banker, strays, warning, tmp_path, monkeypatch
):
    monkeypatch.delenv("MPLBACKEND", raising=False)
    games = classroom.class_games(students, deal.Rules.standard(board), banker)
    on_another_board = classroom.class_games(strays, deal.Rules.standard(16))
    classroom.zip_games(tmp_path / "handed-in.zip", games + on_another_board)
    notebook = course.read(NOTEBOOK)
    for cell in notebook.cells:
        cell.source = cell.source.replace(LINE, CHANGED)
    nbformat.write(notebook, tmp_path / NOTEBOOK.name)

    ran, _, values = course.execute(tmp_path / NOTEBOOK.name, tmp_path)

    figures = [text for text, _ in course.figures(NOTEBOOK)[1]]
    assert [pair for pair in zip(figures, values, strict=True) if not course.matches(*pair)] == []
    outputs = [output for cell in ran.cells for output in cell.get("outputs", [])]
    text = "".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs)
    answers = [answer for game in games for answer in game.decisions()["decision"]]
    assert f"Our class: {len(answers)} decisions by {students} students" in text
    assert f"The class took {answers.count('deal') / len(answers):.0%} of its offers" in text
    assert "Simulated" not in text
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 4
    warned = "".join(output.text for output in outputs if output.get("name") == "stderr")
    assert warning in warned
