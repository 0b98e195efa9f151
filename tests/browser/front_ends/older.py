"""The boards on older versions. DDLAB_PYTHON is the Python of the environment that has them."""

import os

import pytest
from playwright.sync_api import expect

from ddlab import deal, war
from ddlab.war._wording import result
from tests.support import jupyter
from tests.support.clicks import button, download, pick, play_to_round, prompt, upload

# What a cell needs before it can show a widget, in Notebook 6.
CLASSIC_IS_READY = """() => {
    const kernel = window.Jupyter?.notebook?.kernel;
    return kernel?.is_connected() && kernel.info_reply.status && kernel.widget_manager
        && requirejs.s.contexts._.config.map["*"].anywidget;
}"""


@pytest.fixture(scope="module")
def old_server(tmp_path_factory):
    command = (os.environ["DDLAB_PYTHON"], "-m", "ddlab")
    with jupyter.serve(tmp_path_factory.mktemp("older"), command) as server:
        yield server


@pytest.fixture
def run(chromium, old_server):
    """Runs one cell in a new notebook, and gives its board."""
    page = chromium.new_page(viewport={"width": 1366, "height": 900})
    page.set_default_timeout(120_000)

    def board_of(code, ready=".dd-screen"):
        name = old_server.write([f"import ddlab\nfrom ddlab import deal, war\n{code}"])
        page.goto(f"{old_server.address}/notebooks/{name}?token={old_server.token}")
        if page.locator("#ipython-main-app").count():
            page.wait_for_function(CLASSIC_IS_READY)
            page.evaluate("Jupyter.notebook.execute_all_cells()")
        else:
            jupyter.Notebook(page, page.url).run_all()
        page.locator(ready).wait_for()
        return page.locator(".dd-root, .widget-interact").first

    yield board_of
    failures = page.locator(".dd-crash, .output_stderr, [data-mime-type$=stderr]").all_inner_texts()
    page.close()
    assert not failures


def test_the_command_opens_the_start_notebook(chromium, old_server):
    page = chromium.new_page()
    page.goto(old_server.start_url, timeout=120_000)
    assert "/notebooks/00-start-here.ipynb" in page.url
    expect(page.get_by_text("ddlab.play()").first).to_be_visible(timeout=120_000)
    page.close()


def test_an_uploaded_board_is_played_to_the_end_and_saved_and_then_war(run, tmp_path):
    (path := tmp_path / "mine.txt").write_text("1\n20\n300\n4000\n50000\n\n3\n2\n1\n1\n")
    board = run("ddlab.play()")
    upload(board, path)
    expect(board).to_contain_text("Your board is ready")
    board.get_by_label("Banker", exact=True).select_option("US show")
    board.get_by_label("Seed").fill("7")
    button(board, "Start").click()
    play_to_round(board, [2])
    button(board, "No Deal").focus()
    for key in "xddm":  # Jupyter would cut, delete or convert the cell.
        board.page.keyboard.press(key)
    button(board, "No Deal").click()
    pick(board)
    button(board, "Deal").click()
    expect(board).to_contain_text("You won")

    twin = deal.Game(deal.Rules.read(path), banker=deal.bankers.us, seed=7)
    twin.choose(1)
    twin.open(5)
    twin.open(4)
    twin.no_deal()
    twin.open(3)
    assert deal.Game.load(download(board, "Save game")).winnings == twin.offer

    button(board, "Menu").click()
    button(board, "War").click()
    board.get_by_label("Seed").fill("3")
    button(board, "Start").click()
    board.get_by_label("Speed").select_option("Very fast")
    button(board, "Auto-play").click()
    expect(prompt(board)).to_have_text(result(war.Game(seed=3).finish()), timeout=120_000)


def test_the_lab_follows_its_slider(run):
    lab = run("ddlab.lab()")
    expect(lab.locator(".dd-status")).to_contain_text("1,000 games for each", timeout=180_000)
    lab.locator(":is(.ui-slider-handle, [role=slider]):visible").press("ArrowRight")
    expect(lab.locator(".dd-status")).to_contain_text("10,000 games for each")
    expect(lab.locator(".dd-results :is(img, svg)").first).to_be_visible()


def test_a_slider_like_those_of_the_course_works_before_any_board(run):
    code = "from ipywidgets import interact\ninteract(lambda n: print(f'n is {n}'), n=(1, 9));"
    controls = run(code, ready=".widget-interact")
    expect(controls).to_contain_text("n is 5")
    controls.locator(".ui-slider-handle, [role=slider]").drag_to(controls.locator("label"))
    expect(controls).to_contain_text("n is 1")
