"""The adviser, as a beginner sees it."""

import pytest
from playwright.sync_api import expect

from tests.support.clicks import button, open_cases, play_to_round

pytestmark = pytest.mark.browser


def test_advice_against_the_noisy_banker_is_short_and_the_review_stays(open_notebook):
    board = open_notebook("ddlab.play()", width=1366).page.locator(".dd-root")
    board.page.set_viewport_size({"width": 1366, "height": 650})
    board.get_by_label("Name").press("Enter")  # This must not start the game.
    board.get_by_label("Adviser").check()
    board.get_by_label("Banker", exact=True).select_option("Noisy")
    board.get_by_label("Seed").fill("7")
    button(board, "Start").click()
    play_to_round(board, [6])
    brief, panel = board.locator(".dd-brief"), board.locator(".dd-advice")
    expect(brief).to_contain_text("My advice (estimated): No Deal")
    assert brief.bounding_box()["height"] < 60  # Three lines.
    assert brief.bounding_box()["y"] < button(board, "Deal").bounding_box()["y"]
    for part in brief, board.get_by_role("slider"), button(board, "Deal"):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(board.locator(".dd-stage .dd-toss")).to_contain_text("a coin toss for $100,000")
    button(board, "Deal").click()
    button(board, "Play on").click()
    open_cases(board, 1)
    expect(panel).to_contain_text("Your decisions beside optimal play")
    expect(panel).not_to_contain_text("?")
    expect(brief).to_be_hidden()
