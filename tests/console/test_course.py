"""Finding, copying and updating the student's notebooks."""

import json
import shutil
from pathlib import Path

import nbformat
import pytest

import ddlab
from ddlab._console import course
from ddlab._console.main import main
from ddlab._text.resources import shipped

LESSON = "02-offer-curves.ipynb"


@pytest.fixture
def originals(tmp_path, monkeypatch):
    """The notebooks that come with ddlab, in a place where a test may upgrade them."""
    folder = shutil.copytree(shipped("notebooks"), tmp_path / "clone/notebooks")
    monkeypatch.setattr(course, "shipped", lambda _: folder)
    return folder


def edit(path, kind, **metadata):
    """Change the first cell of this kind, and save as Jupyter does."""
    notebook = nbformat.read(path, 4)
    next(cell for cell in notebook.cells if cell.cell_type == kind).source += "\n# More"
    notebook.metadata |= metadata
    nbformat.write(notebook, path)


def test_notebooks_are_copied_without_outputs_and_never_over_work(tmp_path):
    (mine := tmp_path / LESSON).write_bytes(b"my work")
    copied = course.copy_notebooks(tmp_path)
    assert len(copied) == 9 and mine.read_bytes() == b"my work"
    assert course.copy_notebooks(tmp_path) == []
    for name in copied:
        nbformat.validate(notebook := nbformat.read(tmp_path / name, 4))
        assert not any(
            cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells
        )
    with pytest.raises(ddlab.BadFile, match="--folder"):
        course.copy_notebooks(mine)


@pytest.mark.parametrize("name", ["ddlab-notebooks", "My lessons [2]"])
@pytest.mark.parametrize("inside", [".", "games/monday"])
def test_ddlab_run_inside_a_course_opens_that_course(name, inside, tmp_path, monkeypatch):
    course.copy_notebooks(mine := tmp_path / name)
    for path in list(mine.iterdir()):
        path.rename(path.with_name(f"old {path.name}"))
    (mine / inside).mkdir(parents=True, exist_ok=True)
    monkeypatch.chdir(mine / inside)
    launched = []
    monkeypatch.setattr("ddlab._console.launcher.launch", lambda folder, _: launched.append(folder))
    main([]), main(["--folder=other"])
    assert launched == [mine, Path("other")]


def test_elsewhere_the_course_is_a_folder_below(tmp_path, originals):
    shutil.copy(originals / LESSON, tmp_path)  # One download does not make a course.
    for here in tmp_path, originals:
        assert course.find_course(here) == here / "ddlab-notebooks"

    course.copy_notebooks(tmp_path)
    course.copy_notebooks(one_class := tmp_path / "year 12/ddlab-notebooks")
    assert course.find_course(one_class.parent) == one_class


def test_an_upgrade_names_the_changed_notebooks_and_moving_gets_them(tmp_path, originals):
    course.prepare(mine := tmp_path / "mine")
    for path in mine.iterdir():
        edit(path, "code"), edit(path, "markdown")
    assert "another version" not in course.prepare(mine)

    edit(originals / LESSON, "code")
    before = {path: path.read_bytes() for path in mine.iterdir()}
    news = course.prepare(mine)
    assert "another version" in news and "move" in news
    assert [word for word in news.split() if word.endswith(".ipynb")] == [LESSON]
    assert {path: path.read_bytes() for path in mine.iterdir()} == before

    (mine / LESSON).rename(mine / "mine.ipynb")
    assert "  mine.ipynb" in course.prepare(mine) and not (mine / LESSON).exists()
    (mine / "mine.ipynb").rename(tmp_path / "mine.ipynb")
    news = course.prepare(mine)
    assert "1 newly copied" in news and "another version" not in news


@pytest.mark.parametrize("content", ["{", [], {"metadata": 1}, {"metadata": {"ddlab": {}}}])
def test_a_damaged_copy_does_not_stop_the_start(content, tmp_path):
    text = content if isinstance(content, str) else json.dumps(content)
    (tmp_path / LESSON).write_text(text, encoding="utf-8")
    assert course.prepare(tmp_path).endswith("(9 newly copied).")


def test_a_renamed_copy_from_0_2_0_gets_no_blank_one(tmp_path):
    course.copy_notebooks(tmp_path)
    edit(
        mine := (tmp_path / LESSON).rename(tmp_path / f"Ann {LESSON}"), "code", ddlab={"cells": "0"}
    )
    assert course.copy_notebooks(tmp_path) == [] and course.renamed(tmp_path / LESSON) == [mine]
