"""A game that one student handed in twice counts once."""

import posixpath
from collections import defaultdict
from dataclasses import replace
from itertools import takewhile

from ddlab._classroom.games.players import CreditedGames, Person
from ddlab._classroom.games.saves import HandedInGame
from ddlab._classroom.names import folded
from ddlab._core.errors import BadFile


def without_repeats(played: CreditedGames, skipped: list[BadFile]) -> CreditedGames:
    """Of the saves of one game, the one that got furthest is kept. The rest go to `skipped`."""
    courses = [_course(game) for _, game in played]

    def merit(index: int) -> tuple[int, bool, bool, int]:
        person, game = played[index]
        return len(courses[index]), person.is_owner, game.place != game.path, -len(game.place)

    def repeats(index: int, other: int) -> bool:
        is_same_course = courses[other][: len(courses[index])] == courses[index]
        return is_same_course and _is_one_person(*played[index], *played[other])

    kept: dict[int, HandedInGame] = {}
    same_deal: dict[object, list[int]] = defaultdict(list)
    for index in sorted(range(len(played)), key=merit, reverse=True):
        person, game = played[index]
        others = same_deal[_deal(game)]
        whole = next((other for other in others if repeats(index, other)), None)
        if whole is None:
            others.append(index)
            kept[index] = game
            continue
        kept[whole] = _with_advice_of(game, kept[whole])
        is_same = courses[index] == courses[whole]
        what = "the same game as" if is_same else "an earlier save of the game in"
        cause = f"it is {what} {kept[whole].place}, which counts once."
        if person.key != played[whole][0].key:
            cause += " If two students played them, name the files after them."
        skipped.append(BadFile(cause, game.place))
    return [(played[index][0], kept[index]) for index in sorted(kept)]


def _is_one_person(one: Person, game: HandedInGame, other: Person, twin: HandedInGame) -> bool:
    """Of two saves of the same play. Classmates who share a seed may well play alike."""
    if one.key == other.key or one.is_owner:
        return one.key == other.key
    if typed := folded(game.saved.record.name):
        return typed == folded(twin.saved.record.name)
    are_side_by_side = posixpath.dirname(game.path) == posixpath.dirname(twin.path)
    return are_side_by_side and not twin.saved.record.name


def _deal(game: HandedInGame) -> object:
    record = game.saved.record
    return record.rules, record.seed, record.number, record.contents, game.saved.banker_name


def _course(game: HandedInGame) -> list[object]:
    """The moves until the winnings were settled, with the offers that they answered."""
    moves = takewhile(lambda move: move.name != "play_on", game.saved.record.moves)
    return [(move.name, move.argument, move.offer) for move in moves]


def _with_advice_of(repeat: HandedInGame, game: HandedInGame) -> HandedInGame:
    if not repeat.saved.record.advised:
        return game
    return game._replace(saved=game.saved._replace(record=replace(game.saved.record, advised=True)))
