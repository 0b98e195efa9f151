"""What one file's or folder's name says about a person, and when two names are the same."""

import re
from collections import Counter
from collections.abc import Hashable, Mapping
from typing import TypeVar

from ddlab._text.resources import shipped

Key = TypeVar("Key", bound=Hashable)

_ENDINGS = re.compile(r"(\.(json|txt|py|ipynb|zip))+$", re.IGNORECASE)
_MARK = r" ?\(\d\d?\)|[ _-]{1,3}copy ?\d*|(?:^|[ _-]{1,3})v(?:ersion[ _]?)?\d\d?"
_MARKS = re.compile(rf"^copy of |(?:{_MARK})+$", re.IGNORECASE)
_OURS = ["deal-game", "war-game", "ddlab-games", "ddlab-notebooks"]
_OURS += [path.stem for path in shipped("notebooks").glob("*.ipynb")]
_OUR_NAMES = re.compile(
    rf"(?:{'|'.join(_OURS).replace('-', '[ _-]')})(?: ?\(\d\d?\))?|^(?:player|banker|untitled\d*)$",
    re.IGNORECASE,
)
_LONGEST_COUNTER = 3  # Digits. A longer number is a student's.


def without_ending(name: str) -> str:
    return _ENDINGS.sub("", name) or name


def own_part(name: str) -> str:
    """What is left without its ending, copy marks, version and the names that ddlab gives."""
    unmarked = _MARKS.sub("", without_ending(name)).strip()
    rest = _OUR_NAMES.sub("", unmarked)
    if rest != unmarked:
        rest = _MARKS.sub("", rest.strip(" _-")).strip()
        rest = rest[1:-1] if rest.startswith("(") and rest.endswith(")") else rest
    # "deal-game 12" may be a twelfth game or seat 12, so it stays as it is.
    return unmarked if rest.isdecimal() and len(rest) <= _LONGEST_COUNTER else rest


def version_of(name: str) -> int:
    """The 2 of "Version 2", "mine v2" or "mine (2)", or else 0."""
    numbers = re.findall(r"\d+", "".join(_MARKS.findall(without_ending(name))))
    return int(numbers[0]) if numbers else 0


def folded(name: str) -> str:
    """The same for names that differ only in case, spacing or `_`."""
    # Names in a zip's unknown code page come out as mostly symbols, whose case means nothing.
    symbols = len(name.encode("cp437", "ignore")) - len(name.encode("ascii", "ignore"))
    if symbols and symbols >= len(re.findall("[A-Za-z]", name)):
        return name
    return " ".join(name.replace("_", " ").casefold().split())


def told_apart(people: Mapping[Key, tuple[str, str]]) -> dict[Key, str]:
    """A different name for each person, from their name and a detail to add if it is shared."""
    bearers = Counter(folded(name) for name, _ in people.values())
    names, taken = {}, Counter[str]()
    for key, (name, detail) in people.items():
        is_shared = bearers[folded(name)] > 1 and folded(detail) != folded(name)
        full = f"{name} ({detail})" if is_shared else name
        names[key] = full + "′" * taken[full]
        taken[full] += 1
    return names
