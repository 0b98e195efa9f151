"""Questions that are asked again until the answer will do."""

import os
from collections.abc import Callable, Mapping
from typing import TypeVar

from ddlab._core.errors import DdlabError, brief
from ddlab._text import files

T = TypeVar("T")


def ask(question: str, understand: Callable[[str], T]) -> T:
    """`understand` raises a DdlabError, which is shown, to have the question asked again."""
    while True:
        try:
            return understand(input(f"{question} ").strip())
        except DdlabError as error:
            print(error)


def choice(answer: str, meanings: Mapping[str, T], advice: str) -> T:
    word = " ".join(answer.lower().split())
    if word not in meanings:
        raise DdlabError(f"{brief(answer)} is not one of the answers. {advice}")
    return meanings[word]


def yes_or_no(answer: str) -> bool:
    return choice(answer, {"y": True, "yes": True, "n": False, "no": False}, "Type y or n.")


def confirm(question: str) -> bool:
    return ask(f"{question} (y/n)", yes_or_no)


def _file_name(answer: str) -> str:
    """Without the quotes that a terminal puts round a file dragged into it."""
    return answer[1:-1] if answer[:1] in ("'", '"') and answer[-1] == answer[0] else answer


def read_file(what: str, read: Callable[[str], T], name: str | None = None) -> T:
    """Read the file `name`, or ask for one until it can be read."""
    if name is not None:
        try:
            return read(name)
        except DdlabError as error:
            print(error)
    return ask(f"Name of the {what} file:", lambda answer: read(_file_name(answer)))


def may_write(name: str) -> bool:
    # Unlike Path.is_file, this does not raise on a name that is too long.
    exists = os.path.isfile(files.as_path(name))  # noqa: PTH113
    return not exists or confirm(f"{name} already exists. Replace it?")


def save_file(what: str, save: Callable[[str], None]) -> None:
    def attempt(answer: str) -> None:
        if (name := _file_name(answer)).lower() in ("", "n", "no"):
            print(f"The {what} was not saved.")
            return
        if name.lower() in ("y", "yes"):
            raise DdlabError(f"Type a name for the {what}'s file.")
        if not may_write(name):
            raise DdlabError(f"{name} is unchanged.")
        save(name)
        print(f"The {what} is saved in {name}.")

    ask(f"File name to save the {what} in (Enter to skip):", attempt)
