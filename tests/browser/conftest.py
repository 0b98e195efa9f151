import pytest
from playwright.sync_api import sync_playwright

from tests.support import jupyter


@pytest.fixture(scope="package")
def chromium():
    if not jupyter.CHROMIUM:
        pytest.skip("There is no chromium on PATH. Install Chromium to run the browser tests.")
    with sync_playwright() as playwright:
        yield jupyter.launch_chromium(playwright)


@pytest.fixture(scope="package")
def window(chromium):
    """Its pages share a cache of Jupyter's scripts, which makes each open about twice as fast."""
    return chromium.new_context()


@pytest.fixture(scope="package")
def server(chromium, tmp_path_factory):
    with jupyter.serve(tmp_path_factory.mktemp("jupyter")) as running:
        yield running


@pytest.fixture(params=["notebook", "lab"])
def front_end(request):
    return request.param


@pytest.fixture(scope="package")
def spare_notebooks():
    """An open, empty notebook for each front end. Loading Jupyter takes longer than most tests."""
    return {}


@pytest.fixture
def open_notebook(window, server, spare_notebooks):
    """Opens a notebook of these cells, after one that does the imports, and runs them all.

    Its kernel is always new. A test that changes the page or reads the file needs its `own_page`.
    """
    opened = []

    def make(*cells, front_end="notebook", width=1280, own_page=False):
        cells = ["import ddlab\nfrom ddlab import deal, war", *cells]
        size = {"width": width, "height": 1100}
        if own_page or not (notebook := spare_notebooks.pop(front_end, None)):
            (page := window.new_page()).set_viewport_size(size)
            notebook = jupyter.Notebook.open(page, server, server.write(cells), front_end)
        else:
            notebook.page.bring_to_front()
            notebook.page.set_viewport_size(size)
            notebook.set_cells(cells)
            notebook.restart()
        opened.append((notebook, None if own_page else front_end))
        notebook.run_all()
        return notebook

    yield make
    for notebook, spare_for in opened:
        failures = notebook.page.locator(
            ".dd-crash, .jp-RenderedText[data-mime-type$=stderr]"
        ).all_inner_texts()
        if spare_for:
            notebook.set_cells([""])
            spare_notebooks[spare_for] = notebook
        else:
            notebook.close()
        assert not failures
