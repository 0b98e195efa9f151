"""Set ddlab up in a private environment beside this file, then start it or test it.

    python run.py              open the start notebook
    python run.py test         run the tests in parallel; or give arguments for pytest
    python run.py setup        only install
    python run.py deal         anything else goes to the ddlab command

It needs only Python and pip, and installs again only when the lock file changes.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = ROOT / "requirements.lock"


def install() -> None:
    """Bring the environment in line with the lock file."""
    recipe = LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    wanted = hashlib.sha256(recipe).hexdigest()
    stamp = ENVIRONMENT / "ddlab-installed"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up ddlab in .venv. This takes a few minutes, the first time only.", flush=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    steps = [
        (
            [sys.executable, "-m", "venv", str(ENVIRONMENT)],
            "Python could not make an environment. On Debian or Ubuntu, install python3-venv.",
        ),
        (
            [*pip, "--requirement", str(LOCK)],
            "pip could not install the libraries. Check the connection and try again.",
        ),
        (
            [*pip, "--no-deps", "--editable", str(ROOT)],
            "pip could not install ddlab. Its message is above.",
        ),
    ]
    for command, advice in steps:
        if subprocess.call(command) != 0:
            sys.exit(advice)
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"ddlab needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    install()
    if arguments == ["setup"]:
        return 0
    # Ctrl-C reaches the program below as well, which knows how to stop tidily.
    signal.signal(signal.SIGINT, lambda *_: None)
    if arguments[:1] == ["test"]:
        options = arguments[1:] or ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
        return subprocess.call([str(PYTHON), "-m", "pytest", *options], cwd=ROOT)
    return subprocess.call([str(PYTHON), "-m", "ddlab", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
