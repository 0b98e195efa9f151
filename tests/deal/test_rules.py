from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ddlab import BadFile, DdlabError
from ddlab.deal import Rules
from tests.support.games import boards

BOARD = Rules([0.5, 20, 300, 2500, 40_000, 1_000_000], [3, 1, 1])
WRITTEN = {
    "course": "0.5\r\n20\r\n300\r\n2500\r\n40000\r\n1000000\r\n\r\n\r\n3\r\n3\r\n1\r\n1\r\n\r\n",
    "no gap or last newline": "0.5\n20\n300\n2500\n40000\n1000000\n3\n3\n1\n1",
    "double spaced": "0.5\n\n20\n\n300\n\n2500\n\n40000\n\n1000000\n\n\n3\n\n3\n\n1\n\n1\n",
    "any order": "1000000 .5 300 20 40000 2500\n3\n3 1 1",
    "dollars": "$0.50\n$20\n$300\n$2,500\n$40,000\n$1,000,000\n\n3\n3\n1\n1\n",
    "dollars in a row": "$0.50, $20, $300, $2,500, $40,000, $1,000,000\n3\n3,1,1",
    "dollars packed": "$0.50,$20,$300,$2,500,$40,000,$1,000,000\n3,3,1,1",
    "spaced signs": "$ 0.50 $ 20 $ 300 $ 2,500 $ 40,000 $ 1,000,000 3 3 1 1",
    "german": "0,50 €\n20,00 €\n300,00 €\n2.500,00 €\n40.000,00 €\n1.000.000,00 €\n\n3\n3\n1\n1",
    "french": "0,5\n20\n300\n2 500\n40\u202f000\n1\u00a0000\u00a0000\n\n3\n3\n1\n1",
    "swiss": "CHF 0.50\nCHF 20\nCHF 300\nCHF 2'500\nCHF 40’000\nCHF 1'000'000\n3\n3\n1\n1",
    "indian": "₹0.50\n₹20\n₹300\n₹2,500\n₹40,000\n₹10,00,000\n3\n3\n1\n1",
    "words for signs": "0.5 dollars\n20 dollars\n300\n2500\n40000\n1000000 USD\n3\n3\n1\n1",
    "excel column": '\ufeffAmount,\n0.5,\n20,\n300,\n"2,500",\n"40,000",\n1.00E+06,\n,\n3,\n3,\n1,\n1,',
    "comma row": "0.5,20,300,2500,40000,1000000\n3,,,,,\n3,1,1,,,",
    "quoted row": '"0.5","20","300","2,500","40,000","1,000,000","3","3","1","1"',
    "semicolons": "sep=;\n0,5;20;300;2.500;40.000;1.000.000\n3\n3;1;1",
    "tabs": "0.5\t20\t300\t2 500\t40 000\t1 000 000\n3\t3\t1\t1",
    "python": "[0.5, 20.0, 300.0, 2500.0, 40_000, 1e6]\n3\n[3, 1, 1]",
    "title": "Class 7 board, 2026\n====\n# low\n0.5 # tiny\n20\n300\n2500\n40000\n1000000\n3\n3\n1\n1",
    "labels": "Amounts: 0.5 20 300 2500 40000 1000000\nRounds: 3\nSchedule: 3 1 1",
    "labelled rounds": "Prizes\n0.5\n20\n300\n2500\n40000\n1000000\nNumber of rounds\n3\nRound 1: 3\nRound 2: 1\nRound 3: 1",
    "numbered rows": "Case,Amount\n1,0.5\n2,20\n3,300\n4,2500\n5,40000\n6,1000000\n\n3\n3\n1\n1",
    "a column of notes": 'Amount,Note\n0.5,tiny\n20,2 tens\n300,\n"2,500",ok\n40000,7\n1000000,top\n3,rounds\n3,\n1,\n1,',
    "pasted from a page": "```text\n0.5 20 300 2500 40000 1000000\n3\n3 1 1\n```",
    "a comment like a header": "# Amounts, lowest first\n$0.50\n$20\n$300\n$2,500\n$40,000\n$1,000,000\n\n3\n3\n1\n1",
    "a title like a header": "Prizes, in euros\n0,50\n20,00\n300,00\n2500,00\n40000,00\n1000000,00\n\n3\n3\n1\n1",
    "rows that look like one number": "0.5 2500 40000 1000000\n20 300\n\n3\n3\n1\n1",
    "counted in words": "0.5\n20\n300\n2500\n40000\n1000000\n3 rounds\n3 cases\n1 case\n1 case",
    "pandas": ",amount\n0,0.5\n1,20.0\n2,300.0\n3,2500.0\n4,40000.0\n5,1000000.0\n6,3.0\n7,3.0\n8,1.0\n9,1.0",
}


