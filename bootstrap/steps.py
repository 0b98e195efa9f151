"""Runs one step of the installation behind a line that shows its progress."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path

_REDRAW_SECONDS = 0.25
_NEW_LINE_SECONDS = 10  # Where a line cannot be drawn again, as in an editor's output pane.


class Failed(Exception):
    """Its text is all that the step printed."""


def run(
    label: str, command: list[str], folder: Path, variables: Mapping[str, str] | None = None
) -> None:
    progress = _Progress(label)
    outcome = "failed"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        log = Path(scratch, "log")
        with log.open("wb") as output:
            process = subprocess.Popen(
                command,
                cwd=folder,
                env={**os.environ, "PYTHONIOENCODING": "utf-8", **(variables or {})},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        try:
            while _is_running(process):
                progress.show(log.read_text("utf-8", "replace").strip().rpartition("\n")[2])
            if process.returncode:
                raise Failed(log.read_text("utf-8", "replace"))
            outcome = "done"
        finally:
            process.kill()
            process.wait()
            progress.end(outcome)


def _is_running(process: subprocess.Popen[bytes]) -> bool:
    try:
        process.wait(_REDRAW_SECONDS)
    except subprocess.TimeoutExpired:
        return True
    return False


class _Progress:
    """The step's name, the seconds that it has taken, and the last thing that it said."""

    def __init__(self, label: str) -> None:
        self._started = self._shown = time.monotonic()
        self._width = shutil.get_terminal_size().columns - 1
        # IDLE's shell calls itself a terminal, but cannot go back to the start of a line.
        self._redraws = sys.stdout.isatty() and sys.stdout is sys.__stdout__
        print(f"- {label}", flush=True)

    def show(self, news: str) -> None:
        if self._redraws or time.monotonic() - self._shown >= _NEW_LINE_SECONDS:
            self._write(news.strip(), "" if self._redraws else "\n")

    def end(self, outcome: str) -> None:
        self._write(outcome, "\n")

    def _write(self, news: str, end: str) -> None:
        self._shown = time.monotonic()
        line = f"  {self._shown - self._started:3.0f} s  {news}".encode("ascii", "ignore").decode()
        line = line[: self._width]
        print(f"\r{line:{self._width}}" if self._redraws else line, end=end, flush=True)
