"""Walking a folder or a zip, and finding whose each file is."""

import io
import os
import zipfile

import pytest

import ddlab
from ddlab._classroom import handins
from ddlab._classroom.handins import read_handins
from ddlab._classroom.students import students_of
from tests.support.course import NOTEBOOKS
from tests.support.handins import written, zipped

MOODLE = "_assignsubmission_file"
CLASSES = {
    "Moodle": {
        f"Student One_1234{MOODLE}_/deal-game.json": "Student One",
        f"Student One_1234{MOODLE}_/saves.zip/old/other.json": "Student One",
        f"Élève O'Two_99{MOODLE}_deal-game (1).json": "Élève O'Two",
    },
    "Moodle, with namesakes": {
        f"Same Name_1{MOODLE}/a.json": "Same Name (1)",
        f"Same Name_2{MOODLE}/a.json": "Same Name (2)",
    },
    "Canvas": {
        "onestudent_12345_678901_deal-game.json": "onestudent",
        "twostudent_LATE_12346_678902_deal-game-1.json": "twostudent",
    },
    "Blackboard": {"Week_3 game_sone1_attempt_2026-03-14-09-05-33_deal-game.json": "sone1"},
    "Brightspace": {"123-456 - Student One - Mar 14, 2026 905 AM/a.json": "Student One"},
    "Classroom": {
        "Risk/Student One - Banker task.ipynb": "Student One",
        "Risk/Student Two - Banker task.ipynb": "Student Two",
        "Risk/deal-game (1) - Student Three.json": "Student Three",
    },
    "folders": {
        "Stats/Section A/Red/deal-game.json": "Red",
        "Stats/Section B/Blue/saves/week 2/first.json": "Blue",
        "Stats/Section B/Green.zip/deal-game.json": "Green",
        "Stats/20260017/deal-game.json": "20260017",
    },
    "files": {
        "Stats/red.json": "red",
        "Stats/red (1).json.txt": "red",
        "Stats/Copy of blue.json": "blue",
        "Stats/green_deal-game.json": "green",
        "Stats/seat 12.json": "seat 12",
        "Stats/deal-game.json": "deal-game",
    },
    "groups": {
        **{f"Tutor One/{name}.json": name for name in ("red", "blue", "green", "pink", "grey")},
        "Monday/white.json": "white",
        "Black/bold.json": "Black",
        "Black/timid.json": "Black",
    },
    "the whole course in each folder": {
        f"{name}/{path.name}": name for name in ("Red", "Blue") for path in NOTEBOOKS
    },
    "the course's names, with and without a student's": {
        "02-offer-curves.ipynb": "02-offer-curves",
        "02-offer-curves (1).ipynb": "02-offer-curves (1)",
        "02-offer-curves-Red.ipynb": "Red",
        "Red_03-deal-or-no-deal.ipynb": "Red",
        "06-war-by-the-numbers - Blue.ipynb": "Blue",
        "02-offer-curves/Green.ipynb": "Green",
        "07-grey.ipynb": "07-grey",
    },
    "one student": {"Red/deal-game.json": "Red", "Red/deal-game (1).json": "Red"},
    "nobody": {"deal-game.json": "deal-game", "deal-game (1).json": "deal-game (1)"},
}


@pytest.mark.parametrize("kind", CLASSES)
def test_students_are_named_by_their_paths(kind):
    paths = list(CLASSES[kind])
    assert [student.name for student in students_of(paths)] == list(CLASSES[kind].values())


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
    }
    path = written(tmp_path, {"class.zip": zipped(files)} if as_zip else files)
    found = read_handins(path / "class.zip" if as_zip else path, (".py",), most_bytes=10)
    assert found.files == [
        ("Blue.zip/a.PY", b"blue", "Blue", "folder"),
        ("Red/a.py", b"red", "Red", "folder"),
    ]
    words = {"Green.zip": "damaged", "Red/.secret.py": "hidden", "Red/big.py": "limit"}
    words["Red/essay.pdf"] = "not a .py file"
    assert causes(found).keys() == words.keys()
    assert all(word in causes(found)[file] for file, word in words.items())


def test_one_file_and_no_file(tmp_path):
    (found,) = read_handins(written(tmp_path, {"red.py": b"1"}) / "red.py").files
    assert found == ("red.py", b"1", "red", "file")
    for name in "missing", "missing.zip":
        with pytest.raises(ddlab.BadFile, match="no such file"):
            read_handins(tmp_path / name)


def test_names_from_windows_and_macs_read_as_typed(tmp_path):
    unmarked = zipped({"XXXe/a": b"1"}).replace(b"XXXe", "E\u0301e".encode())
    written(tmp_path, {"1.zip": unmarked, "2.zip": zipped({"Red\\a": b"1"})})
    assert [each.student for each in read_handins(tmp_path).files] == ["Ée", "Red"]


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
