"""Reading offers: each layout, in each kind of source."""

import re
import warnings

import openpyxl
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from ddlab import BadFile, DdlabError, deal
from tests.support.games import boards, seeds
from tests.support.offers import LAYOUTS, as_flags, played

CSV = """game,round,remaining,offer,decision
A,1,0.5 1000 3000,1200.5,no deal
A,2,0.5 3000,1500,deal
"""
BOARD = deal.Rules([0.5, 10, 100, 1000, 5000], [2, 1, 1], currency="£")
LOG = """Box No.,Amount,Verdict,Round,Player,Date
1,£10,,1,Ann,1 May
4,"£5,000",,1,Ann,1 May
Banker's offer,£90,No Deal,1,Ann,1 May
2,£100,,2,Ann,1 May
Bankers Offers,£400,DEAL,2,Ann,1 May
Contestant's box 3,50p,NA,3,Ann,1 May
"""
LOGGED = [(1, (0.5, 100, 1000), 90, "no deal"), (2, (0.5, 1000), 400, "deal")]


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (path := tmp_path / "offers.csv").write_text(text, "utf-8")
        with warnings.catch_warnings(record=True, action="always") as caught:
            table = deal.read_offers(path, **options)
        assert len(caught) == bool(table.attrs["skipped"])
        return table

    return read


def facts(table):
    decisions = [None if pd.isna(each) else each for each in table["decision"]]
    return list(zip(table["round"], table["remaining"], table["offer"], decisions, strict=True))


def causes(table):
    return "\n".join(table.attrs["skipped"])


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("source", ["csv", "xlsx", "frame"])
@settings(max_examples=12)
@given(
    boards(amounts=st.integers(1, 10**7).map(lambda cents: cents / 100)).filter(
        lambda rules: rules.rounds > 1
    ),
    seeds,
)
def test_played_games_come_back(tmp_path, layout, source, rules, seed):
    # With one offer a game and half of the cases open, 1 could mean either.
    assume(layout is not as_flags or rules.rounds > 2 or 2 * rules.schedule[0] != rules.cases)
    offers = list(played(rules, seed))
    header, *rows = layout(offers, rules)
    frame, path = pd.DataFrame(rows, columns=header), tmp_path / f"offers.{source}"
    if source == "csv":
        frame.to_csv(path, index=False)
    elif source == "xlsx":
        frame.to_excel(path, index=False, startrow=2, startcol=1)
    table = deal.read_offers(frame if source == "frame" else path, rules=rules)
    assert facts(table) == [each[1:5] for each in offers]
    assert table["game"].tolist() == [each[0] for each in offers]
    assert table.attrs == {"skipped": [], "rules": rules}


@pytest.mark.parametrize(
    "text",
    [
        "Show data\n\nGame;Round;Remaining;Offer;Decision\n"
        'A;1;0,5 1000 3000;"1.200,50 €";No Deal\n;;;;\nA;2;0,5 3000;1.500 €;DEAL',
        "offer\tgame\tdecision\tround\tremaining\tnote\n1200.5\tA\tND\t1\t3000 1000 .5\tx\n"
        "1500\tA\tD\t2\t3000 .5",
        ',game,round,remaining,offer,decision\n0,A,1.0,"[0.5, 1000, 3000]","$1,200.50",no_deal\n'
        '# end\n1,A,2,"$0.50 $3,000", "1,500" ,yes',
        "game;round;remaining;offer;decision\nA;1;0.5 1\xa0000 3000;1200,5;no deal\n"
        "A;2;0.5 3000;1500;deal",
    ],
)
def test_offers_read_the_same_however_they_are_saved(tmp_path, text):
    (tmp_path / "plain.csv").write_text(CSV)
    (tmp_path / "other.csv").write_text(text, "utf-16", newline="\r\n")
    plain = deal.read_offers(tmp_path / "plain.csv")
    assert plain.iloc[1].tolist() == ["A", 2, (0.5, 3000), 1500, "deal", 1500.25, 1500 / 1500.25]
    assert deal.read_offers(tmp_path / "other.csv").equals(plain)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("1500", "lots", "line 3: 'lots' is not a number"),
        ("A,2", "#N/A,#N/A", "line 3.*formula with no value"),
        ("1500", "-1", "line 3.*out of range"),
        ("1500", "1,500", "line 3.*more cells"),
        ("A,2", ",2", "line 3.*game cell is empty"),
        ("1500", "", "line 3.*missing"),
        ("A,2", "A,two", "line 3.*round"),
        ("0.5 3000", "3000", "line 3.*2 to 100"),
        (",deal", ",maybe", "line 3.*deal or no deal"),
    ],
)
def test_a_bad_row_is_listed_with_its_line_and_cause(tmp_path, old, new, cause):
    (tmp_path / "bad.csv").write_text(CSV.replace(old, new))
    with pytest.warns(UserWarning, match="Read 1 offer, but could not use 1 row"):
        offers = deal.read_offers(tmp_path / "bad.csv")
    (message,) = offers.attrs["skipped"]
    assert re.search(cause, message) and offers["offer"].tolist() == [1200.5]


