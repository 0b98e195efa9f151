"""Gathers a tournament's entries by name. Nothing is run here."""

import os
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from ddlab._classroom.handins import HandIn, read_handins
from ddlab._classroom.running.code import MOST_BYTES, NOTEBOOK_ENDINGS, Notebook, Script, code_cells
from ddlab._classroom.students import Grouping, register
from ddlab._classroom.tournament.loading import Role, last_definition, missing, pickled
from ddlab._classroom.tournament.playing import Failure
from ddlab._core import checks
from ddlab._core.errors import BadFile, DdlabError, brief, warn
from ddlab._text import files
from ddlab.deal._strategy.twins import refuse_twins

MOST_ENTRIES = 1_000
_ENDINGS = (".py", ".py.txt", *NOTEBOOK_ENDINGS)


class Submission(NamedTuple):
    code: Script | Notebook | bytes | Failure
    note: str = ""


def gathered(
    entries: Any, role: Role, students: Grouping, load_seconds: float
) -> dict[str, Submission]:
    if isinstance(entries, Mapping):
        if students is not None:
            raise DdlabError("students= is for a folder or zip. With a dict, leave it out.")
        items = checks.listed("entries", entries.items(), MOST_ENTRIES)
        refuse_twins(role, items)
        found = [(str(name), Submission(_from_function(function))) for name, function in items]
    elif isinstance(entries, str | os.PathLike):
        found = _from_files(entries, role, students, load_seconds)
    else:
        raise DdlabError(
            'entries must be a dict of functions by name, such as {"mine": ' + role + "}, or the "
            f"name of a folder or zip, not {brief(entries)}."
        )
    if not found:
        raise DdlabError("entries is empty. Give at least one.")
    result: dict[str, Submission] = {}
    for name, entry in found:
        while name in result:
            name += "′"
        result[name] = entry
    return result


def _from_function(function: object) -> bytes | Failure:
    try:
        return pickled(function)
    except DdlabError as error:
        return Failure(str(error))


def _from_files(
    path: files.FilePath, role: Role, students: Grouping, load_seconds: float
) -> list[tuple[str, Submission]]:
    """A row for every file: an entry under its student's name, and any other under its path."""
    handed_in = read_handins(path, _ENDINGS, most_bytes=MOST_BYTES)
    if not handed_in.files:
        first = "".join(f" The first that was skipped is {each}" for each in handed_in.skipped[:1])
        raise BadFile(f"it holds no .py file or notebook. Check the name.{first}", str(path))
    codes = {file.path: _from_file(file, load_seconds) for file in handed_in.files}
    unplayed = {each.file: f"It was skipped: {each.cause}" for each in handed_in.skipped}
    who = register([*codes], students, strays=[*unplayed])
    if who.doubt:
        warn(who.doubt)

    # A resubmission that cannot be read still replaces the one before.
    attempts = [each for each in who.names if each.lower().endswith((*_ENDINGS, ".zip"))]
    later = who.superseded(attempts)
    unplayed |= {old: f"It was handed in again later, as {new}." for old, new in later.items()}
    latest = [each for each in codes if each not in later]
    # Beside a student's entry, their other notebooks are not worth the wait.
    defining = {each for each in latest if _seems_to_define(role, codes[each])}
    entered = {who.names[each] for each in defining}
    for each in latest:
        if each not in defining and who.names[each] in entered:
            code = codes[each]
            unplayed[each] = code.cause if isinstance(code, Failure) else missing(role)

    played = checks.listed("entries", [p for p in latest if p not in unplayed], MOST_ENTRIES)
    counts = Counter(who.names[each] for each in played)
    notes = {new: f"It is the latest that was handed in: {new}." for new in later.values()}
    rows = []
    for each in played:
        name = who.names[each] + f" ({each})" * (counts[who.names[each]] > 1)
        rows.append((name, Submission(codes[each], notes.get(each, ""))))
    return rows + [(each, Submission(Failure(cause))) for each, cause in sorted(unplayed.items())]


def _from_file(file: HandIn, load_seconds: float) -> Script | Notebook | Failure:
    name = file.path.rpartition("/")[2]
    try:
        if name.lower().endswith(NOTEBOOK_ENDINGS):
            return Notebook(code_cells(file.content, name), load_seconds / 2, load_seconds, {})
        return Script(files.decode(file.content, name, MOST_BYTES), name)
    except BadFile as error:
        return Failure(str(error))


def _seems_to_define(role: Role, code: Script | Notebook | Failure) -> bool:
    if isinstance(code, Failure):
        return False
    cells = code.cells if isinstance(code, Notebook) else [code.text]
    return any(last_definition(role, cell) for cell in cells)
