"""The games of Deal or No Deal in what a class handed in, each with its player."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ddlab._classroom.handins import HandIn
from ddlab._classroom.students import Student, students_of
from ddlab._core import files, saves
from ddlab._core.errors import BadFile
from ddlab.deal._engine.game import played_through
from ddlab.deal._engine.saved import Saved, read_saved


class Found(NamedTuple):
    place: str  # The file, and which of its games this is if it has several.
    saved: Saved
    player: str
    is_nameless: bool  # Then `player` is only a name such as "deal-game (1)".


def games_in(handed_in: list[HandIn], skipped: list[BadFile]) -> list[Found]:
    """Adds to `skipped` whatever is not a whole save."""
    saves_of = {file: list(_saves_in(file, skipped)) for file in handed_in}
    # Stray files are left out first, since the other paths help to tell what is a name.
    useful = [file for file in handed_in if saves_of[file]]
    students = students_of([file.path for file in useful])
    games = [
        (place, saved, student)
        for file, student in zip(useful, students, strict=True)
        for place, saved in saves_of[file]
    ]
    players = _players([(saved.record.name, student) for _, saved, student in games])
    return [
        Found(place, saved, player, student.source == "none" and not saved.record.name)
        for (place, saved, student), player in zip(games, players, strict=True)
    ]


def _saves_in(file: HandIn, skipped: list[BadFile]) -> Iterator[tuple[str, Saved]]:
    try:
        texts = _texts_in(file)
    except BadFile as error:
        skipped.append(error)
        return
    for place, text in texts.items():
        try:
            yield place, read_saved(text, place, played_through)
        except BadFile as error:
            skipped.append(error)


def _texts_in(file: HandIn) -> dict[str, str]:
    try:
        text = files.decode(file.content, file.path)
    except BadFile:
        text = ""
    if not text.lstrip().startswith("{"):
        cause = "it is not a saved game" if file.content else "it is empty"
        raise BadFile(f"{cause}. Ask for the file that Save game gives.", file.path)
    fields = saves.parsed(text, file.path)
    if fields.get("format") != saves.BUNDLE_FORMAT:
        return {file.path: text}
    if not (games := saves.unbundled(fields, file.path)):
        raise BadFile("it is a file of recent games, but has none.", file.path)
    return {f"{file.path}, game {number}": each for number, each in enumerate(games, 1)}


def _players(games: list[tuple[str, Student]]) -> list[str]:
    """One name for each person, from the name in each save and the student that its path names."""
    typed: dict[Student, dict[str, str]] = defaultdict(dict)
    for name, student in games:
        if name:
            typed[student].setdefault(name.casefold(), name)

    def name_of(name: str, student: Student) -> str:
        is_known = len(typed[student]) == 1 and student.source != "none"
        return name or (next(iter(typed[student].values())) if is_known else student.name)

    def is_one_person(student: Student) -> bool:
        is_own_folder = student.source == "folder" and len(typed[student]) <= 1
        return is_own_folder or student.source == "website"

    names = [(name_of(name, student), student) for name, student in games]
    namesakes = defaultdict(set)
    for name, student in names:
        if is_one_person(student):
            namesakes[name.casefold()].add(student.name.casefold())
    spellings: dict[str, str] = {}
    players = []
    for name, student in names:
        is_shared = is_one_person(student) and len(namesakes[name.casefold()]) > 1
        player = f"{name} ({student.name})" if is_shared and name != student.name else name
        players.append(spellings.setdefault(player.casefold(), player))
    return players
