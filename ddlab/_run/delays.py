"""Tells the user why a run is held up: its loops are compiling, or they cannot be compiled."""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from ddlab._core.kernels import numba_error

COMPILING = "Compiling the simulation. This takes a few seconds, the first time only."
_INSTALL = "run `%pip install {0}` in a notebook or `python -m pip install {0}` in a terminal"


class CompilingNotice:
    """A line in a notebook or a terminal, which leaves no text behind. A log file gets none."""

    def __init__(self) -> None:
        self._erase: Callable[[], object] | None = None
        self._lock = threading.Lock()  # Any worker's thread may be the one that compiles.

    def show(self) -> None:
        with self._lock, suppress(Exception):  # A closed or missing stream must not stop the run.
            self._erase = self._erase or _in_notebook() or _in_terminal()

    def hide(self) -> None:
        with self._lock, suppress(Exception):
            erase, self._erase = self._erase, None
            if erase:
                erase()


def _in_notebook() -> Callable[[], object] | None:
    ipython = sys.modules.get("IPython")  # A notebook has loaded it already.
    if not ipython or not hasattr(ipython.get_ipython(), "kernel"):
        return None
    # Not a widget, whose text would stay in the saved notebook after it had closed.
    words = {"text/plain": COMPILING, "text/html": f'<i role="status">{COMPILING}</i>'}
    shown = ipython.display.display(words, raw=True, display_id=True)
    return lambda: shown.update({"text/plain": ""}, raw=True)


def _in_terminal() -> Callable[[], object] | None:
    stream = sys.stderr

    def write(text: str) -> None:
        stream.write(text)
        stream.flush()

    if not stream.isatty():
        return None
    write(f"\r{COMPILING}")
    return lambda: write(f"\r{' ' * len(COMPILING)}\r")


@cache
def why_uncompiled() -> str:
    """Why the loops run as plain Python, and what to do about it."""
    return f"This run is slow because Numba, which makes simulations fast, {_cause_and_mend()}"


def _cause_and_mend() -> str:
    error = numba_error()
    if error is None:
        return "is switched off. Remove the setting NUMBA_DISABLE_JIT, and restart Python."
    if not isinstance(error, ModuleNotFoundError) or error.name != "numba":
        said = f"{type(error).__name__}: {' '.join(str(error).split())}"
        upgrade = _INSTALL.format("--upgrade numba llvmlite")
        return f"failed to load ({said}). To mend it, {upgrade}, and restart Python."
    if sys.platform in ("emscripten", "wasi"):
        return "does not work inside a browser. For large runs, install ddlab on a computer."
    install = _INSTALL.format("--only-binary :all: numba")
    return (
        f"is not installed. To get it, {install}, and restart Python. "
        "If pip finds no version, install ddlab with an older Python or on another computer."
    )
