"""Set ddlab up in a private environment beside this file, then start it or test it.

    python run.py               open the start notebook
    python run.py deal          anything else goes to the ddlab command
    python run.py test          run all the tests, in parallel; or give arguments for pytest
    python run.py test quick    run the tests that take under a minute together
    python run.py setup         only install; "setup test" adds the test tools

It needs only Python and pip. This file keeps to old syntax, so that an old Python can be told so.
"""

from __future__ import annotations

import os
import signal
import subprocess
import sys

OLDEST_PYTHON = (3, 11)
# tests/conftest.py makes the groups. They go out in order, so the browser's long one starts early.
IN_PARALLEL = [
    "--numprocesses=auto",
    "--maxprocesses=4",
    "--dist=loadgroup",
    "--no-loadscope-reorder",
]


def pytest_options(arguments: list[str]) -> list[str]:
    if arguments[:1] == ["quick"]:
        return [*IN_PARALLEL, "@tests/quick.txt", *arguments[1:]]
    return arguments or IN_PARALLEL


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"ddlab needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    from bootstrap.environment import PYTHON, ROOT, install

    testing = arguments[:1] == ["test"]
    install(test_tools=testing or arguments == ["setup", "test"])
    if arguments in (["setup"], ["setup", "test"]):
        return 0
    # Ctrl-C reaches the program below as well, which knows how to stop tidily.
    signal.signal(signal.SIGINT, lambda *_: None)
    # So that `ddlab` and `pip` in Jupyter's terminal, or after ! in a cell, are this environment's.
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), *os.get_exec_path()])
    if testing:
        os.environ.setdefault("PYTHONUTF8", "1")  # The tests write their sample files as UTF-8.
        return subprocess.call([PYTHON, "-m", "pytest", *pytest_options(arguments[1:])], cwd=ROOT)
    return subprocess.call([PYTHON, "-P", "-m", "ddlab", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