def test_a_point_in_an_offer_is_a_thousands_separator_only_among_semicolons(tmp_path):
    text = "game,round,remaining,offer\nA,1,0.01 50000,21.000"
    (path := tmp_path / "offers.csv").write_text(text)
    with pytest.raises(BadFile, match="unclear whether"):
        deal.read_offers(path)
    path.write_text(text.replace(",", ";"))
    assert deal.read_offers(path)["offer"][0] == 21_000


def test_the_table_reads_back_as_itself_and_can_be_fitted_and_scored(read):
    table = read(LOG, rules=BOARD)
    assert facts(table) == LOGGED and set(table["game"]) == {"Ann 1 May"}
    assert deal.read_offers(table).equals(table) and read(table.to_csv()).equals(table)
    assert deal.read_offers(table.set_index(["game", "round"])).equals(table)
    error = deal.score(deal.bankers.fair, table)["median_error"]
    assert error[2] == pytest.approx(500.25 / 400 - 1)
    fitted = deal.bankers.fit(pd.concat([table, table.assign(game="Bo")]))
    assert deal.score(fitted, table)["median_error"]["all"] == pytest.approx(0, abs=0.01)


def test_numbers_in_a_frame_are_never_ambiguous():
    frame = pd.DataFrame({"game": [7], "round": 1, "remaining": [[1.234, 9]], "offer": 2.345})
    table = deal.read_offers(frame.assign(decision=True))
    assert facts(table) == [(1, (1.234, 9), 2.345, "deal")] and table["game"][0] == "7"


def test_numbers_that_a_workbook_shows_alike_keep_their_own_values(tmp_path):
    book = openpyxl.Workbook()
    for row in ["ID", "Round", "Offer", 1, 9], ["A", 1, 4.25, 1, 1], ["B", 1, 4.125, 1, 1]:
        book.active.append(row)
    book.active["C2"].number_format = book.active["C3"].number_format = "£0"
    book.active.append(["=A3", 2, 5, 1, 1])
    book.save(path := tmp_path / "a.xlsx")
    with pytest.warns(UserWarning, match="line 4: the game is '=A3', a formula with no value"):
        assert deal.read_offers(path)["offer"].tolist() == [4.25, 4.125]


def test_columns_names_other_headings(read):
    text = "Who,Day,Step,Left,Offer,Bid,Said\nAnn,Mon,1,1 9,0,4,no\nAnn,Tue,1,1 7,0,3,wager"
    named = {"round": "step", "remaining": "Left", "offer": "Bid", "decision": "Said"}
    table = read(text, columns={**named, "game": ["Who", "Day"], "player": "Who"})
    assert facts(table) == [(1, (1, 9), 4, "no deal"), (1, (1, 7), 3, "wager")]
    assert table[["game", "player"]].to_numpy().tolist() == [["Ann Mon", "Ann"], ["Ann Tue", "Ann"]]


def test_columns_carries_further_columns_with_numbers_as_numbers(read):
    text = (
        "Name,Round,Remaining,Offer,Age,Won,Class,Seat,Keen\n"
        'Ann,1,1 9,4,34,"£1,250",7b,007,TRUE\nBo,1,1 9,4,51,,7c,012,'
    )
    wanted = {each.lower(): each for each in ("Age", "Won", "Class", "Seat", "Keen", "Name")}
    expected = {
        "age": [34, 51],
        "won": [1250, None],
        "class": ["7b", "7c"],
        "seat": ["007", "012"],
        "keen": pd.array([True, None]),
        "name": ["Ann", "Bo"],
    }
    pd.testing.assert_frame_equal(read(text, columns=wanted).loc[:, "age":], pd.DataFrame(expected))


