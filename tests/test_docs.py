import doctest
import re
import zipfile
from pathlib import Path

import pytest

from tests.support import classroom
from tests.support.games import to_offer

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TEACHERS = ROOT / "docs/teachers.md"


def examples(page):
    return re.findall(r"(?s)```(python|pycon)\n(.*?)```", page.read_text(encoding="utf-8"))


def run_examples(page):
    variables = {"__name__": "__main__"}
    for kind, code in examples(page):
        if kind == "python":
            exec(code, variables)
        else:
            session = doctest.DocTestParser().get_doctest(code, variables, page.name, None, 0)
            assert doctest.DocTestRunner().run(session).failed == 0
    return variables


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if examples(page) and page != TEACHERS],
    ids=lambda page: page.name,
)
def test_the_examples_run_and_print_what_they_say(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples(page)


def test_the_teachers_examples_run_on_what_a_class_hands_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    classroom.zip_games(tmp_path / "handed-in.zip", classroom.class_games(5))
    (entry,) = (code for _, code in examples(TEACHERS) if code.startswith("def player"))
    with zipfile.ZipFile("entries.zip", "w") as entries:
        entries.writestr("shown.py", entry)
        entries.writestr("broken.py", "def player(")
    Path("mine.csv").write_text("question,right,wrong1\nMine?,yes,no")

    made = run_examples(TEACHERS)

    assert made["offers"]["player"].nunique() == 5
    assert made["contest"].leaderboard["name"].tolist() == ["shown"]
    assert made["contest"].failures["name"].tolist() == ["broken"]
    to_offer(made["quiz_game"]).wager()
    assert made["quiz_game"].challenge.prompt == "Mine?"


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
