"""The multiple-choice questions of the Banker's Wager, and their file."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from ddlab._core import checks
from ddlab._core.chance import RandomStream
from ddlab._core.errors import BadFile, brief
from ddlab._text import files
from ddlab._text.resources import shipped
from ddlab._text.sheets import Sheet, likeliest, read_sheets, sheet_of_text
from ddlab.deal._wager.quiz_aiken import aiken_drafts, is_aiken
from ddlab.deal._wager.quiz_headings import WRONG, quiz_table
from ddlab.deal._wager.quiz_table import Draft, table_drafts

LEVELS = ("easy", "medium", "hard")
_LEVEL_NUMBERS = {name: k for k, word in enumerate(LEVELS, 1) for name in (word, str(k))}
_LONGEST_TEXT = 1_000


@dataclass(frozen=True)
class Question:
    """A multiple-choice question of the wager, as in `GameRecord.quiz`.

    Attributes:
        level: 1 for easy, 2 for medium and 3 for hard.
        text: The question.
        right: Its answer.
        wrong: The other choices.
        explanation: Shown once it has been answered.

    Example:
        >>> mine = deal.Question(1, "What is 6 × 7?", "42", ("36", "49"), "")
        >>> deal.Game(deal.Rules.standard(twist=True), quiz=(mine,)).record.quiz[0].right
        '42'
    """

    level: int
    text: str
    right: str
    wrong: tuple[str, ...]
    explanation: str


def read_quiz(path: files.FilePath) -> tuple[Question, ...]:
    return quiz_from(read_sheets(path))


def resolve_quiz(quiz: files.FilePath | tuple[Question, ...] | None) -> tuple[Question, ...] | None:
    if isinstance(quiz, tuple):
        return tuple(checks.instance("Each question", q, Question, "deal.Question") for q in quiz)
    return None if quiz is None else read_quiz(quiz)


@functools.cache
def standard_quiz() -> tuple[Question, ...]:
    path = shipped("data") / "quiz.csv"
    return quiz_from([sheet_of_text(path.read_text(encoding="utf-8"), str(path))])


def is_quiz(sheet: Sheet) -> bool:
    """True also of a faulty quiz, even without headings, so that its error says what to mend."""
    asks = ["?" in "".join(row.cells) for row in islice(sheet.rows(), 50)]
    return bool(quiz_table(sheet)) or is_aiken(sheet) or sum(asks) > max(1, len(asks) / 2)


def quiz_from(sheets: Sequence[Sheet]) -> tuple[Question, ...]:
    sheet = likeliest(sheets, lambda each: bool(quiz_table(each)) or is_aiken(each), "a quiz")
    if table := quiz_table(sheet):
        drafts = table_drafts(table)
    elif is_aiken(sheet):
        drafts = list(aiken_drafts(sheet))
    else:
        cause = (
            "no row has a quiz's headings. Put question, right and wrong1 above its columns or, "
            "if choices follow each question, end each with a line such as ANSWER: B."
        )
        raise BadFile(cause, sheet.name)
    # Without levels the file is cut in thirds, so that a game does not ask one question twice.
    return tuple(
        _question(draft, LEVELS[len(LEVELS) * place // len(drafts)], sheet.name)
        for place, draft in enumerate(drafts)
    )


def _question(draft: Draft, usual_level: str, name: str) -> Question:
    cells = {column: cell.replace("\xa0", " ") for column, cell in draft.cells.items()}
    text, right, level = cells["question"], cells["right"], cells.get("level", usual_level)
    wrong = tuple(filter(None, map(cells.get, WRONG)))
    number = _LEVEL_NUMBERS.get(re.sub(r"[.,]0+$", "", level.lower()))
    if max(map(len, cells.values())) > _LONGEST_TEXT:
        cause = f"a cell is over {_LONGEST_TEXT:,} characters. Shorten it."
    elif not (text and right and wrong):
        empty = "question" if not text else "right answer" if not right else "wrong answer"
        cause = f"the cell for the {empty} is empty. Fill it in."
    elif len({right, *wrong}) <= len(wrong):
        cause = "two of the answers are the same. Change one."
    elif not number:
        cause = f"the level is {brief(level)}. Use 1, 2 or 3, or easy, medium or hard."
    else:
        return Question(number, text, right, wrong, cells.get("explanation", ""))
    raise BadFile(cause, name, draft.line)


def draw_questions(quiz: Sequence[Question], stream: RandomStream) -> tuple[Question, ...]:
    """A question for each level. A level with none borrows from the nearest that has some."""
    drawn = []
    for level in range(1, len(LEVELS) + 1):
        nearest = min((abs(each.level - level), each.level) for each in quiz)[1]
        pool = [each for each in quiz if each.level == nearest]
        drawn.append(pool[stream.between(0, len(pool) - 1)])
    return tuple(drawn)
