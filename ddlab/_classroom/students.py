"""Whose file is this? Two files are one student's only where their paths show it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Literal, NamedTuple

from ddlab._classroom.names import folded, own_part, told_apart, version_of, without_ending
from ddlab._classroom.websites import Upload, uploads_in
from ddlab._core.errors import DdlabError, brief

Grouping = Literal["folder", "file"] | Callable[[str], str] | None
Evidence = Literal["teacher", "website", "path", "none"]


class Owner(NamedTuple):
    key: Hashable  # The same for all of one student's files, and for nobody else's.
    name: str
    detail: str  # Added to the name if someone else has it too.
    evidence: Evidence  # With "none", the name only says where the file is.
    sent: tuple[int, ...] = ()


class Register(NamedTuple):
    """Who is who in one class, by path."""

    owners: dict[str, Owner]
    names: dict[str, str]  # No two students have the same one.
    doubt: str  # What to tell the teacher, if the paths left it open.

    def superseded(self, paths: Iterable[str]) -> dict[str, str]:
        """Each of these files that its student sent again, with the latest one."""
        by_student = defaultdict(list)
        for path in paths:
            by_student[self.names[path]].append(path)
        later = {}
        for own in by_student.values():
            own.sort(key=lambda path: (self.owners[path].sent, _versions(path)), reverse=True)
            for path in own:
                if latest := next((each for each in own if self._is_later(each, path)), None):
                    later[path] = latest
        return later

    def _is_later(self, path: str, other: str) -> bool:
        sent, other_sent = self.owners[path].sent, self.owners[other].sent
        if sent != other_sent:
            return bool(other_sent) and sent > other_sent
        return _parts(path).key == _parts(other).key and _versions(path) > _versions(other)


def register(paths: Sequence[str], students: Grouping, *, strays: Sequence[str] = ()) -> Register:
    """`strays` are files that cannot be used. They get a name only if a website gives them one."""
    if callable(students):
        owners = {path: _named(_asked(students, path), "teacher") for path in paths}
    elif students in ("folder", "file"):
        owners = _by_level(paths, students)
    elif students is None:
        owners = {path: _uploader(each) for path, each in uploads_in([*paths, *strays]).items()}
        owners |= _by_hand([path for path in paths if path not in owners])
    else:
        raise DdlabError(
            f'students must be "folder", "file" or a function of the path, not {brief(students)}.'
        )
    # Of "red_fox" and "Red Fox", the second is shown.
    ugliest_first = sorted(owners.values(), key=lambda x: (x.name.istitle(), "_" not in x.name))
    names = told_apart({each.key: (each.name, each.detail) for each in ugliest_first})
    unknown = [path for path, owner in owners.items() if owner.evidence == "none"]
    doubt = how_to_group(paths, unknown) if unknown and len(paths) > 1 else ""
    return Register(owners, {path: names[owner.key] for path, owner in owners.items()}, doubt)


def how_to_group(paths: Sequence[str], unclear: Sequence[str]) -> str:
    example = max(unclear, key=lambda path: (path.count("/"), not _parts(path).file))
    ways = [
        f'students="{level}" calls that student "{owner.name}". '
        for level in ("folder", "file")
        if (owner := _by_level(paths, level)[example]).evidence != "none"
        and (level == "file" or "/" in example)
    ]
    return (
        f"The paths do not show which files are one student's, so {example} and any like it are "
        f"kept apart. You can say how to group them. {''.join(ways)}In Python, students= may "
        "be a function from the path to the name. In ddlab mark, write --students folder or "
        "--students file. Or give each student's files a folder of their own."
    )


class _Parts(NamedTuple):
    """What people wrote in a path."""

    folders: tuple[str, ...]
    file: str

    @property
    def names(self) -> list[str]:
        written = filter(None, (*self.folders, self.file))
        once: dict[str, str] = {}
        for name in written:
            once.setdefault(folded(name), name)
        return list(once.values())

    @property
    def key(self) -> tuple[str, ...]:
        return tuple(map(folded, (*self.folders, self.file)))


def _parts(path: str) -> _Parts:
    *folders, file = map(own_part, path.split("/"))
    return _Parts(tuple(filter(None, folders)), file)


def _what_differs(paths: Sequence[str]) -> dict[str, _Parts]:
    """Each path without the folders that all share, or the title in "<name> - <title>"."""
    whole = {path: _parts(path) for path in paths}
    folders = _shared(each.folders for each in whole.values())
    titles = _shared(each.file.split(" - ") for each in whole.values())

    def differing(parts: _Parts) -> _Parts:
        halves = [half for half in parts.file.split(" - ") if folded(half) not in titles]
        own_folders = tuple(name for name in parts.folders if folded(name) not in folders)
        return _Parts(own_folders, " - ".join(halves) or parts.file)

    return {path: differing(parts) for path, parts in whole.items()}


def _shared(groups: Iterable[Iterable[str]]) -> set[str]:
    sets = [set(map(folded, group)) for group in groups]
    return set.intersection(*sets) if sets else set()


def _by_hand(paths: Sequence[str]) -> dict[str, Owner]:
    """The student is the one level of the path that differs. If there is none, nobody is known."""
    parts = _what_differs(paths)
    if all(each.file and not each.folders for each in parts.values()):
        return {path: _named(each.file, "path") for path, each in parts.items()}
    if _folders_are_students(parts):
        return {path: _named(each.names[0], "path") for path, each in parts.items()}
    return {path: _apart(path, parts[path] if len(paths) > 1 else _parts(path)) for path in paths}


def _folders_are_students(parts: dict[str, _Parts]) -> bool:
    if not all(len(set(map(folded, each.folders))) == 1 for each in parts.values()):
        return False
    if all(len(each.names) == 1 for each in parts.values()):
        return True
    folders, files = ({each.key[level] for each in parts.values()} for level in (0, -1))
    if len(files) == 1:  # That is the assignment's name, unless it may be two namesakes'.
        return len(folders) > 2 or " " not in files.pop() or _end_in_one_folder(parts)
    return len({each.key for each in parts.values()}) == len(folders) and _end_in_one_folder(parts)


def _end_in_one_folder(paths: Iterable[str]) -> bool:
    """As in <student>/homework/<file>."""
    return bool(_shared(_parts(path).folders[-1:] for path in paths))


def _by_level(paths: Sequence[str], level: str) -> dict[str, Owner]:
    """By the outermost folder that differs, or by the file. A file in no folder names itself."""
    parts, uploads = _what_differs(paths), uploads_in(paths)
    is_one_folder = not any(each.folders for each in parts.values())

    def owner(path: str) -> Owner:
        folders = _parts(path).folders[-1:] if is_one_folder else parts[path].folders
        name = folders[0] if level == "folder" and folders else parts[path].file
        if path in uploads and uploads[path].name in name:
            return _uploader(uploads[path])._replace(evidence="teacher")
        return _named(name, "teacher") if name else _apart(path, parts[path])

    return {path: owner(path) for path in paths}


def _asked(students: Callable[[str], str], path: str) -> str:
    try:
        name = students(path)
    except Exception as error:
        raise DdlabError(f"students= failed on the path {path!r}: {error!r}.") from error
    if not isinstance(name, str) or not name.strip():
        raise DdlabError(f"students= gave {brief(name)} for the path {path!r}. Return a name.")
    return name.strip()


def _named(name: str, evidence: Evidence) -> Owner:
    return Owner(folded(name), name, name, evidence)


def _uploader(upload: Upload) -> Owner:
    evidence: Evidence = "path" if upload.is_a_number else "website"
    detail = upload.id or upload.name
    return Owner((folded(upload.name), upload.id), upload.name, detail, evidence, upload.sent)


def _apart(path: str, parts: _Parts) -> Owner:
    """Only copies of one named file stay together. Everyone's file may be called deal-game."""
    file = without_ending(path.rpartition("/")[2])
    key = ("copies", parts.key) if parts.file else ("alone", path)
    return Owner(key, "/".join(parts.names) or file, file, "none")


def _versions(path: str) -> list[int]:
    *folders, file = path.split("/")
    return [max(map(version_of, folders), default=0), version_of(file)]
