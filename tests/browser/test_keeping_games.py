"""No game is lost: not to a restart, a reload, a large file or a stray key."""

import json
from functools import partial

import pytest
from playwright.sync_api import expect

from ddlab import deal, war
from tests.support.clicks import button, download, pick, play_to_round, prompt, upload, wait_until
from tests.support.jupyter import IS_IDLE, write_notebook

pytestmark = pytest.mark.browser
LAPTOP = {"width": 1366, "height": 650}


def test_a_game_is_resumed_after_a_restart(open_notebook, front_end):
    notebook = open_notebook("board = ddlab.play()", front_end=front_end)
    board = notebook.page.locator(".dd-root")
    board.get_by_label("Name").fill("Seat 12")
    button(board, "Start").click()
    play_to_round(board, [6])
    expect(button(board, "No Deal")).to_be_visible()
    offer = notebook.evaluate("board.game.offer")
    notebook.restart()
    expect(board.locator(".dd-screen")).to_be_hidden()
    assert "Run this cell again" in board.evaluate("n => getComputedStyle(n, '::before').content")
    notebook.run_all()
    expect(board.get_by_label("Recent games")).to_contain_text("1. Deal or No Deal, round 1 of 10")
    notebook.page.set_viewport_size(LAPTOP)
    board.evaluate("node => node.scrollIntoView()")
    for label in "Full War", "Start", "Resume":
        expect(button(board, label)).to_be_in_viewport(ratio=1)
    board.get_by_label("Name").fill("Seat 12")
    games = json.loads(download(board, "Download all").read_text())["games"]
    assert repr(games[0]["offers"][0]) == offer
    assert games[0]["name"] == "Seat 12"
    button(board, "Resume").click()
    expect(button(board, "No Deal")).to_be_visible()
    assert notebook.evaluate("board.game.offer") == offer


def test_a_reopened_notebook_keeps_live_widgets_and_drops_dead_ones(open_notebook, server):
    notebook = open_notebook(
        "ddlab.play(deal.Game(seed=1))",
        "import ipywidgets\nipywidgets.interact(lambda x=3: x);",
        "ddlab._run.progress._QUIET_SECONDS = 0\nlen(war.simulate(games=300_000))",
        own_page=True,
    )
    page, path = notebook.page, server.newest_notebook
    expect(notebook.cell(3)).to_contain_text("300000")
    pick(notebook.cell(1), 5)
    button(notebook.cell(1), "6").focus()
    with page.expect_response(
        lambda answer: answer.request.method == "PUT" and path.name in answer.url
    ):
        page.keyboard.press("Control+s")
    assert path.read_text().count("widget-view+json") == 3
    page.keyboard.press("x")  # Other shortcuts must still not reach Jupyter.
    expect(page.locator(".jp-Notebook .jp-CodeCell")).to_have_count(4)

    page.reload()
    notebook.wait_until_idle()
    expect(prompt(notebook.cell(1))).to_contain_text("Open 6 more cases")
    notebook.restart()
    page.reload()
    notebook.wait_until_idle()
    for index in 1, 2:
        expect(notebook.cell(index)).to_contain_text("Run this cell again")
    expect(notebook.cell(3).locator(".jp-OutputArea-child")).to_have_count(1)
    expect(page.get_by_text("model not found")).to_have_count(0)


def test_saving_takes_one_click_and_a_huge_file_does_no_harm(open_notebook, tmp_path):
    notebook = open_notebook("board = ddlab.play(deal.Game(seed=1))", *["pass"] * 9)
    page, board = notebook.page, notebook.cell(1).locator(".dd-root")
    page.set_viewport_size(LAPTOP)
    pick(board, 1)
    save = button(board, "Save game")
    save.focus()
    save.scroll_into_view_if_needed()
    place = save.bounding_box()
    for _ in range(2):
        with page.expect_download() as started:
            page.keyboard.press("Enter")
        page.wait_for_timeout(500)
    expect(save).to_be_focused()
    assert save.bounding_box() == place and notebook.evaluate("board.game.opened") == "{}"
    assert deal.Game.load(started.value.path()).case == 1

    (huge := tmp_path / "huge.txt").write_bytes(b"1\n" * 7_000_000)
    upload(board, huge)
    expect(board.locator(".dd-message")).to_contain_text("huge.txt: it is over the limit of 1 MB")
    (small := tmp_path / "small.txt").write_text("1\n2\n3\n\n2\n1\n1\n")
    page.wait_for_timeout(500)
    upload(board, small)
    expect(board).to_contain_text("Your board is ready")
    button(board, "Back to the game").click()
    expect(prompt(board)).to_contain_text("Open 6 more cases")


