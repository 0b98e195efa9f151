"""The student's own copies of the notebooks: where they are, and which have since changed."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

import ddlab
from ddlab._core.errors import BadFile
from ddlab._text import files
from ddlab._text.resources import shipped

FOLDER = "ddlab-notebooks"


def find_course(here: Path) -> Path:
    """The course that `here` is, holds or lies in; or else the place for a new one."""
    if _is_course(here):
        return here
    return next(filter(_is_course, [here / FOLDER, *here.parents]), here / FOLDER)


def _is_course(folder: Path) -> bool:
    """One that was renamed, or made with --folder, is known by holding most of the notebooks."""
    try:
        names = [path.name for path in folder.iterdir() if path.suffix == ".ipynb"]
        if folder.samefile(shipped("notebooks")):
            return False
    except OSError:
        return False
    held = [any(original.stem in name for name in names) for original in _originals()]
    return folder.name == FOLDER or sum(held) > len(held) / 2


def prepare(folder: Path) -> str:
    """Copy the notebooks that are missing, and return what the student should know."""
    copied = len(copy_notebooks(folder))
    news = [f"Your notebooks are in {folder}" + (f" ({copied} newly copied)." if copied else ".")]
    if names := outdated(folder):
        news += [
            f"ddlab {ddlab.__version__} has another version of these notebooks:",
            *(f"  {name}" for name in names),
            "Yours still work, and are never overwritten. To get a new one as well, move",
            "yours into another folder and start ddlab again.",
        ]
    return "\n".join(news)


def copy_notebooks(folder: Path) -> list[str]:
    """Copy those that are not there yet, without outputs, and return their names."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = f"this folder cannot be made ({error.strerror}). Choose another with --folder."
        raise BadFile(cause, str(folder)) from None
    copied = []
    for original in _originals():
        if os.path.lexists(folder / original.name) or renamed(folder / original.name):
            continue
        notebook = json.loads(original.read_bytes())
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
        # Once a student has edited the copy, only this can tell what it was made from.
        notebook["metadata"]["ddlab"] = {"notebook": original.name, "cells": _digest(notebook)}
        files.write_text(
            folder / original.name, json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
        )
        copied.append(original.name)
    return copied


def renamed(path: Path) -> list[Path]:
    """If this notebook of the course is missing, the copies of it that have other names."""
    if os.path.lexists(path) or path.name not in [each.name for each in _originals()]:
        return []
    return [
        each
        for each in sorted(path.parent.glob("*.ipynb"))
        if (stamp := _stamp(each))
        # The stamp of 0.2.0 names no notebook, so there only the file's name can tell.
        and (stamp["notebook"] == path.name if "notebook" in stamp else path.stem in each.name)
    ]


def outdated(folder: Path) -> list[str]:
    """The names of the copies that were made from another version of their notebook."""
    return [
        copy.name
        for original in _originals()
        for copy in renamed(folder / original.name) or [folder / original.name]
        if _stamp(copy).get("cells") not in (None, _digest(json.loads(original.read_bytes())))
    ]


def _stamp(path: Path) -> dict[str, str]:
    """What a copy was made from. It is empty if the file is damaged, or not ddlab's copy."""
    try:
        return dict(json.loads(path.read_bytes())["metadata"]["ddlab"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def _originals() -> list[Path]:
    return sorted(shipped("notebooks").glob("*.ipynb"))


def _digest(notebook: dict[str, Any]) -> str:
    sources = json.dumps(["".join(cell["source"]) for cell in notebook["cells"]])
    return hashlib.sha256(sources.encode()).hexdigest()[:16]
