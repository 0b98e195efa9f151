"""Runs one handed-in notebook, and finds out how its exercises went."""

import json
import logging
import os
import re
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from ddlab._core import files
from ddlab._core.errors import BadFile, DdlabError

MOST_BYTES = 50_000_000
_NOT_REACHED = ""
_RANKING = ("not attempted", _NOT_REACHED, "wrong", "correct")
_START_SECONDS = 120


@dataclass(frozen=True)
class Limits:
    cell: int  # Both in seconds.
    notebook: int
    stop: threading.Event


class Marked(NamedTuple):
    marks: dict[str, str]
    remarks: list[str]


def code_cells(content: bytes, name: str) -> list[str]:
    """Only the code is read, so a notebook that is damaged elsewhere still counts."""
    try:
        cells = json.loads(files.decode(content, name, MOST_BYTES))["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise BadFile("it is not a whole notebook. Ask for it again.", name) from None


def checked_in(source: str) -> set[str]:
    return set(re.findall(r"""\bcheck\(\s*(?:name\s*=\s*)?["']?(\w+)""", source))


def defined_in(source: str) -> set[str]:
    return {a or b for a, b in re.findall(r"(?m)^\s*(?:def +(\w+)|(\w+) *= *lambda\b)", source)}


def best(marks: Iterable[str]) -> str:
    return max(marks, key=_RANKING.index, default=_RANKING[0])


def mark_notebook(cells: Sequence[str], exercises: Sequence[str], limits: Limits) -> Marked:
    # A function counts even where its check was deleted, or never reached.
    defined = [name for name in exercises if any(name in defined_in(cell) for cell in cells)]
    checks = [f"get_ipython().ddlab_recorder.check_variable({name!r})" for name in defined]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        run = _Run([*cells, *checks], Path(folder), limits)
        while not run.play():
            pass
        verdicts = run.verdicts()
    marks = {}
    for name in exercises:
        given = [status for checked, status in verdicts if checked == name]
        # An attempt that will not parse, or never ends, has no verdict.
        broke = any(name in defined_in(run.cells[index]) for index in run.broken)
        if not given and (broke or (run.out_of_time and name in defined)):
            given = ["wrong" if broke else _NOT_REACHED]
        marks[name] = best(given)
    remarks = [f"code cell {i + 1} {why}" for i, why in run.left_out.items() if i < len(cells)]
    if run.out_of_time:
        remarks.append(f"it was stopped after {limits.notebook} seconds, so marks may be missing")
    return Marked(marks, remarks)


class _Client(NotebookClient):
    def process_message(self, msg: dict[str, Any], cell: Any, cell_index: int) -> None:
        """Keep no output but the fact of an error, however much is printed."""
        if msg["msg_type"] in ("status", "error"):
            super().process_message(msg, cell, cell_index)


class _Run:
    def __init__(self, cells: Sequence[str], folder: Path, limits: Limits) -> None:
        self.cells, self._folder, self._limits = cells, folder, limits
        self._record = folder / ".verdicts"
        self._seconds_left = float(limits.notebook)
        self.broken: set[int] = set()
        self.left_out: dict[int, str] = {}

    @property
    def out_of_time(self) -> bool:
        return self._seconds_left <= 0

    def verdicts(self) -> list[tuple[str, str]]:
        text = self._record.read_text("utf-8", "replace") if self._record.exists() else ""
        return re.findall(rf"(?m)^(\w+) ({'|'.join(_RANKING)})$", text)

    def play(self) -> bool:
        """Run the cells in a new kernel. False means that one hung, and is now left out."""
        start = f"__import__('importlib').import_module('{__package__}.recorder')"
        sources = [*self.cells, f"{start}.Recorder({str(self._record)!r})"]
        notebook = nbformat.v4.new_notebook(  # type: ignore[no-untyped-call]
            cells=[nbformat.v4.new_code_cell(source) for source in sources]  # type: ignore[no-untyped-call]
        )
        # With no folders to search, the kernel is this Python, whatever the student's was.
        kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        client = _Client(notebook, kernel, allow_errors=True, shutdown_kernel="immediate")
        client.timeout = client.startup_timeout = _START_SECONDS
        client.log = logging.getLogger(__name__)
        client.log.disabled = True  # What it would log goes into the remarks.
        environment = os.environ | {"DDLAB_GAMES": "off", "IPYTHONDIR": str(self._folder / ".ipy")}
        quiet = dict.fromkeys(["stdout", "stderr"], subprocess.DEVNULL)
        with client.setup_kernel(cleanup_kc=True, cwd=self._folder, env=environment, **quiet):
            for error in client.execute_cell(notebook.cells[-1], len(self.cells)).outputs:
                raise DdlabError(f"The marking could not start: {error.ename}: {error.evalue}")
            for index in range(len(self.cells)):
                if self.out_of_time or self._limits.stop.is_set():
                    break
                if index not in self.left_out and not self._run_cell(client, index):
                    return self.out_of_time
        return True

    def _run_cell(self, client: _Client, index: int) -> bool:
        client.timeout, began = self._limits.cell, time.monotonic()
        try:
            if client.execute_cell(client.nb.cells[index], index).outputs:
                self.broken.add(index)
        except CellTimeoutError:
            self.left_out[index] = f"ran for over {self._limits.cell} s, and was left out"
        except DeadKernelError:
            self.left_out[index] = "crashed Python, and was left out"
        self._seconds_left -= time.monotonic() - began
        self.broken |= self.left_out.keys()
        return index not in self.left_out
