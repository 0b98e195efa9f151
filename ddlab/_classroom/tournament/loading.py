"""Runs an entry's code to get its strategy. This happens only in the entry's own process."""

import ast
import copy
import json
import pickle
import re
import sys
import textwrap
import traceback
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from ddlab._classroom.tournament.dependencies import Statement, needed_for
from ddlab._classroom.tournament.heat import Entry, Role
from ddlab._core.errors import DdlabError

_HEADS = {"player": "def player(view, offer):", "banker": "def banker(view):"}
_PYTHON_CELL_MAGIC = re.compile(r"\A\s*%%(?:time|capture|writefile|prun)\b.*")
_TIMED_LINE = re.compile(r"(?m)^([ \t]*(?:\w+ *= *)?)%time +")
_MAGIC_LINE = re.compile(r"(?m)^([ \t]*)(?:(?:\w+ *= *)?(?:%[a-z]|!(?!=)|\?).*|[\w.]+\?\??[ \t]*)$")


def defines(role: Role, text: str) -> bool:
    """Whether this code, which may not parse, seems to define the strategy."""
    return bool(re.search(rf"(?m)^(?:def +{role}\b|{role} *=(?!=))", text))


def code_cells(text: str) -> list[str]:
    try:
        cells = [each for each in json.loads(text)["cells"] if each["cell_type"] == "code"]
        return ["".join(each["source"]) for each in cells]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise DdlabError("The notebook is damaged. Open it in Jupyter and save it again.") from None


def load(entry: Entry, role: Role, reseed: Callable[[], None]) -> tuple[Any, str]:
    """The strategy, and a note of anything that went wrong without stopping it."""
    if entry.kind == "function":
        reseed()
        return pickle.loads(entry.content), ""
    if entry.kind == "script":
        names, note = _fresh_names(reseed), ""
        exec(compile(entry.content.decode(), f"<{entry.file}>", "exec"), names)
    else:
        names, note = _run_notebook(pickle.loads(entry.content), role, reseed)
    if role not in names:
        raise DdlabError(f"It defines no `{role}`. Start one with `{_HEADS[role]}`. {note}")
    return names[role], note


def explained(error: BaseException, entry: Entry) -> str:
    """What went wrong, with the line of the entry at which it did."""
    if isinstance(error, SyntaxError) and _is_in(entry, error.filename or ""):
        place = _place(str(error.filename), error.lineno)
        return f"{place}: it will not parse ({type(error).__name__}: {error.msg})."
    frames = traceback.extract_tb((error.__cause__ or error).__traceback__)
    places = [_place(each.filename, each.lineno) for each in frames if _is_in(entry, each.filename)]
    what = str(error)
    if isinstance(error, SystemExit):
        what = "It called exit(). Take that out."
    elif not isinstance(error, DdlabError):
        what = f"It raised {type(error).__name__} ({error})."
    if isinstance(error, FileNotFoundError | ModuleNotFoundError):
        what += (
            " An entry runs by itself, with no other files and only the packages installed here."
        )
    return f"{places[-1]}: {what}" if places else what


def _is_in(entry: Entry, file: str) -> bool:
    return file == f"<{entry.file}>" or file.startswith("<Code cell ")


def _place(file: str, line: int | None) -> str:
    return f"{file[1:-1]}, line {line}"


def _fresh_names(reseed: Callable[[], None]) -> dict[str, Any]:
    reseed()
    module = sys.modules["entry"] = ModuleType("entry")  # Dataclasses look their module up.
    return vars(module)


def _run_notebook(
    cells: list[str], role: Role, reseed: Callable[[], None]
) -> tuple[dict[str, Any], str]:
    """Run only what the strategy depends on. Like a student, go on past a statement that fails."""
    statements, notes = _statements(cells, role)
    while True:
        names = _fresh_names(reseed)
        try:
            for running in needed_for(role, statements):
                exec(running.code, names)
        except Exception as error:
            cause = explained(error, Entry("notebook", b""))
            if role in running.binds or isinstance(error, MemoryError):
                raise DdlabError(" ".join([cause, *notes])) from None
            notes.append(f"This was left out: {cause}")
            statements.remove(running)  # An earlier one may now be needed, so start again.
        else:
            return names, " ".join(notes)


def _statements(cells: list[str], role: Role) -> tuple[list[Statement], list[str]]:
    """The statements of the cells that parse, and notes on any others that the strategy needs."""
    statements: list[Statement] = []
    broken: dict[str, str] = {}
    unmended = None
    for number, cell in enumerate(cells, 1):
        try:
            found = list(_parsed(cell, f"<Code cell {number}>"))
        except SyntaxError as error:
            broken[cell] = explained(error, Entry("notebook", b""))
            unmended = error if defines(role, cell) else unmended
        else:
            statements += found
            unmended = None if any(role in each.binds for each in found) else unmended
    if unmended:  # An earlier draft is not what its author meant to enter.
        raise unmended
    used = {name for each in needed_for(role, statements) for name in each.reads | each.reads_later}
    return statements, [
        f"This cell was left out: {cause}"
        for cell, cause in broken.items()
        if used & set(re.findall(r"(?m)^(?:def |class )?(\w+)(?: *=|\(.*:$|:)", cell))
    ]


def _parsed(cell: str, name: str) -> Iterator[Statement]:
    try:
        tree = ast.parse(cell, name)
    except SyntaxError:
        tree = ast.parse(_without_magics(cell), name)
    for whole in tree.body:
        for node in _one_name_each(whole):
            yield Statement(node, compile(ast.Module([node], []), name, "exec"))


def _without_magics(cell: str) -> str:
    """Plain Python with the same line numbers."""
    cell = _PYTHON_CELL_MAGIC.sub(lambda magic: "\n" * magic[0].count("\n"), textwrap.dedent(cell))
    if cell.lstrip().startswith("%%"):
        return ""
    return _MAGIC_LINE.sub(r"\1pass", _TIMED_LINE.sub(r"\1", cell))


def _one_name_each(node: ast.stmt) -> Iterator[ast.stmt]:
    """`import a, b` as two statements, since only one of them may be needed or installed."""
    if not isinstance(node, ast.Import | ast.ImportFrom):
        yield node
        return
    for name in node.names:
        single = copy.copy(node)
        single.names = [name]
        yield single
