"""The student's own copies of the notebooks: where they are, and which have a newer version."""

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
Notebook = dict[str, Any]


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
    if _is_course(folder / FOLDER):
        news.append(f"Its folder {FOLDER} holds a second set. Jupyter's file list shows both.")
    if names := outdated(folder):
        news += [
            f"ddlab {ddlab.__version__} has a newer version of these notebooks:",
            *(f"  {name}" for name in names),
            "Yours still work, and are never overwritten. To get a new one beside yours, rename",
            "yours (in Jupyter: File, Rename) and start ddlab again.",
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
        if os.path.lexists(folder / original.name):
            continue
        notebook = json.loads(original.read_bytes())
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
        # Once a student has edited the copy, only this can tell what it was made from.
        notebook["metadata"]["ddlab"] = {"version": ddlab.__version__, "cells": _digest(notebook)}
        files.write_text(
            folder / original.name, json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
        )
        copied.append(original.name)
    return copied


def outdated(folder: Path) -> list[str]:
    """The names of the copies that were made from an earlier version of their notebook."""
    return [each.name for each in _originals() if _is_outdated(folder / each.name, each)]


def _is_outdated(path: Path, original: Path) -> bool:
    current = json.loads(original.read_bytes())
    try:
        copy = json.loads(path.read_bytes())
        origin = copy["metadata"].get("ddlab")
        if origin is None:  # Copied by ddlab 0.1 or by hand. Students seldom edit the prose.
            return not set(_sources(current, "markdown")) <= set(_sources(copy, "markdown"))
        from_later_ddlab = _numbers(origin["version"]) > _numbers(ddlab.__version__)
        return origin["cells"] != _digest(current) and not from_later_ddlab
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return False  # Jupyter says what is wrong with a damaged notebook.


def _originals() -> list[Path]:
    return sorted(shipped("notebooks").glob("*.ipynb"))


def _sources(notebook: Notebook, *kinds: str) -> list[str]:
    return ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] in kinds]


def _digest(notebook: Notebook) -> str:
    cells = json.dumps(_sources(notebook, "markdown", "code"))
    return hashlib.sha256(cells.encode()).hexdigest()[:16]


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".") if part.isdigit()]
