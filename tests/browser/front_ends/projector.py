"""The manual's own cell and line for a projector, under Voilà."""

import re
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ddlab import deal
from tests.support import jupyter
from tests.support.clicks import button, open_cases, play_to_round

MANUAL = (Path(__file__).parents[3] / "docs/front-ends.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    (cell,) = re.findall(r"(?s)## On a projector.*?```python\n(.*?)```", MANUAL)
    (line,) = re.findall(r"(?m)^!voila (.*)", MANUAL)
    home = tmp_path_factory.mktemp("voila")
    jupyter.write_notebook(home / "board.ipynb", [cell])
    command = [Path(sys.executable).with_name("voila"), *line.split(), "--Voila.ip=127.0.0.1"]
    with jupyter.running(home, command, r"http://127\.0\.0\.1:\d+/\s") as url:
        yield url


@pytest.mark.parametrize(("width", "height"), [(1366, 650), (1920, 1080)])
def test_a_game_fills_the_screen_and_is_played_to_the_end(chromium, address, width, height):
    page = chromium.new_page(viewport={"width": width, "height": height})
    page.set_default_timeout(120_000)
    page.goto(address)
    board = page.locator(".dd-root")
    board.get_by_label("Seed").fill("7")
    button(board, "Start").click()
    first, *later = deal.Rules.standard(26).schedule[:-1]
    play_to_round(board, [first])

    expect(button(board, "No Deal")).to_be_visible()
    for part in ".dd-prompt", ".dd-stage", ".dd-cases", ".dd-money":
        expect(board.locator(part).first).to_be_in_viewport(ratio=0.99)
    assert board.bounding_box()["width"] > 0.95 * width
    assert board.locator(".dd-money").bounding_box()["height"] > 0.5 * height

    for count in later:
        button(board, "No Deal").click()
        open_cases(board, count)
    button(board, "No Deal").click()
    open_cases(board, 1)
    won = deal.Game(seed=7)._contents[0]
    expect(board.locator(".dd-stage-text")).to_contain_text(f"number 1, held ${won:,.0f}.")
    page.close()
