"""A game that one student handed in twice counts once."""

from collections import defaultdict
from dataclasses import replace
from itertools import takewhile

from ddlab._classroom.games.found import Found
from ddlab._core.errors import BadFile


def without_repeats(games: list[Found], skipped: list[BadFile]) -> list[Found]:
    """Of the saves of one game, the one that got furthest is kept. The rest go to `skipped`."""
    courses = [_course(game) for game in games]
    kept: dict[int, Found] = {}
    same_deal: dict[object, list[int]] = defaultdict(list)
    for index in sorted(range(len(games)), key=lambda i: (-len(courses[i]), len(games[i].place))):
        game, course, others = games[index], courses[index], same_deal[_deal(games[index])]
        whole = next((other for other in others if courses[other][: len(course)] == course), None)
        if whole is None:
            others.append(index)
            kept[index] = game
            continue
        kept[whole] = _with_advice_of(game, kept[whole])
        what = "the same game as" if course == courses[whole] else "an earlier save of the game in"
        cause = f"it is {what} {games[whole].place}, which counts once."
        if game.is_nameless:
            cause += " Neither has a name. If two students played them, name the files after them."
        skipped.append(BadFile(cause, game.place))
    return [kept[index] for index in sorted(kept)]


def _deal(game: Found) -> object:
    record, player = game.saved.record, None if game.is_nameless else game.player
    return player, record.rules, record.seed, record.number, record.contents, game.saved.banker_name


def _course(game: Found) -> list[object]:
    """The moves until the winnings were settled, with the offers that they answered."""
    moves = takewhile(lambda move: move.name != "play_on", game.saved.record.moves)
    return [(move.name, move.argument, move.offer) for move in moves]


def _with_advice_of(repeat: Found, game: Found) -> Found:
    if not repeat.saved.record.advised:
        return game
    return game._replace(saved=game.saved._replace(record=replace(game.saved.record, advised=True)))
