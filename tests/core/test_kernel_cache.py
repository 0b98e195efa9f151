"""Each fault happens for real, to a small kernel, most in new processes with a small ddlab."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest

import ddlab
from ddlab._core import kernels

pytest.importorskip("numba")

FILES = {
    "__init__.py": "",
    "constants.py": "STEP = 1\n",
    "helpers.py": """
from ddlab._core.kernels import helper
from ddlab.constants import STEP

@helper
def bump(x):
    return x + STEP
""",
    "loops.py": """
from ddlab._core.kernels import kernel
from ddlab.helpers import bump

@kernel
def doubled(x):
    return 2 * bump(x)
""",
}
RUN = """
from ddlab._core import kernels
from ddlab.loops import doubled
{after_import}
answer = doubled({argument})
loop = kernels._compiled(doubled.__wrapped__)
if not hasattr(loop, "stats"):
    print(answer, "uncompiled")
else:
    print(answer, "cached" if loop.stats.cache_hits else "compiled")
"""


class Site:
    def __init__(self, folder):
        self.folder, self.package = folder, folder / "ddlab"
        self.cache = self.package / "__pycache__"
        (self.package / "_core").mkdir(parents=True)
        for name in "__init__.py", "kernels.py", "kernel_cache.py":
            shutil.copy(Path(ddlab.__file__).parent / "_core" / name, self.package / "_core")
        for name, text in FILES.items():
            (self.package / name).write_text(text)

    def start(self, before="", after_import="", argument=10):
        code = before + RUN.format(after_import=after_import, argument=argument)
        env = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
        env |= dict.fromkeys(["HOME", "XDG_CACHE_HOME", "PYTHONPATH"], str(self.folder))
        return subprocess.Popen(
            [sys.executable, "-B", "-c", code],
            cwd=self.folder,
            env=env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def run(self, *arguments, **options):
        return output(self.start(*arguments, **options))

    def edit(self, name, old, new):
        path = self.package / name
        path.write_text(path.read_text().replace(old, new))

    def entries(self):
        return sorted(self.folder.rglob("*.nb[ci]"))


def output(process):
    text = process.communicate()[0]
    assert process.returncode == 0, text
    return text.strip()


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


@pytest.fixture(scope="module")
def first_cache(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("first"))
    assert site.run() == "22 compiled"
    return site.cache


@pytest.fixture
def warm(site, first_cache):
    shutil.copytree(first_cache, site.cache)
    return site


def test_a_later_process_uses_the_cache_for_the_same_types_only(warm):
    assert warm.run(argument=0.5) == "3.0 compiled"
    assert warm.run() == "22 cached"


def test_an_edit_to_what_a_kernel_uses_replaces_its_entry_and_no_other_edit_does(warm):
    warm.edit("helpers.py", "@helper", "UNUSED = 1\n\n# Now on another line.\n@helper")
    assert warm.run() == "22 cached"
    warm.edit("constants.py", "1", "3")
    assert warm.run() == "26 compiled"
    assert len(warm.entries()) == 1


def test_an_upgrade_under_a_running_process_leaves_no_stale_code(site):
    upgrade = "import pathlib; pathlib.Path('ddlab/constants.py').write_text('STEP = 5')"
    assert site.run(after_import=upgrade) == "22 compiled"
    assert site.run() == "30 compiled"


def test_a_change_in_memory_leaves_no_stale_code(site):
    site.edit("loops.py", "@kernel", "@kernel\ndef first(x): return bump(x)\n\n@kernel")
    reload = "from ddlab import helpers, loops; loops.first(10); helpers.STEP = 5"
    assert site.run(after_import=reload) == "22 compiled"  # Numba kept the helper as it was.
    site.edit("constants.py", "1", "5")
    assert site.run() == "30 compiled"


SAMPLE = """
from typing import NamedTuple
import numpy as np
from numpy import int16 as whole
from ddlab._core.kernels import helper, kernel

STEP, SIZES, TABLE = 1, (2, 3), np.arange(2000)

class Given(NamedTuple):
    first: int
    second: int

class Made(NamedTuple):
    low: int
    high: int

@helper
def inner(x, extra=4):
    return x + STEP + extra

@helper
def outer(x):
    return inner(x) * 5 + Made(6, 7).low

@kernel
def loop(given):
    return outer(given.first) + whole(300) + sum([TABLE[1000] * SIZES[i] for i in range(2)])
