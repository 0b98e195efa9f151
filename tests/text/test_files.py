import os
import pickle

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ddlab import BadFile, DdlabError, deal, war
from ddlab._text import files
from ddlab._text.safe_csv import csv_text
from ddlab.deal._wager.quiz import read_quiz

READERS = [deal.Rules.read, war.Deck.read, deal.Game.load, deal.read_offers, read_quiz]
every_reader = pytest.mark.parametrize("read", READERS, ids=lambda read: read.__qualname__)
PIECES = [
    *[
        "0",
        "1",
        "2",
        "3",
        "5",
        "10",
        "51",
        "000",
        "1,000",
        "1.5",
        "1e400",
        "-",
        "$",
        "€",
        "K",
        "A",
        "h",
        "♠",
        "of",
        "joker",
        "Rounds:",
        "#",
        "//",
        '"',
        "{",
        "}",
        "[",
        "]",
        "null",
        "٣",
        "²",
        "_",
    ],
    *" \t,;.\n\r\xa0",
    *["\n\n", "game,round,remaining,offer\n", "level,question,right,wrong1,explanation\n"],
    '{"format": "ddlab deal game", "version": 1',
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_every_usual_encoding_reads_the_same(encoding, line_end):
    text = "Café\n50 €\n\n£1\n"
    assert files.decode(text.replace("\n", line_end).encode(encoding), "x") == text


@every_reader
@given(
    st.binary(max_size=80)
    | st.lists(st.sampled_from(PIECES), max_size=40).map(lambda p: "".join(p).encode())
)
def test_any_bytes_give_a_result_or_bad_file(tmp_path, read, content):
    (path := tmp_path / "any.txt").write_bytes(content)
    try:
        assert len(repr(read(path))) > 0
    except BadFile as error:
        assert str(error).startswith(str(path)) and error.cause.endswith(".")


@every_reader
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"1\n" * 10_000_001, "over the limit of (1|20) MB"),
        (b"PK\x03\x04sheet", "Save it as plain text or CSV"),
        (b"{\\rtf1 KH}", "rich text"),
        (b"\x89PNG\r\n\x1a\n\0\1", "not a text file"),
        (b"\xff\xfe1\x002", "damaged"),
    ],
    ids=["huge", "xlsx", "rtf", "png", "cut utf-16"],
)
def test_other_kinds_of_file_are_named(tmp_path, read, content, cause):
    (path := tmp_path / "file").write_bytes(content)
    with pytest.raises(BadFile, match=cause):
        read(path)


def test_a_file_may_have_1_mb(tmp_path):
    (path := tmp_path / "file").write_bytes(b"1" * 1_000_000)
    assert len(files.read_text(path)) == 1_000_000
    path.write_bytes(b"1" * 1_000_001)
    with pytest.raises(BadFile, match="over the limit of 1 MB"):
        files.read_text(path)


@every_reader
def test_a_missing_file_a_folder_and_a_non_name(tmp_path, read):
    for path, cause in (
        (tmp_path / "no.txt", "no such file"),
        (tmp_path, "folder"),
        (3, "file name"),
    ):
        with pytest.raises(DdlabError, match=cause):
            read(path)


def test_a_failed_save_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    (path := tmp_path / "deck.txt").write_text("old")

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    for thing in war.Deck(), deal.Rules.standard(), deal.Game():
        with pytest.raises(BadFile, match="No space left"):
            thing.save(path)
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


def test_a_windows_path_whose_backslashes_python_has_eaten_is_explained(tmp_path):
    for use in files.read_text, lambda path: files.write_text(path, ""):
        with pytest.raises(BadFile, match="Write / in place of each"):
            use(tmp_path / "lessons\new" / "board.txt")


def test_a_file_that_excel_holds_open_is_explained_and_kept(tmp_path, monkeypatch):
    (path := tmp_path / "marks.csv").write_text("old")

    def locked(*_):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(os, "replace", locked)
    with pytest.raises(BadFile, match=r"Access is denied.*such as Excel, close it"):
        files.write_text(path, "new")
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


@pytest.mark.posix
def test_saving_keeps_links_and_permissions(tmp_path):
    (real := tmp_path / "real").write_text("old")
    real.chmod(0o600)
    (link := tmp_path / "link").symlink_to(real)
    files.write_text(link, "new")
    assert link.is_symlink() and real.read_text() == "new" and real.stat().st_mode & 0o777 == 0o600
    with pytest.raises(BadFile, match="folder does not exist"):
        files.write_text(tmp_path / "no" / "file", "")
    with pytest.raises(BadFile, match="not a plain file"):
        files.write_text(tmp_path, "")


def test_bad_file_survives_the_trip_from_another_process():
    assert str(pickle.loads(pickle.dumps(BadFile("wrong.", "a.txt", 3)))) == "a.txt, line 3: wrong."


def test_csv_keeps_text_as_text_and_numbers_as_numbers():
    assert (
        csv_text(pd.DataFrame({"name": ["=1+1", "a,b"], "n": [-1, 2]}))
        == 'name,n\n\'=1+1,-1\n"a,b",2\n'
    )
