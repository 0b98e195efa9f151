"""A school's package index on this machine, and a tiny project that run.py can install from it."""

import functools
import http.server
import os
import shutil
import subprocess
import sys
import threading
import venv
import zipfile
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
PYPROJECT = "[build-system]\nrequires=[]\nbuild-backend='backend'\nbackend-path=['.']"
_BACKEND = """
import os, shutil
def build_editable(folder, *_, **__):
    return os.path.basename(shutil.copy("ddlab-1-py3-none-any.whl", folder))
"""


def write_wheel(folder, name, version, files, requires=()):
    info = f"{name}-{version}.dist-info"
    metadata = [f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\nProvides-Extra: test"]
    files = files | {
        f"{info}/METADATA": "\nRequires-Dist: ".join([*metadata, *requires]) + "\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{info}/RECORD"])
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        for path, content in files.items():
            wheel.writestr(path, content)


class Index:
    """Offers `dice` in versions 1 and 2, and a `pytest` that prints its arguments."""

    def __init__(self, folder, address, asked):
        self.folder, self.address, self.asked = folder, address, asked
        for version in "12":
            write_wheel(folder / "dice", "dice", version, {"dice.py": f"VERSION = {version}"})
        echo = "import sys; print('pytest', *sys.argv[1:])"
        write_wheel(folder / "pytest", "pytest", "1", {"pytest.py": echo})

    def offer_uv(self, main=None):
        """A wheel that runs the real uv of these tests, or else `main`."""
        import uv

        real = f"import sys, subprocess as s; exit(s.call([{uv.find_uv_bin()!r}, *sys.argv[1:]]))"
        write_wheel(self.folder / "uv", "uv", "1", {"uv.py": main or real})


@contextmanager
def serve_index(folder):
    asked = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append((self.headers["User-Agent"].partition("/")[0], self.path))

    handler = functools.partial(Handler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Index(folder, f"http://127.0.0.1:{server.server_port}", asked)
        finally:
            server.shutdown()


class Clone:
    """The real run.py, beside a ddlab that only prints the version of `dice` and its arguments."""

    def __init__(self, folder, index):
        self.folder = folder
        shutil.copytree(ROOT / "bootstrap", folder / "bootstrap")
        shutil.copy(ROOT / "run.py", folder)
        program = "import sys, dice; print('dice', dice.VERSION, *sys.argv[1:])"
        write_wheel(folder, "ddlab", "1", {"ddlab.py": program}, ["dice", "pytest; extra=='test'"])
        (folder / "backend.py").write_text(_BACKEND, "utf-8")
        (folder / "pyproject.toml").write_text(PYPROJECT, "utf-8")
        self.lock("dice==1")
        theirs = ("PIP_", "UV_", "PYTHONPATH", "PYTHONPYCACHE", "HTTP", "NO_PROXY", "ALL_PROXY")
        self.variables = {k: v for k, v in os.environ.items() if not k.upper().startswith(theirs)}
        self.variables |= {
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_INDEX_URL": index.address,
            "PIP_RETRIES": "1",
            "PIP_NO_CACHE_DIR": "1",
            "UV_NO_CACHE": "1",
            "UV_NO_CONFIG": "1",
            "HTTPS_PROXY": index.address,  # So that even a faulty run.py reaches no real index.
        }

    def add_environment(self):
        """An environment that borrows this one's pip, which is far quicker than installing it."""
        import pip

        venv.create(environment := self.folder / ".venv", symlinks=os.name != "nt")
        if not (lent := self.folder.parents[1] / "pip-to-lend").exists():  # It is compiled once.
            shutil.copytree(pip.__path__[0], lent / "pip")
        (next(environment.rglob("site-packages")) / "pip.pth").write_text(str(lent), "utf-8")

    def lock(self, *pins):
        (self.folder / "requirements.lock").write_text("\n".join(pins), "utf-8")

    def run(self, *arguments, status=0, **variables):
        done = subprocess.run(
            [sys.executable, self.folder / "run.py", *arguments],
            cwd=self.folder.parent,
            env=self.variables | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        assert done.returncode == status, done.stdout
        return done.stdout
