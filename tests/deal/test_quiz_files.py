"""Quizzes as teachers and quiz websites save them."""

import csv
import subprocess
import sys
import warnings
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ddlab import BadFile, deal, war
from ddlab._console.main import main
from ddlab._text.resources import shipped
from ddlab._text.sheets import sheet_of_text, sheets_of
from ddlab.deal._wager.quiz import is_quiz, quiz_from, standard_quiz
from tests.support.sheets import FORMS, saved, workbook

pytestmark = pytest.mark.filterwarnings("error:.*left out of the quiz")

ANT, THIRD = "# of legs on an ant?", 'A "third" of 9, please?'
EXPECTED = [(ANT, "6", ("4", "8")), (THIRD, "3", ("1", "27"))]
RIGHT_FIRST = [[ANT, 6, 4, 8], [THIRD, 3, 1, 27]]


def choices(*keys):
    return [[ANT, 4, 6, 8, keys[0]], [THIRD, 1, 27, 3, keys[1]]]


LAYOUTS = {
    "own": [["question", "right", "wrong1", "wrong2"], *RIGHT_FIRST],
    "unnumbered": [["Question", "Answer", "Wrong", "Wrong"], *RIGHT_FIRST],
    "incorrect": [["Prompt", "Correct Answer", "Incorrect 1", "Incorrect 2 (opt.)"], *RIGHT_FIRST],
    "lettered": [["Q", "Answer", "Wrong A", "Distractor #2"], *RIGHT_FIRST],
    "letters": [["Question", "A", "B", "C", "Answer"], *choices("B", "c)")],
    "texts": [["Question", "Option A", "Option B", "Option C", "Correct"], *choices(6, 3)],
    "Kahoot": [
        [
            "",
            "Question - max 120 characters",
            *(f"Answer {k} - max 75 characters" for k in (1, 2, 3, 4)),
            "Time limit (sec) – 5, 10, 20, or 240 secs",
            "Correct answer(s) - choose at least one",
        ],
        [1, ANT, 4, 6, 8, "", 20, 2],
        [2, THIRD, 1, 27, 3, "", 20, 3],
        [3, "", "", "", "", "", 20],
        [4],
    ],
    "Blooket": [
        [
            *["Question #", "Question Text", "Answer 1", "Answer 2", "Answer 3\n(Optional)"],
            *["Time Limit (sec)\n(Max: 300)", "Correct Answer(s)\n(Only include Answer #)", "", ""],
        ],
        [1, ANT, 4, 6, 8, 20, 2, "", ""],
        [2, THIRD, 1, 27, 3, 20, 3, "", ""],
        [3, "", "", "", "", "", "", "", ""],
    ],
    "Quizizz": [
        ["Question Text", "Question Type", "Option 1", "Option 2", "Option 3", "Correct Answer"],
        ["The text\n\n(required)", "Poll, or other", "One", "Two", "Three", 'From 1-5, or "none"'],
        [ANT, "Multiple Choice", 4, 6, 8, 2],
        [THIRD, "Checkbox", 1, 27, 3, 3],
    ],
}
TITLES = [
    [],
    [["Our\nquiz"], []],
    [["", "Add a question, answer it; then go on"]],
    [["# question", "right", "wrong1"]],
]
AIKEN = f"{ANT}\nA) 4\nB) 6\nC) 8\nANSWER: B\n\n{THIRD}\nA. 1\nB. 27\nC. 3\nAnswer: c\n"


def read(content):
    return quiz_from(sheets_of(content.encode() if isinstance(content, str) else content, "quiz"))


def contents(quiz):
    return [(each.text, each.right, each.wrong) for each in quiz]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_title_or_separator_changes_a_quiz(layout, form):
    for title in TITLES:
        content = saved([*title, *LAYOUTS[layout]], form)
        assert contents(read(content)) == EXPECTED
        assert is_quiz(sheets_of(content, "quiz")[0])


@settings(max_examples=300)
@given(st.sampled_from(list(LAYOUTS.values())), st.sampled_from(FORMS), st.data())
def test_a_damaged_cell_is_reported_or_loses_no_question(layout, form, data):
    rows = [list(row) for row in layout]
    line = data.draw(st.sampled_from([k for k, row in enumerate(rows) if {ANT, THIRD} & {*row}]))
    place = data.draw(st.integers(0, len(rows[line]) - 1))
    rows[line][place] = data.draw(st.sampled_from(["", "x", "#", "#REF!", "1,2", "--", "=A1", 0]))
    with warnings.catch_warnings(record=True, action="always") as warned:
        try:
            quiz = read(saved(rows, form))
        except BadFile as error:
            assert error.line
        else:
            assert len(quiz) == 2 or "line" in str(warned[0].message)


