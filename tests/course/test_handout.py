"""The way to a handout that the teachers' page gives."""

import re
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup

from tests.support import course

NAME = "02-offer-curves.ipynb"
BOARD_AND_BAR = """import ddlab, tqdm.auto
ddlab.play()
tqdm.auto.tqdm(total=1, leave=False).close()"""


def test_a_handout_has_a_chart_for_a_slider_and_no_progress_bar(tmp_path, monkeypatch, caplog):
    caplog.set_level("ERROR", "traitlets")  # nbconvert remarks that charts have no alt text.
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MPLBACKEND", raising=False)
    page = (course.ROOT / "docs/teachers.md").read_text(encoding="utf-8")
    (code,) = re.findall(r"(?s)```py\n(.*?)```", page.partition("## Handouts")[2])
    notebook = course.read(course.ROOT / "notebooks" / NAME)
    title_table_and_slider = {"offers-0", "offers-1", "offers-7", "offers-19"}
    notebook.cells = [cell for cell in notebook.cells if cell.id in title_table_and_slider]
    notebook.cells.append(nbformat.v4.new_code_cell(BOARD_AND_BAR))
    nbformat.write(notebook, NAME)
    exec(code, {})
    handout = BeautifulSoup(Path("handout.html").read_text(encoding="utf-8"), "html.parser").body
    assert handout.h1 and handout.table and "start screen" in handout.text
    (chart,) = handout.select(".jp-OutputArea img")
    assert chart["src"].startswith("data:image/png")
    assert not re.search(r"interactive|%\||A picture of|</?(h\d|p|table|div|img)\b", handout.text)
