"""Makes the private environment, and keeps it in line with the lock file."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

from bootstrap import causes, steps
from bootstrap.uv_settings import like_pip

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = "requirements.lock"  # Named from ROOT, since uv would split a full path at its spaces.
# After a Python is upgraded in place it still starts, but looks for its libraries somewhere new.
_FINDS_ITS_LIBRARIES = "import os, sysconfig; os.listdir(sysconfig.get_path('purelib'))"
_PIP = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--no-input"]


def install(test_tools: bool) -> None:
    """Install whatever is missing, or end the program with the reason why that failed."""
    recipe = (ROOT / LOCK).read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    wanted = hashlib.sha256(recipe).hexdigest().encode()
    stamps = [ENVIRONMENT / "ddlab-installed", ENVIRONMENT / "test-tools-installed"]
    stamps = stamps if test_tools else stamps[:1]
    try:
        works = _can_run(_FINDS_ITS_LIBRARIES)
        if works and all(stamp.exists() and stamp.read_bytes() == wanted for stamp in stamps):
            return
        print(f"Setting up ddlab in {ENVIRONMENT}. Later starts will skip this.", flush=True)
        if not works:
            _make_environment()
        _install_libraries(".[test]" if test_tools else ".")
        for stamp in stamps:
            stamp.write_bytes(wanted)
    except steps.Failed as failure:
        sys.exit(causes.report(str(failure)))
    except OSError as error:
        sys.exit(causes.report(str(error)))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command again to finish setting up.")


def _can_run(code: str) -> bool:
    try:
        return subprocess.run([PYTHON, "-I", "-c", code], capture_output=True).returncode == 0
    except OSError:
        return False


def _make_environment() -> None:
    command = [sys.executable, "-m", "venv", "--without-pip", str(ENVIRONMENT)]
    if (ENVIRONMENT / "pyvenv.cfg").exists():  # Nothing but an environment is ever cleared.
        print("The Python that it was made with has gone or changed, so it is made again.")
        command.append("--clear")
    steps.run("Making a private environment", command, ROOT)


def _install_libraries(project: str) -> None:
    if not _can_run("import pip"):
        steps.run("Adding pip", [str(PYTHON), "-m", "ensurepip", "--default-pip"], ROOT)
    request = ["--constraint", LOCK, "--editable", project]
    if not _install_with_uv(request):
        label = "Installing the libraries with pip, which takes a minute or two"
        steps.run(label, [*_PIP, "install", "--no-user", *request], ROOT)


def _install_with_uv(request: list[str]) -> bool:
    """uv is several times as fast as pip. Whatever stops it, pip may still get through."""
    listing = subprocess.run(
        [*_PIP, "config", "list"], capture_output=True, text=True, errors="replace"
    )
    settings = None if listing.returncode else like_pip(listing.stdout)
    if settings is None:
        return False
    fetch = ["install", "--no-user", "--retries=1", "--only-binary=:all:", "--constraint", LOCK]
    uv = [str(PYTHON), "-m", "uv", "pip", "install", "--python", str(PYTHON), *settings.options]
    try:
        steps.run("Fetching uv, a fast installer", [*_PIP, *fetch, "uv"], ROOT)
        steps.run("Installing the libraries", [*uv, *request], ROOT, settings.variables)
    except steps.Failed:
        return False
    return True
