"""Saved games: versioned JSON that lists the moves, which are checked by playing them again."""

import json
import math
import zlib
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any, get_args

from ddlab._core import checks
from ddlab._core.errors import BadFile, DdlabError, brief
from ddlab._core.functions.survey import Survey
from ddlab.deal._board.amounts import LARGEST_OFFER
from ddlab.deal._board.rules import Rules
from ddlab.deal._engine.recipes import from_recipe, recipe_of
from ddlab.deal._engine.record import PERSON, GameRecord, Move, MoveName, questions_of, view_of
from ddlab.deal._model.streams import Stream
from ddlab.deal._strategy.calling import BankerFunction, ask_banker, check_strategy
from ddlab.deal._wager.quiz import LEVELS, Question

FORMAT = "ddlab deal game"
VERSION = 1


def saved_text(record: GameRecord) -> str:
    questions = questions_of(record) if record.rules.twist else ()
    name = checks.name_of(record.banker) if callable(record.banker) else PERSON
    saved = {
        "rules": asdict(record.rules),
        "seed": str(record.seed),  # As text, because JSON tools round large integers.
        "number": record.number,
        "contents": record.contents,
        "banker": {"name": name, "recipe": recipe_of(record.banker)},
        # With its own questions, a save outlives any change to the quiz file.
        "questions": [[each.text, each.right, each.wrong, each.explanation] for each in questions],
        "moves": [
            [move.name] if move.argument is None else [move.name, move.argument]
            for move in record.moves
        ],
        "offers": record.offers,
    }
    whole = {"format": FORMAT, "version": VERSION, **saved, "checksum": _checksum(saved)}
    lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in whole.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _checksum(saved: dict[str, Any]) -> str:
    """Catches damage that would still make a legal game, such as a changed digit of the seed."""
    # JSON tools may reorder keys and write 5.0 as 5; neither is damage.
    canonical = json.dumps(json.loads(json.dumps(saved), parse_int=float), sort_keys=True)
    return f"{zlib.crc32(canonical.encode()):08x}"


def read_record(
    text: str,
    name: str,
    banker: BankerFunction | None,
    play_through: Callable[[GameRecord], GameRecord],
) -> GameRecord:
    """The game saved in `text`. `play_through` checks its moves against the rules."""
    if banker is not None:
        check_strategy("banker", banker)
    saved = _envelope(text, name)
    try:
        if saved.pop("checksum") != _checksum(saved):
            raise DdlabError("it has changed since it was saved")
        banker_name, recipe = str(saved["banker"]["name"]), saved["banker"]["recipe"]
        built_in = None if recipe is None or banker is not None else from_recipe(recipe)
        record = play_through(_as_written(saved))
        if list(record.offers) != saved["offers"]:
            raise DdlabError("its offers do not match its moves")
    except (ValueError, TypeError, LookupError, RecursionError) as error:
        detail = str(error).rstrip(".") if isinstance(error, DdlabError) else "a part is missing"
        raise BadFile(f"the saved game is damaged ({detail}). Try another copy.", name) from error
    if built_in is not None:
        return replace(record, banker=built_in)
    if banker is None:
        cause = (
            f"this game was played against the custom banker {brief(banker_name)}, and a "
            "saved game holds no code. Pass that banker again: Game.load(path, banker=...)."
        )
        raise BadFile(cause, name)
    if not _is_same_banker(banker, banker_name, record):
        cause = (
            f"the banker {checks.name_of(banker)} does not make the offers in this game, which "
            f"was played against {brief(banker_name)}. Pass that banker, as it was then."
        )
        raise BadFile(cause, name)
    return replace(record, banker=banker)


def _envelope(text: str, name: str) -> dict[str, Any]:
    """The saved fields, if this is a saved game of a version that can be read."""
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = "it is not a saved game, or is damaged or cut short. Try another copy."
        raise BadFile(cause, name, getattr(error, "lineno", None)) from None
    if not isinstance(saved, dict) or saved.pop("format", None) != FORMAT:
        raise BadFile("it is not a saved game. Choose a file written by game.save().", name)
    version = saved.pop("version", None)
    if checks.is_whole(version) and version > VERSION:
        cause = (
            f"it was saved by a newer ddlab (format {brief(version)}). Upgrade ddlab to open it."
        )
        raise BadFile(cause, name)
    if version != VERSION:
        raise BadFile("the saved game is damaged (it has no version). Try another copy.", name)
    return saved


def _as_written(saved: dict[str, Any]) -> GameRecord:
    """With a person for the banker, so that playing it through runs nobody's code."""
    questions = enumerate(saved["questions"][: len(LEVELS)], 1)
    return GameRecord(
        Rules(**saved["rules"]),
        PERSON,
        int(saved["seed"]),
        saved["number"],
        saved["contents"],
        questions=tuple(
            Question(level, str(text), str(right), tuple(map(str, wrong)), str(explanation))
            for level, (text, right, wrong, explanation) in questions
        ),
        moves=tuple(
            Move(checks.one_of("a move", name, get_args(MoveName)), *argument)
            for name, *argument in saved["moves"]
        ),
        offers=tuple(checks.number("an offer", each, 0, LARGEST_OFFER) for each in saved["offers"]),
    )


def _is_same_banker(banker: BankerFunction, name: str, record: GameRecord) -> bool:
    # Asking in order also brings a banker who remembers things up to date.
    same = [
        math.isclose(ask_banker(banker, view_of(record, Stream.BANKER, round)), offer)
        for round, offer in enumerate(record.offers, 1)
    ]
    # One who draws or remembers may not repeat the offers, so then only the name can tell.
    return all(same) or (checks.name_of(banker) == name and bool(Survey(banker).why_not_pure))
