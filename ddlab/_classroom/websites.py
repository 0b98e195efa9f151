"""How course websites write a student into a path."""

import os
import re
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import NamedTuple

from ddlab._classroom.names import own_part, without_ending

_ATTEMPT = r"_attempt_(?P<sent>\d{4}(?:-\d\d){5})"
# What websites put beside the students' files.
RECEIPTS = re.compile(
    rf"index\.html|timestamp\.txt|(submission_)?metadata\.yml|grades\.csv|comments\.txt"
    rf"|feedbackText\.html|.+{_ATTEMPT}\.txt"
)
Matches = dict[str, re.Match[str]]


class Upload(NamedTuple):
    name: str
    id: str  # Tells namesakes apart.
    sent: tuple[int, ...] = ()  # Greater is later. Empty if the path does not say.
    is_a_number: bool = False  # The website gave no name, though it hides none.


def uploads_in(paths: Iterable[str]) -> dict[str, Upload]:
    """The paths that a website wrote. Where two did, as in a zip in a zip, the outer one counts."""
    paths, found = list(paths), list[tuple[int, str, Upload]]()
    for pattern, read in _WEBSITES:
        matches = {path: match for path in paths if (match := pattern.search(path))}
        found += [(matches[path].start(), path, each) for path, each in read(matches).items()]
    uploads: dict[str, Upload] = {}
    for _, path, upload in sorted(found, key=lambda each: each[0]):
        uploads.setdefault(path, upload)
    return uploads


def _as_written(matches: Matches) -> dict[str, Upload]:
    return {
        path: Upload(match["name"].strip(), match["id"], _numbers(match.groupdict().get("sent")))
        for path, match in matches.items()
    }


def _by_folder(matches: Matches) -> dict[str, Upload]:
    """With no id, only the folders above can tell one class's student from another's."""
    return {
        path: Upload(match["name"], path[: match.start()].strip("/"), _numbers(match["sent"]))
        for path, match in matches.items()
    }


def _blackboard(matches: Matches) -> dict[str, Upload]:
    """Assignment and user may both hold `_`. The first is shared, and only it has spaces."""
    heads = {match["head"] for match in matches.values()}
    shared = os.path.commonprefix([*heads]).rfind("_") + 1 if len(heads) > 1 else 0  # noqa: RUF071
    return {
        path: Upload(
            match["head"][max(shared, len(match["assignment"])) :], "", _numbers(match["sent"])
        )
        for path, match in matches.items()
    }


def _brightspace(matches: Matches) -> dict[str, Upload]:
    def sent(match: re.Match[str]) -> tuple[int, ...]:
        time = f"{match['day']} {match['clock']:0>4}{match['half']}"
        try:
            return datetime.strptime(time, "%b %d, %Y %I%M %p").timetuple()[:5]
        except ValueError:  # The date is in the teacher's language.
            return ()

    return {path: Upload(each["name"], each["id"], sent(each)) for path, each in matches.items()}


def _canvas(matches: Matches) -> dict[str, Upload]:
    """People also write names such as game_2026_10_mine, so the numbers must behave as ids."""
    files = {path[: match.end()]: match for path, match in matches.items()}.values()
    students = {(match["name"], match["id"]) for match in files}
    places = {(each.string[: each.start()], own_part(each["file"])) for each in files}
    are_ids = len({match["sent"] for match in files}) == len(files)
    are_ids &= len({number for _, number in students}) == len(students)
    is_shared_label = len(students) == 1 and len(places) > 1
    is_only_wrapper = len(files) == 1 and len(matches) > 1
    return _as_written(matches) if are_ids and not (is_shared_label or is_only_wrapper) else {}


def _nbgrader(matches: Matches) -> dict[str, Upload]:
    """People also write submitted/late/<student>, where the inner folders outnumber the outer."""
    students, assignments = ({each[part] for each in matches.values()} for part in ("name", "task"))
    return _by_folder(matches) if len(assignments) <= len(students) else {}


def _gradescope(matches: Matches) -> dict[str, Upload]:
    return {
        path: Upload(without_ending(match["name"]), "", is_a_number=True)
        for path, match in matches.items()
    }


def _numbers(text: str | None) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", text or "")))


_CANVAS_FILE = r"_(?:question_\d+_)?(?P<sent>\d+)_(?P<file>[^/]+$|[^/]+\.(?i:zip)(?=/))"
_PATTERNS: list[tuple[str, Callable[[Matches], dict[str, Upload]]]] = [
    (r"(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_", _as_written),  # Moodle
    (rf"(?P<head>(?P<assignment>(?:[^/]* )?[^/_]*_)[^/]+?){_ATTEMPT}", _blackboard),
    (
        r"(?P<id>\d+)-\d+ - (?P<name>[^/]+?) - "
        r"(?P<day>[^/]*?\d{4}),? (?P<clock>\d{3,4})(?P<half> [AP]M)?",
        _brightspace,
    ),
    (rf"(?:LATE_)?(?P<name>anon_(?P<id>[A-Za-z\d]+)){_CANVAS_FILE}", _canvas),
    (rf"(?!anon_)(?P<name>[^\W_A-Z\d][^/_ A-Z]*)_(?i:late_)?(?P<id>\d+){_CANVAS_FILE}", _canvas),
    (r"submitted/(?P<name>[^/ ]+)/(?P<task>[^/]+)/(?P<sent>)", _nbgrader),
    (r"Submitted files/(?P<name>[^/]+)/[^/]+/(?:Version (?P<sent>\d+)/)?", _by_folder),  # Teams
    (r"(?P<name>[^/]+\((?P<id>[^/]+)\))/Submission attachment\(s\)/", _as_written),  # Sakai
    (r"assignment_\d+_export(?:\.zip)?/(?P<name>submission_\d+(?:\.zip)?)/", _gradescope),
]
_WEBSITES = [(re.compile(f"(?<![^/])(?:{pattern})"), read) for pattern, read in _PATTERNS]
