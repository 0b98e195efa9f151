"""Copies the notebooks to a working folder and starts Jupyter Notebook there."""

import json
import os
from pathlib import Path

from ddlab._core import files
from ddlab._core.errors import BadFile
from ddlab._core.resources import shipped

START = "00-start-here.ipynb"


def copy_notebooks(folder: Path) -> list[str]:
    """Copy those that are not there yet, without outputs, and return their names."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = f"this folder cannot be made ({error.strerror}). Choose another with --folder."
        raise BadFile(cause, str(folder)) from None
    copied = []
    for original in sorted(shipped("notebooks").glob("*.ipynb")):
        if os.path.lexists(folder / original.name):
            continue
        notebook = json.loads(original.read_text(encoding="utf-8"))
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
        files.write_text(
            folder / original.name, json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
        )
        copied.append(original.name)
    return copied


def launch(folder: Path, for_jupyter: list[str]) -> None:
    folder = files.as_path(folder).absolute()
    copied = copy_notebooks(folder)
    print(f"Your notebooks are in {folder} ({len(copied)} newly copied).")
    print("To stop Jupyter, press Ctrl-C twice.", flush=True)

    from notebook.app import JupyterNotebookApp

    JupyterNotebookApp.launch_instance(jupyter_options(folder, for_jupyter))  # type: ignore[no-untyped-call]


def jupyter_options(folder: Path, given: list[str]) -> list[str]:
    """The user's options, after ours for whatever they left out. Jupyter's token stays on."""
    ours = {
        ("--ServerApp.ip", "--ip"): "127.0.0.1",
        ("--ServerApp.root_dir", "--notebook-dir"): str(folder),
        ("--ServerApp.contents_manager_class",): "ddlab._console.contents.Contents",
        ("--JupyterNotebookApp.default_url",): f"/notebooks/{START}",
    }
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        ours["--ServerApp.allow_root", "--allow-root"] = "True"
    taken = {option.partition("=")[0] for option in given}
    return [
        f"{names[0]}={value}" for names, value in ours.items() if taken.isdisjoint(names)
    ] + given
