"""Gathers a tournament's entries by name. Nothing is run here."""

import os
from collections import Counter
from collections.abc import Mapping
from typing import Any

from ddlab._classroom.handins import HandIn, read_handins
from ddlab._classroom.students import register
from ddlab._classroom.tournament.heat import Entry, Failure, Role, pickled
from ddlab._classroom.tournament.loading import code_cells, defines
from ddlab._core import checks, files
from ddlab._core.errors import BadFile, DdlabError, brief

MOST_ENTRIES = 1_000
_MOST_BYTES = 30_000_000  # A notebook keeps its charts and boards.
_NOTEBOOKS = (".ipynb", ".ipynb.txt", ".ipynb.json")  # Browsers add these endings.
_SCRIPTS = (".py", ".py.txt")
Named = list[tuple[str, Entry | Failure]]


def gathered(entries: Any, role: Role) -> dict[str, Entry | Failure]:
    if isinstance(entries, Mapping):
        items = checks.listed("entries", entries.items(), MOST_ENTRIES)
        found: Named = [(str(name), _from_function(function)) for name, function in items]
    elif isinstance(entries, str | os.PathLike):
        found = _from_files(entries, role)
    else:
        raise DdlabError(
            'entries must be a dict of functions by name, such as {"mine": ' + role + "}, or the "
            f"name of a folder or zip, not {brief(entries)}."
        )
    if not found:
        raise DdlabError("entries is empty. Give at least one.")
    result: dict[str, Entry | Failure] = {}
    for name, entry in found:
        while name in result:
            name += "′"
        result[name] = entry
    return result


def _from_function(function: object) -> Entry | Failure:
    try:
        return Entry("function", pickled(function))
    except Exception as error:
        return Failure(
            f"It cannot be sent to a process of its own ({error}). "
            "Make it a function that uses no open file, board or lock."
        )


def _from_files(path: files.FilePath, role: Role) -> Named:
    handed_in = read_handins(path, (*_SCRIPTS, *_NOTEBOOKS), most_bytes=_MOST_BYTES)
    if not handed_in.files:
        first = "".join(f" The first that was skipped is {each}" for each in handed_in.skipped[:1])
        raise BadFile(f"it holds no .py file or notebook. Check the name.{first}", str(path))
    names = register([file.path for file in handed_in.files], None).names
    read = [(file, *_from_file(file, role)) for file in handed_in.files]
    # Beside a student's entry, their other notebooks are not failed entries.
    entered = {names[file.path] for file, _, is_entry in read if is_entry}
    kept = [(f, entry) for f, entry, is_entry in read if is_entry or names[f.path] not in entered]
    checks.listed("entries", kept, MOST_ENTRIES)
    counts = Counter(names[file.path] for file, _ in kept)
    return [
        *(
            (names[f.path] + f" ({_name(f)})" * (counts[names[f.path]] > 1), entry)
            for f, entry in kept
        ),
        *((each.file, Failure(f"It was skipped: {each.cause}")) for each in handed_in.skipped),
    ]


def _from_file(file: HandIn, role: Role) -> tuple[Entry | Failure, bool]:
    """The entry, and whether it seems to define the strategy."""
    try:
        text = files.decode(file.content, _name(file), _MOST_BYTES)
        if not file.path.lower().endswith(_NOTEBOOKS):
            return Entry("script", text.encode(), _name(file)), defines(role, text)
        cells = code_cells(text)
    except DdlabError as error:
        return Failure(str(error)), False
    return Entry("notebook", pickled(cells), _name(file)), defines(role, "\n".join(cells))


def _name(file: HandIn) -> str:
    return file.path.rpartition("/")[2]
