"""Saved games: versioned JSON that lists the moves, which are checked by playing them again."""

import json
import math
import zlib
from dataclasses import asdict
from typing import Any

from ddlab._core import checks
from ddlab._core.batches import MOST_GAMES
from ddlab._core.errors import BadFile, DdlabError, brief
from ddlab.deal._board.rules import Rules
from ddlab.deal._engine.game import Game
from ddlab.deal._engine.recipes import from_recipe, recipe_of
from ddlab.deal._model import streams
from ddlab.deal._strategy.calling import LARGEST_OFFER, BankerFunction, ask_banker, check_strategy
from ddlab.deal._strategy.purity import habits
from ddlab.deal._wager.quiz import LEVELS, Question

FORMAT = "ddlab deal game"
VERSION = 1
_MOVES_WITH_ARGUMENT = ("choose", "open", "answer", "spin")
_MOVES_WITHOUT = ("deal", "no_deal", "wager", "swap", "keep", "play_on")


def saved_text(game: Game) -> str:
    questions = game._questions() if game.rules.twist else []
    saved = {
        "rules": asdict(game.rules),
        "seed": str(game.seed),  # As text, because JSON tools round large integers.
        "number": game._number,
        "contents": game._known_contents,
        "banker": {"name": checks.name_of(game._banker), "recipe": recipe_of(game._banker)},
        # With its own questions, a save outlives any change to the quiz file.
        "questions": [[each.text, each.right, each.wrong, each.explanation] for each in questions],
        "moves": [
            [move.name, move.argument] if move.name in _MOVES_WITH_ARGUMENT else [move.name]
            for move in game._moves
        ],
        "offers": game._offers,
    }
    whole = {"format": FORMAT, "version": VERSION, **saved, "checksum": _checksum(saved)}
    lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in whole.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _checksum(saved: dict[str, Any]) -> str:
    """Catches damage that would still make a legal game, such as a changed digit of the seed."""
    # JSON tools may reorder keys and write 5.0 as 5; neither is damage.
    canonical = json.dumps(json.loads(json.dumps(saved), parse_int=float), sort_keys=True)
    return f"{zlib.crc32(canonical.encode()):08x}"


def game_from_text(text: str, name: str, banker: BankerFunction | None) -> Game:
    if banker is not None:
        check_strategy("banker", banker)
    saved = _envelope(text, name)
    try:
        if saved.pop("checksum") != _checksum(saved):
            raise DdlabError("it has changed since it was saved")
        banker_name, recipe = str(saved["banker"]["name"]), saved["banker"]["recipe"]
        if banker is None and recipe is None:
            cause = (
                f"this game was played against the custom banker {brief(banker_name)}, and a "
                "saved game holds no code. Pass that banker again: Game.load(path, banker=...)."
            )
            raise BadFile(cause, name)
        game = _new_game(saved, from_recipe(recipe) if banker is None else banker)
        offer_views = _play(game, saved["moves"])
    except BadFile:
        raise
    except (ValueError, TypeError, LookupError, RecursionError) as error:
        detail = str(error).rstrip(".") if isinstance(error, DdlabError) else "a part is missing"
        raise BadFile(f"the saved game is damaged ({detail}). Try another copy.", name) from error
    if banker is not None and not _is_same_banker(banker, banker_name, offer_views):
        cause = (
            f"the banker {checks.name_of(banker)} does not make the offers in this game, which "
            f"was played against {brief(banker_name)}. Pass that banker, as it was then."
        )
        raise BadFile(cause, name)
    return game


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


def _new_game(saved: dict[str, Any], banker: BankerFunction) -> Game:
    rules = Rules(**saved["rules"])
    game = Game(rules, banker=banker, seed=int(saved["seed"]), contents=saved["contents"])
    game._become_game(checks.whole_number("number", saved["number"], 0, MOST_GAMES))
    game._saved_questions = [
        Question(level, str(text), str(right), tuple(map(str, wrong)), str(explanation))
        for level, (text, right, wrong, explanation) in enumerate(
            saved["questions"][: len(LEVELS)], 1
        )
    ]
    offers = [checks.number("an offer", offer, 0, LARGEST_OFFER) for offer in saved["offers"]]
    game._recorded_offers.extend(offers)
    return game


def _play(game: Game, moves: list[list[Any]]) -> list[tuple[float, Any]]:
    """Make the moves, and return each offer with the view that the banker had."""
    recorded = len(game._recorded_offers)
    offer_views = []
    for name, *argument in moves:
        checks.one_of("a move", name, _MOVES_WITH_ARGUMENT + _MOVES_WITHOUT)
        getattr(game, name)(*argument)
        if name == "open" and game.offer is not None:
            offer_views.append((game.offer, game._view(streams.BANKER, game.opened)))
    if len(offer_views) != recorded:
        raise DdlabError("its offers do not match its moves")
    return offer_views


def _is_same_banker(
    banker: BankerFunction, name: str, offer_views: list[tuple[float, Any]]
) -> bool:
    found = habits(banker)
    if found.draws:  # Its offers cannot be made again, so only the name can tell.
        return checks.name_of(banker) == name
    # Asking in order also brings a banker who remembers things up to date.
    same = [math.isclose(ask_banker(banker, view), offer) for offer, view in offer_views]
    return all(same) or (found.keeps_state and checks.name_of(banker) == name)