@pytest.mark.parametrize("form", [",", "xlsx"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_damaged_heading_drops_no_answer(layout, form):
    header, *rows = LAYOUTS[layout]
    for place, heading in enumerate(header):
        for damaged in "", heading[:1] + heading[2:], heading[:2][::-1] + heading[2:]:
            content = saved([[*header[:place], damaged, *header[place + 1 :]], *rows], form)
            assert is_quiz(sheets_of(content, "quiz")[0])
            try:
                assert contents(read(content)) == EXPECTED
            except BadFile as error:
                assert error.line == 1 or "headings" in error.cause


@pytest.mark.parametrize(
    ("headings", "cause"),
    [
        ("right,wrong1,wrong6", "column 4, headed 'wrong6'"),
        ("A,B,G,Answer", "headed 'G'"),
        ("Option 1,Option 2,Option 7,Answer", "headed 'Option 7'"),
        ("right,wrong1,Opt 3", "headed 'Opt 3'"),
        ("right,wrong1,Notes,Wrnog", "headed 'Wrnog'"),
        ("right,wrong1,levle", "headed 'levle'"),
        ("right,wrong1,Correct answer", "'right' and 'Correct answer' mean the same"),
        ("right,Incorrect 1,Incorrect (feedback)", "mean the same"),
        ("right,Wrong: why,Wrong", "mean the same"),
        ("right,wrong1,Option 2", "wrong answers and of choices"),
        ("Answer", "no column is called wrong1"),
    ],
)
def test_a_heading_that_is_not_understood(headings, cause):
    row = ",".join("vwxyz"[: headings.count(",") + 1])
    with pytest.raises(BadFile, match=f"line 1.*{cause}"):
        read(f"Question,{headings}\nWhy?,{row}")


def test_extra_columns_and_comments_are_passed_over():
    text = "Q,question,right,wrong1,wrong7,Topic,Answer time\n# Sums\n1,Why?,a,b,,Life,20"
    assert contents(read(text)) == [("Why?", "a", ("b",))]


def test_a_space_from_a_web_page_is_a_space():
    assert contents(read("Q,Answer,Wrong\n#\xa0of\xa0legs,6,4")) == [("# of legs", "6", ("4",))]


def test_without_levels_the_file_is_cut_in_thirds():
    rows = "".join(f"\nWhat is {n}?,{n},none" for n in range(6))
    assert [each.level for each in read(f"question,answer,wrong{rows}")] == [1, 1, 2, 2, 3, 3]
    text = "question;answer;wrong;Difficulty\nWhy?;a;b;Hard\nHow?;a;b;2,0"
    assert [each.level for each in read(text)] == [3, 2]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Half of 4?,2,4,1,2", "line 2.*one choice, and points at another"),
        ("1+1?,2,4,1,2\n0+1?,3,2,1,1\n2+2?,4,5,6,3", "line 2.*one choice, and points at another"),
        ("Why?,x,y,z,A\nHow?,x,y,,C", "line 3.*not one of the choices"),
        ("Why?,x,y,z,", "line 2.*not one of the choices"),
        ("Why?,x,y,z,2\nHow?,x,y,z,0", "line 3.*counted from 0"),
        ("Why?,x,x,z,A", "line 2.*two of the answers are the same"),
        ("Why?,x,,,A", "line 2.*wrong answer is empty"),
        ("Why?,x,y,z,A,B", "line 2.*more cells"),
        ("Heads?,01-Feb,y,z,A", "line 2.*01-Feb is a date"),
        *(
            (f"Heads?,{day},y,z,A", "is a date")
            for day in ("01. Mrz", "01-févr", "01/fev", "1月2日")
        ),
        ("Mean of 500 and 1500?,1,000,500,A", "line 2.*part of a number"),
        ("Heads?,#REF!,y,z,A", "line 2.*a spreadsheet's error"),
        ("Why?,,,,So", "no questions to ask: line 2 is not multiple choice"),
    ],
)
def test_an_unclear_row_is_refused(rows, cause):
    with pytest.raises(BadFile, match=cause):
        read(f"Question,Option 1,Option 2,Option 3,Answer\n{rows}")


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ('Even?,2,4,5,"1,2",Checkbox', "has several right answers"),
        ("Name a suit.,,,,clubs,", "is not multiple choice"),
        ("Fun?,yes,no,,,Poll", "is not multiple choice"),
        ("Six is __.,6,six,,1,Fill-in-the-Blank", "is not multiple choice"),
        ("# What is old?,x,y,z,1,", "starts with #"),
    ],
)
def test_a_question_that_cannot_be_asked_is_left_out_with_a_warning(row, reason):
    with pytest.warns(UserWarning, match=f"quiz: line 2 {reason}"):
        quiz = read(f"Question,A,B,C,Answer,Type\n{row}\nWhy?,x,y,,2,")
    assert contents(quiz) == [("Why?", "y", ("x",))]