def test_a_slip_among_further_numbers_is_named(tmp_path):
    (path := tmp_path / "a.csv").write_text("ID,Round,Offer,1,9,Age\nA,1,4,1,1,34\nB,1,4,1,1,5l")
    with pytest.warns(UserWarning, match="line 3: '5l' is not a number"):
        assert deal.read_offers(path, columns={"age": "Age"})["age"].tolist() == ["34", "5l"]


@pytest.mark.parametrize("key", ["Decision", "decison", "verdict", "gmae", "players", "share"])
def test_a_slip_for_one_of_our_keys_is_no_further_column(read, key):
    with pytest.raises(DdlabError, match=f"key '{key}', which is too like"):
        read(CSV, columns={key: "decision"})


def test_a_column_of_decisions_under_another_heading_is_named(tmp_path):
    (path := tmp_path / "a.csv").write_text(CSV.replace("decision", "decison"))
    with pytest.warns(UserWarning, match="give columns={.decision.: 'decison'}"):
        assert deal.read_offers(path)["decision"].isna().all()


@pytest.mark.parametrize("words", [("yes", "no"), ("1", "0"), ("No deal", "Deal")])
def test_yes_under_no_deal_is_a_refusal(read, words):
    text = "ID,Round,Amounts,Offer,No deal?\nA,1,1 5 9,3,{}\nA,2,1 9,4,{}".format(*words)
    assert read(text)["decision"].tolist() == ["no deal", "deal"]


def test_decisions_in_another_language_are_refused_with_a_line_that_translates_them(tmp_path):
    text = CSV.replace("no deal", "weiter").replace("deal", "Ja") + "B,1,1 9,4,"
    (path := tmp_path / "a.csv").write_text(text)
    with pytest.raises(BadFile, match=r"line 2: .*'weiter'") as caught:
        deal.read_offers(path)
    line = caught.value.cause.partition("in: ")[2].rstrip(".")
    line = line.replace("...", "no deal", 1).replace("...", "deal")
    table = eval(line, {"deal": deal, "table": pd.read_csv(path)})
    assert [each[3] for each in facts(table)] == ["no deal", "deal", None]


@pytest.mark.parametrize(
    "rows",
    ["A,1,3,1,1,1,0,0", "A,1,3,1,1,1,0,0\nA,2,3,1,1,0,0,0\nB,1,3,1,1,0,0,0\nB,2,3,1,1,1,0,0"],
    ids=["no sign", "both signs"],
)
def test_ones_that_may_mean_either_are_refused(read, rows):
    with pytest.raises(BadFile, match=r"unclear whether 1 marks.*rules="):
        read(f"ID,Round,Offer,0.5,10,100,1000,5000\n{rows}")


@pytest.mark.parametrize("marks", ["1,1,1,0,0", "0,0,0,1,1"])
def test_the_board_tells_what_the_ones_mean(read, marks):
    table = read(f"ID,Round,Offer,0.5,10,100,1000,5000\nA,1,3,{marks}", rules=BOARD)
    assert facts(table) == [(1, (0.5, 10, 100), 3, None)]


@pytest.mark.parametrize("heading", ["2 milion", "two million", "Z000", "", "1 car"])
def test_a_heading_beside_the_amounts_is_never_passed_over(read, heading):
    with pytest.raises(BadFile, match=f"line 1: the heading of column 6, '{heading}', is not"):
        read(f"ID,Round,Offer,1,5,{heading}\nA,1,3,1,1,1")


def test_a_column_of_ones_that_is_no_prize_can_be_named(read):
    table = read("ID,Round,Offer,Female,1,5\nA,1,3,1,1,1", columns={"female": "Female"})
    assert facts(table) == [(1, (1, 5), 3, None)] and table["female"][0] == 1


def test_a_row_can_be_set_aside_as_a_comment(read):
    table = read("game,round,remaining,offer\n# A,1,1 9,2\n#2,1,1 9,3")
    assert table["game"].tolist() == ["#2"] and not causes(table)


