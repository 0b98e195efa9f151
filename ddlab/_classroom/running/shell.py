"""Runs every cell of a notebook as Jupyter would, with nobody watching. Only a child does this."""

import contextlib
import sys
import time
from collections.abc import Iterator
from typing import Any

import matplotlib.pyplot as plt
from IPython.core.compilerop import CachingCompiler
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from ddlab._classroom.running.child import Reporter
from ddlab._classroom.running.code import Notebook
from ddlab._core.errors import DdlabError


class _CellNamer(CachingCompiler):
    cell = 0

    def get_code_name(self, *_: object) -> str:
        return f"<Code cell {self.cell}>"


class UnattendedShell(InteractiveShell):
    _error: BaseException | None = None

    @classmethod
    def start(cls) -> "UnattendedShell":
        sys.path.insert(0, "")  # A notebook can import what it has written with %%writefile.
        config = Config(
            HistoryManager=Config(enabled=False),
            DisplayFormatter=Config(active_types=["text/plain"]),
        )
        return cls.instance(config=config, compiler_class=_CellNamer)

    def run_notebook(
        self, notebook: Notebook, reporter: Reporter
    ) -> Iterator[tuple[int, BaseException | None]]:
        """Like a student, go on past errors. After each cell, yields its number and its error."""
        deadline = time.monotonic() + notebook.seconds
        for number, cell in enumerate(notebook.cells, 1):
            if why := notebook.left_out.get(number):
                yield number, DdlabError(f"Code cell {number} {why}.")
                continue
            reporter.begin(number, min(notebook.cell_seconds, deadline - time.monotonic()))
            _CellNamer.cell, self._error = number, None
            result = self.run_cell(cell)  # type: ignore[no-untyped-call]
            plt.close("all")
            yield number, result.error_before_exec or result.error_in_exec or self._error

    def showtraceback(self, *_: object, **__: object) -> None:
        self._error = sys.exception()  # Magics such as %%capture show an error, and drop it.

    showsyntaxerror = showindentationerror = showtraceback

    def ask_exit(self) -> None:
        """The cells after exit() are run too."""

    def enable_gui(self, gui: object = None) -> None:
        """No window is opened, whatever %gui or %matplotlib asks for."""

    def enable_matplotlib(self, gui: object = None) -> tuple[None, str]:
        return None, "agg"

    def _tee(self, channel: object) -> Any:
        return contextlib.nullcontext()  # IPython 9 would keep all that an endless loop prints.