def test_a_workbooks_cell_is_what_it_shows():
    row = ["Which?", (1 / 6, "# ?/?"), (0.25, "0%"), 0.125, "=NOW()"]
    (question,) = read(workbook(Quiz=[["question", "right", "wrong1", "wrong2", "Made"], row]))
    assert (question.right, *question.wrong) == ("1/6", "25%", "0.125")
    assert {type(each) for each in (question.right, *question.wrong)} == {str}


@pytest.mark.parametrize(
    ("cell", "cause"), [(date(2025, 1, 2), "is a date.*fraction"), ("=1/2", "no stored value")]
)
def test_a_date_or_a_bare_formula_is_refused(cell, cause):
    with pytest.raises(BadFile, match=f"line 2.*{cause}"):
        read(workbook(Quiz=[["question", "right", "wrong"], ["Heads?", "half", cell]]))


def test_a_later_sheet_is_found_by_every_route(tmp_path, monkeypatch):
    path = tmp_path / "quiz.xlsx"
    path.write_bytes(workbook(Help=[["Why?"], ["How?"]], Quiz=LAYOUTS["Kahoot"]))
    assert contents(deal.Game(deal.Rules.standard(twist=True), quiz=path).record.quiz) == EXPECTED
    given = []

    def play(game):
        given.append(game.record.quiz)
        raise EOFError

    monkeypatch.setattr("ddlab._console.deal_program._play", play)
    main(["deal", "--board", "16", "--quiz", str(path)])
    assert contents(given[0]) == EXPECTED


@pytest.mark.parametrize("title", ["", "Our quiz\nfor today\n\n", "# Sums\n"])
def test_aiken(title):
    for text in AIKEN, AIKEN.replace("\n\n", "\n"), AIKEN.replace("\n", "\n\n"):
        assert contents(read(title + text)) == EXPECTED
    assert contents(read(saved([[line] for line in AIKEN.split("\n")], "xlsx"))) == EXPECTED


def test_an_aiken_key_is_always_a_letter():
    text = "A. Smith, or B?\nA) B\nB) A\nANSWER: A"
    assert contents(read(f"Quiz\n\n{text}")) == [("A. Smith, or B?", "B", ("A",))]


@pytest.mark.parametrize("damage", ["", "x", "# x", "G) 5"])
def test_a_damaged_aiken_line_is_reported_or_loses_no_question(damage):
    lines = AIKEN.split("\n")
    for place in (place for place, line in enumerate(lines) if line):
        text = "\n".join([*lines[:place], damage, *lines[place + 1 :]])
        assert is_quiz(sheet_of_text(text))
        try:
            assert [each.right for each in read(text)] == ["6", "3"]
        except BadFile as error:
            assert error.line


@pytest.mark.parametrize(
    "text",
    [
        "Deal or No Deal?\n1, 5, 10",
        "Question,Prize\n1,100\n2,200",
        "Left,Right\n1,100\n5,500",
        "Level,A,B\n1,5,50\n2,10,100",
        "a) £5\nb) £10",
        "\n".join(f"{card} card,{str(card)[0]},{card.suit}" for card in war.Deck()),
    ],
)
def test_a_board_or_a_deck_is_no_quiz(text):
    assert not is_quiz(sheet_of_text(text))


def test_questions_without_headings_are_a_faulty_quiz():
    text = "2+2?,4,5\n3+3?,6,7"
    assert is_quiz(sheet_of_text(text))
    with pytest.raises(BadFile, match="Put question, right and wrong1 above"):
        read(text)


def test_the_usual_quiz_is_its_file_and_loads_no_decoder():
    with (shipped("data") / "quiz.csv").open(encoding="utf-8") as file:
        plain = [
            deal.Question(int(level), text, right, tuple(filter(None, wrong)), why)
            for level, _, text, right, *wrong, why in list(csv.reader(file))[1:]
        ]
    assert list(standard_quiz()) == plain
    program = "import sys, ddlab.deal._wager.quiz as q; q.standard_quiz(); print(*sys.modules)"
    assert b"bs4" not in subprocess.check_output([sys.executable, "-c", program]).split()


def test_an_aiken_answer_may_repeat_its_choice_but_not_another():
    text = "Heads?\na) 1/3\nb) 1/2\nAnswer: b) {}"
    assert quiz_from([sheet_of_text(text.format("1/2"))])[0].right == "1/2"
    with pytest.raises(BadFile, match="line 4"):
        quiz_from([sheet_of_text(text.format("1/3"))])


@pytest.mark.parametrize(
    ("row", "mended", "right"),
    [("101,000", '"101","000"', "101"), ("12月25日,x", "‘12月25日’,x", "‘12月25日’")],
)
def test_an_answer_that_only_looks_damaged_is_read_once_mended_as_advised(row, mended, right):
    with pytest.raises(BadFile, match=r"each cell in double quotes|‘12月25日’ if meant"):
        read(f"question,right,wrong1\nWhich?,{row}")
    assert read(f"question,right,wrong1\nWhich?,{mended}")[0].right == right