"""


def run_sample(source, folder, monkeypatch):
    """What the kernel gives, what plain Python gives, and whether the kernel had to compile."""
    path, module, told = folder / "sample.py", ModuleType("sample"), []
    path.write_text(source)
    monkeypatch.setitem(sys.modules, "sample", module)
    exec(compile(source, path, "exec"), vars(module))
    given = module.Given(10, 20)
    with kernels.watched_by(kernels.Watch(lambda: told.append(True))):
        return module.loop(given), module.loop.__wrapped__(given), bool(told)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("x + STEP", "x - STEP"),
        ("* 5", "* 8"),
        ("= 1,", "= 9,"),
        ("extra=4", "extra=9"),
        ("(2, 3)", "(2, 4)"),
        ("np.arange(2000)", "np.where(np.arange(2000) == 1000, 0, np.arange(2000))"),
        ("int16 as", "float32 as"),
        ("low: int\n    high", "high: int\n    low"),
        ("first: int\n    second", "second: int\n    first"),
    ],
)
def test_whatever_a_kernel_uses_counts(old, new, tmp_path, monkeypatch):
    assert run_sample(SAMPLE, tmp_path, monkeypatch) == (5381, 5381, True)
    assert run_sample(SAMPLE, tmp_path, monkeypatch) == (5381, 5381, False)
    answer, plain, compiled = run_sample(SAMPLE.replace(old, new), tmp_path, monkeypatch)
    assert compiled and answer == plain


def test_a_kernel_that_names_something_unknown_is_never_cached(tmp_path, monkeypatch):
    source = "import math\n" + SAMPLE.replace("x + STEP", "x + int(math.e) - 1")
    for _ in range(2):
        assert run_sample(source, tmp_path, monkeypatch) == (5381, 5381, True)


@pytest.mark.parametrize("first", ["kernels.can_compile()", "doubled(10)"])
def test_ctrl_c_waits_for_numba_and_leaves_it_whole(site, first):
    """Ctrl-C comes again and again, while Numba loads and while it compiles."""
    interrupted = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
pressing = True
sys.addaudithook(
    lambda event, details: pressing and event == "import" and details[0].startswith("numba.np.")
    and signal.raise_signal(signal.SIGINT)
)
try:
    {first}
except KeyboardInterrupt:
    pressing = False
    print("stopped")
"""
    assert site.run(after_import=interrupted) == "stopped\n22 compiled"


def test_another_numba_replaces_the_entry(warm):
    assert warm.run("import numba; numba.__version__ += '.1'") == "22 compiled"
    assert len(warm.entries()) == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: (
            content[:1000] + bytes(byte ^ 1 for byte in content[1000:1200]) + content[1200:]
        ),
    ],
    ids=["empty", "truncated", "garbled machine code"],
)
def test_a_damaged_file_heals(warm, damage):
    (entry,) = warm.entries()
    entry.write_bytes(damage(entry.read_bytes()))
    assert warm.run() == "22 compiled"
    assert warm.run() == "22 cached"


def test_a_disk_that_fills_up_during_the_write(site):
    pytest.importorskip("resource")
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    assert site.run(limit) == "22 compiled"
    assert [entry.stat().st_size for entry in site.entries()] == [100]
    assert site.run() == "22 compiled"
    assert site.run() == "22 cached"


def test_folders_that_cannot_be_written(site):
    site.cache.touch()  # Even root cannot make a folder where a file stands.
    for users_cache in "numba", "Library":
        (site.folder / users_cache).touch()
    assert site.run() == "22 compiled"
    assert not site.entries()


def test_processes_that_start_at_once_each_get_their_own_types(site):
    answers = {10: "22", 0.5: "3.0"}
    started = [(answers[each], site.start(argument=each)) for each in (10, 0.5, 10)]
    for answer, process in started:
        assert output(process) in (f"{answer} compiled", f"{answer} cached")
    for argument, answer in answers.items():
        assert site.run(argument=argument) == f"{answer} cached"


@pytest.mark.parametrize("error", ["OSError", "ImportError"])
def test_a_numba_that_fails_on_import(site, error):
    (site.folder / "numba.py").write_text(f"raise {error}('broken')")
    assert site.run() == "22 uncompiled"


@pytest.mark.parametrize(
    "change",
    [
        "del caching.CompileResultCacheImpl",
        "del caching.CompileResultCacheImpl.rebuild, caching.CompileResultCacheImpl.reduce",
        "caching.NullCache.load_overload = lambda self, signature, context, new=None: None",
    ],
)
def test_a_numba_with_other_insides_compiles_without_a_cache(warm, change):
    assert warm.run(f"from numba.core import caching; {change}") == "22 compiled"
