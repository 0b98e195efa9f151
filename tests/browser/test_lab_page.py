"""The lab, by clicking."""

import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.support.clicks import button, download, prompt, wait_until

pytestmark = pytest.mark.browser


def test_results_follow_the_controls(open_notebook, front_end):
    notebook = open_notebook("ddlab.lab(bankers={'mine': lambda v: v.median})", front_end=front_end)
    lab = notebook.page.locator(".dd-root").first
    status = lab.locator(".dd-status")
    expect(status).to_contain_text("1,000 games for each pair", timeout=120_000)
    expect(lab.locator("pre:visible")).to_contain_text("'mine': from_lab('mine'),")
    table = pd.read_csv(download(lab, "Download CSV"))
    assert set(table["banker"]) == {"Classic", "US show", "mine"} and set(table["seed"]) == {1}
    for games in "10,000", "100,000", "1,000,000", "10,000,000":
        lab.get_by_role("slider").press("ArrowRight")
        expect(lab.locator(".widget-readout:visible")).to_have_text(games)
    expect(status).to_have_text(re.compile(r"\s[1-9]\d?%"))
    expect(lab.locator(".dd-results")).to_be_hidden()
    button(lab, "Cancel").click()
    expect(lab.locator(".dd-settings-used")).to_contain_text("partial")
    button(lab, "War").click()
    expect(status).to_have_text("10,000 games, seed 1.", timeout=120_000)
    button(lab, "Watch the closest game").click()
    which = re.search(r"game \d+ of seed 1", lab.locator(".dd-notable").first.inner_text())
    expect(lab.locator(".dd-felt .dd-head")).to_contain_text(which[0])
    button(lab, "Finish").click()
    expect(prompt(lab)).to_contain_text("It is a draw, 26 to 26.")


def test_cancel_is_heard_while_nothing_can_finish(open_notebook):
    """Holding the compiler's lock stands for a compilation that takes for ever."""
    notebook = open_notebook(
        "from ddlab._core import kernels\nkernels._lock.acquire()\nddlab.lab()"
    )
    lab = notebook.cell(1)
    notebook.page.wait_for_timeout(1_000)
    button(lab, "Cancel").click()
    expect(button(lab, "Run")).to_be_visible()
    expect(lab.locator(".dd-status")).to_contain_text("Stopping")
    notebook.evaluate("kernels._lock.release()")


def test_the_stop_button_ends_an_endless_loop_and_a_banker_can_then_be_shaped(open_notebook):
    notebook = open_notebook(
        "calls = []\ndef endless(view):\n    calls.append(view)\n    while True:\n        print(1)",
        "ddlab.lab(bankers=[endless])",
    )
    lab = notebook.cell(2)
    expect(button(lab, "Cancel")).to_be_visible(timeout=120_000)
    wait_until(notebook.page, lambda: notebook.evaluate("calls") != "[]", seconds=120)
    notebook.command("notebook:interrupt-kernel")
    expect(lab).to_contain_text("had to be interrupted", timeout=30_000)
    assert lab.bounding_box()["height"] < 1_000
    button(lab, "Shape a banker").click()
    expect(lab.locator(".dd-goal")).to_have_count(3, timeout=30_000)
    expect(lab.locator(".dd-met")).to_have_count(0)
    lab.locator(".dd-shaping .noUi-base").last.click()  # In the middle, which is 60%.
    expect(lab.locator(".dd-met").first).to_contain_text("Beat the US banker")


def test_a_crowded_lab_is_shown_whole_and_readably(open_notebook):
    notebook = open_notebook(
        "bankers = {f'{n}%': lambda view, n=n: view.mean * n / 100 for n in range(50, 100)}\n"
        "ddlab.lab(bankers=bankers)"
    )
    lab, page = notebook.cell(1), notebook.page
    expect(lab.locator(".dd-status")).to_contain_text("for each pair", timeout=120_000)
    lab.evaluate("cell => cell.classList.add('jp-mod-outputsScrolled')")
    for width in 1366, 400:
        page.set_viewport_size({"width": width, "height": 650})
        assert lab.bounding_box()["height"] > lab.locator(".dd-lab").bounding_box()["height"] > 1800
        assert lab.locator(".dd-lab").bounding_box()["width"] < width
        assert lab.locator("img").first.evaluate("img => img.width / img.naturalWidth") > 0.47
