import io
import pickle
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ddlab import BadFile, DdlabError
from ddlab._text.money import money, short_money
from ddlab.deal import Game, Rules
from ddlab.deal._board.typed_offer import typed_offer
from tests.support.games import boards

POUNDS = (0.05, 2, 1100, 1_500_000)
TYPED = {
    "a sentence": "Year 7 game\nThe prizes are 5p, £2, £1.1K and £1.5 million.",
    "packed": "5p,£2,£1,100,£1.5m",
    "spaces": "5 pence £2 £1.1 thousand £1.5 million",
    "bullets": "Prizes:\n• 5p\n• £2\n• £1,100\n• £1.5M",
    "dashes": "- £1.5m\n- £1,100\n- £2\n- 5p",
    "numbered": "1. 5p\n2. £2\n3. £1,100\n4. £1,500,000",
    "cases": "Case #1: 5p\nCase #2: £2\nCase #3: £1.1k\nCase #4: £1.5m",
    "two lists": "Blue: 5p, £2\nRed: £1,100, £1.5m",
    "subheadings": "Low amounts\n5p\n£2\n\nHigh amounts\n£1,100\n£1.5m",
    "markdown": "| # | Prize |\n|:-:|--:|\n| 1 | **5p** |\n| 2 | £2 |\n|3|£1.1k|\n|4|£1.5m|",
    "a ruled header": "Low;High\n---;---\n5p;£1,100\n£2;£1.5m",
    "two columns": 'Low,High\n5p,"£1,100"\n£2,"£1,500,000"',
    "no header": "5p\t£1,100\n£2\t£1.5m",
    "named prizes": "Prize,Value (£)\nSticker,0.05\nPen,2\nBike,1100\nHouse,1500000\nTotal,1501102",
    "under numbers": "1;2;3;4\n5p;£2;£1100;£1.5m",
    "across": "Case,1,2,3,4\nAmount,5p,£2,£1100,£1.5m",
}


@pytest.mark.parametrize("text", TYPED.values(), ids=TYPED)
def test_amounts_alone_read_the_same_however_they_are_typed(text):
    rules = Rules.parse(text)
    assert (rules.amounts, rules.currency, rules.schedule) == (POUNDS, "£", (1, 1, 1))
    assert "default" in rules.note


@pytest.mark.parametrize(
    ("text", "amounts", "currency"),
    [
        ("100\n1,500\n2,500", (100, 1500, 2500), ""),
        ("1,500\n20", (20, 1500), ""),
        ("100 50 10 5 1", (1, 5, 10, 50, 100), ""),
        ("Low,High\n1,100\n2,200\n3,500", (1, 2, 3, 100, 200, 500), ""),
        ("Case #,Amount\n1,100\n2,200\n3,500", (100, 200, 500), ""),
        ("# cases: 5\n9 4 3 1 2", (1, 2, 3, 4, 9), ""),
        ("50 c\n1 000 €\n1,5 Mio €", (0.5, 1000, 1_500_000), "€"),
        ("25¢\n $-  \n$3", (0, 0.25, 3), "$"),
        ("1 cookie\n2 cookies\n3 cookies", (1, 2, 3), "cookies"),
        ("1 piece of candy\n5 pieces of candy", (1, 5), "pieces of candy"),
        ("1 minute of free time\n5 minutes of free time", (1, 5), "minutes of free time"),
        ("1 2 3\n4 5 10\n20 50 100", (1, 2, 3, 4, 5, 10, 20, 50, 100), ""),
        ("2000 sweets\n10 sweets", (10, 2000), "sweets"),
        ("1, 5 and 10 house points", (1, 5, 10), "house points"),
        ("Prizes (sweets): 1, 5, 10", (1, 5, 10), "sweets"),
        ("Case,Sweets\n1,4\n2,8\n3,9", (4, 8, 9), "sweets"),
        ("CHF -.20\nCHF 5.-\nCHF 1'500.–", (0.2, 5, 1500), "CHF"),
        ("SEK 5\nSEK 1 000", (5, 1000), "SEK"),
        ("5 NOK, 20 NOK", (5, 20), "NOK"),
        ("Friday fun\n\n1\n5\n10", (1, 5, 10), ""),
        ("1, 5,\n10, 20, 50", (1, 5, 10, 20, 50), ""),
        ("Case,Amount\n1,50\n2,10\n3,1\n4,1", (1, 1, 10, 50), ""),
        ("Amount,Weight\n1,300\n5,200", (1, 5), ""),
        ("Prize,Value\nMean machine,5\nPen,1\nMean,3", (1, 5), ""),
        ("Laag;Hoog\n1;100\n5;500", (1, 5, 100, 500), ""),
        ("Amount,Unit\n1,star\n5,stars", (1, 5), "stars"),
    ],
)
def test_amounts_and_what_they_count(text, amounts, currency):
    rules = Rules.parse(text)
    assert (rules.amounts, rules.currency) == (amounts, currency) and rules.note


