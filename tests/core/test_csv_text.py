import csv
import io

import numpy as np
import pandas as pd
import pytest

from ddlab._core.tables import csv_text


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
