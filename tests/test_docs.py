import doctest
import re
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return re.findall(r"(?s)```(python|pycon)\n(.*?)```", page.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page)], ids=lambda page: page.name
)
def test_the_examples_run_and_print_what_they_say(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    variables = {"__name__": "__main__"}
    for kind, code in examples(page):
        if kind == "python":
            exec(code, variables)
        else:
            session = doctest.DocTestParser().get_doctest(code, variables, page.name, None, 0)
            assert doctest.DocTestRunner().run(session).failed == 0
    plt.close("all")


@pytest.mark.parametrize(
    "page", [*PAGES, *(ROOT / "notebooks").glob("*.ipynb")], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for target in re.findall(r'(?:\]\(|src=")(?!https?:)([\w./#-]+)[)"]', text):
        name, _, anchor = target.partition("#")
        linked = page.parent / name
        assert linked.exists(), target
        if anchor:
            headings = re.findall(
                r"(?m)^#+ (.*)", (linked if name else page).read_text(encoding="utf-8")
            )
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ], target
