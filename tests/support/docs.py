"""The manual's pages, and the examples in them."""

import doctest
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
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