def test_full_war_reopens_as_the_same_game(open_notebook):
    notebook = open_notebook("first = ddlab.play(war.FullGame())", "second = ddlab.play()")
    table, start = (notebook.cell(index).locator(".dd-root") for index in (1, 2))
    button(table, "Next battle").click()
    saved = download(table, "Save game")
    upload(start, saved)
    for board in table, start:
        button(board, "Skip to the end").click()
        expect(button(board, "Watch again")).to_be_visible()
    assert notebook.evaluate("first.game.record == second.game.record") == "True"
    assert notebook.evaluate("first.game") == repr(war.FullGame.load(saved).finish())


def test_saving_works_though_anywidgets_start_timed_out(open_notebook):
    notebook = open_notebook("pass", own_page=True)
    notebook.page.evaluate(
        """() => {
            const timeout = AbortSignal.timeout;
            AbortSignal.timeout = (ms) => timeout.call(AbortSignal, ms == 2000 ? 0 : ms);
            jupyterapp.shell.currentWidget.content.widgets[1].model.sharedModel.setSource(
                "ddlab.play(deal.Game(seed=1))");
        }"""
    )
    pick(board := notebook.run(1).locator(".dd-root"), 1)
    assert deal.Game.load(download(board, "Save game")).case == 1


def test_a_link_leads_to_the_renamed_notebook_which_saves_itself(window, server):
    mine = (server.folder / "02-offer-curves.ipynb").rename(server.folder / "Ann (2).ipynb")
    page = window.new_page()
    page.goto(f"{server.address}/notebooks/02-offer-curves.ipynb?token={server.token}")
    with page.expect_popup() as opened:
        page.get_by_role("link", name=mine.name).click()
    opened.value.wait_for_function(IS_IDLE)
    opened.value.evaluate(
        "jupyterapp.shell.currentWidget.model.cells.get(0).sharedModel.setSource('My answer')"
    )
    wait_until(page, lambda: "My answer" in mine.read_text())  # Jupyter alone takes two minutes.
    opened.value.close(), page.close()
    assert "My answer" in mine.read_text()
    mine.rename(server.folder / "02-offer-curves.ipynb")


def test_saving_during_an_autosave_is_no_conflict_but_another_writer_is(
    open_notebook, server, front_end
):
    notebook = open_notebook("", front_end=front_end, own_page=True)
    page, path = notebook.page, server.newest_notebook
    answer, dialog, held = notebook.cell(1).locator(".cm-content"), page.locator(".jp-Dialog"), []

    def hold_the_first_reply(route):
        if route.request.method == "PUT" and not held:
            held.append(partial(route.fulfill, response=route.fetch()))
        else:
            route.continue_()

    page.route(f"**/api/contents/{path.name}*", hold_the_first_reply)
    answer.fill("first")
    wait_until(page, lambda: held)
    answer.fill("second")
    page.keyboard.press("Control+s")
    page.wait_for_timeout(500)
    held[0]()
    assert dialog.all_inner_texts() == []
    wait_until(page, lambda: "second" in path.read_text())

    page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")
    page.wait_for_timeout(500)
    write_notebook(path, ["from another tab"])
    answer.fill("third")
    expect(dialog).to_contain_text("File Changed")
    assert "from another tab" in path.read_text()
    button(dialog, "Overwrite").click()
    wait_until(page, lambda: "third" in path.read_text())
