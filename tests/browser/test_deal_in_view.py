"""What the Deal or No Deal board shows in a small window, and what it holds back."""

import pytest
from playwright.sync_api import expect

from ddlab import deal
from tests.support.clicks import button, open_cases, pick, play_to_round, prompt
from tests.support.jupyter import Notebook

pytestmark = pytest.mark.browser
LAPTOP, PHONE = {"width": 1366, "height": 650}, {"width": 400, "height": 650}
SMALL = "deal.Rules([1, 20, 300, 4000, 50000], [2, 1, 1], twist=True)"


def expect_in_view(*locators):
    for locator in locators:
        expect(locator.first).to_be_visible()
        for each in locator.first, locator.last:
            expect(each).to_be_in_viewport(ratio=0.99)


def expect_offer_in_view(board, amounts):
    buttons = (button(board, label) for label in ("Deal", "No Deal", "Wager it"))
    warning = board.get_by_text("A wager is final and can pay nothing")
    expect_in_view(prompt(board), board.locator(".dd-big"), *buttons, warning, amounts)


def test_start_and_each_decision_fit_a_laptop(open_notebook, front_end):
    notebook = open_notebook("ddlab.play()", front_end=front_end)
    notebook.page.set_viewport_size(LAPTOP)
    board = notebook.page.locator(".dd-root")
    amounts = board.locator(".dd-money .dd-amount")
    expect_in_view(button(board, "Start"))
    for label in "Adviser", "Swap at the end":
        board.get_by_label(label).check()
    button(board, "Start").click()
    expect_in_view(prompt(board), board.locator(".dd-case"), amounts)
    pick(board, 1)
    for count in deal.Rules.standard(26).schedule[:2]:
        open_cases(board, count)
        expect_in_view(board.locator(".dd-brief"))
        expect_offer_in_view(board, amounts)
        button(board, "No Deal").click()
        expect(prompt(board)).to_contain_text("Open")
        expect_in_view(prompt(board), board.locator(".dd-case"), amounts)


@pytest.mark.parametrize(("size", "cases"), [(PHONE, 26), (LAPTOP, 60)], ids=["phone", "long"])
def test_the_amounts_left_join_the_offer_where_the_money_board_cannot(open_notebook, size, cases):
    rules = f"deal.Rules([1500 * k * k for k in range({cases})], [6, {cases - 7}], twist=True)"
    notebook = open_notebook(f"game = deal.Game({rules}, seed=1)\nddlab.play(game)")
    notebook.page.set_viewport_size(size)
    board = notebook.page.locator(".dd-root")
    board.get_by_label("Adviser").check()
    play_to_round(board, [6])
    amounts = board.locator(".dd-left .dd-amount")
    if cases == 26:  # The advice makes the offer taller.
        expect_in_view(board.locator(".dd-brief"))
    expect_offer_in_view(board, amounts)
    left = board.locator(".dd-money .dd-amount:not(.dd-gone)").all_inner_texts()
    assert amounts.all_inner_texts() == left
    assert len(left) == cases - 6


def test_nothing_of_the_ending_shows_until_the_wheel_stops(open_notebook):
    notebook = open_notebook(
        "from ddlab.deal._engine.record import challenges_of\n"
        f"game = deal.Game({SMALL}, seed=1)\n"
        "game.choose(1), game.open(2), game.open(3), game.wager()\n"
        "for challenge in challenges_of(game.record):\n    game.answer(challenge.solution)\n"
        "ddlab.play(game)"
    )
    notebook.page.set_viewport_size(LAPTOP)
    board = notebook.page.locator(".dd-root")
    # The animations are held at their start, so that the test need not race them.
    hold = notebook.page.add_style_tag(content="* { animation-play-state: paused !important; }")
    button(board, "Spin wild").click()
    expect(board.locator(".dd-spun")).to_be_visible()
    notebook.evaluate("0")  # The whole repaint has been sent once this returns.
    ending = [
        board.get_by_text("You won"),
        board.get_by_text("The wheel stopped on"),
        board.locator(".dd-podium b"),
        board.locator(".dd-advice").last,
        board.get_by_text("New game", exact=True),
    ]
    for part in ending:
        expect(part).to_have_count(1)
        expect(part).to_be_hidden()
    hold.evaluate("node => node.remove()")
    for part in ending:
        expect(part).to_be_visible()
    expect_in_view(ending[0], board.locator(".dd-spun"))


def test_the_focus_reaches_the_cases_when_a_repaint_arrives_in_pieces(open_notebook):
    notebook = open_notebook(f"game = deal.Game({SMALL}, seed=1)\nboard = ddlab.play(game)")
    board = notebook.page.locator(".dd-root")
    play_to_round(board, [2])
    stage = board.locator(".dd-stage").first
    expect(stage).to_be_focused()
    # On a slow machine the stage can take the focus after No Deal, while it still has its mark.
    notebook.evaluate("game.no_deal()")
    expect(prompt(board)).to_contain_text("Open 1 more case")
    expect(button(board, "2")).to_be_focused()


def test_start_is_in_view_in_the_start_notebook(window, server):
    (page := window.new_page()).set_viewport_size(LAPTOP)
    notebook = Notebook(page, server.start_url)
    notebook.run(1)
    board = notebook.page.locator(".dd-root")
    expect(button(board, "Start")).to_be_visible()
    expect_in_view(button(board, "Start"))
    notebook.close()