@pytest.mark.parametrize("ending", ["deal", "wager"])
def test_an_offer_after_the_end_is_not_a_decision(read, ending):
    table = read(f"game,round,remaining,offer,decision\nA,2,1 9,4,no\nA,1,1 5 9,3,{ending}")
    assert facts(table) == [(2, (1, 9), 4, None), (1, (1, 5, 9), 3, ending)]
    assert "line 2: the offer is kept" in causes(table)
    table = read(LOG.replace("No Deal", ending), rules=BOARD)
    assert facts(table) == [(*LOGGED[0][:3], ending)] and "line 6: this offer is left" in causes(
        table
    )


def test_a_deal_ends_the_game_even_if_its_offer_cannot_be_read(read):
    table = read("game,round,remaining,offer,decision\nA,1,1 5 9,a car,deal\nA,2,1 9,4,no")
    assert facts(table) == [(2, (1, 9), 4, None)]


def test_a_copy_is_dropped_and_rows_that_disagree_are_both_dropped(read):
    table = read("game,round,remaining,offer\nA,1,1 9,2\nA,1,1 9,2\nB,1,1 9,2\nB,1,1 9,3")
    assert table["game"].tolist() == ["A"]
    assert re.findall(r"line (\d): game '.' has round 1 twice", causes(table)) == ["3", "4", "5"]


@pytest.mark.parametrize(
    "rows",
    [
        "A,1,3,1,1,1,0\nA,2,4,0,1,1,0",
        "A,1,3,x,x,x,\nA,2,4,,x,x,",
        "A,1,3,0,0,0,1\nA,2,4,1,0,0,1",
        "A,1,3,1.000,1E+00,TRUE,0.0\nA,2,4,no,1,yes,0E+00",
    ],
    ids=["in play", "crosses", "opened", "spellings"],
)
def test_columns_may_mark_the_amounts_in_play_or_those_opened(read, rows):
    table = read(f'Name,Round,Offer ($),$1,$5,"$1,000",2000\n{rows}')
    assert facts(table) == [(1, (1, 5, 1000), 3, None), (2, (5, 1000), 4, None)]


def test_amounts_are_written_as_on_a_board_but_a_car_is_not_money(read):
    table = read("ID,Round,Offer,50p,£5K,£1 million\nA,1,£2.5k,1,1,1\nB,1,1 car,1,1,0")
    assert facts(table) == [(1, (0.5, 5000, 1e6), 2500, None)] and "'1 car'" in causes(table)
    sweets = deal.Rules([1, 5, 9], [1, 1], currency="sweets")
    table = read("ID,Round,Box,Prize\nA,1,2,1 sweet\nA,1,Offer,6 sweets", rules=sweets)
    assert facts(table) == [(1, (5, 9), 6, None)]


def test_a_heading_may_be_wrapped(read):
    table = read('"ID\nNumber",Round,1,5,"Bank\nOffer",9\nA,1,1,0,3,1')
    assert facts(table) == [(1, (1, 9), 3, None)]


def test_a_gap_among_zeros_and_ones_is_not_a_zero(read):
    table = read("ID,Round,Offer,1,5,9\nA,1,3,1,1,0\nB,1,3,1,,1")
    assert len(table) == 1 and "line 3: the column for 5 has ''" in causes(table)


def test_offers_that_do_not_fit_the_board_are_skipped(read):
    rows = "A,1,10 100 1000,5\nB,1,10 10 100,5\nC,1,10 100,5\nD,3,10 100,5"
    table = read(f"game,round,remaining,offer\n{rows}", rules=BOARD)
    assert table["game"].tolist() == ["A"]
    assert re.search(
        "(?s)no case left for £10.*has 2 cases left.*no offer in round 3", causes(table)
    )


@pytest.mark.parametrize(
    ("old", "new", "kept", "cause"),
    [
        ("50p", "£7", 0, "on line 7 £7 is not on the board"),
        ("£100,", "£10,", 0, "on line 5 £10 is opened once too often"),
        ("£100,", "a holiday,", 0, "on line 5 'a holiday' is not a number"),
        ("2,£100,,2,Ann,1 May\n", "", 1, "line 5: round 2 has 3 cases left"),
        ("£400", "Swap", 1, "line 6: 'Swap' is not a number"),
        ("£400", "£4.000", 1, "line 6: '£4.000' uses commas and points differently"),
        ("£400", '"£4,00"', 1, "line 6: '£4,00' uses commas and points differently"),
        ("Contestant's box 3,50p", "Ann takes home,£400", 2, "line 7: .*neither a case nor"),
    ],
)
def test_a_fault_in_a_log_of_cases_never_gives_a_wrong_offer(read, old, new, kept, cause):
    sound = LOG.partition("\n")[2]
    text = LOG.replace(old, new) + "".join(
        sound.replace("1 May", f"{day} May") for day in (2, 3, 4, 5)
    )
    table = read(text, rules=BOARD)
    assert facts(table) == LOGGED[:kept] + LOGGED * 4 and re.search(cause, causes(table))


