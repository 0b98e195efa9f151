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


@pytest.fixture
def open_notebook(window, server):
    """Opens a notebook of these cells, after one that does the imports, and runs them all."""
    opened = []

    def make(*cells, front_end="notebook", width=1280):
        name = server.write(["import ddlab\nfrom ddlab import deal, war", *cells])
        page = window.new_page()
        page.set_viewport_size({"width": width, "height": 1100})
        opened.append(jupyter.Notebook.open(page, server, name, front_end))
        opened[-1].run_all()
        return opened[-1]

    yield make
    for notebook in opened:
        failures = notebook.page.locator(
            ".dd-crash, .jp-RenderedText[data-mime-type$=stderr]"
        ).all_inner_texts()
        notebook.close()
        assert not failures
