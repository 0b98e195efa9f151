"""`python run.py`, with the real pip and uv, against an index on this machine."""

import ast
import io
import socket
import tarfile

import pytest

from tests.support.index import PYPROJECT, ROOT, Clone, serve_index


@pytest.fixture
def index(tmp_path):
    with serve_index(tmp_path / "index") as running:
        yield running


@pytest.fixture
def clone(tmp_path, index):
    return Clone(tmp_path / "My Documents é", index)


def fetchers(index, name):
    return {tool for tool, path in index.asked if path.startswith(f"/{name}/{name}-")}


def test_uv_installs_from_the_schools_index_only_what_is_needed_and_only_once(clone, index):
    index.offer_uv()
    first = clone.run("deal", "--seed=1")
    assert "- Installing the libraries\n" in first and first.endswith("dice 1 deal --seed=1\n")
    assert (fetchers(index, "dice"), fetchers(index, "pytest")) == ({"uv"}, set())

    assert clone.run("test", "-k", "x").endswith("pytest -k x\n")
    assert fetchers(index, "pytest") == {"uv"}

    index.asked.clear()
    assert (clone.run(), clone.run("setup", "test")) == ("dice 1\n", "")
    assert clone.run("test").startswith("pytest --numprocesses")
    assert clone.run("test", "quick", "-x").endswith(" @tests/quick.txt -x\n")
    assert not index.asked

    clone.lock("dice==2")
    assert clone.run().endswith("dice 2\n")


@pytest.mark.parametrize("trouble", ["no uv", "uv fails", "a setting that uv lacks"])
def test_pip_takes_over(clone, index, trouble):
    clone.add_environment()
    settings = {"PIP_USER": "1"}  # Common on school machines, and an error in an environment.
    if trouble == "uv fails":
        index.offer_uv("exit('blocked by a virus scanner')")
    elif trouble == "a setting that uv lacks":
        index.offer_uv()
        settings["PIP_ONLY_BINARY"] = "dice"
    output = clone.run(**settings)
    assert output.endswith("dice 1\n") and fetchers(index, "dice") == {"pip"}
    assert ("Fetching uv" in output) == (trouble != "a setting that uv lacks")


def test_an_environment_whose_python_has_gone_or_changed_is_made_again(clone, index):
    clone.add_environment()
    clone.run()
    environment = clone.folder / ".venv"
    for python in environment.glob("*/python*"):
        if python.is_file() or python.is_symlink():
            python.unlink()
    assert "made again" in (output := clone.run()) and output.endswith("dice 1\n")

    libraries = next(environment.rglob("site-packages"))
    libraries.rename(libraries.with_name("for-an-older-python"))
    assert "made again" in (output := clone.run()) and output.endswith("dice 1\n")


def test_each_failure_gives_its_own_cause_and_the_next_try_goes_on(clone, index):
    (mine := clone.folder / ".venv/notes.txt").parent.mkdir()
    mine.touch()
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        nowhere = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        for setting, named in ("PIP_INDEX_URL", "`index-url`"), ("PIP_PROXY", "`proxy`"):
            output = clone.run(status=1, **{setting: nowhere})
            assert "could not be reached" in output and named in output

    clone.lock("dice==3")
    output = clone.run(status=1)
    assert "dice==3" in output and "did not offer a version" in output

    with tarfile.open(index.folder / "dice/dice-3.tar.gz", "w:gz") as source:
        for name, content in {
            "pyproject.toml": PYPROJECT.encode(),
            "backend.py": b"def build_wheel(*_, **__): exit('a C compiler is required')",
        }.items():
            member = tarfile.TarInfo(f"dice-3/{name}")
            member.size = len(content)
            source.addfile(member, io.BytesIO(content))
    output = clone.run(status=1)
    assert "no ready-made build" in output and "The library dice" in output

    clone.lock("dice==2")
    assert clone.run().endswith("dice 2\n") and mine.exists()


def test_an_old_python_can_read_run_py():
    source = ast.parse((ROOT / "run.py").read_bytes(), feature_version=(3, 7))
    assert ast.unparse(source.body[1]) == "from __future__ import annotations"
