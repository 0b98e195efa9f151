"""The first `python run.py` against `pip install .`. `python -m tests.benchmarks.first_start`

Each repeat uses fresh clones and empty download caches. run.py is timed until Jupyter has sent the
page of the start notebook. pip is timed only until it has installed, in an environment made before.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from tests.support import jupyter

ROOT = Path(__file__).parent.parent.parent
REPEATS, MOST_RATIO = 3, 0.5


def fresh_clone(folder):
    subprocess.run(["git", "clone", "--quiet", ROOT, folder / "clone"], check=True)
    os.environ.update(PIP_CACHE_DIR=str(folder / "pip"), UV_CACHE_DIR=str(folder / "uv"))
    return folder / "clone"


def first_start(folder):
    clone = fresh_clone(folder)
    start = time.perf_counter()
    with jupyter.serve(folder, (sys.executable, clone / "run.py")) as server:
        page = f"{server.address}/notebooks/00-start-here.ipynb?token={server.token}"
        urllib.request.urlopen(page).read()
        taken = time.perf_counter() - start
        stop = urllib.request.Request(f"{server.address}/api/shutdown?token={server.token}", b"")
        urllib.request.urlopen(stop).read()
    size = sum(path.lstat().st_size for path in (clone / ".venv").rglob("*"))
    print(f"python run.py: {taken:.0f} s, {size / 1e6:.0f} MB")
    return taken


def pip_install(folder):
    clone = fresh_clone(folder)
    subprocess.run([sys.executable, "-m", "venv", folder / "own"], check=True)
    pip = shutil.which("pip", path=os.pathsep.join(map(str, (folder / "own").iterdir())))
    start = time.perf_counter()
    subprocess.run([pip, "install", "."], cwd=clone, check=True, capture_output=True)
    taken = time.perf_counter() - start
    print(f"pip install .: {taken:.0f} s")
    return taken


def timed(job):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        return job(Path(folder))


if __name__ == "__main__":
    ratio = statistics.median(timed(first_start) / timed(pip_install) for _ in range(REPEATS))
    print(f"Median ratio {ratio:.2f}: {'within' if ratio < MOST_RATIO else 'OVER'} {MOST_RATIO}")
