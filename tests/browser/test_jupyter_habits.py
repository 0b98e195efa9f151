"""The ways in which Jupyter gets between a person and a board."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.clicks import button, pick, play_to_round, prompt, upload

pytestmark = pytest.mark.browser
SMALL = (
    "game = deal.Game(deal.Rules([1, 20, 300, 4000, 50000], [2, 1, 1]), seed=1)\nddlab.play(game)"
)


def test_the_keyboard_alone_plays_and_leaves_the_cell_unharmed(open_notebook, front_end):
    notebook = open_notebook(SMALL, front_end=front_end)
    page, board = notebook.page, notebook.page.locator(".dd-root")
    expect(prompt(board)).to_have_attribute("aria-live", "polite")
    cells = page.locator(".jp-Notebook .jp-CodeCell").count()
    button(board, "1").focus()

    def press(keys, then_focused):
        for key in keys.split():
            page.keyboard.press(key)
        expect(then_focused).to_be_focused()

    press("x d d m ArrowRight", button(board, "2"))
    press("Enter", button(board, "3"))
    press("Space", button(board, "4"))
    press("Enter", board.locator(".dd-stage"))
    press("Enter x Tab", button(board, "Deal"))
    press("Tab Enter", button(board, "1"))
    press("Enter", board.locator(".dd-stage"))
    press("Tab Enter", board.locator(".dd-stage"))
    assert (
        notebook.evaluate("game.history()['move'].tolist()[-3:]") == "['no deal', 'open', 'deal']"
    )
    assert page.locator(".jp-Notebook .jp-CodeCell").count() == cells
    press("Escape", notebook.cell(1))


def test_a_double_click_makes_one_move_except_on_next_play(open_notebook):
    notebook = open_notebook(SMALL, "cards = war.Game(seed=1)\nddlab.play(cards)")
    board, table = (notebook.cell(index).locator(".dd-root") for index in (1, 2))
    button(board, "1").dblclick()
    pick(board)
    pick(board)
    button(board, "No Deal").dblclick(delay=120)
    pick(board)
    button(board, "Deal").dblclick(delay=120)  # "New game" appears in its place.
    button(table, "Next play").dblclick()
    expect(table).to_contain_text("Play 2 of 26")
    expect(board).to_contain_text("You won")
    assert notebook.evaluate("len(game.history())") == "6"


def test_running_a_cell_again_closes_its_boards_and_no_others(open_notebook, front_end):
    notebook = open_notebook(
        f"ddlab.play(war.Game())\n{SMALL}", "other = ddlab.play(deal.Game())", front_end=front_end
    )
    expect(notebook.page.locator(".dd-root")).to_have_count(3)
    count = "len(__import__('ipywidgets').widgets.widget._instances)"
    before = notebook.evaluate(count)
    for _ in range(3):
        notebook.run(1)
    assert notebook.evaluate(count) == before
    pick(notebook.cell(2), 5)
    pick(notebook.cell(1), 2)
    assert notebook.evaluate("other.game.case, game.case") == "(5, 2)"
    notebook.evaluate("game.open(1)")
    expect(notebook.cell(1)).to_contain_text("Case 1 held")


def test_the_same_bad_file_can_be_uploaded_twice(open_notebook, tmp_path):
    board = open_notebook(SMALL).page.locator(".dd-root")
    (path := tmp_path / "$5 and $6.txt").write_text("1\n2OO")
    for case in 1, 2:
        upload(board, path)
        expect(board.locator(".dd-message")).to_contain_text("$5 and $6.txt, line 2")
        pick(board, case)
        expect(board.locator(".dd-message")).to_be_hidden()


CONTRAST = """root => {
    const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).reduce((a, b) => a + +b, 0) > 380;
    const plain = [...root.querySelectorAll(".dd-prompt, .dd-note, .dd-podium b, td, label")];
    return plain.filter(node => node.offsetParent && !light(getComputedStyle(node).color)).length;
}"""


@pytest.mark.parametrize("dark", [False, True])
def test_a_narrow_window_in_both_themes(open_notebook, dark):
    notebook = open_notebook(
        "ddlab.play(deal.Game(seed=1))",
        "ddlab.play(war.Game(seed=1).finish())",
        "ddlab.play()",
        width=400,
    )
    try:
        notebook.use_dark_theme(dark)
        play_to_round(notebook.cell(1), [6])
        expect(button(notebook.cell(1), "No Deal")).to_be_visible()
        boards = notebook.page.locator(".dd-screen")
        expect(boards).to_have_count(3)
        for board in boards.all():
            assert board.evaluate("node => node.scrollWidth <= node.clientWidth")
            assert board.evaluate(CONTRAST) == 0
        assert notebook.page.locator(".dd-root mjx-container").count() == 0
    finally:
        notebook.use_dark_theme(False)


def test_each_new_screen_comes_into_view_in_a_short_window(open_notebook):
    notebook = open_notebook("ddlab.play(deal.Game(seed=1))", *["pass"] * 20)
    notebook.page.set_viewport_size({"width": 1280, "height": 500})
    board = notebook.cell(1)
    button(board, "Menu").evaluate("node => node.scrollIntoView()")
    button(board, "Menu").click()
    expect(button(board, "Full War")).to_be_in_viewport()
    button(board, "Start").click()
    expect(prompt(board)).to_be_in_viewport()


def test_a_saved_notebook_has_words_for_the_board_and_no_widget_state(open_notebook, server):
    notebook = open_notebook(SMALL, own_page=True)
    expect(prompt(notebook.cell(1))).to_be_visible()
    notebook.command("docmanager:save")
    saved = json.loads(server.newest_notebook.read_text())
    (output,) = saved["cells"][1]["outputs"]
    assert "widgets" not in saved["metadata"]
    assert all(
        "Choose your own case" in "".join(output["data"][f"text/{kind}"])
        for kind in ("html", "plain")
    )


@pytest.mark.parametrize("code", ["ddlab.lab()", "ddlab.play(deal.Game())"])
def test_shift_enter_on_a_laptop_leaves_the_top_of_a_board_in_view(open_notebook, front_end, code):
    notebook = open_notebook("print('line\\n' * 40)", "", front_end=front_end)
    page, board = notebook.page, notebook.page.locator(".dd-root")
    page.set_viewport_size({"width": 1366, "height": 650})
    expect(notebook.cell(1)).to_contain_text("line\nline")
    notebook.cell(2).locator(".cm-content").fill(code)
    page.keyboard.press("Shift+Enter")
    board.locator(".dd-results img, .dd-case").first.wait_for()
    page.wait_for_timeout(2_000)  # Jupyter scrolls a little after the board has grown.
    top = board.locator(".dd-screen > *").first
    expect(top).to_be_in_viewport(ratio=0.9)

    page.mouse.move(700, 400)
    page.mouse.wheel(0, 2_000)
    board.evaluate("root => root.style.paddingBottom = '300px'")
    page.wait_for_timeout(500)
    expect(top).not_to_be_in_viewport()
