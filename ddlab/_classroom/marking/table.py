"""The table of marks, and a way to save it that destroys nothing."""

import itertools
import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from ddlab._classroom.marking.notebook import UNKNOWN, best
from ddlab._classroom.running.code import MOST_BYTES, NOTEBOOK_ENDINGS
from ddlab._core.errors import BadFile, DdlabError
from ddlab._text import files
from ddlab._text.safe_csv import csv_text
from ddlab.exercises import _BY_NAME


def by_student(
    names: Mapping[str, str], marks: Mapping[str, dict[str, str]], exercises: list[str]
) -> pd.DataFrame:
    """A row for each student. `names` and `marks` are by the path of a file."""
    paths = defaultdict(list)
    for path, student in sorted(names.items()):
        paths[student].append(path)
    rows = []
    for student in sorted(paths, key=str.casefold):
        read = [marks[path] for path in paths[student] if path in marks]
        unread = [path.lower() for path in paths[student] if path not in marks]
        # What could not be read may have held any lesson.
        is_damaged = any(path.endswith((*NOTEBOOK_ENDINGS, ".zip")) for path in unread)
        absent = UNKNOWN if is_damaged else "not handed in"
        given = [[each[name] for each in read if name in each] for name in exercises]
        row = [best(each) if each else absent for each in given]
        total = row.count("correct") if any(row) else UNKNOWN
        rows.append([student, *row, total, "; ".join(paths[student])])
    return pd.DataFrame(rows, columns=["student", *exercises, "total", "files"])


def check_destination(name: str) -> None:
    """Before the long wait, not after it."""
    path = files.as_path(name).absolute()
    if not path.parent.is_dir() or path.is_dir() or path.suffix.lower() in (".ipynb", ".zip"):
        raise DdlabError(f"The marks cannot go to {name}. Name a file such as --csv marks.csv.")
    if (content := _content(path)) and not _is_table_of_marks(content):
        raise DdlabError(
            f"{name} holds something other than ddlab's marks, and is left as it is. "
            "Give --csv the name of a new file, and copy the marks across from there."
        )


def save(table: pd.DataFrame, name: str) -> Path | None:
    """Returns where the file that was there is kept, if it differed."""
    text = csv_text(table)
    text = text if text.isascii() else f"\ufeff{text}"  # This tells Excel that it is UTF-8.
    path, backup = files.as_path(name), None
    if (earlier := _content(path)) not in (b"", text.encode()):
        backup = _keep(earlier, path)
    files.write_text(name, text)
    return backup


def _content(path: Path) -> bytes:
    return files.read_bytes(path, MOST_BYTES) if path.is_file() else b""


def _is_table_of_marks(content: bytes) -> bool:
    """Also after a teacher has added columns, or a spreadsheet has saved it in its own way."""
    try:
        heads = re.findall(r"\w+", files.decode(content, "", MOST_BYTES).partition("\n")[0])
    except BadFile:
        return False
    return "student" in heads and not _BY_NAME.keys().isdisjoint(heads)


def _keep(content: bytes, path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-earlier-{number}") for number in itertools.count(1))
    backup = next(each for each in names if not each.exists())
    try:
        with backup.open("xb") as stream:
            stream.write(content)
    except OSError as error:
        cause = f"it cannot be written ({error.strerror}). Give --csv another name or folder."
        raise BadFile(cause, str(backup)) from None
    return backup
