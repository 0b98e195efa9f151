"""Refreshes the notebooks' outputs and the README's pictures: `python -m tests.refresh`.

Each notebook is run in a real browser, and every widget is replaced by a picture of itself, so
that the notebooks read as articles without a kernel. Give numbers such as 03 to refresh only those.
"""

import base64
import sys
import tempfile
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

from tests.support import course, jupyter
from tests.support.clicks import button, play_to_round, prompt

WIDGET = "application/vnd.jupyter.widget-view+json"
PICTURES = course.ROOT / "docs/pictures"
# The README's charts, each with words from the one cell of the course that draws it.
CHARTS = {
    "aversions.png": "aversion_bounds(offers",
    "leaderboard.png": "plot.leaderboard(",
    "frontier.png": "plot.frontier(",
}


def picture(element):
    element.page.mouse.move(0, 0)
    return element.screenshot(animations="disabled")


def is_progress_bar(output):
    return "%|" in output.data.get("text/plain", "")


def refresh_notebook(page, server, path):
    notebook = jupyter.Notebook.open(page, server, path.name)
    page.set_default_timeout(300_000)
    notebook.run_all()
    expect(page.locator(".dd-status progress")).to_have_count(0, timeout=120_000)
    page.wait_for_timeout(2_000)
    ran = nbformat.from_dict(page.evaluate("jupyterapp.shell.currentWidget.model.toJSON()"))
    original = course.read(path)
    for index, (cell, result) in enumerate(zip(original.cells, ran.cells, strict=True)):
        if cell.cell_type != "code":
            continue
        cell.execution_count, cell.outputs = result.execution_count, []
        for place, output in enumerate(result.outputs):
            assert output.output_type != "error", output
            if output.get("data") == {"text/plain": ""}:  # An erased notice about compiling.
                continue
            if WIDGET in output.get("data", {}):
                if is_progress_bar(output):
                    continue
                shown = (
                    notebook.cell(index)
                    .locator(".jp-Cell-outputArea > .jp-OutputArea-child")
                    .nth(place)
                )
                png = picture(shown.locator(".dd-root, .widget-interact").first)
                words = "A picture of the controls. Run this cell to use them."
                data = {"image/png": base64.b64encode(png).decode(), "text/plain": words}
                output = nbformat.v4.new_output("display_data", data)
            cell.outputs.append(output)
    nbformat.write(original, path)
    notebook.close()


def refresh_readme_pictures(page, server):
    games = "deal.Game(deal.Rules.standard('us', twist=True), seed=7)", "war.FullGame(seed=3)"
    cells = [
        "import ddlab\nfrom ddlab import deal, war",
        *(f"ddlab.play({game})" for game in games),
    ]
    notebook = jupyter.Notebook.open(page, server, server.write(cells))
    notebook.run_all()
    studio, table = (notebook.cell(index).locator(".dd-root") for index in (1, 2))
    studio.get_by_label("Adviser").check()
    play_to_round(studio, [6, 5, 4])
    expect(studio).to_contain_text("My advice")
    (PICTURES / "deal.png").write_bytes(picture(studio))
    while "wins the war" not in prompt(table).inner_text():
        button(table, "Next battle").click()
        page.wait_for_timeout(300)
    (PICTURES / "war.png").write_bytes(picture(table))
    notebook.close()


def copy_readme_charts():
    for cell in (cell for path in course.NOTEBOOKS for cell in course.read(path).cells):
        for output in cell.get("outputs", []):
            for name, words in CHARTS.items():
                if words in cell.source and (png := output.get("data", {}).get("image/png")):
                    (PICTURES / name).write_bytes(base64.b64decode(png))


if __name__ == "__main__":
    chosen = [path for path in course.NOTEBOOKS if path.name.startswith(tuple(sys.argv[1:]) or "")]
    with (
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as home,
        jupyter.serve(Path(home)) as running,
    ):
        chromium, size = jupyter.launch_chromium(playwright), {"width": 1200, "height": 1900}
        for each in chosen:
            refresh_notebook(chromium.new_page(viewport=size), running, each)
            print(each.name)
        if not sys.argv[1:]:
            refresh_readme_pictures(chromium.new_page(viewport=size), running)
    copy_readme_charts()
