"""Whose file is this? Students' names, as course websites and people put them in paths."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from ddlab._core.resources import shipped

_WEBSITES = [
    re.compile(pattern)
    for pattern in (
        r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_",  # Moodle
        r".+_(?P<name>[^_]+)_attempt_\d{4}(-\d\d){5}",  # Blackboard
        r"(?P<name>[^\W\d_][^_ ]*)_(?i:late_)?(?P<id>\d{3,})_(question_)?\d{3,}_",  # Canvas
        r"(?P<id>\d+)-\d+ - (?P<name>.+?) - ",  # Brightspace
    )
]
_MOST_OF_ONE_STUDENT = 4  # A folder with more names, or a lone one with more files, is a group's.
_ENDINGS = re.compile(r"(\.(json|txt|py|ipynb|zip))+$", re.IGNORECASE)
_COPY_MARKS = re.compile(r"^copy of |( ?\(\d{1,3}\)|[ -]+copy( \d+)?)+$", re.IGNORECASE)
_OURS = ["deal-game", "(ddlab-)?recent-games"]  # What ddlab calls files, for every student alike.
_OURS += [path.stem for path in shipped("notebooks").glob("*.ipynb")]
_DEFAULT_NAMES = re.compile(f"-*({'|'.join(_OURS)})-*".replace("-", "[ _-]"), re.IGNORECASE)
# A file or folder that is called only by such words and by numbers is not named after anybody.
_NOBODY = re.compile(
    r"(?:[\W\d_]|(?:archive|assignment|attachment|attempt|data|ddlab|deal|document|download|entries"
    r"|entry|file|final|folder|game|hand(?:ed)?|homework|in|my|new|notebook|saved?|submission"
    r"|first|second|third|last|old|play|round|seed|try|(?:mon|tues|wednes|thurs|fri)day"
    r"|untitled|upload|version|war|week|(?:class|group|lab|section|set)(?:[ _-][a-z]\b)?)s?"
    r"(?![^\W\d_]))*",
    re.IGNORECASE,
)


class Student(NamedTuple):
    name: str  # If `source` is "none", this is only the file's own name.
    source: Literal["website", "folder", "file", "none"]
    id: str = ""


def students_of(paths: Sequence[str]) -> list[Student]:
    """The student of each path of one class. Two of one name are told apart by their numbers."""
    split = [[_ENDINGS.sub("", part) or part for part in path.split("/")] for path in paths]
    levels = zip(*(parts[:-1] for parts in split), strict=False)
    shared = len(list(takewhile(lambda folders: len(set(folders)) == 1, levels)))
    halves = Counter(half for stem in {parts[-1] for parts in split} for half in _halves(stem))
    named_files = defaultdict(set)
    for *folders, stem in split:
        if name := _name_in_file(stem, halves):
            named_files[tuple(folders)].add(name)

    def by_hand(*parts: str) -> Student:
        is_group = len(named_files[parts[:-1]]) > _MOST_OF_ONE_STUDENT
        if not is_group and (name := _innermost_name(parts[shared:-1])):
            return Student(name, "folder")
        if name := _name_in_file(parts[-1], halves):
            return Student(name, "file")
        return Student("/".join(parts[shared:]), "none")

    found = [_on_website(parts) or by_hand(*parts) for parts in split]
    if 0 < len(found) <= _MOST_OF_ONE_STUDENT and all(each.source == "none" for each in found):
        name = _innermost_name(split[0][:shared])
        found = [Student(name, "folder") if name else student for student in found]
    ids = defaultdict(set)
    for student in found:
        ids[student.name].add(student.id)
    return [
        each._replace(name=f"{each.name} ({each.id})")
        if each.id and len(ids[each.name] - {""}) > 1
        else each
        for each in found
    ]


def _on_website(parts: list[str]) -> Student | None:
    for part in parts:
        for website in _WEBSITES:
            if match := website.match(part):
                return Student(match["name"].strip(), "website", match.groupdict().get("id", ""))
    return None


def _name_in_file(stem: str, halves: Counter[str]) -> str:
    # Classroom writes "Name - Title" or "Title - Name". The title is the half that others share.
    name = min(filter(_is_name, _halves(stem)), key=halves.__getitem__, default="")
    return _DEFAULT_NAMES.sub(" ", name).strip()


def _innermost_name(folders: Sequence[str]) -> str:
    names = [_COPY_MARKS.sub("", folder).strip() for folder in folders]
    return next((name for name in reversed(names) if _is_name(name)), "")


def _is_name(text: str) -> bool:
    is_student_number = text.isdecimal() and len(text) > len("2000")
    return is_student_number or not _NOBODY.fullmatch(_DEFAULT_NAMES.sub(" ", text))


def _halves(stem: str) -> list[str]:
    return [_COPY_MARKS.sub("", half).strip() for half in _COPY_MARKS.sub("", stem).split(" - ")]
