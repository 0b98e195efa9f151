"""Who played each game, from the owner of its file and the name typed in it."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ddlab._classroom.games.saves import HandedInGame
from ddlab._classroom.names import folded, own_part, told_apart
from ddlab._classroom.students import Register, how_to_group


class Person(NamedTuple):
    key: Hashable
    name: str
    detail: str  # Added to the name if someone else has it too.
    is_owner: bool  # Whether the path says that the game is this person's.
    is_in_doubt: bool = False


CreditedGames = list[tuple[Person, HandedInGame]]


def with_players(games: Sequence[HandedInGame], who: Register) -> CreditedGames:
    typed = defaultdict(list)
    for game in games:
        typed[who.names[game.path]].append(game.saved.record.name)
    return [(_player(game, who, typed[who.names[game.path]]), game) for game in games]


def names_of(played: CreditedGames) -> dict[Hashable, str]:
    return told_apart({person.key: (person.name, person.detail) for person, _ in played})


def doubt_about(played: CreditedGames, who: Register) -> str:
    """Typed names settle what the paths leave open, unless one is missing or stands twice."""
    names = names_of(played)
    unclear = [
        game.path
        for person, game in played
        if person.is_in_doubt
        or (names[person.key] != person.name and who.owners[game.path].evidence in ("path", "none"))
    ]
    return how_to_group(list(who.names), unclear) if unclear and len(names) > 1 else ""


def _player(game: HandedInGame, who: Register, all_typed: list[str]) -> Person:
    """`all_typed` has the name in each game of this student's files."""
    owner, student, typed = who.owners[game.path], who.names[game.path], game.saved.record.name
    is_named = owner.evidence != "none" or bool(own_part(game.path.rpartition("/")[2]))
    by_path = Person(student, student, student, is_named, owner.evidence == "none")
    if owner.evidence == "teacher":
        return by_path
    fullest = max(all_typed, key=len)
    if is_named and all(_is_short_for(name, fullest) for name in all_typed):
        if owner.evidence == "website" or not all(all_typed):
            return by_path
        return Person(student, fullest, student, is_owner=True)
    # A computer that students share keeps all their games together.
    if _is_short_for(typed, student if is_named else ""):
        return by_path
    name = f"{typed} ({student})" if owner.evidence == "website" else typed
    return Person((student, folded(typed)), name, student, is_owner=False)


def _is_short_for(name: str, full_name: str) -> bool:
    return set(folded(name).split()) <= set(folded(full_name).split())
