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


def test_each_path_that_contributors_are_given_exists():
    text = (ROOT / "docs/contributing.md").read_text(encoding="utf-8")
    tops = ".ci", "bootstrap", "data", "ddlab", "notebooks", "tests"
    paths = [*ROOT.iterdir(), *(path for top in tops for path in (ROOT / top).rglob("*"))]
    real = [path.as_posix() for path in paths]
    named = {name.rstrip("/") for name in re.findall(r"`([\w./-]*(?:/|\.py)[\w./-]*)`", text)}
    made_later = {".venv/bin", ".venv/bin/mypy", "ddlab/_data", "ddlab/_notebooks"}
    assert "run.py" in named
    for name in named - made_later:  # The prose may give only the end of a path.
        assert any(path.endswith(f"/{name}") for path in real), name

    to_read = re.findall(r"`(.*?)`", " ".join(re.findall(r"(?m)^\| \d+ \|(.*?)\|", text)))
    assert to_read and [name for name in to_read if not (ROOT / "ddlab" / name).exists()] == []
    for package in ROOT.glob("ddlab/*/__init__.py"):
        assert f"ddlab/{package.parent.name}" in named
