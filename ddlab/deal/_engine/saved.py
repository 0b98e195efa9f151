"""Saved games: versioned JSON that lists the moves, which are checked by playing them again."""

import json
import math
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from ddlab._core import checks
from ddlab._core.errors import BadFile, DdlabError, brief
from ddlab._text import saves
from ddlab._vectorise import Survey
from ddlab.deal._board.amounts import LARGEST_OFFER
from ddlab.deal._board.rules import Rules
from ddlab.deal._engine.recipes import from_recipe, recipe_of
from ddlab.deal._engine.record import PERSON, GameRecord, Move, questions_of, view_of
from ddlab.deal._engine.state import State
from ddlab.deal._model.streams import Stream
from ddlab.deal._strategy.calling import BankerFunction, ask_banker, check_strategy
from ddlab.deal._wager.quiz import LEVELS, Question

VERSION = 2
_LONGEST_QUIZ = 50_000  # Characters. A save must stay small enough to open on the board.


def saved_text(record: GameRecord) -> str:
    questions = questions_of(record) if record.rules.twist else ()
    name = checks.name_of(record.banker) if callable(record.banker) else PERSON
    saved: dict[str, Any] = {
        "name": record.name,
        "advised": record.advised,
        "rules": asdict(record.rules),
        "seed": str(record.seed),  # As text, because JSON tools round large integers.
        "number": record.number,
        "contents": record.contents,
        "banker": {"name": name, "recipe": recipe_of(record.banker)},
        # With its own questions, a save outlives any change to the quiz file.
        "questions": [_row(each) for each in questions],
        "moves": [
            [move.name] if move.argument is None else [move.name, move.argument]
            for move in record.moves
        ],
        "offers": record.offers,
    }
    if record.paid_before:
        saved["paid_before"] = record.paid_before
    quiz = [[each.level, *_row(each)] for each in record.quiz or ()]
    if quiz and len(json.dumps(quiz)) <= _LONGEST_QUIZ:
        saved["quiz"] = quiz
    return saves.sealed(saves.DEAL_FORMAT, VERSION, saved)


def _row(question: Question) -> list[object]:
    return [question.text, question.right, question.wrong, question.explanation]


def _question(level: Any, text: Any, right: Any, wrong: Any, explanation: Any) -> Question:
    level = checks.whole_number("a question's level", level, 1, len(LEVELS))
    return Question(level, str(text), str(right), tuple(map(str, wrong)), str(explanation))


class SavedGame(NamedTuple):
    """A save as far as it can be read without anybody's code."""

    record: GameRecord  # Its banker is a person if the real one `is_custom`.
    banker_name: str
    is_custom: bool


def read_saved(text: str, name: str) -> SavedGame:
    saved = saves.unsealed(text, name, saves.DEAL_FORMAT, VERSION)
    with saves.reporting_damage(name):
        record, recipe = State(_as_written(saved)).record, saved["banker"]["recipe"]
        if list(record.offers) != saved["offers"]:
            raise DdlabError("its offers do not match its moves")
        if recipe is not None:
            record = replace(record, banker=from_recipe(recipe))
        return SavedGame(record, str(saved["banker"]["name"]), recipe is None)


def with_banker(saved: SavedGame, banker: BankerFunction | None, name: str) -> GameRecord:
    """The record with its real banker: the one given, if it is the same, or else a built-in one."""
    if banker is None and saved.is_custom:
        cause = (
            f"this game was played against the custom banker {brief(saved.banker_name)}, and a "
            "saved game holds no code. Pass that banker again: Game.load(path, banker=...)."
        )
        raise BadFile(cause, name)
    if banker is None:
        return saved.record
    check_strategy("banker", banker)
    if not _is_same_banker(banker, saved.banker_name, saved.record):
        cause = (
            f"the banker {checks.name_of(banker)} does not make the offers in this game, which "
            f"was played against {brief(saved.banker_name)}. Pass that banker, as it was then."
        )
        raise BadFile(cause, name)
    return replace(saved.record, banker=banker)


def _as_written(saved: dict[str, Any]) -> GameRecord:
    """With a person for the banker, so that playing it through runs nobody's code."""
    questions = enumerate(saved["questions"][: len(LEVELS)], 1)
    return GameRecord(
        Rules(**saved["rules"]),
        PERSON,
        int(saved["seed"]),
        saved["number"],
        saved["contents"],
        quiz=tuple(_question(*row) for row in saved.get("quiz", ())) or None,
        questions=tuple(_question(level, *row) for level, row in questions),
        moves=tuple(Move(*move) for move in saved["moves"]),
        offers=tuple(checks.number("an offer", each, 0, LARGEST_OFFER) for each in saved["offers"]),
        name=saved.get("name", ""),  # Version 1 has neither this nor the next.
        advised=None if saved.get("advised") is None else bool(saved["advised"]),
        paid_before=tuple(checks.number("a payout", x, 0) for x in saved.get("paid_before", ())),
    )


def _is_same_banker(banker: BankerFunction, name: str, record: GameRecord) -> bool:
    # Asking in order also brings a banker who remembers things up to date.
    same = [
        math.isclose(ask_banker(banker, view_of(record, Stream.BANKER, round)), offer)
        for round, offer in enumerate(record.offers, 1)
    ]
    # One who draws or remembers may not repeat the offers, so then only the name can tell.
    return all(same) or (checks.name_of(banker) == name and bool(Survey(banker).why_not_pure))
