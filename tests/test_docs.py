import re

import pytest

from tests.support.docs import PAGES, ROOT, TEACHERS, examples, run_examples


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if examples(page) and page != TEACHERS],
    ids=lambda page: page.name,
)
def test_the_examples_run_and_print_what_they_say(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples(page)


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
