"""The multiple-choice questions of the Banker's Wager, and their file."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass

from ddlab._core import checks
from ddlab._core.chance import RandomStream
from ddlab._core.errors import BadFile, brief
from ddlab._core.resources import shipped
from ddlab._text import files
from ddlab._text.old_tables import Row
from ddlab._text.sheets import Sheet, likeliest
from ddlab.deal._wager.quiz_table import COLUMNS, LEVELS, MOST_WRONG, looks_like_quiz, quiz_rows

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


def is_quiz(sheet: Sheet) -> bool:
    """True also of a faulty quiz, so that its error can say what to mend."""
    return looks_like_quiz(_text_of(sheet))


def quiz_from(sheets: Sequence[Sheet]) -> tuple[Question, ...]:
    sheet = likeliest(sheets, is_quiz, "a quiz")
    return parse_quiz(_text_of(sheet), sheet.name)


def _text_of(sheet: Sheet) -> str:
    return "\n".join(sheet.lines or ["\t".join(row.cells) for row in sheet.grid])


def read_quiz(path: files.FilePath) -> tuple[Question, ...]:
    return parse_quiz(files.read_text(path), str(path))


def resolve_quiz(quiz: files.FilePath | tuple[Question, ...] | None) -> tuple[Question, ...] | None:
    if isinstance(quiz, tuple):
        return tuple(checks.instance("Each question", q, Question, "deal.Question") for q in quiz)
    return None if quiz is None else read_quiz(quiz)


@functools.cache
def standard_quiz() -> tuple[Question, ...]:
    return read_quiz(shipped("data") / "quiz.csv")


def parse_quiz(text: str, name: str) -> tuple[Question, ...]:
    rows, lines = quiz_rows(text, name), text.split("\n")
    for row in rows:
        # An unquoted comma in a sentence would shift every answer along by one.
        bare = re.sub(r'"[^"]*("|$)', "", lines[row.line - 1])
        if row.separator == "," and re.search(r", [a-z]", bare) and re.search(r",[^ ,]", bare):
            raise BadFile(
                "a comma here seems to be part of a sentence. Put double quotes round that cell.",
                name,
                row.line,
            )
    return tuple(_question(row, name) for row in rows)


def _question(row: Row, name: str) -> Question:
    cells = {column: cell.replace("\xa0", " ") for column, cell in row.cells.items()}
    for column in COLUMNS:
        if not cells[column]:
            raise BadFile(f"the {column} cell is empty. Fill it in.", name, row.line)
    if max(map(len, cells.values())) > _LONGEST_TEXT:
        raise BadFile(f"a cell is over {_LONGEST_TEXT:,} characters. Shorten it.", name, row.line)
    word = cells["level"].lower()
    level = LEVELS.index(word) + 1 if word in LEVELS else row.whole_number("level", len(LEVELS))
    if level is None:
        cause = f"the level is {brief(cells['level'])}. Use 1, 2 or 3, or easy, medium or hard."
        raise BadFile(cause, name, row.line)
    offered = (cells.get(f"wrong{number}") for number in range(1, MOST_WRONG + 1))
    wrong = tuple(answer for answer in offered if answer)
    if len({cells["right"], *wrong}) <= len(wrong):
        raise BadFile("two of the answers are the same. Change one.", name, row.line)
    return Question(level, cells["question"], cells["right"], wrong, cells.get("explanation", ""))


def draw_questions(quiz: Sequence[Question], stream: RandomStream) -> tuple[Question, ...]:
    """A question for each level. A level with none borrows from the nearest that has some."""
    drawn = []
    for level in range(1, len(LEVELS) + 1):
        nearest = min((abs(each.level - level), each.level) for each in quiz)[1]
        pool = [each for each in quiz if each.level == nearest]
        drawn.append(pool[stream.between(0, len(pool) - 1)])
    return tuple(drawn)
