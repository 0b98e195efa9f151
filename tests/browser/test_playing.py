"""Whole games, by clicking, in Jupyter Notebook and JupyterLab."""

import re
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from ddlab import deal, war
from ddlab.deal._engine.record import challenges_of
from ddlab.war._wording import result
from tests.support.clicks import button, download, open_cases, play_to_round, prompt, upload
from tests.support.games import to_offer
from tests.support.jupyter import Notebook

pytestmark = pytest.mark.browser


def test_the_command_opens_the_start_notebook_where_both_games_can_be_played(chromium, server):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            f"{server.address}/api/contents"
        )
    notebook = Notebook(chromium.new_page(), server.start_url)
    assert "/notebooks/00-start-here.ipynb" in notebook.page.url
    notebook.run_all()
    expect(notebook.page.locator(".jp-RenderedImage img")).to_have_count(3)

    board = notebook.page.locator(".dd-root")
    button(board, "16").click()
    board.get_by_label("Seed").fill("7")
    button(board, "Start").click()
    play_to_round(board, [6, 5, 3, 1])
    won = deal.Game(deal.Rules.standard(16), seed=7)._contents[0]
    expect(board.locator(".dd-stage-text")).to_contain_text(
        f"Your case, number 1, held ${won:,.0f}."
    )
    assert notebook.evaluate("len(board.game.history())") == "19"

    button(board, "Menu").click()
    button(board, "War").click()
    board.get_by_label("Seed").fill("3")
    button(board, "Start").click()
    for _ in range(26):
        button(board, "Next play").click()
    expect(prompt(board)).to_have_text(result(war.Game(seed=3).finish()))
    assert war.Deck.read(download(board, "Download the deck")) == war.Deck.shuffled(3)
    notebook.close()


def test_a_wager_saved_and_opened_halfway(open_notebook, front_end):
    twin = to_offer(deal.Game(deal.Rules.standard(16, twist=True), seed=2))
    twin.wager()
    choice, order, number = (challenge.solution for challenge in challenges_of(twin.record))
    notebook = open_notebook(
        "board = ddlab.play(deal.Game(deal.Rules.standard(16, twist=True), seed=2))",
        front_end=front_end,
    )
    board = notebook.page.locator(".dd-root")
    play_to_round(board, [6])
    button(board, "Wager it").click()
    board.get_by_role("button", name=re.compile(rf"^[A-D]\. {re.escape(choice)}$")).click()
    expect(board).to_contain_text("Right!")
    saved = download(board, "Save game")
    notebook.run(1)
    expect(prompt(board)).to_contain_text("Choose a case")
    upload(board, saved)
    for value in order:
        board.locator(".dd-value").get_by_text(str(value), exact=True).click()
    expect(board.get_by_label("Your answer")).to_be_focused()
    board.get_by_label("Your answer").press_sequentially(f"{number}\n")
    expect(board.locator(".dd-wheels").first).to_contain_text("mean ×1.31")
    button(board, "Spin wild").click()
    for answer in choice, order, number:
        twin.answer(answer)
    twin.spin("wild")
    expect(board.get_by_text("You won")).to_be_visible()
    assert float(notebook.evaluate("board.game.winnings")) == twin.winnings
    # The slot under the pointer is the one that pays.
    box = board.locator(".dd-spun svg").bounding_box()
    texts = board.locator(".dd-spun text")
    top = min(texts.all(), key=lambda text: text.bounding_box()["y"] - box["y"])
    expect(board.locator(".dd-stage-text")).to_contain_text(f"stopped on {top.text_content()},")


def test_full_war_by_auto_play_and_skipping(open_notebook, front_end):
    notebook = open_notebook("game = war.FullGame(seed=3)\nddlab.play(game)", front_end=front_end)
    board = notebook.page.locator(".dd-root")
    button(board, "Auto-play").click()
    expect(board.locator(".dd-record tbody tr").nth(1)).to_be_visible()
    button(board, "Pause").click()
    expect(button(board, "Auto-play")).to_be_visible()
    paused = notebook.evaluate("game.battles")
    notebook.page.wait_for_timeout(1500)
    assert notebook.evaluate("game.battles") == paused
    board.get_by_label("Speed").select_option("Very fast")
    button(board, "Auto-play").click()
    expect(prompt(board)).to_have_text(result(war.FullGame(seed=3).finish()))
    button(board, "Watch again").click()
    button(board, "Skip to the end").click()
    expect(prompt(board)).to_have_text(result(war.FullGame(seed=3).finish()))


def test_the_adviser_the_review_and_being_the_banker(open_notebook):
    board = open_notebook("ddlab.play()").page.locator(".dd-root")
    board.get_by_label("Adviser").check()
    board.get_by_label("Banker", exact=True).select_option("US show")
    button(board, "Start").click()
    play_to_round(board, [6])
    expect(board).to_contain_text("My advice")
    board.get_by_role("slider").press("End")
    expect(board).to_contain_text("hates risk")
    button(board, "Deal").click()
    expect(board).to_contain_text("Your decisions beside optimal play")
    expect(board).to_contain_text("Risk aversion")
    button(board, "Play on").click()
    open_cases(board, 5)
    expect(board).to_contain_text("would have offered")
    button(board, "Menu").click()
    button(board, "Be the banker").click()
    button(board, "Start").click()
    expect(board.get_by_label("Your offer")).to_be_visible()
    board.get_by_label("Your offer").focus()
    board.page.keyboard.type("1,000,000\n")  # It replaces the suggested offer.
    expect(board).to_contain_text(re.compile(r"your score: \$1,000,000|\$1,000,000 is more than"))


def test_a_long_simulation_shows_a_bar_and_can_be_interrupted(open_notebook):
    notebook = open_notebook()
    notebook.page.evaluate(
        """() => {
            const cell = jupyterapp.shell.currentWidget.content.widgets[0];
            cell.model.sharedModel.setSource("war.simulate(games=10**12, keep_games=False)");
            jupyterapp.shell.currentWidget.content.activeCellIndex = 0;
            jupyterapp.commands.execute("notebook:run-cell");
        }"""
    )
    expect(notebook.cell(0).locator(".progress")).to_be_visible()
    notebook.command("notebook:interrupt-kernel")
    expect(notebook.cell(0)).to_contain_text("partial: stopped before")
