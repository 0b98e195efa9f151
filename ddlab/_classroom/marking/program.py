"""Marks a class's notebooks."""

import argparse
import contextlib
import itertools
import os
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait

from ddlab._classroom.handins import read_handins
from ddlab._classroom.marking import table
from ddlab._classroom.marking.notebook import checked_in, defined_in, mark_notebook
from ddlab._classroom.running.code import MOST_BYTES, NOTEBOOK_ENDINGS, Notebook, code_cells
from ddlab._classroom.running.supervisor import Supervisor
from ddlab._classroom.students import register
from ddlab._core import checks
from ddlab._core.errors import BadFile, DdlabError
from ddlab._text.words import counted
from ddlab.exercises import _BY_NAME

_MOST_AT_ONCE = 4  # Each takes some hundreds of megabytes.


def mark_class(options: argparse.Namespace) -> None:
    cell_seconds = checks.whole_number("--cell-seconds", options.cell_seconds, 1)
    seconds = checks.whole_number("--seconds", options.seconds, 1)
    table.check_destination(options.csv)
    handed_in = read_handins(options.folder, NOTEBOOK_ENDINGS, most_bytes=MOST_BYTES)
    strays = [each.file for each in handed_in.skipped]
    who = register([file.path for file in handed_in.files], options.students, strays=strays)
    notebooks, skipped = {}, [*handed_in.skipped]
    for path, content in handed_in.files:
        try:
            notebooks[path] = Notebook(code_cells(content, path), cell_seconds, seconds, {})
        except BadFile as error:
            skipped.append(error)
    for each in skipped:
        print(f"Skipped {each}")
    if who.doubt:
        print(who.doubt)
    exercises = _exercises_in(notebooks.values(), options.folder)

    print(f"Running {counted(len(notebooks), 'notebook')}.", flush=True)
    try:
        marks = _marks_of(notebooks, who.names)
    except BaseException:
        print(f"Stopping. {options.csv} is left as it was.", flush=True)
        raise
    rows = table.by_student(who.names, marks, exercises)
    if backup := table.save(rows, options.csv):
        print(f"The earlier {options.csv} was different, and is kept as {backup.name}.")
    print(f"The marks of {counted(len(rows), 'student')} are in {options.csv}.")


def _exercises_in(notebooks: Iterable[Notebook], folder: str) -> list[str]:
    """In the order of the course."""
    cells = [cell for notebook in notebooks for cell in notebook.cells]
    for find in checked_in, defined_in:
        named = set().union(*map(find, cells))
        if exercises := [name for name in _BY_NAME if name in named]:
            return exercises
    raise DdlabError(
        f"{folder} has no notebook with an exercise of the course. "
        "Give the folder or zip that holds the students' .ipynb files."
    )


def _marks_of(
    notebooks: dict[str, Notebook], names: Mapping[str, str]
) -> dict[str, dict[str, str]]:
    """By path. Several supervisors run at once, and each takes the next notebook that waits."""
    marks, waiting, count = {}, iter(notebooks.items()), itertools.count(1)

    def mark_all(supervisor: Supervisor) -> None:
        for path, notebook in waiting:
            marks[path], remarks = mark_notebook(supervisor, notebook)
            said = "; ".join([f"{[*marks[path].values()].count('correct')} correct", *remarks])
            line = f"{next(count)}/{len(notebooks)} {names[path]} ({path}): {said}\n"
            print(line, end="", flush=True)  # In one write, or two threads' lines could mix.

    at_once = min(os.cpu_count() or 1, _MOST_AT_ONCE, len(notebooks))
    # However this is left, the supervisors end first, and that ends the threads.
    with ThreadPoolExecutor(at_once) as threads, contextlib.ExitStack() as stack:
        supervisors = [stack.enter_context(Supervisor()) for _ in range(at_once)]
        running = {threads.submit(mark_all, each) for each in supervisors}
        while running:
            done, running = wait(running, 0.1)  # Windows hears Ctrl-C only between waits.
            for each in done:
                each.result()
    return marks
