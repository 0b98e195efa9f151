"""Each fault happens for real, in new processes, to a small kernel in a small copy of ddlab."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ddlab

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


def test_a_run_is_told_of_compiling_but_not_of_loading(site):
    watch = "with kernels.watched_by(kernels.Watch(lambda: print('told'))): doubled(10)"
    assert site.run(after_import=watch).endswith("told\n22 compiled")
    assert site.run(after_import=watch) == "22 cached"


def test_an_edit_in_another_file_is_noticed_and_old_entries_go(warm):
    (warm.cache / "ddlab-of-a-kernel-since-renamed.nbc").touch()
    warm.edit("helpers.py", "x + STEP", "x - STEP")
    assert warm.run() == "18 compiled"
    warm.edit("constants.py", "1", "3")
    assert warm.run() == "14 compiled"
    assert len(warm.entries()) == 1


def test_an_upgrade_under_a_running_process_leaves_no_stale_code(site):
    upgrade = "import pathlib; pathlib.Path('ddlab/constants.py').write_text('STEP = 5')"
    assert site.run(after_import=upgrade) == "22 compiled"
    assert site.run() == "30 compiled"


def test_a_module_imported_after_an_upgrade_does_not_get_the_old_code(warm):
    upgrade = "import ddlab._core.kernels, pathlib\n"
    upgrade += "pathlib.Path('ddlab/constants.py').write_text('STEP = 5')"
    assert warm.run(upgrade) == "30 compiled"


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


@pytest.mark.parametrize("error", ["OSError", "ImportError", "AttributeError", "SystemError"])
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
