"""Reads the rows of a quiz file, whichever usual headings it has."""

import re
from dataclasses import replace

from ddlab._core.errors import BadFile, brief
from ddlab._text.old_tables import Row, has_header, read_rows

LEVELS = ("easy", "medium", "hard")
COLUMNS = ("level", "question", "right", "wrong1")
MOST_WRONG = 5
_LETTERS = "abcdef"
_OWN_NAMES = {"answer": "right", "correct": "right", "wrong": "wrong1"}
_WRONG = ("wrong", "incorrect", "distractor", "false")
_USUAL_NAMES = {
    **dict.fromkeys(["difficulty", "difficultylevel"], "level"),
    **dict.fromkeys(["questions", "questiontext", "prompt", "q"], "question"),
    **dict.fromkeys(["answer", "correct", "key", "answerkey", "solution"], "right"),
    **{
        f"{word}{noun}": "right"
        for word in ("right", "correct")
        for noun in ("answer", "answer(s)", "option", "choice")
    },
    "feedback": "explanation",
    **{
        f"{word}{noun}{mark}": f"wrong{number}"
        for word in _WRONG
        for noun in ("", "answer", "option", "choice")
        for number, letter in enumerate(_LETTERS[:MOST_WRONG], 1)
        for mark in (number, f"#{number}", letter, *[""] * (number == 1))
    },
    **{
        f"{noun}{mark}": f"choice{number}"
        for noun in ("", "answer", "option", "choice")
        for number, letter in enumerate(_LETTERS, 1)
        for mark in (letter, *[number] * bool(noun))
    },
}
_WITH_WRONG = COLUMNS[1:]
_WITH_CHOICES = ("question", "right", "choice1", "choice2")


def looks_like_quiz(text: str) -> bool:
    """True also of a quiz that lacks a column, so that its error can say which."""
    return all(word in text[:5_000].lower() for word in ("question", "wrong")) or any(
        has_header(text, ("question", other), _USUAL_NAMES)
        for other in ("right", "wrong1", "choice1")
    )


def quiz_rows(text: str, name: str) -> list[Row]:
    """The rows of the file, each with the cells in `COLUMNS`."""
    if has_header(text, COLUMNS, _OWN_NAMES):  # Then any other column is ignored.
        return read_rows(text, name, COLUMNS, _OWN_NAMES, is_row=_is_question_in_use)
    if has_header(text, ("choice1", "choice2"), _USUAL_NAMES) and not has_header(
        text, _WITH_WRONG, _USUAL_NAMES
    ):
        rows = read_rows(text, name, _WITH_CHOICES, _USUAL_NAMES, is_row=_is_question)
        rows = _with_wrong_answers(rows, name)
    else:
        rows = read_rows(text, name, _WITH_WRONG, _USUAL_NAMES, is_row=_is_question)
    # Levels by thirds, so that a game does not ask the same question twice.
    return [
        replace(row, cells={"level": LEVELS[len(LEVELS) * place // len(rows)]} | row.cells)
        for place, row in enumerate(rows)
    ]


def _is_question(cells: dict[str, str]) -> bool:
    """Whether a line that starts with # is a question with its answers, and no comment."""
    question = cells.get("question", "")
    answers = [cells.get("right", ""), cells.get("wrong1") or cells.get("choice2", "")]
    # One that lacks an answer is kept too, so that the gap is reported.
    filled = (any if "?" in question else all)(answer.strip() for answer in answers)
    level = cells.get("level", "1").strip().lower()
    is_prose = "?" not in question and all(answer.startswith(" ") for answer in answers)
    return (
        question.startswith("#")
        and filled
        and bool(level in LEVELS or re.fullmatch(r"[0-9.,]+", level))
        and not is_prose
    )


def _is_question_in_use(cells: dict[str, str]) -> bool:
    """A whole sentence after a # is a question that was set aside."""
    whole = all(cells.get(column, "").strip() for column in COLUMNS)
    return whole and _is_question(cells) and not cells["question"].lstrip('# "')[:1].isupper()


def _with_wrong_answers(rows: list[Row], name: str) -> list[Row]:
    """Rows that list every choice and point at the right one, as right and wrong answers."""
    choices = [[row.cells.get(f"choice{k + 1}", "") for k in range(len(_LETTERS))] for row in rows]
    pairs = [(row.cells["right"], listed) for row, listed in zip(rows, choices, strict=True)]
    by_text, by_mark = [_place_of(*pair) for pair in pairs], [_place_at(*pair) for pair in pairs]
    # A whole file answers in one way, which settles whether "2" is a choice or points at one.
    places = min(by_text, by_mark, key=lambda found: found.count(None))
    undecided = None not in by_text and None not in by_mark
    result = []
    for row, listed, place, marked in zip(rows, choices, places, by_mark, strict=True):
        answer = brief(row.cells["right"])
        if place is None:
            cause = f"the answer {answer} is not one of the choices. Give its letter on every row."
            raise BadFile(cause, name, row.line)
        if undecided and place != marked:
            cause = (
                f"the answer {answer} is one choice, and points at another. "
                "Give the right choice's letter or, if that is what this is, its number."
            )
            raise BadFile(cause, name, row.line)
        wrong = [choice for other, choice in enumerate(listed) if choice and other != place]
        cells = {"right": listed[place], "wrong1": ""}
        cells |= {f"wrong{number}": choice for number, choice in enumerate(wrong, 1)}
        result.append(replace(row, cells=row.cells | cells))
    return result


def _place_of(answer: str, choices: list[str]) -> int | None:
    """The place of the choice that has this text."""
    for spelling in str, str.casefold:
        if answer and spelling(answer) in (spelt := [spelling(choice) for choice in choices]):
            return spelt.index(spelling(answer))
    return None


def _place_at(answer: str, choices: list[str]) -> int | None:
    """The place that "B", "b)", "2" or "Option 2" points at."""
    found = re.fullmatch(r"(?:option|choice|answer)? ?\(?([a-f1-6])(?:[.)]|\.0)?", answer.lower())
    if not found:
        return None
    place = int(found[1]) - 1 if found[1].isdigit() else _LETTERS.index(found[1])
    return place if choices[place] else None
