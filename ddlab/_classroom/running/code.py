"""The forms that a student's code takes. Nothing is run here."""

import json
from typing import NamedTuple

from ddlab._core.errors import BadFile
from ddlab._text import files

NOTEBOOK_ENDINGS = (".ipynb", ".ipynb.txt", ".ipynb.json")  # Browsers add the last two.
MOST_BYTES = 50_000_000  # A notebook keeps its charts and boards.


class Script(NamedTuple):
    text: str
    file: str


class Notebook(NamedTuple):
    cells: list[str]
    cell_seconds: float
    seconds: float
    left_out: dict[int, str]  # Why, by the cell's number. The first is 1.


StudentCode = Script | Notebook | bytes  # The bytes are a pickled function.


def code_cells(content: bytes, name: str) -> list[str]:
    """Only the code is read, so a notebook that is damaged elsewhere still counts."""
    try:
        cells = json.loads(files.decode(content, name, MOST_BYTES))["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise BadFile("it is not a whole notebook. Ask for it again.", name) from None