@pytest.mark.parametrize(
    "text",
    [
        "Amount,Cases to open\n1,2\n5,1\n10,\n2K,",
        "Round,Cases to open,,Amount\n1,2,,1\n2,1,,5\n,,,10\n,,,2000",
        "1, 5, 10, 2K\nCases to open: 2, 1",
        "1, 5, 10, 2K\nRound 1: open 2 cases\nRound 2: open 1 case",
        "1\n5\n10\n2K\n\n2\n2\n1",
        "1\n5\n10\n2K\n2\n2\n1",
    ],
)
def test_a_typed_schedule_is_kept(text):
    rules = Rules.parse(text)
    assert rules == Rules([1, 5, 10, 2000], [2, 1]) and not rules.note


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Fivve hundred\n10\n20\n30", 1, "'Fivve hundred' may be a prize"),
        ("fifty\n100\n200\n300\n\n2\n2\n1", 1, "'fifty' may be a prize"),
        ("l0 sweets\n20 sweets\n30 sweets", 1, "may be a prize"),
        ("- Car\n- £5\n- £10", 1, "'Car' is not a number"),
        ("10\n20\n500 jackpot", 3, "only some amounts have the word"),
        ("5 sweets\n2 stickers", 2, "mixes sweets and stickers"),
        ("50p\n$2", 2, "mixes"),
        ("1,00\n1,000\n5,000", 1, "commas and points differently"),
        ("1,500\n0,50\n7", 2, "commas and points differently"),
        ("Amount (£000)\n1\n5", 1, "changes what the numbers mean"),
        ("Amount,How many\n1,3\n5,2", 1, "a row of its own"),
        ("Amount,Cases to open\n1,2\n5,2\n10,", 2, "opens 4 of 3"),
        ("£1K\n£5K\n£10K\n£20K\n\n3\n2\n1", 6, "3 rounds are announced and 2 given"),
        ("£1K\n£5K\n£10K\nRounds:", 4, "'Rounds:' is not a number"),
        ("Amount,Cases to open\n$-,NaN\n$5,1\n$10,", 2, "'NaN' is not a number"),
        ("Amount,Cases to open\n1,\n5,1\n10,", 2, "missing in this row"),
        ("Amount,Note\nfvie pnds,low\n5,middle\n10,top", 2, "not a number"),
        ("100, 2500, 2 miljoen", 1, "only some amounts have the word 'miljoen'"),
        ("100, 2500, 2 millones", 1, "only some amounts"),
        ("10\n20\n3 MLN", 3, "only some amounts"),
        ("Teddy bear\n£1\n£5", 1, "may be a prize"),
        ("50c $20\n$5 BIKE", 2, "'BIKE' is not a number. Write its value"),
        ("50c $20\n$5 PEN", 2, "'PEN' is not a number. Write its value"),
        ("Case,Amount\n1,5\n2,\n3,70", 3, "an amount is missing"),
        ("Prize,Value\nPen,5\nBook,20\nBike,", 4, "an amount is missing"),
        ("Case,Amount,Case,Amount\n1,5,3,70\n2,10,4,", 3, "an amount is missing"),
        ("Low,High\n1,\n5,", 2, "an amount is missing"),
        ("1;100\n5;\n10;750", 2, "an amount is missing"),
        ("1, , 10, 50", 1, "an amount is missing"),
        ("- 5p\n-\n- £2", 2, "an amount is missing"),
        ("Low,Hihg\n1,100\n5,500", 1, "the column 'Hihg' may be needed"),
        ("Amount,Cases to opn\n1,1\n5,1\n10,", 1, "the column 'Cases to opn' may be needed"),
        ("1,100\n5,500\n10,750", 1, "one amount or several"),
        ("1,2,3,4,5,6\n5,10,50,100,500,1000", 1, "prizes or numbers the cases"),
        ("1 2 3 4 5\n1k 2k 3k 4k 5k", 1, "prizes or numbers the cases"),
        ("1 1k\n2 2k\n3 3k", 1, "prizes or numbers the cases"),
        ("1 2 3\n500 2K 5K", 1, "prizes or numbers the cases"),
        ("1 100\n2 2000\n3 5000", 1, "prizes or numbers the cases"),
        ("100\n250\n2,5000\n70000", 3, "one amount or several"),
        ("20 8 1 1", 1, "are a schedule"),
        ("10\n20\n30\n\n4\n2\n2\n1", 5, "4 rounds are announced and 3 given"),
        ("# cases: 4\n1, 5, 10", 2, "it has 3 amounts, but the line '# cases' says 4"),
        ("5K", None, "2 to 100 amounts"),
    ],
)
def test_a_doubtful_board_is_refused(text, line, cause):
    with pytest.raises(BadFile, match=cause) as raised:
        Rules.parse(text)
    assert raised.value.line == line