@pytest.mark.parametrize(
    ("name", "total", "schedule"),
    [
        (16, 3_411_650, "6531"),
        (18, 4_911_675, "65321"),
        (20, 6_161_680, "65431"),
        (22, 4_311_931, "764211"),
        (24, 9_269_441, "6543221"),
        (26, 3_418_431, "6543211111"),
        ("us", 3_418_416.01, "6543211111"),
        ("UK", 565_666.61, "5333331"),
    ],
)
def test_the_standard_boards(name, total, schedule):
    rules = Rules.standard(name)
    assert sum(rules.amounts) == pytest.approx(total, abs=1e-6)
    assert rules.schedule == tuple(map(int, schedule)) and sum(rules.schedule) == rules.cases - 1
    assert rules.currency == {"us": "$", "UK": "£"}.get(name, "")
    assert not rules.twist and not rules.swap


@pytest.mark.parametrize("text", WRITTEN.values(), ids=WRITTEN)
def test_a_board_reads_the_same_however_it_is_written(text):
    assert Rules.parse(text) == BOARD


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("10\n20\n3OO\n\n1\n2", 3, "letter O"),
        ("5OO\n20\n30\n\n1\n1", 1, "letter O"),
        ("l00\n20\n30\n\n1\n1", 1, "not a number"),
        ("#REF!\n20\n30\n40\n\n1\n1", 1, "'#REF!' is not a number"),
        ("1 milion\n20\n30\n40\n\n1\n1", 1, "'1 milion' is not a number"),
        ("10\nten\n30\n\n1\n2", 2, "not a number"),
        ("-$10\n20\n30\n\n1\n2", 1, "negative"),
        ("10\n1e99\n30\n\n1\n2", 2, "too large"),
        ("10\n20\n30\n\n2\n2\n1", 5, "opens 3 of 3"),
        ("10\n20\n30\n40\n\n3\n1\n1", 6, "3 rounds are announced and 2 given"),
        ("10\n20\n30\n\n1\n1.5", 6, "whole numbers"),
        ("10\n1.500\n30\n\n1\n2", 2, "unclear whether '1.500' means 1.5 or 1500"),
        ("0.5\n0,25\n30\n\n1\n2", 2, "commas and points differently"),
        ("$1\n£2\n$3\n\n1\n2", 2, "mixes"),
        ("10,1,000,30,1,2", 1, "unclear whether '000'"),
        ("10 20 30 40 50 1 1", 1, "unclear whether the last numbers are a schedule"),
        ("10 20 30 40 50 3 1", 1, "put them in rising order"),
        ("Only a title", None, "no numbers"),
        ("7\n" * 5_000, None, "far too long"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_board_names_its_line_and_cause(text, line, cause):
    with pytest.raises(BadFile, match=cause) as raised:
        Rules.parse(text)
    assert raised.value.line == line


def test_one_row_of_hundreds_is_not_one_amount():
    for row in "100 200 300", "100,200,300":
        assert Rules.parse(f"{row}\n\n2\n1\n1").amounts == (100, 200, 300)


def test_where_the_amounts_end(tmp_path):
    text = "10 20 30 40 50 2 1 1"  # Five amounts and two rounds, or six and one.
    assert Rules.parse(text, cases=6).schedule == (1,)
    (tmp_path / "Data5.txt").write_text(text)
    assert Rules.read(tmp_path / "Data5.txt").schedule == (1, 1)
    assert Rules.read(tmp_path / "Data5.txt", cases=6).cases == 6
    assert Rules.parse("10\n20\n30\n40\n50\n\n2\n1\n1").cases == 5
    assert Rules.parse("10 20 30 2 1 1").cases == 3  # The one reading that opens all but one.


@given(
    boards(most=12, amounts=st.floats(0, 1e15) | st.integers(0, 5) | st.just(1.125)),
    st.sampled_from(["", "$", "€", "Rs.", "zł"]),
    st.text(max_size=12),
    st.sampled_from(["mine.txt", "Data4.txt"]),
)
def test_save_then_read_gives_the_same_board(tmp_path, rules, currency, title, name):
    rules = replace(rules, currency=currency, title=title)
    rules.save(tmp_path / name)
    back = Rules.read(tmp_path / name, swap=rules.swap, twist=rules.twist)
    assert back == rules == eval(repr(rules)) and back.currency == currency


def test_an_ordinary_board_is_saved_as_numbers_alone(tmp_path):
    Rules([5, 0.5, 1000], [1, 1]).save(tmp_path / "b")
    assert (tmp_path / "b").read_text() == "0.50\n5\n1000\n\n2\n1\n1\n"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Rules([1], [1]), "at least 2"),
        (lambda: Rules(range(10**12), [1]), "at most 100"),
        (lambda: Rules([1, -2], [1]), "Each amount"),
        (lambda: Rules([1, "2"], [1]), "Each amount"),
        (lambda: Rules([1, float("nan")], [1]), "Each amount"),
        (lambda: Rules([1, 2], [2]), "opens 2 of 2"),
        (lambda: Rules([1, 2], []), "opens 0 of 2"),
        (lambda: Rules([1, 2, 3], [0, 1]), "Each count"),
        (lambda: Rules([1, 2], 1), "must be a list"),
        (lambda: Rules([1, 2], [1], currency="<b>"), "currency"),
        (lambda: Rules.standard(17), "Choose 16, 18"),
    ],
)
def test_bad_rules_are_explained(make, message):
    with pytest.raises(DdlabError, match=message):
        make()
