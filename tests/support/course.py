"""Runs a notebook, and checks the numbers in its prose.

`tests/course/figures/NN.toml` accounts for every number that notebook NN's prose quotes:

    given = ["2008"]                      # premises and names, which claim nothing
    [checked]
    "131,478.12" = "rules.mean"           # evaluated once the notebook has run

A figure must equal its expression to the digits shown. With a list, every expression must.
"""

import re
import time
import tomllib
from fractions import Fraction
from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
_NUMBER = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?(?:/\d+)?%?")
# Code, link targets, list markers, and the numbers of headings, exercises and notebooks.
_NOT_CLAIMS = re.compile(
    r"```.*?```|`[^`]*`|\]\([^)]*\)|^\s*\d+\. |^#+ \d+"
    r"|(?i:exercise|notebook) \d+|\b0[0-9]\b(?![.,]\d)",
    re.DOTALL | re.MULTILINE,
)


def read(path):
    return nbformat.read(path, as_version=4)


def code(notebook):
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def prose(notebook):
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def quoted_numbers(notebook):
    return set(_NUMBER.findall(_NOT_CLAIMS.sub(" ", prose(notebook))))


def figures(path):
    with (ROOT / "tests/course/figures" / f"{path.name[:2]}.toml").open("rb") as file:
        listed = tomllib.load(file)
    checked = listed.get("checked", {})
    pairs = [
        (text, e)
        for text, each in checked.items()
        for e in ([each] if isinstance(each, str) else each)
    ]
    return set(listed.get("given", [])), pairs


def matches(text, value):
    """Whether `value` rounds to the figure as it is written."""
    if "/" in text:
        return abs(Fraction(text.replace(",", "")) - value) < 1e-12
    digits = text.rstrip("%").replace(",", "")
    scale = 100 if text.endswith("%") else 1
    return abs(float(digits) - value * scale) <= 0.500001 * 10 ** -len(digits.partition(".")[2])


def execute(path, folder, afterwards=()):
    """Run the notebook in this folder. Returns it, its seconds, and its figures' true values.

    The code of `afterwards` is then run too, in new cells at its end.
    """
    notebook, expressions = read(path), [expression for _, expression in figures(path)[1]]
    client = NotebookClient(notebook, timeout=600, resources={"metadata": {"path": folder}})
    with client.setup_kernel():
        start = time.monotonic()
        for index, cell in enumerate(notebook.cells):
            client.execute_cell(cell, index)
        seconds = time.monotonic() - start
        probe = "print(*[float(eval(e)) for e in " + repr(expressions) + "])"
        probe_place = len(notebook.cells)
        for index, source in enumerate([probe, *afterwards], probe_place):
            notebook.cells.append(nbformat.v4.new_code_cell(source))
            client.execute_cell(notebook.cells[index], index)
    printed = [o.text for o in notebook.cells.pop(probe_place).outputs if o.get("name") == "stdout"]
    return notebook, seconds, [float(value) for value in "".join(printed).split()]
