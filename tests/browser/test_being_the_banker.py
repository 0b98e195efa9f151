"""Be the banker, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.support.clicks import button

pytestmark = pytest.mark.browser


def test_slips_are_caught_and_the_score_outlasts_the_menu(open_notebook):
    notebook = open_notebook("ddlab.play(deal.Game(banker='person', seed=4))")
    notebook.page.set_viewport_size({"width": 1366, "height": 650})
    board = notebook.cell(1).locator(".dd-root")
    typed = board.get_by_label("Your offer")
    for slip, answer in ("25.000", "unclear whether"), ("2,000,000", "Do you mean it?"):
        typed.fill(slip)
        typed.press("Enter")
        expect(board).to_contain_text(answer)
    button(board, "Yes, offer it").click()
    button(board, "Next contestant").click()
    expect(board).to_contain_text("Contestant 2")  # The last board has a Menu too.
    for label in "Menu", "Back to the game":
        button(board, label).click()
    expect(board.locator(".dd-head")).to_contain_text(
        "Contestant 2 · round 1 of 10 · your score: $2,000,000 a show over 1 show"
    )
    board.evaluate("node => node.scrollIntoView()")
    for part in board.locator(".dd-head"), button(board, "Make the offer"):
        expect(part).to_be_in_viewport(ratio=1)
