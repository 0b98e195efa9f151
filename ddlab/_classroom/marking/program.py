"""Marks a class's notebooks, and writes the table."""

import argparse
import os
import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import pandas as pd

from ddlab._classroom.handins import HandIn, read_handins
from ddlab._classroom.marking.notebook import (
    MOST_BYTES,
    Limits,
    best,
    checked_in,
    code_cells,
    defined_in,
    mark_notebook,
)
from ddlab._classroom.students import register
from ddlab._core import checks, files
from ddlab._core.errors import BadFile, DdlabError
from ddlab._core.tables import csv_text
from ddlab._core.words import counted
from ddlab.exercises import _BY_NAME

Marks = dict[str, list[dict[str, str]]]  # By student and notebook.
_MOST_KERNELS = 4  # Each takes some hundreds of megabytes.


def mark_class(options: argparse.Namespace) -> None:
    limits = Limits(
        checks.whole_number("--cell-seconds", options.cell_seconds, 1),
        checks.whole_number("--seconds", options.seconds, 1),
        threading.Event(),
    )
    _check_destination(options.csv)
    notebooks, marks, names = _read(options.folder)
    exercises = _exercises_in([cell for _, cells in notebooks for cell in cells], options.folder)
    print(f"Running {counted(len(notebooks), 'notebook')}.", flush=True)
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_KERNELS))
    runs = [pool.submit(mark_notebook, cells, exercises, limits) for _, cells in notebooks]
    try:
        for number, ((file, _), run) in enumerate(zip(notebooks, runs, strict=True), 1):
            found = run.result()
            marks[names[file.path]].append(found.marks)
            score = f"{[*found.marks.values()].count('correct')} correct"
            said = "; ".join([score, *found.remarks])
            print(f"{number}/{len(runs)} {names[file.path]} ({file.path}): {said}", flush=True)
    except BaseException:
        print(f"Stopping. {options.csv} is left as it was.", flush=True)
        raise
    finally:
        limits.stop.set()
        pool.shutdown(cancel_futures=True)
    # The mark at the start tells Excel that names are in UTF-8.
    text = csv_text(_table(marks, exercises))
    files.write_text(options.csv, text if text.isascii() else f"\ufeff{text}")
    print(f"The marks of {counted(len(marks), 'student')} are in {options.csv}.")


def _check_destination(name: str) -> None:
    """Before the long wait, not after it."""
    path = files.as_path(name).absolute()
    if not path.parent.is_dir() or path.is_dir() or path.suffix.lower() in (".ipynb", ".zip"):
        raise DdlabError(f"The marks cannot go to {name}. Name a file such as --csv marks.csv.")


def _read(folder: str) -> tuple[list[tuple[HandIn, list[str]]], Marks, dict[str, str]]:
    handed_in = read_handins(folder, (".ipynb", ".ipynb.txt", ".ipynb.json"), most_bytes=MOST_BYTES)
    notebooks, skipped = [], handed_in.skipped
    names = register([file.path for file in handed_in.files], None).names
    marks: Marks = defaultdict(list)
    for file in handed_in.files:
        marks[names[file.path]] = []
        try:
            notebooks.append((file, code_cells(file.content, file.path)))
        except BadFile as error:
            skipped.append(error)
    for each in skipped:
        print(f"Skipped {each}")
    return notebooks, marks, names


def _exercises_in(cells: list[str], folder: str) -> list[str]:
    """In the order of the course."""
    for find in checked_in, defined_in:
        named = set().union(*map(find, cells))
        if exercises := [name for name in _BY_NAME if name in named]:
            return exercises
    raise DdlabError(
        f"{folder} has no notebook with an exercise of the course. "
        "Give the folder or zip that holds the students' .ipynb files."
    )


def _table(marks: Marks, exercises: list[str]) -> pd.DataFrame:
    """A student with no readable notebook has empty cells."""
    rows = [
        [student, *(best(each[name] for each in found) if found else "" for name in exercises)]
        for student, found in sorted(marks.items(), key=lambda item: item[0].casefold())
    ]
    return pd.DataFrame(rows, columns=["student", *exercises])
