"""The way to a handout that the teachers' page gives."""

import re
from pathlib import Path

import nbformat

from tests.support import course


def test_a_handout_has_headings_tables_and_pictures(tmp_path, monkeypatch, caplog):
    caplog.set_level("ERROR", "traitlets")  # nbconvert remarks that charts have no alt text.
    monkeypatch.chdir(tmp_path)
    page = (course.ROOT / "docs/teachers.md").read_text(encoding="utf-8")
    (code,) = re.findall(r"(?s)```py\n(.*?)```", page.partition("## Handouts")[2])
    name = "02-offer-curves.ipynb"
    notebook = course.read(course.ROOT / "notebooks" / name)
    board = {"application/vnd.jupyter.widget-view+json": {"model_id": "gone"}}
    board["text/html"] = "<p>A board that was run</p>"
    output = nbformat.v4.new_output("display_data", board)
    notebook.cells.append(nbformat.v4.new_code_cell("ddlab.play()", outputs=[output]))
    nbformat.write(notebook, name)
    exec(code, {})
    handout = Path("handout.html").read_text(encoding="utf-8")
    for part in "<h1", "<table", "data:image/png", "<p>A board that was run</p>":
        assert part in handout
    assert not re.search(r"&lt;/?(h\d|p|table|div|img)\b", handout)