def test_a_log_may_have_two_games_under_one_name_or_be_in_any_order(read):
    header, *rows = LOG.splitlines(keepends=True)
    table = read(LOG + "".join(rows).replace("£90", "£80") + "".join(rows), rules=BOARD)
    assert table["offer"].tolist() == [90, 400, 80, 400] and table["game"].nunique() == 2
    assert causes(table).count("a copy of the one from line 2") == 6
    assert facts(read(header + "".join(sorted(rows)), rules=BOARD)) == LOGGED


def test_the_first_sheet_of_offers_is_read_and_the_others_are_named(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the data"])
    for title, offer in ("NL", 3), ("US", 4):
        sheet = book.create_sheet(title)
        for row in ["ID", "Round", "Offer", 1, 9], ["A", 1, offer, 1, 1]:
            sheet.append(row)
    book.save(path := tmp_path / "shows.xlsx")
    with pytest.warns(UserWarning, match="sheet NL is read, but not .*sheet US"):
        assert facts(deal.read_offers(path)) == [(1, (1, 9), 3, None)]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (CSV.replace("offer,", "bid,"), {}, 'called offer.*columns={"offer".*headings are.*bid'),
        (CSV.replace("offer,", "offer (%),"), {}, "no column is called offer"),
        (CSV.replace("decision", "Offer"), {}, "two columns are called offer"),
        (CSV, {"columns": {"decision": "Said"}}, "no column is called 'Said'"),
        (CSV, {"columns": {"Bid": "offer"}}, "Its keys may be game, round"),
        (CSV, {"columns": {"offer": ["a", "b"]}}, "Give one heading for offer"),
        (CSV, {"columns": ["game"]}, "must be a dict"),
        (CSV, {"rules": "uk"}, "Rules.standard"),
        (CSV, {"rules": BOARD}, "line 2: the board has no case left.*No other row"),
        (CSV.partition("\n")[0], {}, "no rows under the header"),
        (CSV.replace("1500", '"1500'), {}, "line 3.*double quotes"),
        ("ID,Round,Offer,1,5,1OO\nA,1,3,1,1,1", {}, "'1OO', is not an amount"),
        ('ID,Round,Offer,1,5\nA,1,"£1,000",1,1\nB,1,"£4,00",1,1', {}, "points differently"),
        (LOG, {}, "needs the board"),
        (LOG.replace("Banker", "Phone"), {"rules": BOARD}, "no row is an offer"),
    ],
)
def test_a_file_that_gives_nothing_is_an_error_that_names_the_mend(read, text, options, cause):
    with pytest.raises(DdlabError, match=cause):
        read(text, **options)


def test_a_file_may_have_20_mb_and_a_million_lines(tmp_path):
    comment = b"#" + b" " * 99_998 + b"\n"
    full = (CSV.encode() + comment * 200)[:20_000_000]
    (path := tmp_path / "big.csv").write_bytes(full)
    assert len(deal.read_offers(path)) == 2
    for content, limit in (
        (full + b" ", "20 MB"),
        (CSV.encode() + b"\n" * 999_998, "1,000,000 lines"),
    ):
        path.write_bytes(content)
        with pytest.raises(BadFile, match=f"over the limit of {limit}"):
            deal.read_offers(path)


def test_an_offer_above_every_amount_left_is_kept_with_a_warning(tmp_path):
    (path := tmp_path / "slip.csv").write_text(CSV.replace("1500", "15000"))
    with pytest.warns(UserWarning, match="line 3: this offer is above the highest amount left"):
        offers = deal.read_offers(path)
    assert offers["offer"].tolist() == [1200.5, 15000] and not offers.attrs["skipped"]


def test_an_amount_that_comes_back_is_kept_with_a_warning(tmp_path):
    (path := tmp_path / "slip.csv").write_text(CSV.replace("0.5 3000", "0.5 30000"))
    with pytest.warns(UserWarning, match="line 3: this row has an amount that was gone"):
        assert len(deal.read_offers(path)) == 2
