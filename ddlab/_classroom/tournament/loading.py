"""Gets an entry's strategy from its code. The code runs only in the entry's own process."""

import io
import pickle
import random
import re
import sys
import traceback
from types import ModuleType
from typing import Any, Literal

import numpy as np

from ddlab._classroom.running.child import Reporter
from ddlab._classroom.running.code import Notebook, Script, StudentCode
from ddlab._core.errors import DdlabError
from ddlab._text.words import counted

Role = Literal["player", "banker"]
ASKED_FOR_INPUT = "It asked for input, and nobody is there to type. Take out input()."
_HEADS = {"player": "def player(view, offer):", "banker": "def banker(view):"}
_MOST_CELLS_EXPLAINED = 2


def last_definition(role: Role, text: str) -> int:
    """The last line of this code, which may not parse, that seems to define the strategy; or 0."""
    definition = re.compile(rf"\s*(def|class) +{role}\b|(%time +)?{role} *(:[^=]+)?=(?!=)")
    lines = enumerate(text.lstrip().split("\n"), 1)  # IPython counts from the first with text.
    return max((number for number, line in lines if definition.match(line)), default=0)


def missing(role: Role) -> str:
    return f"It defines no `{role}`. Start one with `{_HEADS[role]}`."


def from_script_or_pickle(code: Script | bytes, role: Role) -> Any:
    if isinstance(code, bytes):
        return pickle.loads(code)
    module = sys.modules["entry"] = ModuleType("entry")  # Dataclasses look their module up.
    exec(compile(code.text, f"<{code.file}>", "exec"), vars(module))
    if role not in vars(module):
        raise DdlabError(missing(role))
    return vars(module)[role]


def from_notebook(notebook: Notebook, role: Role, reporter: Reporter) -> tuple[Any, str]:
    """The strategy that the whole notebook ends with, and a note on the cells that failed."""
    from ddlab._classroom.running.shell import UnattendedShell  # Other entries need no IPython.

    shell = UnattendedShell.start()
    strategy: Any = None
    faults, broken, replaced = [], "", ""
    for number, error in shell.run_notebook(notebook, reporter):
        earlier, strategy = strategy, shell.user_ns.get(role)
        if error:
            faults.append(explained(error, notebook))
        if line := last_definition(role, notebook.cells[number - 1]):
            fell_short = error and (strategy is earlier or _stopped_by(line, error, number))
            broken, replaced = faults[-1] if fell_short else "", ""
        elif earlier is not None and strategy is not earlier:  # As by `for player in rivals:`.
            replaced = f"Code cell {number} gave `{role}` a new value, which is the one played."
    if broken:  # An earlier draft is not what its author meant to enter.
        raise DdlabError(f"Its last `{role}` is in a cell that failed. {broken}")
    if (more := len(faults) - _MOST_CELLS_EXPLAINED) > 0:
        faults[-more:] = [f"{counted(more, 'more cell')} failed."]
    if strategy is None:
        raise DdlabError(" ".join([missing(role), *faults]))
    return strategy, " ".join([replaced, *faults])


def _stopped_by(line: int, error: BaseException, cell: int) -> bool:
    """Whether the error came before the cell had got past this line."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = (each.lineno or 0 for each in frames if each.filename == f"<Code cell {cell}>")
    return next(lines, line + 1) <= line


def explained(error: BaseException, code: StudentCode) -> str:
    """What went wrong, with the line of the entry at which it did."""
    own = f"<{code.file}>" if isinstance(code, Script) else "<Code cell "
    if isinstance(error, SyntaxError) and (error.filename or "").startswith(own):
        place = f"{str(error.filename)[1:-1]}, line {error.lineno}"
        return f"{place}: it will not parse ({type(error).__name__}: {error.msg})."
    frames = traceback.extract_tb((error.__cause__ or error).__traceback__)
    places = [f"{f.filename[1:-1]}, line {f.lineno}" for f in frames if f.filename.startswith(own)]
    what = str(error)
    if isinstance(error, SystemExit):
        what = "It called exit(). Take that out."
    elif isinstance(error, KeyboardInterrupt):
        what = "It raised KeyboardInterrupt. Take that out."
    elif isinstance(error, EOFError) and "reading a line" in what:
        what = ASKED_FOR_INPUT
    elif not isinstance(error, DdlabError):
        what = f"It raised {type(error).__name__} ({error})."
    if isinstance(error, FileNotFoundError | ModuleNotFoundError):
        what += (
            " An entry runs by itself, with no other files and only the packages installed here."
        )
    return f"{places[-1]}: {what}" if places else what


def pickled(function: object, name: str = "It") -> bytes:
    """A function in a form that another process can load, even if it was typed in a cell."""
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: object) -> Any:
            # `from random import random` must draw from the generator that is seeded there, and
            # not from a copy of this process's.
            for module in "random", "numpy.random":
                if value is global_generator(module):
                    return global_generator, (module,)
            return super().reducer_override(value)

    try:
        Pickler(stream := io.BytesIO()).dump(function)
    except Exception as error:
        raise DdlabError(
            f"{name} cannot be sent to a process of its own ({error}). "
            "Make it a function that uses no open file, board or lock."
        ) from error
    return stream.getvalue()


def global_generator(module: str) -> Any:
    draw: Any = random.random if module == "random" else np.random.random
    return draw.__self__
