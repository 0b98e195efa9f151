"""Walking a folder or a zip."""

import io
import os
import zipfile

import pytest

import ddlab
from ddlab._classroom import handins
from ddlab._classroom.handins import read_handins
from tests.support.handins import written, zipped


def causes(found):
    return {error.file: error.cause for error in found.skipped}


@pytest.mark.parametrize("as_zip", [False, True])
def test_a_folder_and_its_zip_read_alike(tmp_path, as_zip):
    files = {
        "Red/a.py": b"red",
        "Red/essay.pdf": b"%PDF-",
        "Red/.secret.py": b"",
        "Red/big.py": b"x" * 11,
        "Red/._a.py": b"",
        "Red/.ipynb_checkpoints/a.py": b"",
        "Blue.zip": zipped({"a.PY": b"blue", "__MACOSX/._a.PY": b""}),
        "Green.zip": b"PK cut short",
        ".DS_Store": b"",
        "index.html": b"",
        "Game 1_red_attempt_2026-10-01-10-11-12.txt": b"",
    }
    path = written(tmp_path, {"class.zip": zipped(files)} if as_zip else files)
    found = read_handins(path / "class.zip" if as_zip else path, (".py",), most_bytes=10)
    assert found.files == [
        ("Blue.zip/a.PY", b"blue"),
        ("Red/a.py", b"red"),
    ]
    words = {"Green.zip": "damaged", "Red/.secret.py": "hidden", "Red/big.py": "limit"}
    words["Red/essay.pdf"] = "not a .py file"
    assert causes(found).keys() == words.keys()
    assert all(word in causes(found)[file] for file, word in words.items())


def test_one_file_and_no_file(tmp_path):
    (found,) = read_handins(written(tmp_path, {"red.py": b"1"}) / "red.py").files
    assert found == ("red.py", b"1")
    for name in "missing", "missing.zip":
        with pytest.raises(ddlab.BadFile, match="no such file"):
            read_handins(tmp_path / name)


def test_names_from_windows_and_macs_read_as_typed(tmp_path):
    unmarked = zipped({"XXXe/a": b"1"}).replace(b"XXXe", "E\u0301e".encode())
    written(tmp_path, {"1.zip": unmarked, "2.zip": zipped({"Red\\a": b"1"})})
    assert [each.path for each in read_handins(tmp_path).files] == ["1.zip/Ée/a", "2.zip/Red/a"]


def test_damage_in_a_zip_costs_only_that_file(tmp_path):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("a", "first")
        archive.writestr("b", "second")
        archive.writestr("c", "third", zipfile.ZIP_BZIP2)
    written(tmp_path, {"c.zip": buffer.getvalue().replace(b"first", b"fir5t")})
    found = read_handins(tmp_path / "c.zip")
    assert [each.content for each in found.files] == [b"second"]
    assert "damaged" in causes(found)["a"]
    assert "unusual" in causes(found)["c"]


@pytest.mark.posix
def test_pipes_and_linked_folders_are_listed_and_not_entered(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "loop").symlink_to(tmp_path)
    assert list(causes(read_handins(tmp_path))) == ["loop", "pipe"]


def test_the_limits(tmp_path, monkeypatch):
    content = zipped({"a": b"1"})
    for _ in range(3):
        content = zipped({"z.zip": content})
    written(tmp_path, {"deep.zip": content, "c.zip": zipped(dict.fromkeys("abc", b"0" * 1000))})
    assert "inside 3" in read_handins(tmp_path / "deep.zip").skipped[0].cause
    for limit, enough in ("MOST_FILES", 3), ("MOST_BYTES_IN_ALL", 3000):
        monkeypatch.setattr(handins, limit, enough - 1)
        with pytest.raises(ddlab.BadFile, match="smaller parts"):
            read_handins(tmp_path / "c.zip")
        monkeypatch.setattr(handins, limit, enough)
        assert len(read_handins(tmp_path / "c.zip").files) == 3
