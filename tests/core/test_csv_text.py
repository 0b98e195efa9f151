import csv
import io

import numpy as np
import pandas as pd
import pytest

import ddlab
from ddlab._text.safe_csv import csv_text


def read(text, separator=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


@pytest.mark.parametrize(
    "name", ["a\r=1+1", "a\n=1+1", "a\r\nb", "a\t=1+1", "a;=1+1", 'a",=1', "$x^$", "a\r", ""]
)
@pytest.mark.parametrize("separator", ",;\t")
def test_a_name_stays_one_cell_whichever_separator_the_reader_expects(name, separator):
    assert read(csv_text(pd.DataFrame({name: [name]})), separator) == [[name], [name]]


@pytest.mark.parametrize("name", ["=1", "+1", "-1", "@a", " =1", "\r=1", "\t=1", "\n=1", "\ra"])
def test_a_name_that_starts_like_a_formula_is_marked_as_text(name):
    table = pd.DataFrame({name: pd.Categorical([name]), "n": [-1.5]})
    assert read(csv_text(table)) == [[f"'{name}", "n"], [f"'{name}", "-1.5"]]


def test_ordinary_tables_are_written_as_pandas_writes_them():
    table = pd.DataFrame(
        {
            "count": [-1, 10**17],
            "mean": [np.nan, -1 / 3],
            "flag": [True, False],
            7: pd.array([None, -3], "Int64"),
            "kind": pd.Categorical(["a b", None]),
        }
    )
    assert csv_text(table) == table.to_csv(index=False, lineterminator="\n")


PLAYERS = pd.DataFrame({"player": ["=1+1", "Équipe 二"], "won": [-1.5, np.nan]})


@pytest.mark.parametrize(
    "table",
    [
        PLAYERS,
        PLAYERS.set_axis([7, 3]),
        PLAYERS.set_index("player"),
        PLAYERS.set_index("player")["won"],
        PLAYERS.set_index(["player", "won"]),
    ],
)
def test_a_saved_table_is_marked_as_utf8_and_keeps_its_names_as_text(table, tmp_path):
    ddlab.save_csv(table, tmp_path / "a.csv")
    expected = "player,won\n'=1+1,-1.5\nÉquipe 二,\n"
    assert (tmp_path / "a.csv").read_bytes() == expected.encode("utf-8-sig")


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (pd.Index([3], name="round"), "round,n\n3,1\n"),
        (pd.Index(["mean"]), "index,n\nmean,1\n"),
        (pd.Index([3], name="n"), "n,n\n3,1\n"),
    ],
)
def test_labels_of_rows_are_saved(labels, expected, tmp_path):
    ddlab.save_csv(pd.DataFrame({"n": [1]}, labels), tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text("utf-8-sig") == expected


def test_what_is_no_table_is_refused_and_the_file_is_kept(tmp_path):
    (tmp_path / "a.csv").write_text("kept")
    with pytest.raises(ddlab.DdlabError, match="table"):
        ddlab.save_csv([1, 2], tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text() == "kept"
