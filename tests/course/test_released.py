"""Students keep their copies of the course, so the released notebooks must go on running."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from ddlab import exercises
from tests.support import course

CURRENT = {path.stem: course.code(course.read(path)) for path in course.NOTEBOOKS}
# test_notebooks.py already runs those whose code is the same today.
CHANGED = [name for name, old in course.RELEASED.items() if old["cells"] != CURRENT.get(name)]


def answered(source, solutions):
    """The cell as a student left it, with the solution just above its check."""
    check = re.search(r'^.*exercises\.check\(\s*"(\w+)"', source, re.MULTILINE)
    if check is None:
        return source
    return source[: check.start()] + solutions[check[1]] + source[check.start() :]


@pytest.mark.parametrize("name", course.RELEASED_SOLUTIONS)
def test_a_released_solution_is_still_correct(name):
    cell = {"__name__": "__main__"}
    exec(course.RELEASED_SOLUTIONS[name], cell)
    verdict = exercises.check(name, cell[name])
    assert verdict, verdict.message


def test_released_notebooks_that_have_since_changed_still_run(tmp_path, monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)
    assert len(course.RELEASED) == 8
    for name in CHANGED:
        cells, solutions = course.RELEASED[name]["cells"], course.RELEASED[name]["solutions"]
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(answered(cell, solutions)) for cell in cells]
        )
        NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
        outputs = [output for cell in notebook.cells for output in cell.outputs]
        assert [output.text for output in outputs if output.get("name") == "stderr"] == [], name
        texts = [output.get("data", {}).get("text/plain", "") for output in outputs]
        assert texts.count("✓ Correct.") == len(solutions), name
