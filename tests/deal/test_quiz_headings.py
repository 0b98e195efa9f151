"""Quizzes under the headings that other tools and teachers use."""

import pytest

from ddlab import BadFile
from ddlab._widgets.start.lobby import _set_up_file
from ddlab.deal._wager.quiz import parse_quiz
from ddlab.war import Pack

EXPECTED = [("# of legs on an ant?", "6", ("4", "8")), ("A third of 9?", "3", ("1", "27"))]
RIGHT_FIRST = "# of legs on an ant?,6,4,8\nA third of 9?,3,1,27"
CHOICES = "# of legs on an ant?,4,6,8,{}\nA third of 9?,1,27,3,{}"


def contents(quiz):
    return [(each.text, each.right, each.wrong) for each in quiz]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "text",
    [
        f"Question,Correct,Incorrect 1,Incorrect 2\n{RIGHT_FIRST}",
        f"Question Text,Correct Answer,Incorrect Answer 1,Incorrect Answer 2\n{RIGHT_FIRST}",
        f"Our quiz\nprompt,right_answer,distractor1,distractor2\n{RIGHT_FIRST}",
        f"Q,Answer,Wrong A,Wrong B\n# Sums, mostly, for year 7\n{RIGHT_FIRST}",
        "Question,A,B,C,Answer\n" + CHOICES.format("B", "c)"),
        "Question,Answer 1,Answer 2,Answer 3,Correct answer(s)\n" + CHOICES.format(2, 3),
        "Question,Option A,Option B,Option C,Correct\n" + CHOICES.format(6, 3),
    ],
)
def test_usual_headings_read_alike_and_on_the_start_screen(text, separator):
    text = text.replace(",", separator)
    assert contents(parse_quiz(text, "quiz")) == EXPECTED
    for decks_first in True, False:
        assert contents(_set_up_file(text, "quiz", Pack(), decks_first=decks_first)) == EXPECTED


def test_without_levels_the_file_is_cut_in_thirds():
    rows = "".join(f"\nWhat is {n}?,{n},none" for n in range(6))
    assert [each.level for each in parse_quiz(f"question,answer,wrong{rows}", "q")] == [
        1,
        1,
        2,
        2,
        3,
        3,
    ]
    assert parse_quiz("question,answer,wrong,Difficulty\nWhy?,a,b,Hard", "q")[0].level == 3


def test_under_ddlabs_own_headings_other_columns_and_questions_set_aside_are_ignored():
    text = (
        "question,level,right,wrong1,Incorrect 2,Correct answer\n"
        "# of legs on an ant?,1,6,4,x,y\n# What is old?,1,a,b\n# sums,then,harder,ones"
    )
    assert contents(parse_quiz(text, "quiz")) == [("# of legs on an ant?", "6", ("4",))]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Half of 4?,2,4,1,2", "line 2.*one choice, and points at another"),
        ("Why?,x,y,z,A\nHow?,x,y,,C", "line 3.*not one of the choices"),
        ("Why?,x,y,z,", "line 2.*not one of the choices"),
        ("Why?,x,x,z,A", "two of the answers are the same"),
    ],
)
def test_an_unclear_choice_is_refused(rows, cause):
    with pytest.raises(BadFile, match=cause):
        parse_quiz(f"Question,Option 1,Option 2,Option 3,Answer\n{rows}", "quiz")


def test_a_quiz_that_lacks_a_column_is_explained_on_the_start_screen():
    with pytest.raises(BadFile, match="no column is called wrong1"):
        _set_up_file("Question,Answer\nWhy?,Because", "quiz", Pack(), decks_first=False)


def test_a_question_after_a_hash_is_not_dropped_for_lacking_its_answer():
    with pytest.raises(BadFile, match=r"line 2.*right cell is empty"):
        parse_quiz("Question,Correct,Incorrect\n# of legs on an ant?,,4\nWhy?,a,b", "quiz")