@pytest.mark.parametrize("title", ["A penny", "fifty", "Top 1 2 3", "2026 prizes", "---"])
def test_the_bare_title_of_a_board_saved_by_an_earlier_release_is_kept(title):
    rules = Rules.parse(f"{title}\n£0.50\n£100\n£200\n£300\n\n1\n1\n")
    assert (rules.amounts, rules.title) == ((0.5, 100, 200, 300), title)


def plain_file(amounts, schedule, gap="\n\n"):
    return "\n".join(map(str, amounts)) + gap + "\n".join(map(str, schedule))


@given(boards(most=12, amounts=st.integers(0, 9)), st.sampled_from(["", "Class 7\n"]))
def test_a_plain_file_never_passes_for_amounts_alone(rules, title):
    text = plain_file(rules.amounts, [rules.rounds, *rules.schedule])
    read = Rules.parse(f"{title}# cases: {rules.cases}\n{text}")
    assert read == Rules(rules.amounts, rules.schedule) and not read.note
    assert not Rules.parse(title + text).note


@given(boards(most=12, amounts=st.integers(20, 10**6)), st.sampled_from(["\n", "\n\n"]), st.data())
def test_a_schedule_cut_short_never_gives_way_to_the_default(rules, gap, data):
    kept = data.draw(st.integers(0, rules.rounds - 1))
    text = plain_file(rules.amounts, [rules.rounds, *rules.schedule[:kept]], gap)
    try:
        note = Rules.parse(text).note
    except BadFile:
        note = ""
    assert not note


def test_default_schedules():
    for name in 16, 18, 20, 22, 24, 26, "us", "uk":
        assert Rules(Rules.standard(name).amounts) == Rules.standard(name)
    assert Rules(range(8)).schedule == (2, 2, 1, 1, 1)
    for cases in range(2, 101):
        assert sum(Rules(range(cases)).schedule) == cases - 1


def test_the_note_goes_with_the_default_schedule():
    rules = Rules([1, 5, 10, 50])
    assert "1, 1, 1" in rules.note and rules.note in str(rules)
    assert replace(rules, swap=True).note == pickle.loads(pickle.dumps(rules)).note == rules.note
    assert not replace(rules, schedule=[1, 1, 1]).note and not Rules.standard().note


def workbook(rows, number_format="General"):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([None, *row])
    for cell in book.active["B"]:
        cell.number_format = number_format
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("number_format", "currency"),
    [
        ("General", ""),
        ('"£"#,##0.00', "£"),
        ("#,##0 [$€-407]", "€"),
        ("[$-409]0", ""),
        ('_("$"* #,##0_)', "$"),
        ('0 "sweets"', "sweets"),
    ],
)
def test_a_workbook_keeps_the_currency_of_its_cells(tmp_path, number_format, currency):
    rows = [["Our board"], [], ["Amount", "Cases to open"], [1.125, 2], [5, 1], [1000], [1e6]]
    (path := tmp_path / "board.xlsx").write_bytes(workbook(rows, number_format))
    rules = Rules.read(path)
    assert rules == Rules([1.125, 5, 1000, 1e6], [2, 1])
    assert (rules.currency, rules.title) == (currency, "Our board")


def test_a_bare_comma_in_a_csv_file_parts_two_columns(tmp_path):
    (path := tmp_path / "board.csv").write_text("1,100\n5,500\n10,")
    assert Rules.read(path).amounts == (1, 5, 10, 100, 500)


@pytest.mark.parametrize(
    ("word", "one"),
    [
        ("sweets", "sweet"),
        ("candies", "candy"),
        ("cookies", "cookie"),
        ("gold stars", "gold star"),
        ("boxes of mints", "box of mints"),
        ("XP", "XP"),
    ],
)
def test_prizes_counted_in_a_word_are_shown_and_saved(tmp_path, word, one):
    shown = money(1, word), money(1200, word), short_money(1000, word)
    assert shown == (f"1 {one}", f"1,200 {word}", f"1k {word}")
    rules = Rules([1, 5, 12], currency=word)
    rules.save(tmp_path / "board.txt")
    Game(rules).save(tmp_path / "game.json")
    for back in Rules.read(tmp_path / "board.txt"), Game.load(tmp_path / "game.json").rules:
        assert back == rules and back.currency == word


def test_an_offer_may_be_typed_as_an_amount_is():
    texts = "50p", "£2.5K", "1.125 million", "3 grand"
    assert [typed_offer(text, "£") for text in texts] == [0.5, 2500, 1_125_000, 3000]
    assert [typed_offer(text, "sweets") for text in ("1 sweet", "2k Sweets", "7")] == [1, 2000, 7]
    for text, currency in ("5 milion", "$"), ("5 sweets", "$"), ("50p", "sweets"), ("0.5p", "£"):
        with pytest.raises(DdlabError, match="is not an offer"):
            typed_offer(text, currency)
