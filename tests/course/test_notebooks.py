import re

import pytest

from ddlab import deal, exercises
from ddlab._widgets.common import choices
from ddlab.exercises import _BY_NAME
from tests.course import student
from tests.support import classroom, course

every_notebook = pytest.mark.parametrize("path", course.NOTEBOOKS, ids=lambda path: path.stem)
every_walkthrough = pytest.mark.parametrize(
    "path", course.NOTEBOOKS[1:], ids=lambda path: path.stem
)


def exercises_in(path):
    return re.findall(r'exercises\.check\(\s*"(\w+)"', "\n".join(course.code(course.read(path))))


@every_notebook
def test_its_figures_are_true_and_following_it_earns_full_marks(path, tmp_path, monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)
    blank = course.read(path)
    notebook, _, values = course.execute(path, tmp_path, afterwards=student.work(blank))
    pairs = zip(course.figures(path)[1], values, strict=True)
    assert [
        (figure, value) for figure, value in pairs if not course.matches(figure[0], value)
    ] == []
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    texts = [o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs]
    assert max(text.count("\n") for text in texts) < 35
    assert sum("Not attempted" in text for text in texts) == len(exercises_in(path))
    assert [text for text in texts if "✗" in text] == []
    assert sum("✓ Correct" in text for text in texts) == len(exercises_in(path))
    if "class-14b" in {cell.id for cell in blank.cells}:  # It studies the student's own game.
        assert "consistent" in texts[-1]


@pytest.mark.parametrize("name", _BY_NAME)
def test_the_hinted_answer_needs_only_what_its_notebook_has_imported(name):
    (path,) = (each for each in course.NOTEBOOKS if name in exercises_in(each))
    cells = course.code(course.read(path))
    place = next(n for n, cell in enumerate(cells) if f"def {name}(" in cell)
    imports = re.findall(r"(?m)^(?:import|from) .*", "\n".join(cells[: place + 1]))
    definition = re.search(r"(?s)def .*?\n\n\n", student.filled_in(cells[place]))[0]
    names = {"__name__": "__main__"}
    exec("\n".join([*imports, definition]), names)
    verdict = exercises.check(name, names[name])
    assert verdict, verdict.message


def test_a_game_handed_in_as_the_first_notebook_says_is_read_by_the_teachers_cell(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    words = r"choose \*\*(.+?)\*\* beside \*\*Cases\*\* and \*\*(.+?)\*\*"
    board, banker = re.search(words, course.prose(course.read(course.NOTEBOOKS[0]))).groups()
    rules, banker = map(choices.evaluated, (choices.BOARDS[board], choices.BANKERS[banker]))
    classroom.zip_games(tmp_path / "handed-in.zip", classroom.class_games(2, rules, banker))
    page = (course.ROOT / "docs/teachers.md").read_text(encoding="utf-8")
    offers = eval(re.search(r"(?m)^offers = (.*)", page)[1], {"deal": deal})
    assert offers["player"].nunique() == 2 and not offers.attrs["skipped"]


@every_notebook
def test_every_number_in_the_prose_is_accounted_for(path):
    given, checked = course.figures(path)
    assert course.quoted_numbers(course.read(path)) == given | {text for text, _ in checked}


@every_notebook
def test_no_dollar_sign_can_turn_into_mathematics(path):
    without_code = re.sub(r"(?s)```.*?```|`[^`]*`", "", course.prose(course.read(path)))
    assert "$" not in without_code


@every_walkthrough
def test_a_walkthrough_has_the_promised_shape(path):
    notebook = course.read(path)
    text = course.prose(notebook)
    assert "**You will learn**" in text and "**Time**" in text
    assert 2 <= text.count("**Predict, then run.**") <= 4
    assert 3 <= len(exercises_in(path)) <= 5
    assert set(exercises_in(path)) <= set(_BY_NAME)
    assert re.search(r"ddlab\.(play|lab)\(|interact\(", "\n".join(course.code(notebook)))
    assert max(source.count("\n") + 1 for source in course.code(notebook)) <= 16


@every_notebook
def test_it_says_at_the_top_how_to_pick_up_after_a_break(path):
    notebook = course.read(path)
    # Notebook 00 says it just below its board, so that Start is in view on a laptop.
    opening = " ".join(notebook.cells[2 if path.name.startswith("00") else 0].source.split())
    advice = opening.partition("**Coming back after a break?**")[2]
    assert "**Run All Above Selected Cell**" in advice


@every_notebook
def test_the_committed_copy_reads_without_a_kernel(path):
    assert "jupyter.widget" not in path.read_text(encoding="utf-8")
    cells = [cell for cell in course.read(path).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    for cell in cells:
        if re.search(r"ddlab\.(play|lab)\(|interact\(|\bplot\.\w+\(", cell.source):
            assert any("image/png" in output.get("data", {}) for output in cell.outputs), (
                cell.source
            )


def test_every_exercise_is_in_one_notebook():
    current = [name for path in course.NOTEBOOKS for name in exercises_in(path)]
    assert sorted(current) == sorted(_BY_NAME)


def test_a_wrong_figure_would_be_caught():
    assert course.matches("13.8%", 0.13802) and not course.matches("13.9%", 0.13802)
    assert course.matches("1/17", 1 / 17) and not course.matches("131,478", 131_479)
