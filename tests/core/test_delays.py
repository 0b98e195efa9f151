"""What a run says when it is held up by compiling, or by having no Numba."""

import io
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import nbformat
import pytest
from nbclient import NotebookClient

from ddlab._core import kernels
from ddlab._run import delays, progress
from ddlab._run.workers import in_order


class Terminal(io.StringIO):
    def isatty(self):
        return True

    def line(self):
        """What is left to see, since a carriage return writes over the line."""
        line = ""
        for text in self.getvalue().split("\r"):
            line = text + line[len(text) :]
        return line.strip()


def compiling(look, workers=None, executor=None, error=None, is_shown=True):
    """Compiles a new kernel, and returns what `look` sees then and afterwards."""
    loop = kernels.kernel(eval("lambda: 1"))  # It has no file, so it is never cached.
    with progress.showing("", is_shown):
        (during,) = in_order([lambda: loop() and look()], workers, executor)
        if error:
            raise error
        progress.report(1.0)
        return during, look()


@pytest.mark.parametrize(
    "where", [{}, {"workers": 2}, {"executor": ThreadPoolExecutor(1)}], ids=lambda each: str(*each)
)
def test_a_terminal_shows_a_line_only_while_compiling(where, monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Terminal())
    assert compiling(screen.line, **where) == (delays.COMPILING, "")


def test_an_interrupt_takes_the_line_away(monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Terminal())
    with pytest.raises(KeyboardInterrupt):
        compiling(screen.line, error=KeyboardInterrupt)
    assert delays.COMPILING in screen.getvalue() and not screen.line()


@pytest.mark.parametrize(("stream", "is_shown"), [(Terminal, False), (io.StringIO, True)])
def test_a_quiet_run_and_a_log_file_get_no_line(stream, is_shown, monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := stream())
    compiling(str, is_shown=is_shown)
    assert screen.getvalue() == ""


def test_a_notebook_shows_the_line_and_does_not_store_it(tmp_path, monkeypatch):
    class Client(NotebookClient):
        def process_message(self, message, *rest):
            sent.append(str(message["content"].get("data")))
            return super().process_message(message, *rest)

    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    sent, code = [], "from ddlab import war; print('Mine'); runs = war.simulate(games=2)"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    Client(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert sum(delays.COMPILING in each for each in sent) == 1
    stored = nbformat.writes(notebook)
    assert "Compiling" not in stored and "Mine\\n" in stored
    nbformat.validate(notebook)


def said(before, folder, patience=0, **environment):
    code = f"""{before}
from ddlab import war
from ddlab._run import progress
progress._QUIET_SECONDS = {patience}
for games in 1_000, 600:
    war.simulate(games=games, progress=False)
"""
    done = subprocess.run(
        [sys.executable, "-Walways", "-c", code],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=True,
    )
    return done.stderr


def test_without_numba_a_large_run_says_so_once_and_a_small_one_does_not(tmp_path):
    missing = "import sys; sys.modules['numba'] = None"
    assert said(missing, tmp_path).count("is not installed. To get it, run `%pip install") == 1
    assert said(missing, tmp_path, patience=1e9) == ""


def test_a_numba_that_is_switched_off_or_broken_is_not_called_missing(tmp_path):
    assert "Remove the setting NUMBA_DISABLE_JIT" in said("", tmp_path, NUMBA_DISABLE_JIT="1")
    (tmp_path / "numba.py").write_text("import lost_part")
    assert "failed to load (ModuleNotFoundError: No module named 'lost_part')" in said("", tmp_path)


def test_a_browser_is_not_told_to_install_numba(monkeypatch):
    monkeypatch.setattr(delays, "numba_error", lambda: ModuleNotFoundError(name="numba"))
    monkeypatch.setattr(delays, "sys", SimpleNamespace(platform="emscripten"))
    assert "inside a browser" in delays.why_uncompiled.__wrapped__()
